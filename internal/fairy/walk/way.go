// Package walk says how each kind of unit but the pawn moves.
//
// A walk is data: for each square, a list of ways. A way names where the unit arrives, and which
// squares must be empty and which occupied for it to get there. Leapers, riders, hoppers and locusts
// all come to this, so one loop generates their moves and one tests their checks.
package walk

import (
	"cmp"
	"slices"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/board"
)

// Way is one route of a unit.
type Way struct {
	// The way is open when, of the squares in Crossed, just the Hurdles are occupied.
	Crossed, Hurdles board.Set
	// Victim is the square on which the unit captures. It differs from To for a locust.
	To, Victim board.Square
	// Quiet allows a move to an empty square, and Captures a capture.
	Quiet, Captures bool
}

// IsOpen reports whether the units on the board let the way be taken.
func (w *Way) IsOpen(occupied board.Set) bool { return occupied.Common(w.Crossed) == w.Hurdles }

// origin is a unit about to move.
type origin struct {
	board.Geometry
	from board.Square
}

// A walk lists the ways from a square.
type walk func(origin) []Way

// Table holds the ways of one piece on one board.
type Table struct {
	// From lists the ways by square of departure. Those that make the same move are neighbours.
	From [][]Way
	// Attackers gives, by the victim's square, all squares from which it may be captured.
	Attackers []board.Set
	size      int
	attacks   [][]Way
}

// Attacks reports whether the piece, standing on from, could capture a unit on victim.
func (t *Table) Attacks(from, victim board.Square, occupied board.Set) bool {
	ways := t.attacks[int(victim)*t.size+int(from)]
	for i := range ways {
		if ways[i].IsOpen(occupied) {
			return true
		}
	}
	return false
}

// Watched returns the squares that decide whether the piece on from could capture on victim.
func (t *Table) Watched(from, victim board.Square) (crossed board.Set) {
	ways := t.attacks[int(victim)*t.size+int(from)]
	for i := range ways {
		crossed = crossed.Union(ways[i].Crossed)
	}
	return crossed
}

type tableKey struct {
	board.Geometry
	board.Kind
}

var tables sync.Map

// For returns the table of a kind, which is made on first use.
func For(g board.Geometry, kind board.Kind) *Table {
	key := tableKey{g, kind}
	t, ok := tables.Load(key)
	if !ok {
		t, _ = tables.LoadOrStore(key, compile(g, kind))
	}
	return t.(*Table)
}

func compile(g board.Geometry, kind board.Kind) *Table {
	n := g.Size()
	t := &Table{From: make([][]Way, n), Attackers: make([]board.Set, n), size: n, attacks: make([][]Way, n*n)}
	for from := range board.Square(n) {
		// A move that ends where it began is none.
		ways := slices.DeleteFunc(walkOf(kind)(origin{g, from}), func(w Way) bool { return w.To == from })
		slices.SortStableFunc(ways, func(a, b Way) int { return cmp.Or(cmp.Compare(a.To, b.To), cmp.Compare(a.Victim, b.Victim)) })
		t.From[from] = slices.Compact(ways)
		for _, w := range t.From[from] {
			if w.Captures {
				t.Attackers[w.Victim] = t.Attackers[w.Victim].With(from)
				pair := &t.attacks[int(w.Victim)*n+int(from)]
				*pair = append(*pair, w)
			}
		}
	}
	return t
}

// arrival returns the way to a square over the crossed ones, of which just the hurdles are occupied.
func arrival(to board.Square, crossed []board.Square, hurdles ...board.Square) Way {
	over := board.SetOf(hurdles...)
	return Way{Crossed: board.SetOf(crossed...).Union(over), Hurdles: over, To: to, Victim: to, Quiet: true, Captures: true}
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
			for _, second := range w(origin{o.Geometry, first.To}) {
				passed := first.Crossed.With(first.To)
				shared := passed.Common(second.Crossed)
				if second.Hurdles.Has(o.from) || shared.Common(first.Hurdles) != shared.Common(second.Hurdles) {
					continue
				}
				second.Crossed, second.Hurdles = second.Crossed.Union(passed).Without(o.from), second.Hurdles.Union(first.Hurdles)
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
