package fairy

import "github.com/kelpie-chess/kelpie/internal/chess/board"

// What a rule needs that looks ahead, or at the moves that were not played.

// Depth counts the plies that Undo can take back, supposed ones included.
func (g *Game) Depth() int { return len(g.history) }

// HasMoved reports whether the last ply was a move, and not a pass or the start.
func (g *Game) HasMoved() bool { return !g.passed }

// Before calls look in the position before the move just played, whose effects must be complete.
func (g *Game) Before(look func()) {
	side, m := g.Played.Side, g.Played.Move
	g.Undo()
	g.Suppose()
	g.toMove = side
	look()
	g.Undo()
	g.play(side, m)
}

// LegalChecks fills an empty list with legal moves, among them all that check.
func (g *Game) LegalChecks(legal []Move) []Move {
	side := g.toMove & 1
	if h := &g.sides[side]; !h.preserves(anyLegalMove) || !g.isGeometric(side^1) {
		return g.LegalMoves(legal)
	}
	moves := g.checkingMoves(side, false, g.Borrow())
	legal = g.appendLegal(legal, moves)
	g.Return(moves)
	return legal
}

// Abstain carries out a move of a Manner as a pass.
func (g *Game) Abstain() bool {
	g.Played.Unit, g.Played.At, g.passed = Unit{}, board.NoSquare, true
	return true
}
