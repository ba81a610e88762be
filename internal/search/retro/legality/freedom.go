package legality

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

// Which units count as free decides only where a search looks. No proof rests on it.

const (
	middleRanks = uint64(0xffff) << 24
	// freeSquares is how many squares a free unit can get to.
	freeSquares = 12
)

func attacks(side board.Side, kind board.Kind, sq uint, occupied uint64) uint64 {
	return orthodox.Attacks(board.Piece{Side: side, Kind: kind}, sq, occupied)
}

// roam returns squares to which a king or officer can go back while all else stands still, without a check on the
// way. It stops as soon as the unit has proved to be free, by getting into the open.
func roam(p *unmove.Position, side board.Side, sq uint) (reach uint64, isFree bool) {
	reach = bitboard.Of(sq)
	if p.Unmoved&reach != 0 {
		return reach, false
	}
	kind, occupied, enemy := p.Units[side].KindAt(sq), p.Occupied()&^reach, &p.Units[side^1]
	barred := occupied
	if kind == board.King {
		barred |= enemy.Guarded(side.Other(), occupied)
	} else if enemy.King != 0 {
		barred |= attacks(side, kind, bitboard.Lowest(enemy.King), bitboard.All)
	}
	for left := reach; left != 0; {
		from := bitboard.Lowest(left)
		further := attacks(side, kind, from, occupied) &^ barred &^ reach
		reach, left = reach|further, left&^bitboard.Of(from)|further
		if reach&middleRanks != 0 && bits.OnesCount64(reach) >= freeSquares {
			return reach, true
		}
	}
	return reach, false
}

// hasTempo reports whether a side has a free unit that does not shield the other king.
func hasTempo(p *unmove.Position, side board.Side) bool {
	own, king := &p.Units[side], bitboard.Lowest(p.Units[side^1].King)
	for sq := range bitboard.Indices(p.Side(side) &^ own.Pawns) {
		if own.Attackers(side, king, p.Occupied()&^bitboard.Of(sq))&^bitboard.Of(sq) != 0 {
			continue
		}
		if _, isFree := roam(p, side, sq); isFree {
			return true
		}
	}
	return false
}

// tightness is 0 if no king is in check and both sides have tempo moves. It grows as retractions get scarcer.
func tightness(p *unmove.Position) (rank int) {
	if p.Stepped != 0 || p.Checkers(p.ToMove) != 0 {
		rank += 2
	}
	occupied := p.Occupied()
	for side := board.White; side <= board.Black; side++ {
		if hasTempo(p, side) {
			continue
		}
		officers := p.Units[side]
		officers.Pawns = 0
		rank += 3 + max(0, 6-bits.OnesCount64(officers.Guarded(side, occupied)&^occupied))
	}
	return rank
}
