package board

import "iter"

// Diagram is a placement of units. It is a value: assignment copies it and == compares it.
type Diagram struct {
	Geometry
	cells [MaxSquares]Piece
}

// At returns the unit on sq.
func (d *Diagram) At(sq Square) Piece { return d.cells[sq] }

// Put places p on sq. The zero Piece clears the square.
func (d *Diagram) Put(sq Square, p Piece) { d.cells[sq] = p }

// Units yields the occupied squares, from a1 on.
func (d *Diagram) Units() iter.Seq2[Square, Piece] {
	return func(yield func(Square, Piece) bool) {
		for sq, p := range d.cells[:d.Size()] {
			if !p.IsEmpty() && !yield(Square(sq), p) {
				return
			}
		}
	}
}

// IsEmpty reports whether no unit is on the board.
func (d *Diagram) IsEmpty() bool { return *d == Diagram{Geometry: d.Geometry} }

// Count returns the number of units of a side.
func (d *Diagram) Count(side Side) int {
	n := 0
	for _, p := range d.Units() {
		if p.Side == side {
			n++
		}
	}
	return n
}

// Find returns the squares that hold the given piece.
func (d *Diagram) Find(piece Piece) []Square {
	var found []Square
	for sq, p := range d.Units() {
		if p == piece {
			found = append(found, sq)
		}
	}
	return found
}
