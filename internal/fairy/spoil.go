package fairy

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/board"
)

// CanSpoil implements game.Spoiler. It goes unit by unit, as the first quiet move nearly always does.
func (t Tuned) CanSpoil() (found bool) {
	g, side := t.Game, t.toMove&1
	h := &g.sides[side]
	// Under these, whether a move may be played depends on all the others.
	if h.measure != nil || h.selections != nil {
		return false
	}
	moves := g.Borrow()
	if h.listers != nil {
		moves = g.SideMoves(side, moves)
		found = g.anySpoils(side, moves)
	}
	for men := g.men[side]; h.listers == nil && !found && !men.IsEmpty(); men = men.Rest() {
		moves = g.UnitMoves(side, men.First(), moves[:0])
		found = g.anySpoils(side, moves)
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
