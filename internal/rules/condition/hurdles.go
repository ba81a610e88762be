package condition

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

const (
	hurdleMoving = board.Bul | board.Dob
	hurdleUsing  = board.HurdleColourChanging | hurdleMoving
)

func init() {
	const promotion = " The attribute is for hoppers only. A pawn promotes to a fairy kind with those of these " +
		"attributes that some such unit has in the diagram."
	define(
		Definition{
			Names: same("HurdleColourChanging"),
			About: "When a unit with this attribute hops, its hurdle changes sides, unless that is royal, " +
				"a king or neutral." + promotion,
			When: withAttribute(board.HurdleColourChanging), Examples: []string{
				"White HurdleColourChanging G@ M@ Black HurdleColourChanging LE@",
			},
			Setup: func(r fairy.Rules, _ Stated) error {
				r.OnMoveOf(board.HurdleColourChanging, fairy.KingsAndHurdles, recolourHurdle)
				return nil
			},
		},
		Definition{
			Names: same("Bul and Dob"),
			About: "When a unit with one of these attributes hops, its hurdle must go on to make a move " +
				"without capturing: with the hopper's walk for Bul, and with its own for Dob. " +
				"If it cannot, the hop is illegal and gives no check." + promotion,
			When: withAttribute(hurdleMoving), Examples: []string{
				"White Bul G@ Black Bul LI@", "White Dob G@ Black Dob HurdleColourChanging EA@",
			},
			Setup: func(r fairy.Rules, _ Stated) error {
				r.OnMoveOf(hurdleMoving, fairy.KingsAndHurdles, moveHurdle)
				r.Circular()
				r.Limit(fairy.Check, hurdleIsStuck)
				return nil
			},
		},
		Definition{
			Names: same("Hurdles"),
			About: "A hopper that acts on its hurdle has a move for each hurdle over which it can reach a square.",
			When:  withAttribute(hurdleUsing), Examples: []string{"White Bul M@ SW@"},
			Setup: setUpHurdles,
		})
}

func setUpHurdles(r fairy.Rules, _ Stated) error {
	var forms [256][]board.Attributes
	for _, kind := range r.Standard[board.Pawn:] {
		forms[kind] = []board.Attributes{0}
	}
	for sq, unit := range r.Start.Units() {
		form := unit.Attributes & hurdleUsing
		if form&hurdleMoving == hurdleMoving {
			return errors.New("no unit can be both Bul and Dob")
		}
		if form != 0 && !hopsOverOne(r.Board.Table(board.White, unit.Kind, r.OwnPieces)) {
			return fmt.Errorf("HurdleColourChanging, Bul and Dob need a unit that hops over one hurdle, "+
				"and the %s on %s does not", piece.Name(unit.Kind), r.Name(sq))
		}
		forms[unit.Kind] = slices.Compact(slices.Sorted(slices.Values(append(forms[unit.Kind], form))))
	}
	r.Amend(fairy.HurdleChoice, noteHurdles)
	r.OnMoveOf(hurdleUsing, fairy.FirstEffect, func(g *fairy.Game) bool {
		// Two hops between the same squares must differ in their choices.
		g.Choose(1)
		g.Name(uint8(hurdleOf(g.Played.Move)))
		return true
	})
	r.Promotion(fairy.FirstEffect, func(promote fairy.UnitTest) fairy.UnitTest {
		return func(g *fairy.Game, side board.Side, sq board.Square) bool {
			if !promote(g, side, sq) {
				return false
			}
			if u := g.Unit(sq); forms[u.Kind] != nil {
				if form := forms[u.Kind][g.Choose(len(forms[u.Kind]))]; form != 0 {
					u.Attributes |= form
					g.Alter(sq, u, "={marks}")
				}
			}
			return true
		}
	})
	return nil
}

func hopsOverOne(t *piece.Table) bool {
	most := 0
	for _, ways := range t.From {
		for i := range ways {
			most = max(most, ways[i].Hurdles.Count())
		}
	}
	return most == 1
}

// over returns m with the hurdle of a way in its extra byte.
func over(m fairy.Move, w *piece.Way) fairy.Move {
	if w.Hurdles.Count() != 1 {
		return m
	}
	return m.WithExtra(uint8(w.Hurdles.First()) + 1)
}

func hurdleOf(m fairy.Move) board.Square {
	if m.Manner() != fairy.Ordinary || m.Extra() == 0 {
		return board.NoSquare
	}
	return board.Square(m.Extra() - 1)
}

// noteHurdles gives a unit that acts on its hurdle one move for each of its ways.
func noteHurdles(
	g *fairy.Game, side board.Side, from board.Square, kind board.Kind, moves []fairy.Move, start int,
) []fairy.Move {
	if !g.Unit(from).Has(hurdleUsing) || !kind.IsFairy() || piece.IsPawn(kind) || piece.IsKing(kind) {
		return moves
	}
	moves = moves[:start]
	ways := g.Table(side, kind).From[from]
	for i := range ways {
		if m := g.MoveBy(side, from, &ways[i]); m != 0 {
			moves = append(moves, over(m, &ways[i]))
		}
	}
	return fairy.Distinct(moves, start)
}

func recolourHurdle(g *fairy.Game) bool {
	if sq := hurdleOf(g.Played.Move); g.Units().Has(sq) {
		if u := g.Unit(sq); u.Side != board.Neutral && u.Kind != board.King && !u.IsRoyal() {
			g.Change(sq, u.For(u.Side.Other()), board.NewColourThere)
		}
	}
	return true
}

func moveHurdle(g *fairy.Game) bool {
	from := hurdleOf(g.Played.Move)
	if !g.Units().Has(from) {
		return true
	}
	hurdle, side, kind := g.Unit(from), g.Played.Side, g.Played.Unit.Kind
	if g.Played.Unit.Has(board.Dob) {
		kind = hurdle.Kind
		if !hurdle.Is(side) {
			side = side.Other()
		}
	}
	to := g.ChooseSquare(g.QuietArrivals(side, from, kind))
	if to == board.NoSquare {
		return false
	}
	g.Shift(from, to, board.Transfer)
	return g.Promote(board.White, to) && g.Promote(board.Black, to)
}

// hurdleIsStuck reports whether a capture needs a hop, and no hurdle of it could go on.
func hurdleIsStuck(g *fairy.Game, side board.Side, m fairy.Move) (stuck bool) {
	u := g.Unit(m.From())
	if !u.Has(hurdleMoving) || m.Manner() != fairy.Ordinary {
		return false
	}
	ways := g.Table(side, u.Kind).Attacks(m.From(), m.Victim())
	for i := range ways {
		if g.IsOpen(&ways[i]) {
			if g.Try(side, over(m, &ways[i]), nil) {
				return false
			}
			stuck = true
		}
	}
	return stuck
}
