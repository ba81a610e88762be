package bitboard

import "github.com/kelpie-chess/kelpie/internal/chess/board"

// Beside returns the squares to the left and right of a set on the 8x8 board.
func Beside(set uint64) uint64 { return set&^FileA>>1 | set&^FileH<<1 }

// Around returns a set with all squares that are next to it.
func Around(set uint64) uint64 {
	set |= Beside(set)
	return set | set<<8 | set>>8
}

// Ahead moves a set one rank forward for a side.
func Ahead(set uint64, side board.Side) uint64 {
	if side == board.White {
		return set << 8
	}
	return set >> 8
}

// RankOf counts from 0 at a side's own first rank.
func RankOf(sq board.Square, side board.Side) int { return int(sq/8) ^ 7*int(side) }
