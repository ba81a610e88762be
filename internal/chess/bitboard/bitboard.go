// Package bitboard holds sets of up to 64 squares in one word, with bit 0 for a1. The sets are plain uint64 values,
// so that the operators serve as union and intersection. All functions but the attacks are inlined, and take a few
// instructions. For larger boards there is board.Set.
package bitboard

import (
	"iter"
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// Sets of the 8x8 board.
const (
	All   = ^uint64(0)
	FileA = uint64(0x0101010101010101)
	FileH = FileA << 7
	Rank1 = uint64(0xff)
	Rank8 = Rank1 << 56

	LightSquares = uint64(0x55aa55aa55aa55aa)
)

// Index is the number of a bit. The tuned loops keep their squares in a uint, which indexes a table without widening.
type Index interface{ ~uint8 | ~uint }

// Of returns the set of one square.
func Of[I Index](sq I) uint64 { return 1 << (sq & 63) }

// First returns the square nearest to a1, or 64 if the set is empty.
func First(set uint64) board.Square { return board.Square(bits.TrailingZeros64(set)) }

// Lowest is First as a uint.
func Lowest(set uint64) uint { return uint(bits.TrailingZeros64(set)) }

// Squares yields the squares of a set from a1 on.
func Squares(set uint64) iter.Seq[board.Square] { return Each[board.Square](set) }

// Indices is Squares as uints.
func Indices(set uint64) iter.Seq[uint] { return Each[uint](set) }

// Each yields the numbers of the bits of a set, from the lowest on.
func Each[I Index](set uint64) iter.Seq[I] {
	return func(yield func(I) bool) {
		// The mask lets the compiler drop bounds checks in the body of the loop.
		for set != 0 && yield(I(bits.TrailingZeros64(set)&63)) {
			set &= set - 1
		}
	}
}
