package walk

import "github.com/kelpie-chess/kelpie/internal/board"

// Via returns the attacks of a piece that is first put on one of some squares, which must be empty or
// its own. The table has only Attacks and Attackers.
func (t *Table) Via(starts func(from board.Square) board.Set) *Table {
	n := t.size
	via := &Table{Attackers: make([]board.Set, n), size: n, attacks: make([][]Way, n*n)}
	for from := range board.Square(n) {
		for start := range starts(from).All() {
			for _, w := range t.From[start] {
				if !w.Captures || w.Victim == from || w.Hurdles.Has(from) {
					continue
				}
				w.Crossed = w.Crossed.With(start).Without(from)
				via.Attackers[w.Victim] = via.Attackers[w.Victim].With(from)
				pair := &via.attacks[int(w.Victim)*n+int(from)]
				*pair = append(*pair, w)
			}
		}
	}
	return via
}
