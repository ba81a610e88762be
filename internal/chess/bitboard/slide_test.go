package bitboard_test

import (
	"math/rand/v2"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
)

// walk goes square by square along the four rays that a step gives when it is turned.
func walk(from, occupied uint64, across, up int) (to uint64) {
	for sq := range bitboard.Indices(from) {
		for range 4 {
			across, up = -up, across
			file, rank := int(sq%8)+across, int(sq/8)+up
			for ; min(file, rank) >= 0 && max(file, rank) < 8; file, rank = file+across, rank+up {
				to |= 1 << (8*rank + file)
				if occupied>>(8*rank+file)&1 != 0 {
					break
				}
			}
		}
	}
	return to
}

func TestAttacksAgreeWithWalking(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		from := random.Uint64() & random.Uint64() & random.Uint64() & random.Uint64()
		occupied := random.Uint64() & random.Uint64()
		if bitboard.RookAttacks(from, occupied) != walk(from, occupied, 1, 0) ||
			bitboard.BishopAttacks(from, occupied) != walk(from, occupied, 1, 1) {
			t.Fatalf("the attacks from %x among %x are wrong", from, occupied)
		}
	}
}
