package matepos

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// In a selfmate, every move that the attacker has left must mate. If his king can move, take that move for the mate:
// it discovers a check, or castles. Otherwise each neighbour of his king is blocked or guarded before the mating move.
// So every solution has a mate position that allows one or the other.

// mayCompel reports whether the defender could leave the attacker's king no move that does not mate. It can tell only
// when the defender has no spare move, for then it is known where all his units will stand.
func (r *router) mayCompel(mate *target) bool {
	attacker, defender := r.list.attacker&1, r.list.defender&1
	king := r.list.kings[attacker]
	if king == maxUnits || r.slack[defender] > 0 || r.due&r.victims(defender) != 0 || r.list.castling != 0 {
		return true
	}
	o, routes, most := &r.list.outlines[mate.position], r.optionsOf(attacker, king), r.allowance(attacker, king)
	if mate.last == maxUnits && most > 0 && routes.reach(board.King, most-1)&o.clear != 0 {
		return true
	}
	// The mating unit blocks one more square, from which it departs.
	denied, blocks := r.deniedToAttacker(), r.slack[attacker]+1+bits.OnesCount32(r.due&r.victims(attacker))
	if r.survivors>>king&1 != 0 {
		return flightsFrom(r.required[king].square(), denied) <= blocks
	}
	prepaid := most - r.slack[attacker]
	seen := o.occupied | orthodox.Attacks(board.Piece{Kind: board.King}, uint(o.king), 0)
	for moves := range most + 1 {
		for sq := range bitboard.Indices(routes.reach(board.King, moves) &^ seen) {
			if flightsFrom(sq, denied) <= blocks-max(0, moves-prepaid) {
				return true
			}
		}
		seen |= routes.reach(board.King, moves)
	}
	return false
}

func flightsFrom(king uint, denied uint64) int {
	return bits.OnesCount64(orthodox.Attacks(board.Piece{Kind: board.King}, king, 0) &^ denied)
}

// deniedToAttacker returns the squares that the defender's units will guard, and those on which the attacker's are
// placed or now stand. Only the defender's placed units are sure to cut a line.
func (r *router) deniedToAttacker() uint64 {
	attacker, defender := r.list.attacker&1, r.list.defender&1
	denied, screens := r.list.holes, r.list.holes
	var guards orthodox.Units
	for u := range unitsOf(r.alive[attacker] & r.list.men[attacker]) {
		_, sq := r.placeOf(u)
		denied |= bitboard.Of(sq)
	}
	for u := range unitsOf(r.alive[defender] & r.survivors) {
		kind, sq := r.placeOf(u)
		guards.Toggle(kind, bitboard.Of(sq))
		screens |= bitboard.Of(sq)
	}
	// A free unit may stand on the place of another, so each is asked alone.
	for u := range unitsOf(r.victims(defender)) {
		denied |= orthodox.Attacks(board.Piece{Side: defender, Kind: r.kinds[u%maxUnits]}, r.square(u), screens)
	}
	return denied | guards.Guarded(defender, screens)
}

// placeOf returns what a placed unit ends as and where, or what a free one is now.
func (r *router) placeOf(u uint) (board.Kind, uint) {
	if required := r.required[u%maxUnits]; required.survives() {
		return required.kind(), required.square()
	}
	return r.kinds[u%maxUnits], r.square(u)
}
