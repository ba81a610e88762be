package matepos

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// selfBlocks returns the squares on which the defender must have units, because nothing else that the
// budget allows could take away the moves there. It fails if one of them cannot hold such a unit.
func (e *enumerator) selfBlocks(p *partial, flights uint64) (blocks uint64, possible bool) {
	if flights == 0 && !e.stalemate {
		return 0, true
	}
	var guardable, reachable uint64
	var pinners [2]uint64 // along diagonals, and along ranks and files
	e.eachEnding(p, e.attacker, e.alive[e.attacker&1], bitboard.All, func(_ uint, kind board.Kind, reach uint64) {
		reachable |= reach
		if kind == board.Bishop || kind == board.Queen {
			pinners[0] |= reach
		}
		if kind == board.Rook || kind == board.Queen {
			pinners[1] |= reach
		}
		if rest := flights &^ guardable; rest != 0 {
			guardable |= orthodox.AttackedFrom(e.attacker, kind, reach, rest)
		}
	})
	blocks = flights &^ guardable
	if e.stalemate {
		blocks |= e.shortSteps(p, reachable, &pinners)
	}
	return blocks, blocks&(p.occupied|p.clear) == 0
}

// shortSteps returns where those of the defender's units that cannot be pinned have a move that no screen stops:
// an officer's neighbours, a pawn's victims, and the square before it if the attacker cannot get there.
func (e *enumerator) shortSteps(p *partial, reachable uint64, pinners *[2]uint64) (steps uint64) {
	own, enemy := &p.units[e.defender&1], &p.units[e.attacker&1]
	for from := range bitboard.Indices(p.men[e.defender&1] &^ own.King) {
		if beyond := e.behind[from&63]; beyond != 0 {
			riders := pinners[0] | enemy.Diagonal
			if from&7 == e.king&7 || from>>3 == e.king>>3 {
				riders = pinners[1] | enemy.Straight
			}
			if riders&beyond != 0 && orthodox.Between(e.king, from)&p.occupied == 0 {
				continue
			}
		}
		kind := own.KindAt(from)
		targets := orthodox.Attacks(board.Piece{Side: e.defender, Kind: kind}, from, bitboard.All)
		if kind == board.Pawn {
			targets = targets&p.occupied | bitboard.Of(uint(int(from)+8*e.defender.Forward()))&^(p.occupied|reachable)
		}
		steps |= targets &^ (p.men[e.defender&1] | e.holes)
	}
	return steps
}

// dearestBlock picks the dearest of the self-blocks. Each takes a unit of its own, and costs at least what
// the nearest one needs.
func (e *enumerator) dearestBlock(p *partial, blocks uint64) (dearest uint, affordable bool) {
	free := e.men[e.defender&1] &^ (p.placed | p.captured)
	if bits.OnesCount64(blocks) > bits.OnesCount32(free) {
		return 0, false
	}
	cost := 0
	for rest, moves := blocks, 0; cost <= p.slack[e.defender&1] && moves < 15; moves++ {
		dearest = bitboard.Lowest(rest)
		for u := range unitsOf(free) {
			rest &^= e.optionsOf(p, e.defender, u).reach(board.NoKind, moves+int(p.left>>u&1))
		}
		cost += bits.OnesCount64(rest)
		if rest == 0 {
			break
		}
	}
	return dearest, cost <= p.slack[e.defender&1]
}
