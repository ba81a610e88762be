package mining

import (
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase"
)

// cell holds the plies to the goal in its high byte, and a count. For a helper or an attacker that is the number of
// solutions. For a defender it is the number of moves that are not yet known to lose.
type cell uint16

const (
	countMask cell = 1<<7 - 1
	// listed says that all moves of the position are among the links, so that no step leads back to it.
	listed cell = 1 << 7
	// void is a place without a legal position, and unseen one whose moves have yet to be looked at.
	void, unseen cell = 1<<16 - 1, 1<<16 - 2
	cellBytes         = 2
	// never is the plies of a position without a solution.
	never = 254
)

func cellOf(plies, count int) cell { return cell(plies<<8 | count) }

func (c cell) plies() int { return int(c >> 8) }

func (c cell) count() int { return int(c & countMask) }

// value is the length of the shortest play, and how many solutions have it.
type value struct{ plies, solutions int }

// table holds the cells of a material: those of its places, and after them those of its extras.
type table struct {
	*tablebase.Index
	material tablebase.Material
	men      []board.Piece
	// words has two cells in each, as there is no atomic operation on less.
	words []atomic.Uint32
	// castlers is set only in the table of the material that was asked for.
	castlers []castler
}

func (t *table) get(i uint32) cell { return cell(t.words[i/2].Load() >> (i % 2 * 16)) }

// change reports whether the cell still was as it was read.
func (t *table) change(i uint32, was, now cell) bool {
	word, shift := &t.words[i/2], i%2*16
	both := word.Load()
	return cell(both>>shift) == was && word.CompareAndSwap(both, both^uint32(was^now)<<shift)
}

func (t *table) set(i uint32, now cell) {
	for !t.change(i, t.get(i), now) {
	}
}

func (t *table) size() uint32 { return 2 * t.Half() }

func (t *table) sideAt(place uint32) board.Side {
	if place < t.Half() {
		return board.White
	}
	return board.Black
}

func (s *search) defends(side board.Side) bool { return !s.Help && side == board.Black }

// valueOf reads a finished cell.
func (s *search) valueOf(c cell, toMove board.Side) value {
	switch {
	case c.plies() >= never, s.defends(toMove) && c.count() > 0:
		return value{plies: never}
	case s.defends(toMove):
		return value{c.plies(), 1}
	}
	return value{c.plies(), c.count()}
}

// with returns the cell of a helper or an attacker, with the solutions of some more moves.
func (s *search) with(c cell, v value) cell {
	switch {
	case v.plies > c.plies() || v.plies >= never:
		return c
	case v.plies == c.plies():
		v.solutions += c.count()
	}
	return cellOf(v.plies, min(v.solutions, s.many)) | c&listed
}

// withExit adds to a cell a move out of the table, to a position of some value.
func (s *search) withExit(c cell, toMove board.Side, after value) cell {
	plies := min(after.plies+1, never)
	if s.defends(toMove) {
		return cellOf(max(c.plies(), plies), c.count())
	}
	return s.with(c, value{plies, after.solutions})
}

// blank is the cell of a position before any of its moves is added.
func (s *search) blank(toMove board.Side) cell {
	if s.defends(toMove) {
		return cellOf(0, 0)
	}
	return cellOf(never, 0)
}
