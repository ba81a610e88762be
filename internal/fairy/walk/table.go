package walk

import (
	"cmp"
	"slices"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/problem"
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
	// Fans sort the same ways for speed.
	Fans    []Fan
	size    int
	attacks [][]Way
}

// Attacks returns the ways by which the piece on from may capture a unit on victim.
func (t *Table) Attacks(from, victim board.Square) []Way {
	return t.attacks[int(victim)*t.size+int(from)]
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
	n := o.Size()
	t := &Table{From: make([][]Way, n), Attackers: make([]board.Set, n), Fans: make([]Fan, n), size: n, attacks: make([][]Way, n*n)}
	for from := range board.Square(n) {
		// A move that ends where it began is none.
		ways := slices.DeleteFunc(w(o.at(from)), func(w Way) bool { return w.To == from })
		slices.SortStableFunc(ways, func(a, b Way) int { return cmp.Or(cmp.Compare(a.To, b.To), cmp.Compare(a.Victim, b.Victim)) })
		t.From[from] = slices.Compact(ways)
		t.Fans[from] = fanOf(t.From[from])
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
