package fairy

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// What a bound needs that judges moves before they are played.

// LegalWhere is Moves, less those for which the test fails. It is asked in the position before the move,
// whatever effects that has. The moves of the units on idle may be left out too.
func (t Tuned) LegalWhere(idle board.Set, wanted func(Move) bool, buffer []game.Move) []game.Move {
	side := t.toMove & 1
	h := &t.sides[side]
	if !h.preserves(anyLegalMove) {
		return t.publish(buffer, Keep(t.LegalMoves(t.Borrow()), 0, wanted))
	}
	moves := t.Borrow()
	if !h.preserves(UnitMoveLists) || t.isBoundToCheck(side) {
		moves = t.movesToTry(side, moves)
	} else {
		for men := t.men[side].Minus(idle); !men.IsEmpty(); men = men.Rest() {
			moves = t.UnitMoves(side, men.First(), moves)
		}
	}
	moves = Keep(moves, 0, wanted)
	if len(moves) > 0 {
		buffer = t.publish(buffer, t.appendLegal(t.Borrow(), moves))
	}
	t.Return(moves)
	return buffer
}

// watch follows the journal for a copy of the board.
type watch struct {
	mirror *[64]Unit
	// The copy has seen so many changes of the journal, and some on the squares in stale that were taken back since.
	seen  int32
	stale board.Set
}

func (g *Game) noteChanges(from, to int32) {
	for i := from; i < to; i++ {
		g.watched.stale = g.watched.stale.With(g.changes[i].sq)
	}
}

// ChangedFor returns the squares that may have changed since the last call, if that was for the same copy of the
// board. Otherwise it returns all.
func (t Tuned) ChangedFor(mirror *[64]Unit) board.Set {
	changed, now := t.everywhere, int32(len(t.changes))
	if t.watched.mirror == mirror {
		t.noteChanges(t.watched.seen, now)
		changed = t.watched.stale
	} else {
		t.watched.mirror = mirror
	}
	t.watched.seen, t.watched.stale = now, board.Set{}
	return changed
}

// EnPassantVictim returns the square of a unit that may be open to capture en passant, or NoSquare.
func (t Tuned) EnPassantVictim() board.Square {
	if !t.mayAnswerStep() {
		return board.NoSquare
	}
	return t.stepper
}
