package fairy

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/problem"
)

// CanSpoil implements game.Spoiler. It goes unit by unit, as the first quiet move nearly always does.
func (t Tuned) CanSpoil() (found bool) {
	g, side := t.Game, t.toMove&1
	h, moves := &g.sides[side], g.Borrow()
	switch {
	case h.measure != nil || h.selections != nil || h.listers != nil:
		// Here a move depends on all the others. A side that cannot check cannot be made to mate either.
		moves = g.likelyChecks(problem.Check, moves)
		found = len(moves) == 0 || h.measure == nil && h.selections == nil && g.anySpoils(side, g.SideMoves(side, moves[:0]))
	default:
		// Captures are left to the last, because their effects make them the dearest to try.
		captures := g.Borrow()
		for men := g.men[side]; !found && !men.IsEmpty(); men = men.Rest() {
			moves = Keep(g.UnitMoves(side, men.First(), moves[:0]), 0, func(m Move) bool {
				if m.Captures() {
					captures = append(captures, m)
				}
				return !m.Captures()
			})
			found = g.anySpoils(side, moves)
		}
		found = found || g.anySpoils(side, captures)
		g.Return(captures)
	}
	g.Return(moves)
	return found
}

func (g *Game) anySpoils(side board.Side, moves []Move) bool {
	// A breached shelter is right for any position, and saves working one out.
	own := shelter{geometric: g.isGeometric(side), breached: true}
	facing := shelter{geometric: g.isGeometric(side.Other()), breached: true}
	for _, m := range slices.Backward(moves) {
		switch f := g.foresee(&own, side, m); {
		case f == surelyIllegal:
		case f == surelyLegal && facing.geometric && !g.sides[side].mindsChecks() && !g.mayCheck(&facing, side, m),
			g.Try(side, m, func() bool { return g.IsSound() && !g.InCheck(side.Other()) }):
			return true
		}
	}
	return false
}
