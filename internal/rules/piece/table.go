package piece

import (
	"slices"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// Board is all that a walk depends on, besides the unit itself.
type Board struct {
	board.Geometry
	// FirstRankSteps is how far a pawn may advance from its first rank. With 0 it neither moves nor
	// checks there, except on the squares in Unstuck.
	FirstRankSteps int
	Unstuck        board.Set
}

// Table holds the ways of one piece on one board.
type Table struct {
	// From lists the ways by square of departure. Those that make the same move are neighbours.
	From [][]Way
	// Attackers gives, by the victim's square, all squares from which it may be captured.
	Attackers []board.Set
	// Victims is the converse of Attackers, and goes by the square of departure.
	Victims []board.Set
	// Crossings gives, by the victim's square, all squares that the ways which capture there cross.
	Crossings []board.Set
	// Hops says that some way needs a hurdle.
	Hops bool
	// Fans sort the same ways for speed.
	Fans []Fan
	// Words is nil if the attacks do not fit.
	Words *WordAttacks
	size  int
	// attacks lists the ways that capture, by victim and then by departure. Those of a pair start at its offset.
	attacks []Way
	offsets []uint32
	// longStarts goes by the square of arrival.
	longStarts []board.Set
}

// Attacks returns the ways by which the piece on from may capture a unit on victim.
func (t *Table) Attacks(from, victim board.Square) []Way {
	i := int(victim)*t.size + int(from)
	return t.attacks[t.offsets[i]:t.offsets[i+1]]
}

// LongStarts returns the squares from which a long step leads to this one.
func (t *Table) LongStarts(to board.Square) board.Set { return t.longStarts[to] }

// Overruns reports whether the piece may capture on another square than that of its arrival.
func (t *Table) Overruns() bool {
	return slices.ContainsFunc(t.attacks, func(w Way) bool { return w.To != w.Victim })
}

// ofAttacks returns a table that has only the Attacks, Attackers, Victims and Crossings of some ways, given by
// departure.
func ofAttacks(ways [][]Way) *Table {
	n := len(ways)
	t := &Table{
		Attackers: make([]board.Set, n), Victims: make([]board.Set, n), Crossings: make([]board.Set, n),
		size: n, offsets: make([]uint32, n*n+2),
	}
	each := func(do func(pair int, w *Way)) {
		for from := range ways {
			for i := range ways[from] {
				if w := &ways[from][i]; w.Captures {
					do(int(w.Victim)*n+from, w)
				}
			}
		}
	}
	each(func(pair int, _ *Way) { t.offsets[pair+2]++ })
	for i := range t.offsets[1:] {
		t.offsets[i+1] += t.offsets[i]
	}
	t.attacks = make([]Way, t.offsets[n*n+1])
	each(func(pair int, w *Way) {
		t.attacks[t.offsets[pair+1]], t.Attackers[w.Victim] = *w, t.Attackers[w.Victim].With(board.Square(pair%n))
		t.Victims[pair%n] = t.Victims[pair%n].With(w.Victim)
		t.Crossings[w.Victim] = t.Crossings[w.Victim].Union(w.Crossed)
		t.offsets[pair+1]++
	})
	t.Words = wordAttacksOf(t)
	return t
}

type tableKey struct {
	Board
	side board.Side
	kind board.Kind
}

var tables sync.Map

// Table returns the table of a kind, which is made on first use. Own holds the kinds from board.FirstOwn on,
// whose tables belong to one problem and are made anew each time.
func (b Board) Table(side board.Side, kind board.Kind, own []problem.OwnPiece) *Table {
	if kind >= board.FirstOwn {
		return compile(origin{Board: b, side: side}, ownWalk(kind, own))
	}
	if !isSided(kind) {
		b, side = Board{Geometry: b.Geometry}, board.White
	}
	key := tableKey{b, side, kind}
	t, ok := tables.Load(key)
	if !ok {
		t, _ = tables.LoadOrStore(key, compile(origin{Board: b, side: side}, walkOf(kind)))
	}
	return t.(*Table)
}

func compile(o origin, w walk) *Table {
	all, fans := make([][]Way, o.Size()), make([]Fan, o.Size())
	for from := range board.Square(o.Size()) {
		// A move that ends where it began is none.
		ways := slices.DeleteFunc(w(o.at(from)), func(w Way) bool { return w.To == from })
		all[from] = slices.Compact(sortedBy(ways, squaresOf))
		fans[from] = fanOf(all[from])
	}
	t := ofAttacks(all)
	t.From, t.Fans, t.longStarts = all, fans, make([]board.Set, len(all))
	for from, fan := range fans {
		t.Hops = t.Hops || slices.ContainsFunc(all[from], func(w Way) bool { return !w.Hurdles.IsEmpty() })
		for _, w := range fan.Odd {
			if w.Long {
				t.longStarts[w.To] = t.longStarts[w.To].With(board.Square(from))
			}
		}
	}
	return t
}

// Reaches reports whether a way to capture on the target is open, were just these squares occupied.
func (t *Table) Reaches(from, target board.Square, occupied board.Set) bool {
	ways := t.Attacks(from, target)
	for i := range ways {
		if ways[i].IsOpen(occupied) {
			return true
		}
	}
	return false
}
