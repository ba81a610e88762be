package study

import "github.com/kelpie-chess/kelpie/internal/chess/board"

// ending is the material of a position and the squares of its pawns, which decide whether a table has it.
type ending struct {
	men    [2]int
	counts [2][board.King + 1]uint8
	pawns  [2]uint64
}

func endingOf(p *Position) (e ending) {
	for sq := range board.Square(64) {
		if unit := p.At(sq); !unit.IsEmpty() {
			e.men[unit.Side]++
			e.counts[unit.Side][unit.Kind]++
			if unit.Kind == board.Pawn {
				e.pawns[unit.Side] |= 1 << sq
			}
		}
	}
	return e
}

func (e ending) hasPawns() bool { return e.pawns != [2]uint64{} }

// mayMate is false if no play at all lets a side mate. A lone minor piece needs a flight of the king to be blocked, by
// a unit that can neither capture it nor interpose. A queen always can, and against a bishop so can a rook. That is
// relied on only for a single unit, where a test tries every position.
func (e ending) mayMate(side board.Side) bool {
	own, other := e.counts[side], e.counts[side.Other()]
	switch {
	case e.men[side] == 1:
		return false
	case e.men[side] > 2 || e.men[side.Other()] > 2 || own[board.Knight]+own[board.Bishop] == 0:
		return true
	}
	return e.men[side.Other()] == 2 && other[board.Queen] == 0 && (own[board.Knight] == 1 || other[board.Rook] == 0)
}
