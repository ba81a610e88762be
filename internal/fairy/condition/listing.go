package condition

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy/walk"
	"github.com/kelpie-chess/kelpie/internal/problem"
)

// Popeye's captions list kinds in this order: the orthodox ones, the fairy ones, and then a problem's own.
var (
	listedOrthodox = []board.Kind{board.King, board.Pawn, board.Queen, board.Knight, board.Rook, board.Bishop}
	listedFairies  = strings.Fields(`
		LE MA PA VA RO G N Z CA GI RF BU WE AL FE DA LI NE L BP AM EM PR GN AN SQ WA DR KA SS UU HA M EA SW AR RB C
		NH DU CR ZR GR CH ZH GH DS BK EQ CT BS SP RL BL SI TR ND O EH MO RR BR AO OA RH BH EK BT GT SK CY CG RN RP
		OK 37 G2 G3 16 24 35 DG KH OR 15 25 GL LR LB LN WR FR BI ET NA RM RE RW BM BE BW RA SO MG 36 NL ML MM F DO
		RT BO QE QF QQ B1 B2 B3 CP RK PP LS ZE BN S2 S4 S1 S3 QN DK DB NO TH LH GE GF KL KO KP SH GY MS PO MP MH ST
		SE FA LO SA AH OH HC EE EN SC`)
)

// byListing compares two kinds by their places in a caption.
func byListing(a, b board.Kind) int { return cmp.Compare(placeInListing(a), placeInListing(b)) }

func placeInListing(kind board.Kind) int {
	if !kind.IsFairy() {
		return slices.Index(listedOrthodox, kind) - len(listedOrthodox)
	}
	if kind < walk.Kinds {
		if i := slices.Index(listedFairies, walk.Letters(problem.English, kind)); i >= 0 {
			return i
		}
	}
	return len(listedFairies) + int(kind)
}
