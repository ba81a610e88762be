package deduce

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// kingCanHaveEntered reports whether a king on the enemy's first three ranks has a route there. Each traced pawn of the
// enemy has moved just once, so the king is followed through every order of those moves. It never steps on such a pawn
// or into its check, and is not in check when the next pawn moves.
func (a *analysis) kingCanHaveEntered(side board.Side) bool {
	enemy, king := side.Other(), a.King(side)
	if bitboard.RankOf(king, enemy) > 2 {
		return true
	}
	var moves []leg
	var homes uint64
	for sq := range bitboard.Squares(a.traced & a.Side(enemy)) {
		home := homeOf(enemy, a.origins[sq].first())
		moves = append(moves, leg{home, sq})
		homes |= bitboard.Of(home)
	}
	// reached goes by the set of pawns that have moved. The king may be anywhere that is beyond their range.
	var reached [1 << files]uint64
	reached[0] = rank(enemy, 4)
	all := 1<<len(moves) - 1
	for moved := range all + 1 {
		pawns := homes
		for i := range bitboard.Indices(uint64(moved)) {
			pawns ^= bitboard.Of(moves[i].from) | bitboard.Of(moves[i].to)
		}
		guarded := advance(enemy, towardsFileA, pawns) | advance(enemy, towardsFileH, pawns)
		open := ^(pawns | guarded | a.sides[side].closed[board.King])
		for fresh := reached[moved]; fresh != 0; reached[moved] |= fresh {
			fresh = bitboard.Around(fresh) & open &^ reached[moved]
		}
		for left := uint(all &^ moved); left != 0; left &= left - 1 {
			i := bits.TrailingZeros(left)
			reached[moved|1<<i] |= reached[moved] &^ guarded &^ bitboard.Of(moves[i].to)
		}
	}
	return reached[all]&bitboard.Of(king) != 0
}
