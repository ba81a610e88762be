package fairy

import (
	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/game"
)

// What a bound needs that judges moves before they are played.

// LegalWhere is Moves, less those for which the test fails. It is asked in the position before the move,
// whatever effects that has.
func (t Tuned) LegalWhere(wanted func(Move) bool, buffer []game.Move) []game.Move {
	side := t.toMove & 1
	if h := &t.sides[side]; h.measure != nil || h.selections != nil {
		return t.publish(buffer, Keep(t.LegalMoves(t.Borrow()), 0, wanted))
	}
	moves := Keep(t.movesToTry(side, t.Borrow()), 0, wanted)
	if len(moves) > 0 {
		buffer = t.publish(buffer, t.appendLegal(t.Borrow(), moves))
	}
	t.Return(moves)
	return buffer
}

// IsPlain is true only if a move of the side to move does no more than shift a unit and remove its victim.
func (t Tuned) IsPlain(m Move) bool { return t.isPlain(t.toMove, t.Unit(m.From()), m) }

// EnPassantVictim returns the square of a unit that may be open to capture en passant, or NoSquare.
func (t Tuned) EnPassantVictim() board.Square {
	if !t.mayAnswerStep() {
		return board.NoSquare
	}
	return t.stepper
}
