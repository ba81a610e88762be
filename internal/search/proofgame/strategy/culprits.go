package strategy

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// When a side cannot finish alone, the culprits are some of its units that could not even if all others were absent.
// No move of another unit can help them, so the search takes such moves back without trying the rest. This is
// conflict-directed backjumping.

// refutation is a failure as the table holds it. Its high bits are the least free moves that could do. Its low bits
// mark the culprits' squares among those of the side, since a key does not tell how the units are numbered.
type refutation int

// mostRefuted is the most free moves that a refutation can ask for.
const mostRefuted = 15

func (r refutation) least() int { return int(r >> maxUnits) }

// refutationKey leads to the same cache line as the key of the position.
func refutationKey(key game.Key) game.Key { return game.Key{Hi: ^key.Hi, Lo: key.Lo} }

func (p *pairSearch) refutation(key game.Key) refutation {
	return refutation(p.table.Value(refutationKey(key)))
}

// squares returns those of all units.
func (a *sideState) squares() uint64 {
	squares := a.solid
	for units := a.victims & a.mobile; units != 0; units &= units - 1 {
		squares |= bitboard.Of(a.at[bits.TrailingZeros(units)%maxUnits])
	}
	return squares
}

// mark returns the bit that stands for the square of a unit.
func (a *sideState) mark(u int, squares uint64) refutation {
	return 1 << bits.OnesCount64(squares&(bitboard.Of(a.at[u%maxUnits])-1))
}

func (a *sideState) refutation(culprits uint) refutation {
	r, squares := refutation(a.free+1)<<maxUnits, a.squares()
	for ; culprits != 0; culprits &= culprits - 1 {
		r |= a.mark(bits.TrailingZeros(culprits), squares)
	}
	return r
}

// culprits may return a further unit that shares a square with one, which does no harm.
func (a *sideState) culprits(r refutation) (culprits uint) {
	squares := a.squares()
	for units := a.mobile; units != 0; units &= units - 1 {
		if r&a.mark(bits.TrailingZeros(units), squares) != 0 {
			culprits |= units & -units
		}
	}
	return culprits
}

// firstSuspect returns a unit that has yet to move, if possible one of the latest culprits.
func (a *sideState) firstSuspect() uint {
	for _, units := range [...]uint{a.suspects & a.mobile, a.mobile} {
		for ; units != 0; units &= units - 1 {
			if a.needs(bits.TrailingZeros(units)%maxUnits) > 0 {
				return units & -units
			}
		}
	}
	return a.mobile
}

func firstUnit(units uint) uint8 { return uint8(bits.TrailingZeros(units)) % maxUnits }

// crossed returns the squares on which a unit of the same side blocks a move.
func (a *sideState) crossed(m move) uint64 {
	if a.stages[m.unit%maxUnits].action == castles {
		return a.castles.Path()
	}
	return orthodox.Between(uint(m.from), uint(m.to)) | bitboard.Of(m.to)
}

// solidSquares returns the squares on which some units block.
func (a *sideState) solidSquares(units uint) (squares uint64) {
	for ; units != 0; units &= units - 1 {
		u := bits.TrailingZeros(units) % maxUnits
		squares |= a.stages[u].solidOn(a.at[u])
	}
	return squares
}

// withBlockers adds to the suspects the partner with which a unit castles, and a blocker for each of its blocked moves
// that none of them blocks.
func (p *pairSearch) withBlockers(a *sideState, suspects uint, u uint8, free int) uint {
	if a.stages[u].action >= castles {
		suspects |= a.castlers
	}
	start, others := len(p.stack), a.solid&^a.obstacles
	p.stack = a.movesOf(p.stack, u, a.obstacles, 0, free)
	moves := p.stack[start:]
	p.stack = p.stack[:start]
	if len(moves) == 0 {
		return suspects
	}
	held := a.solidSquares(suspects)
	for _, m := range moves {
		path := a.crossed(m)
		if path&others == 0 || path&held != 0 {
			continue
		}
		// The nearest blocker blocks the most moves.
		nearest := path & others & -(path & others)
		if m.to < m.from {
			nearest = 1 << (bits.Len64(path&others) - 1)
		}
		held |= nearest
		for units := a.mobile; units != 0; units &= units - 1 {
			if v := firstUnit(units); a.stages[v].solidOn(a.at[v]) == nearest {
				suspects |= units & -units
			}
		}
	}
	return suspects
}
