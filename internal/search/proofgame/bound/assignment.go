// Package bound gives the help search lower bounds on the moves that a proof game still needs.
//
// Each square of the diagram is filled by a unit of its own, which gets there along edges of the move graph. So a side
// needs at least the cheapest assignment of units to squares. The Hungarian method finds that in a time that is cubic
// in the units out of place, and a memo spares most of those calls. Orthodox applies the bound to the orthodox kernel,
// and Fairy to the general engine. Borrowing adds a Lagrangian relaxation for rules such as Annan.
package bound

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/assignment"
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
)

// far is the distance to a square that cannot be reached.
const far = assignment.Far

// node is a unit as a distance table sees it.
type node struct {
	sort   uint8
	square board.Square
}

// assigner works out the assignment bound. One goroutine uses it.
type assigner struct {
	matrix *assignment.Matrix
}

// costs returns what it takes each unit to fill each of the targets. The matrix is valid until the next call.
func (a *assigner) costs(units []node, targets uint64, tableOf func(board.Square) movegraph.Table) *assignment.Matrix {
	if a.matrix == nil {
		a.matrix = new(assignment.Matrix)
	}
	m := a.matrix
	m.Rows, m.Columns = 0, len(units)
	for target := range bitboard.Squares(targets) {
		table, row := tableOf(target), &m.Cost[m.Rows]
		for i, u := range units {
			row[i&63] = table[u.sort][u.square&63]
		}
		m.Rows++
	}
	return m
}

// memo is a direct-mapped cache that grows while it is asked new questions. No question may be the zero K.
type memo[K comparable, V any] struct {
	entries []memoEntry[K, V]
	misses  int
}

type memoEntry[K comparable, V any] struct {
	question K
	answer   V
}

// A memo starts small, since most Chess960 arrays are done with after a few questions.
const (
	smallestMemo = 1 << 6
	// An assignment is quicker to work out again than what donors can do, so its memo stays smaller.
	mostAssignments = 1 << 16
	// A whole position is asked about again only at once, since the search has a table of its own.
	mostJointAssignments = 1 << 12
	mostDonorAnswers     = 1 << 18
)

// grow keeps the answers, since each is copied to all places that its hash may now give.
func (m *memo[K, V]) grow() {
	m.entries, m.misses = slices.Repeat(m.entries, 4), 0
	if len(m.entries) == 0 {
		m.entries = make([]memoEntry[K, V], smallestMemo)
	}
}

// recall returns the place of an answer. The caller must fill it unless it is known.
func (m *memo[K, V]) recall(question K, hash uint64, mostEntries int) (answer *V, known bool) {
	if 4*m.misses >= len(m.entries) && len(m.entries) < mostEntries {
		m.grow()
	}
	entry := &m.entries[hash&uint64(len(m.entries)-1)]
	if entry.question == question {
		return &entry.answer, true
	}
	entry.question = question
	m.misses++
	return &entry.answer, false
}
