package piece

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// The tables made here have only Attacks, Attackers, Victims and Crossings.

// Via returns the attacks of a piece that is first put on one of some squares, which must be empty or its own.
func (t *Table) Via(starts func(from board.Square) board.Set) *Table {
	ways := make([][]Way, t.size)
	for from := range board.Square(t.size) {
		for start := range starts(from).All() {
			for _, w := range t.From[start] {
				if w.Victim != from && !w.Hurdles.Has(from) {
					w.Crossed = w.Crossed.With(start).Without(from)
					ways[from] = append(ways[from], w)
				}
			}
		}
	}
	return ofAttacks(ways)
}

// Also returns the attacks of a piece that can leap to some further squares.
func (t *Table) Also(targets func(from board.Square) board.Set) *Table {
	ways := make([][]Way, t.size)
	for from := range board.Square(t.size) {
		ways[from] = slices.Clone(t.From[from])
		for to := range targets(from).All() {
			ways[from] = append(ways[from], Way{To: to, Victim: to, Captures: true})
		}
	}
	return ofAttacks(ways)
}
