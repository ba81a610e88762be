package dead

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// matingSquares returns the squares on which the winner might mate, within the bounds. One unit must check, and each
// flight be guarded by that unit from there, by the king from one square, or by any other unit from anywhere, or be
// blocked by a unit that blocks no other.
func (r *reach) matingSquares(winner board.Side) (squares uint64) {
	units, loser := r.units[winner][1:], r.king(winner.Other())
	walls := r.walls &^ loser.start
	for i := range units {
		checker := &units[i]
		var guarded uint64
		for j := range units {
			if j != i {
				guarded |= units[j].attacks
			}
		}
		backwards := board.Piece{Side: winner.Other(), Kind: checker.Kind}
		for king := range bitboard.Indices(loser.squares & checker.attacks &^ squares) {
			for post := range bitboard.Indices(orthodox.Attacks(backwards, king, walls) & checker.squares) {
				flights := neighbours(king) &^ guarded &^ orthodox.Attacks(checker.Piece, post, walls)
				if r.mayClose(winner, king, flights, 1<<post) {
					squares |= 1 << king
					break
				}
			}
		}
	}
	return squares
}

// mayClose reports whether the winner's king and the loser's units may take away the flights. The checker stands on
// its post, which therefore cannot be blocked.
func (r *reach) mayClose(winner board.Side, king uint, flights, post uint64) bool {
	blockers := r.units[winner.Other()][1:]
	if flights&post == 0 && mayBlock(blockers, flights) {
		return true
	}
	var helpful uint64
	for flight := range bitboard.Indices(flights) {
		helpful |= neighbours(flight)
	}
	for sq := range bitboard.Indices(helpful & r.king(winner).squares &^ neighbours(king) &^ (1<<king | post)) {
		if rest := flights &^ neighbours(sq); rest&post == 0 && mayBlock(blockers, rest) {
			return true
		}
	}
	return false
}

// mayBlock reports whether each of the squares can have a unit of its own, by Hall's marriage theorem.
func mayBlock(units []unit, squares uint64) bool {
	for subset := squares; subset != 0; subset = (subset - 1) & squares {
		lacking := bits.OnesCount64(subset)
		for i := 0; i < len(units) && lacking > 0; i++ {
			if units[i].squares&subset != 0 {
				lacking--
			}
		}
		if lacking > 0 {
			return false
		}
	}
	return true
}

// The reasons why a side cannot mate.
const (
	byMaterial = "the material is not enough"
	byReach    = "the units can never reach the squares that a mate needs"
	bySearch   = "no line of play leads to it"
)

// isSettled reports whether the bounds of a position are worth finding: they do not know of rights, and would count
// a square that the king must leave for ever.
func isSettled(p *orthodox.Position) bool { return !p.HasRights() && !p.InCheck() }

// obstacle says why the winner can never mate, if that can be seen without a search. Otherwise it returns the squares
// on which the mate might be.
func (r *reach) obstacle(p *orthodox.Position, winner board.Side) (reason string, squares uint64) {
	own, other := p.Units(winner), p.Units(winner.Other())
	if lacksMaterial(&own, &other) {
		return byMaterial, 0
	}
	if !isSettled(p) || !r.find(p) {
		return "", bitboard.All
	}
	squares = r.matingSquares(winner)
	if squares == 0 {
		return byReach, 0
	}
	return "", squares
}

// isIrreversible reports whether a move has moved a pawn or captured.
func isIrreversible(before, after *orthodox.Position) bool {
	return before.Pawns() != after.Pawns() || bits.OnesCount64(before.Occupied()) != bits.OnesCount64(after.Occupied())
}

// mayNarrow reports whether the bounds after a move may be narrower than those before it.
func mayNarrow(before, after *orthodox.Position) bool {
	return isIrreversible(before, after) || !isSettled(before)
}
