package piece

import "github.com/kelpie-chess/kelpie/internal/chess/board"

// wordSquares is the size of the largest board whose sets fit into one word.
const wordSquares = 64

// WordAttacks holds the attacks of a piece that has at most one way between two squares, on a board of one word.
// It goes by victim and then by departure, so that a test is a single look-up.
type WordAttacks [wordSquares][wordSquares]struct{ crossed, hurdles uint64 }

// Reaches is Table.Reaches.
func (a *WordAttacks) Reaches(from, target board.Square, occupied uint64) bool {
	w := &a[target%wordSquares][from%wordSquares]
	return occupied&w.crossed == w.hurdles
}

// wordAttacksOf returns nil if the attacks of a table do not fit.
func wordAttacksOf(t *Table) *WordAttacks {
	if t.size > wordSquares {
		return nil
	}
	a := new(WordAttacks)
	for victim := range board.Square(t.size) {
		for from := range board.Square(t.size) {
			switch ways, w := t.Attacks(from, victim), &a[victim][from]; len(ways) {
			case 0:
				w.hurdles = 1 // a hurdle that is not crossed is never met
			case 1:
				w.crossed, w.hurdles = ways[0].Crossed.Bits(), ways[0].Hurdles.Bits()
			default:
				return nil
			}
		}
	}
	return a
}
