package variant

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

func init() {
	define(Definition{
		Name: "seirawan", Title: "Seirawan Chess", Aliases: []string{"s-chess"}, Even: true,
		About: "Each side holds a hawk (bishop and knight) and an elephant (rook and knight). " +
			"When a piece first leaves its square on the first rank, " +
			"one of them may enter there: b8c6h. In castling it enters on the king's square, e1g1h, " +
			"or on the rook's, h1e1h. " +
			"The move must be legal without it. A pawn may become either. " +
			"The castling field of a FEN also lists the files of the other unmoved pieces.",
		Start: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[HEhe] w KQBCDFGkqbcdfg -",
		HowMenMove: map[string]string{
			"H": "It slides as a bishop or leaps as a knight.",
			"E": "It slides as a rook or leaps as a knight.",
		},
		Men: append(slices.Clone(chessMen),
			Man{Letter: "H", Name: "hawk", Walk: piece.Betza("BN"), Value: 780}, Man{
				Letter: "E", Name: "elephant", Walk: piece.Betza("RN"), Value: 850,
			}),
		Setup: setUpSeirawan,
	})
}

func setUpSeirawan(p *Preset) error {
	h, err := keepHands(p, "HE")
	if err != nil {
		return err
	}
	p.Promotees = p.Kinds("QRBNHE")
	p.Opening.Travel.Gated = true
	gates := castlingHomes(p, &p.Start.Castling)
	for _, letter := range p.Opening.Position.Unmoved {
		side := board.White
		if unicode.IsLower(letter) {
			side = board.Black
		}
		sq := p.Square(int(unicode.ToLower(letter)-'a'), p.HomeRank(side))
		if sq == board.NoSquare || p.Start.At(sq).IsEmpty() || p.Start.At(sq).Side != side ||
			p.Start.At(sq).Kind == board.Pawn {
			return fmt.Errorf("%q in the castling field is the file of no piece on its first rank", letter)
		}
		gates = gates.With(sq)
	}
	p.OnStart(func(g *fairy.Game) {
		for sq := range gates.All() {
			if u := g.Unit(sq); h.kindsHeld(g, u.Side) > 0 {
				u.Attributes |= board.Unmoved
				g.Put(sq, u)
			}
		}
	})
	p.OnMoveOf(board.Unmoved, fairy.NewUnits, h.enter)
	p.CountOutcomes(func(g *fairy.Game, side board.Side) int { return 1 + h.kindsHeld(g, side) })
	p.Spells(h.spellEntry)
	p.Records(func(g *fairy.Game, now *Position) {
		for sq := range g.Units().Minus(castlingHomes(p, &now.Castling)).All() {
			if u := g.Unit(sq); u.Has(board.Unmoved) {
				now.Unmoved += string("Aa"[u.Side] + byte(p.File(sq)))
			}
		}
	})
	return nil
}

// castlingHomes returns the squares of the kings and rooks that may castle.
func castlingHomes(p *Preset, c *board.Castling) (homes board.Set) {
	for side := board.White; side <= board.Black; side++ {
		for wing, file := range c.RookFiles[side] {
			if c.Allows(side, board.Wing(wing)) {
				homes = homes.With(p.Square(file, p.HomeRank(side))).With(p.Square(c.KingFile[side], p.HomeRank(side)))
			}
		}
	}
	return homes
}

func closeGates(g *fairy.Game, squares board.Set) {
	for sq := range squares.All() {
		if u := g.Unit(sq); u.Has(board.Unmoved) {
			u.Attributes &^= board.Unmoved
			g.Put(sq, u)
		}
	}
}

// enter may bring a piece in on a square that the move has left.
func (h hands) enter(g *fairy.Game) bool {
	side, gates := g.Played.Side, board.SetOf(g.Played.From())
	closeGates(g, board.SetOf(g.Played.At))
	if g.Played.Manner() == fairy.Castling {
		_, _, rookFrom, rookTo := g.CastlingSquares(side, board.Wing(g.Played.Extra()))
		gates = gates.With(rookFrom).Common(g.Vacant())
		closeGates(g, board.SetOf(rookTo))
	}
	if gates.IsEmpty() || g.Choose(2) == 0 {
		return true
	}
	var buffer [2]board.Kind
	kind, gate := g.ChooseKind(h.held(g, side, buffer[:0])), g.ChooseSquare(gates)
	if g.InCheck(side) {
		return false
	}
	g.Add(gate, g.NewUnit(side, kind), board.Addition)
	h.add(g, side, kind, -1)
	if h.kindsHeld(g, side) == 0 {
		closeGates(g, g.Men(side))
	}
	return true
}

func (h hands) spellEntry(g *fairy.Game, usual string) string {
	for _, d := range g.EffectRecords() {
		if d.Action == board.Added {
			if d.To != g.Played.From() {
				usual = h.Name(d.To) + h.Name(g.Played.From())
			}
			return usual + strings.ToLower(h.Opening.Man(d.New.Kind).Letter)
		}
	}
	return usual
}
