package history

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/retro/captureplan"
)

// untangle takes back moves of any kind until all officers are in the open or near home.
// That resolves the knots of retro problems, of which a plan for the pawns knows nothing.
func (r *retraction) untangle() bool {
	pawnWeight := r.random.IntN(3)
	return r.search(stage{
		cost:    func(p *unmove.Position) int { return r.tangle(p, pawnWeight) },
		allows:  func(*unmove.Position, unmove.Unmove) bool { return true },
		refutes: r.hasNoPlan,
		// An early failure is more often bad luck than a knot.
		extraPatience: r.random.IntN(min(r.attempt, 8)),
	})
}

func (r *retraction) hasNoPlan(p *unmove.Position) bool {
	r.nodes -= 4
	s := r.skeleton(p)
	if _, possible := s.estimate(); !possible {
		return true
	}
	r.nodes -= 60
	return captureplan.Refute(p, &r.homes.array, 200) != ""
}

// tangle rates how far the units are from freedom. It is negative if a king can never get home.
func (r *retraction) tangle(p *unmove.Position, pawnWeight int) (cost int) {
	r.nodes--
	if p.Stepped != 0 || isCheck(p) {
		cost++
	}
	walls, settled := r.wallsOf(p), middleRanks|r.homes.filled(p)
	for side := board.White; side <= board.Black; side++ {
		pawns := p.Units[side].Pawns
		cost += pawnWeight * bits.OnesCount64(pawns&pawnRanks[side.Other()])
		for sq := range bitboard.Squares(p.Side(side) &^ pawns &^ settled) {
			unit := board.Piece{Side: side, Kind: p.Units[side].KindAt(uint(sq))}
			moves := route(p, unit, bit(sq), middleRanks|r.homes.start.Of(side, unit.Kind), walls)
			switch {
			case moves < noRoute:
				cost += moves - 1
			case unit.Kind == board.King:
				return -1
			default:
				// It can get out only as a pawn.
				moves = route(p, unit, bit(sq), firstRanks[side.Other()], walls)
				if moves == noRoute {
					return -1
				}
				cost += 10 + moves
			}
		}
	}
	return cost
}
