package board

import (
	"iter"
	"math/bits"
)

// Set is a set of squares of any board.
type Set struct{ low, high uint64 }

// SetOf returns the set of the given squares.
func SetOf(squares ...Square) (s Set) {
	for _, sq := range squares {
		s = s.With(sq)
	}
	return s
}

// singles holds the set of each square alone. Looking it up is faster than shifting both halves.
var singles = func() (sets [256]Set) {
	for sq := range 64 {
		sets[sq].low, sets[64+sq].high = 1<<sq, 1<<sq
	}
	return sets
}()

func only(sq Square) Set { return singles[sq] }

// With returns the set with sq in it.
func (s Set) With(sq Square) Set { return s.Union(only(sq)) }

// Without returns the set with sq left out.
func (s Set) Without(sq Square) Set { return s.Minus(only(sq)) }

// Has reports whether sq is in the set.
func (s Set) Has(sq Square) bool { return s.Meets(only(sq)) }

// Union returns the squares that are in either set.
func (s Set) Union(t Set) Set { return Set{s.low | t.low, s.high | t.high} }

// Common returns the squares that are in both sets.
func (s Set) Common(t Set) Set { return Set{s.low & t.low, s.high & t.high} }

// Minus returns the squares of s that are not in t.
func (s Set) Minus(t Set) Set { return Set{s.low &^ t.low, s.high &^ t.high} }

// Meets reports whether the sets share a square.
func (s Set) Meets(t Set) bool { return s.low&t.low|s.high&t.high != 0 }

// All yields the squares from a1 on.
func (s Set) All() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for half, rest := range [2]uint64{s.low, s.high} {
			for ; rest != 0; rest &= rest - 1 {
				if !yield(Square(64*half + bits.TrailingZeros64(rest))) {
					return
				}
			}
		}
	}
}
