// Package piece says how each kind of unit moves.
//
// A walk is data: for each square, a list of ways. A way names where the unit arrives, and which
// squares must be empty and which occupied for it to get there. Leapers, riders, hoppers and locusts
// all come to this, so one loop generates their moves and one tests their checks.
package piece

import (
	"iter"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// Way is one route of a unit.
type Way struct {
	// The way is open when, of the squares in Crossed, just the Hurdles are occupied.
	Crossed, Hurdles board.Set
	// Victim is the square on which the unit captures. It differs from To for a locust.
	To, Victim board.Square
	// Quiet allows a move to an empty square, and Captures a capture.
	Quiet, Captures bool
	// Long marks a pawn's multiple step, and EnPassant a capture that may answer one.
	Long, EnPassant bool
}

// IsOpen reports whether the units on the board let the way be taken.
func (w *Way) IsOpen(occupied board.Set) bool { return occupied.Common(w.Crossed) == w.Hurdles }

// Obstacles returns the squares that must be emptied to open the way, and the hurdles that it lacks.
func (w *Way) Obstacles(occupied board.Set) (blockers, missing board.Set) {
	return occupied.Common(w.Crossed).Minus(w.Hurdles), w.Hurdles.Minus(occupied)
}

// origin is a unit about to move.
type origin struct {
	Board
	side board.Side
	from board.Square
}

// at returns the same unit on another square.
func (o origin) at(sq board.Square) origin {
	o.from = sq
	return o
}

// A walk lists the ways from a square.
type walk func(origin) []Way

// arrival returns the way to a square over the crossed ones, of which just the hurdles are occupied.
func arrival(to board.Square, crossed []board.Square, hurdles ...board.Square) Way {
	over := board.SetOf(hurdles...)
	return Way{
		Crossed: board.SetOf(crossed...).Union(over), Hurdles: over, To: to, Victim: to, Quiet: true, Captures: true,
	}
}

// either is the walk of a combined piece.
func either(walks ...walk) walk {
	return func(o origin) (ways []Way) {
		for _, w := range walks {
			ways = append(ways, w(o)...)
		}
		return ways
	}
}

// where keeps the ways for which keep, which may alter them, is true.
func (w walk) where(keep func(origin, *Way) bool) walk {
	return func(o origin) (ways []Way) {
		for _, way := range w(o) {
			if keep(o, &way) {
				ways = append(ways, way)
			}
		}
		return ways
	}
}

// twice takes a walk to an empty square, and again from there. The square it left is then empty.
func twice(w walk) walk {
	return func(o origin) (ways []Way) {
		for _, first := range w(o) {
			for _, second := range w(o.at(first.To)) {
				passed := first.Crossed.With(first.To)
				shared := passed.Common(second.Crossed)
				if second.Hurdles.Has(o.from) || shared.Common(first.Hurdles) != shared.Common(second.Hurdles) {
					continue
				}
				second.Crossed, second.Hurdles = second.Crossed.Union(passed).Without(o.from),
					second.Hurdles.Union(first.Hurdles)
				ways = append(ways, second)
			}
		}
		return ways
	}
}

// divergent moves by one walk and captures by another.
func divergent(moves, captures walk) walk {
	return either(
		moves.where(func(_ origin, w *Way) bool { w.Captures = false; return w.Quiet }),
		captures.where(func(_ origin, w *Way) bool { w.Quiet = false; return w.Captures }))
}

// hunter goes up the board by one walk and down by another, whatever its side.
func hunter(up, down walk) walk {
	return either(
		up.where(func(o origin, w *Way) bool { return o.Rank(w.To) > o.Rank(o.from) }),
		down.where(func(o origin, w *Way) bool { return o.Rank(w.To) < o.Rank(o.from) }))
}

// inOrder yields the ways in the order of a key, and else as they were. It sorts numbers, as ways are dear to move.
func inOrder(ways []Way, key func(*Way) int) iter.Seq[Way] {
	return func(yield func(Way) bool) {
		const indexBits, usualWays = 32, 64
		order := make([]uint64, 0, usualWays)
		for i := range ways {
			order = append(order, uint64(key(&ways[i]))<<indexBits|uint64(i))
		}
		slices.Sort(order)
		for _, n := range order {
			if !yield(ways[uint32(n)]) {
				return
			}
		}
	}
}

// sortedBy is inOrder as a new list.
func sortedBy(ways []Way, key func(*Way) int) []Way {
	return slices.AppendSeq(make([]Way, 0, len(ways)), inOrder(ways, key))
}

// squaresOf is the key that orders ways by arrival, and then by victim.
func squaresOf(w *Way) int { return int(w.To)<<8 | int(w.Victim) }
