package fairy

import "github.com/kelpie-chess/kelpie/internal/chess/board"

// clear leaves only the holes, and forgets all history.
func (g *Game) clear(toMove board.Side) {
	for sq := range g.occupied.All() {
		g.cells[sq&squareMask] = Unit{}
	}
	clear(g.memos)
	g.watched = watch{}
	g.history, g.changes, g.notes, g.records, g.choices = g.history[:0], g.changes[:0], g.notes[:0], g.records[:0],
		g.choices[:0]
	g.ply = ply{king: [2]board.Square{board.NoSquare, board.NoSquare}, stepper: board.NoSquare, toMove: toMove,
		Played: Played{At: board.NoSquare}}
	for sq := range g.Holes.All() {
		g.Put(sq, hole)
	}
}

// Arrange implements game.Arranger.
func (g *Game) Arrange(units []board.Placed, toMove board.Side) bool {
	g.clear(toMove)
	for _, u := range units {
		g.Put(u.Square, g.UnitOf(u.Piece, board.NoSquare))
	}
	for _, prepare := range g.starts {
		prepare(g)
	}
	g.passed = true
	return g.MayStartInCheck || !g.InCheck(toMove.Other())
}

// IsStep is true only of a legal move that takes one unit to an empty square, and leaves no other trace in a position
// that Arrange has made.
func (g *Game) IsStep(m Move) bool {
	return g.memories == 0 && g.starts == nil && !g.identifies && !m.Captures() && m.Manner() == Ordinary &&
		g.Preserves(g.toMove, NoRecords) && g.isPlain(g.toMove, g.Unit(m.From()), m)
}
