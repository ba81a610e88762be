package bound

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// The counts in this file need no distances. They lose nothing, because some move must be the first to empty each
// square that has a unit too many, and some move the first to put a unit on each square that lacks its own.
// The move graph says how many squares one move can serve so.

// margins says how many lifts and puts the moves that are left may waste, and how many units.
type margins struct {
	lifts, puts, units int
	// crowded holds the squares to be emptied, and wanting those that lack their units.
	crowded, wanting uint64
	// A unit that arrives on a square in unwelcome, or leaves one in kept, makes more work.
	unwelcome, kept uint64
}

func (c *Fairy) margins(moves int) margins {
	all := c.men[0] | c.men[1]
	m := margins{crowded: all &^ c.occupied, wanting: c.occupied &^ c.filled, unwelcome: ^c.occupied, kept: c.filled}
	m.lifts = c.Lifts*moves + pairsWithin(&c.castlingStarts, m.crowded) - bits.OnesCount64(m.crowded)
	m.puts = c.Puts*moves + pairsWithin(&c.castlingEnds, m.wanting) - bits.OnesCount64(m.wanting)
	m.units = bits.OnesCount64(all) - bits.OnesCount64(c.occupied)
	for i := range c.castlingStarts {
		// Castling may do that work at no cost.
		m.unwelcome, m.kept = m.unwelcome&^c.castlingStarts[i], m.kept&^c.castlingEnds[i]
	}
	// Any later victim en passant will have stepped onto a square that was emptied before.
	if victim := c.EnPassantVictim(); victim != board.NoSquare && m.crowded&bitboard.Of(victim) != 0 {
		m.lifts++
	}
	if c.Offspring != nil {
		m.units += moves
	}
	if c.IsAwaiting() {
		m.puts, m.units = m.puts+1, m.units+1
	}
	return m
}

// pairsWithin counts the castlings whose two squares are both among some.
func pairsWithin(pairs *[4]uint64, squares uint64) (n int) {
	for _, pair := range pairs {
		if pair != 0 && pair&^squares == 0 {
			n++
		}
	}
	return n
}

func (m margins) suffice() bool { return m.lifts >= 0 && m.puts >= 0 && m.units >= 0 }

// allow is false if the departure and the arrival of a move alone waste too much.
func (m *margins) allow(move fairy.Move) bool {
	from, to := move.From()&63, move.To()&63
	if move.Manner() >= fairy.Castling || from == to {
		return true
	}
	lifts, puts := ^m.crowded>>from&1, ^m.wanting>>to&1+m.kept>>from&1
	// After a long step the unit may leave en passant, and after a capture it has only replaced another.
	if move.Manner() == fairy.Ordinary && !move.Captures() {
		lifts += m.unwelcome >> to & 1
	}
	return int(lifts) <= m.lifts && int(puts) <= m.puts
}

// frozenUnits returns units whose departure alone wastes too much. Castling and its like are not judged.
func (c *Fairy) frozenUnits(m *margins) (idle board.Set) {
	if c.Escorts {
		return idle
	}
	var stuck uint64
	if m.lifts == 0 {
		stuck = ^m.crowded
	}
	if m.puts == 0 {
		stuck |= m.kept
	}
	for sq := range bitboard.Squares(stuck & (c.men[0] | c.men[1]) &^ c.castlers) {
		idle = idle.With(sq)
	}
	return idle
}

// mayExchange serves where a move either takes one unit to another square, or exchanges two, as in Messigny Chess.
// The first sort lifts once and puts once. The second puts twice, and empties no square.
func (c *Fairy) mayExchange(moves int) bool {
	if !c.Exchanges {
		return true
	}
	m := c.margins(moves)
	lifts, puts := m.lifts-(c.Lifts-1)*moves, m.puts-(c.Puts-1)*moves
	return lifts >= 0 && lifts+puts >= 0
}

// ringCount says how leastSwaps counts the rings. Tasks are made by the steady count.
type ringCount uint8

const (
	steadyCount ringCount = iota
	sharpCount
)

// leastSwaps bounds the moves where each just exchanges the contents of two squares, as in PWC. The moves link the
// squares into groups, and a group of n squares takes n-1 moves. So there is a move for each square that lacks its
// unit, but for one in each ring: a group of such squares alone. As no unit is added, a ring is full from the
// start. Its moves are captures, so it has units of both sides, each of which ends in the ring. And n-1 exchanges
// that link n squares move their units round in one cycle, so each side takes over a square from the other.
//
// Castling makes two links, which saves a move only if both its arrivals lack their units. A long step and
// the capture en passant come to two links together.
func (c *Fairy) leastSwaps(by ringCount) int {
	wanting := c.occupied &^ c.filled
	held := wanting & (c.men[0] | c.men[1])
	if held&c.changesSort == 0 {
		for sq := range bitboard.Squares(held) {
			if c.fills[c.sorts[sq]]&held == 0 {
				held &^= bitboard.Of(sq)
			}
		}
	}
	rings := bits.OnesCount64(held) / 2
	if by == sharpCount && !c.Mixed {
		held &^= c.men[0]&c.owned[0] | c.men[1]&c.owned[1]
	}
	if !c.Mixed {
		rings = min(bits.OnesCount64(held&c.men[0]), bits.OnesCount64(held&c.men[1]))
	}
	return bits.OnesCount64(wanting) - rings - pairsWithin(&c.castlingEnds, wanting)
}
