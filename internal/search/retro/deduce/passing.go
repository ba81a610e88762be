package deduce

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// canHavePassed reports whether victims are left for the pawns that have passed each other on the file of their homes.
// One of each such pair has left the file and come back, by two captures that its route has not claimed.
func (q *inquiry) canHavePassed() bool {
	var straightOn [2]uint64
	for i := range q.units {
		c := &q.claims[i]
		man := c.metBy.first()
		if c.squares&q.Units[c.side].Pawns != 0 && man >= firstPawn && c.captures[man] == 0 {
			straightOn[c.side] |= c.squares
		}
	}
	pairs := 0
	for file := range files {
		white, black := straightOn[board.White]&(bitboard.FileA<<file), straightOn[board.Black]&(bitboard.FileA<<file)
		if black != 0 && white > black {
			pairs++
		}
	}
	return pairs == 0 || pairs <= q.rolls[board.White].spare/2+q.rolls[board.Black].spare/2
}
