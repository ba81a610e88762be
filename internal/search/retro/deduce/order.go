package deduce

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// maxConfined is the most squares in the region of an officer whose order is worth testing.
const maxConfined = 14

// checkOrder drops the origins with which two confined officers would have had to pass each other. Both are still on
// the board, so each was in the other's way throughout the game.
func (a *analysis) checkOrder(side board.Side) string {
	var confined men
	for man := range (a.freeMen(side) & allOfficers).all {
		if bits.OnesCount64(a.sides[side].officers[man]) <= maxConfined {
			confined |= 1 << man
		}
	}
	units := a.Side(side) &^ a.fixed &^ a.Units[side].Pawns
	for other := range bitboard.Squares(units) {
		if a.origins[other]&^confined != 0 {
			continue
		}
		for sq := range bitboard.Squares(units &^ bitboard.Of(other)) {
			for man := range (a.origins[sq] & confined).all {
				if !a.canPass(side, man, sq, other) {
					a.origins[sq] &^= 1 << man
				}
			}
			if a.origins[sq] == 0 {
				return a.describe(sq) + " and " + a.describe(other) + " had no room to get past each other"
			}
		}
	}
	return ""
}

// canPass reports whether a man can have got to a square while some origin of another unit got to that one's.
func (a *analysis) canPass(side board.Side, man int, sq, other board.Square) bool {
	r := &a.sides[side].routes
	for partner := range (a.origins[other] &^ (1 << man)).all {
		if r.officers[man]&r.officers[partner] == 0 || a.placings(side, man, partner)[sq]&bitboard.Of(other) != 0 {
			return true
		}
	}
	return false
}

// placings returns, for each square of one officer, the squares on which another can stand at the same time.
func (a *analysis) placings(side board.Side, first, second int) (placings [64]uint64) {
	firstUnit := board.Piece{Side: side, Kind: a.array[first]}
	secondUnit := board.Piece{Side: side, Kind: a.array[second]}
	firstHome, secondHome := homeOf(side, first), homeOf(side, second)
	var pending uint64
	add := func(sq board.Square, squares uint64) {
		if squares&^placings[sq] != 0 {
			placings[sq] |= squares
			pending |= bitboard.Of(sq)
		}
	}
	add(firstHome, bitboard.Of(secondHome))
	for pending != 0 {
		sq := bitboard.First(pending)
		pending &^= bitboard.Of(sq)
		placings[sq] = a.flood(secondUnit, placings[sq], bitboard.Of(sq))
		for other := range bitboard.Squares(placings[sq]) {
			for to := range bitboard.Squares(a.step(firstUnit, bitboard.Of(sq), bitboard.Of(other))) {
				add(to, bitboard.Of(other))
			}
			for _, c := range a.sides[side].castlings {
				firstTo, firstAllows := c.after(firstHome, sq)
				secondTo, secondAllows := c.after(secondHome, other)
				if c.isPossible && firstAllows && secondAllows {
					add(firstTo, bitboard.Of(secondTo))
				}
			}
		}
	}
	return placings
}

// after returns the square of a man after the castling. He allows it if he takes part and is at home, or else if he
// is out of the way.
func (c *castling) after(home, sq board.Square) (to board.Square, allows bool) {
	switch home {
	case c.king.from:
		return c.king.to, sq == home
	case c.rook.from:
		return c.rook.to, sq == home
	}
	return sq, c.squares()&bitboard.Of(sq) == 0
}
