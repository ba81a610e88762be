package sliced

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// symmetry mirrors the files, then the ranks, and then exchanges the two, as far as its bits say.
type symmetry uint8

const (
	flipsFiles symmetry = 1 << iota
	flipsRanks
	transposes
)

// ofSquares takes up to five squares, with six bits for each. The caller masks off those that he does not have.
func (s symmetry) ofSquares(packed int) int {
	const files, ranks = 0o0707070707, 0o7070707070
	if s&flipsFiles != 0 {
		packed ^= files
	}
	if s&flipsRanks != 0 {
		packed ^= ranks
	}
	if s&transposes != 0 {
		packed = packed&files<<3 | packed&ranks>>3
	}
	return packed
}

func (s symmetry) inverse() symmetry {
	if s&transposes == 0 {
		return s
	}
	return transposes | s&flipsFiles<<1 | s&flipsRanks>>1
}

func (s symmetry) ofSet(set uint64) uint64 {
	if s&flipsFiles != 0 {
		set = bits.ReverseBytes64(bits.Reverse64(set))
	}
	if s&flipsRanks != 0 {
		set = bits.ReverseBytes64(set)
	}
	if s&transposes != 0 {
		set = deltaSwap(set, 0x00000000f0f0f0f0, 28)
		set = deltaSwap(set, 0x0000cccc0000cccc, 14)
		set = deltaSwap(set, 0x00aa00aa00aa00aa, 7)
	}
	return set
}

// deltaSwap exchanges the bits of a mask with those that lie higher by delta.
func deltaSwap(set, mask uint64, delta uint) uint64 {
	differ := (set ^ set>>delta) & mask
	return set ^ differ ^ differ<<delta
}

// home is the block in which the positions with the white king on some square are kept, and the symmetry to it.
type home struct {
	block int
	turn  symmetry
}

// Without pawns the white king is kept to the triangle a1-d1-d4. If he is on its diagonal, both images are kept.
var (
	triangle      = []board.Square{0, 1, 2, 3, 9, 10, 11, 18, 19, 27}
	wholeBoard    = make([]board.Square, 64)
	triangleHomes [64]home
	ownHomes      [64]home
)

func init() {
	for sq := range 64 {
		wholeBoard[sq], ownHomes[sq] = board.Square(sq), home{block: sq}
	}
	for block, sq := range triangle {
		// The identity comes last, and so is preferred.
		for turn := 7; turn >= 0; turn-- {
			triangleHomes[symmetry(turn).inverse().ofSquares(int(sq))&63] = home{block, symmetry(turn)}
		}
	}
}

// kingSquares gives the white king's square in each block.
func (k *key) kingSquares() []board.Square {
	if k.hasPawns() {
		return wholeBoard
	}
	return triangle
}

func (k *key) homes() *[64]home {
	if k.hasPawns() {
		return &ownHomes
	}
	return &triangleHomes
}
