package piece

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// The first fairy kinds, in the order of their list, are those with rules of their own.
const (
	Dummy = board.FirstFairy + iota
	Orphan
	Friend
	Ubiubi
	BouncyNightrider
	RadialLeaper
	Poseidon
	Sting
	BerolinaPawn
	Superpawn
	BerolinaSuperpawn
	ReversePawn
	MarinePawn
	ChinesePawn
	Dragon
	Gryphon
	Ship
	MarineShip

	// Kinds is one more than the highest kind that all problems share.
	Kinds = board.FirstFairy + board.Kind(len(fairies))
)

// The other kinds that rules name.
var (
	GreaterTreehopper                   = english("GE")
	Nightrider                          = english("N")
	Leo, Pao, Vao, Mao                  = english("LE"), english("PA"), english("VA"), english("MA")
	Siren, Triton, Nereid, MarineKnight = english("SI"), english("TR"), english("ND"), english("MS")
	Senora, Faro, Loco, Saltador        = english("SE"), english("FA"), english("LO"), english("SA")
)

func english(letters string) board.Kind { return Called(problem.English, letters) }

// IsPawn reports whether a kind is a pawn that promotes. The Chinese pawn is none.
func IsPawn(kind board.Kind) bool {
	return kind == board.Pawn || BerolinaPawn <= kind && kind <= MarinePawn
}

// IsReversed reports whether a kind of pawn runs towards its own first rank.
func IsReversed(kind board.Kind) bool { return kind == ReversePawn }

// IsKing reports whether a kind is royal without saying so.
func IsKing(kind board.Kind) bool { return kind == board.King || kind == Poseidon || kind == Sting }

// IsRoyal reports whether a unit is a king, or has been made royal.
func IsRoyal(unit board.Piece) bool { return IsKing(unit.Kind) || unit.Has(board.Royal) }

// isSided reports whether a kind has other ways for Black than for White.
func isSided(kind board.Kind) bool {
	return kind == board.Pawn || BerolinaPawn <= kind && kind <= MarineShip
}

// IsMimic reports whether a kind borrows the walks of other units.
func IsMimic(kind board.Kind) bool { return kind == Orphan || kind == Friend }

// NeedsRule reports whether the moves of a kind come from a rule, as ways cannot describe them.
func NeedsRule(kind board.Kind) bool { return Orphan <= kind && kind <= RadialLeaper }

// IsPromotee reports whether a pawn may become a fairy kind that stands in the diagram.
func IsPromotee(kind board.Kind) bool { return kind.IsFairy() && kind != Dummy }

func isListed(kind board.Kind) bool { return kind.IsFairy() && kind < Kinds }

func walkOf(kind board.Kind) walk {
	if kind.IsFairy() {
		return fairies[kind-board.FirstFairy].walk
	}
	return officers[kind]
}

// Name returns the English name of any kind. Only its problem knows that of a kind from board.FirstOwn on.
func Name(kind board.Kind) string {
	if isListed(kind) {
		return fairies[kind-board.FirstFairy].name
	}
	return kind.String()
}

// Letters returns the capitals by which a language knows a fairy kind below Kinds.
func Letters(lang problem.Language, kind board.Kind) string {
	return fairies[kind-board.FirstFairy].letters[lang]
}

// Called returns the fairy kind with those letters, in either case, or board.NoKind.
func Called(lang problem.Language, text string) board.Kind {
	for i := range fairies {
		if strings.EqualFold(fairies[i].letters[lang], text) {
			return board.FirstFairy + board.Kind(i)
		}
	}
	return board.NoKind
}

// printingOrder is that in which Popeye's captions list kinds, by their English letters.
var printingOrder = strings.Fields(`
	K P Q S R B LE MA PA VA RO G N Z CA GI RF BU WE AL FE DA LI NE L BP AM EM PR GN AN SQ WA DR KA SS UU HA M EA SW
	AR RB C NH DU CR ZR GR CH ZH GH DS BK EQ CT BS SP RL BL SI TR ND O EH MO RR BR AO OA RH BH EK BT GT SK CY CG RN
	RP OK 37 G2 G3 16 24 35 DG KH OR 15 25 GL LR LB LN WR FR BI ET NA RM RE RW BM BE BW RA SO MG 36 NL ML MM F DO RT
	BO QE QF QQ B1 B2 B3 CP RK PP LS ZE BN S2 S4 S1 S3 QN DK DB NO TH LH GE GF KL KO KP SH GY MS PO MP MH ST SE FA
	LO SA AH OH HC EE EN SC`)

// InPrintingOrder returns the kinds as a caption lists them, each once.
func InPrintingOrder(kinds []board.Kind) []board.Kind {
	place := func(kind board.Kind) int {
		switch {
		case kind <= board.King:
			return strings.IndexByte(" KPQSRB", " PSBRQK"[kind]) - 1
		case isListed(kind):
			return slices.Index(printingOrder, Letters(problem.English, kind))
		}
		return int(kind)
	}
	return slices.Compact(slices.SortedFunc(slices.Values(kinds), func(a, b board.Kind) int {
		return cmp.Compare(place(a), place(b))
	}))
}
