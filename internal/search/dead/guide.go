package dead

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// guide orders the positions of a search, and so has no bearing on what is proved. It prefers those that look near
// to mate, and those that are unlike the ones met so far (count-based novelty), which leads out of blind alleys.
type guide struct {
	// counts says how often each feature has been met, by its hash.
	counts []uint16
}

const countBits = 18

// meet counts a feature, and returns the logarithm of how often it was met before.
func (g *guide) meet(a, b uint64) int {
	count := &g.counts[game.Fold(a^0x9216d5d98979fb1b, b^0xd1310ba698dfb5ac)*0x9e3779b97f4a7c15>>(64-countBits)]
	before := *count
	*count = max(before, before+1)
	return bits.Len16(before)
}

// priority is lower for a position that should be visited sooner. The move has led to it.
func (g *guide) priority(p *orthodox.Position, winner board.Side, goals uint64, m game.Move) int {
	if g.counts == nil {
		g.counts = make([]uint16, 1<<countBits)
	}
	own, other := p.Units(winner), p.Units(winner.Other())
	estimate := forceLacking(&own, &other, winner) + netLacking(&own, &other, winner, goals)
	material := uint64(bits.OnesCount64(own.All())<<8 | bits.OnesCount64(other.All()))
	structure := game.Fold(p.Pawns()^0xc0ac29b7c97c50dd, material^0x3f84d5b5b5470917)
	move := orthodox.Describe(m)
	arrival := uint64(move.To)<<8 | uint64(move.Kind)<<1 | uint64(p.ToMove())
	kings := uint64(bitboard.Lowest(own.King)<<6 | bitboard.Lowest(other.King))
	return estimate + 2*g.meet(structure, arrival) + 2*g.meet(structure, kings<<16) +
		2*g.meet(material, arrival<<32|uint64(estimate))
}

// forceLacking estimates how far the winner is from having a queen or rook.
func forceLacking(own, other *orthodox.Units, winner board.Side) int {
	switch {
	case own.Straight&own.Diagonal != 0:
		return 0
	case own.Straight != 0:
		return 4
	}
	return 8 + 2*min(stepsToPromote(own.Pawns, other.Pawns, winner),
		stepsToPromote(other.Pawns, own.Pawns, winner.Other())+6)
}

// stepsToPromote counts the moves that the best pawn needs, and three more for each enemy pawn in its way.
func stepsToPromote(pawns, enemies uint64, side board.Side) int {
	if side == board.Black {
		pawns, enemies = bits.ReverseBytes64(pawns), bits.ReverseBytes64(enemies)
	}
	least := 10
	for sq := range bitboard.Indices(pawns) {
		least = min(least, 7-int(sq/8)+3*bits.OnesCount64(bitboard.FileA<<sq&enemies))
	}
	return least
}

const corners uint64 = 0x8100000000000081

// netLacking estimates how far the loser's king is from a square where it can be mated, and the others from it.
func netLacking(own, other *orthodox.Units, winner board.Side, goals uint64) int {
	king := bitboard.Lowest(other.King)
	guarded := own.Guarded(winner, (own.All()|other.All())&^other.King)
	lacking := 2*bits.OnesCount64(neighbours(king)&^guarded&^other.All()) + distance(other.King, own.King)
	if own.Straight|own.Pawns == 0 || goals != bitboard.All {
		if goals&corners != 0 {
			goals &= corners
		}
		lacking += 2 * distance(other.King, goals)
	}
	if own.Knights != 0 && own.Straight == 0 {
		lacking += distance(other.King, own.Knights)
	}
	// The loser's officers are apt to parry the mate of a queen or rook. Lesser units need them as blocks.
	officers := other.Knights | other.Diagonal | other.Straight
	if own.Straight != 0 {
		lacking += bits.OnesCount64(officers)
	} else if officers != 0 {
		lacking += distance(other.King, officers)
	}
	return lacking
}

// distance counts the steps of a king from one set of squares to another, on an empty board.
func distance(from, to uint64) (steps int) {
	for ; from&to == 0 && steps < 7; steps++ {
		from |= from&^bitboard.FileA>>1 | from&^bitboard.FileH<<1
		from |= from<<8 | from>>8
	}
	return steps
}
