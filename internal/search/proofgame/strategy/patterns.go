package strategy

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame"
)

// Free moves are seldom really free: a unit must make way for the enemy, go round him, or keep from checking. This file
// deals them out with an additive pattern database. Each unit plays by itself against all that the opponent can do, and
// passes when it likes. A solution gives each unit such a game, so the moves that the units need in them add up to a
// lower bound, and one of them must be able to make up an odd move.

// patterns holds, for each ply and placement of the opponent, the squares from which each unit can finish.
type patterns struct {
	us, them *sideState
	opponent []*opponentLayer // by ply, and nil before the first
	stages   []*stage         // of the units that may move
	classes  []shieldClass
	// Each part of a pattern has a set for each stage and number of moves. The squares from which the unit finishes in
	// st.later+n moves, or in an even number fewer, are at offsets[st.index]+n.
	offsets    []int
	part, size int
	byPly      [][]uint64 // a pattern for each placement
}

// mostDealt is the most free moves for which patterns are made.
const mostDealt = 40

// newPatterns lays out the patterns of a side that is at its start.
func newPatterns(us, them *sideState, sortsShields bool) *patterns {
	p := &patterns{us: us, them: them, classes: us.shieldClasses(sortsShields), offsets: make([]int, len(us.store)+1)}
	for units := us.movers; units != 0; units &= units - 1 {
		u := bits.TrailingZeros(units) % maxUnits
		for st, from := us.stages[u], us.at[u]; st != nil; st, from = st.next, st.square {
			p.stages = append(p.stages, st)
			p.offsets[int(st.index)+1] = st.needs(from) - st.later + us.free + 1
		}
	}
	for i := range us.store {
		p.offsets[i+1] += p.offsets[i]
	}
	p.part = p.offsets[len(us.store)]
	p.size = p.part * p.partCount()
	return p
}

func (p *patterns) partCount() int { return 2*len(p.classes) - 1 }

// parts returns the two parts of a pattern for a class of shields. The last class has no second.
func (p *patterns) parts(pattern []uint64, class int) (first, second []uint64) {
	pattern = pattern[2*class*p.part:]
	if class == len(p.classes)-1 {
		return pattern, nil
	}
	return pattern[:p.part], pattern[p.part : 2*p.part]
}

func (p *patterns) bytes() (bytes int) {
	if p != nil {
		for _, layer := range p.byPly {
			bytes += 8 * len(layer)
		}
	}
	return bytes
}

func (p *patterns) at(ply int, placement int32) []uint64 {
	return p.byPly[ply][int(placement)*p.size:][:p.size]
}

func (p *patterns) sets(pattern []uint64, st *stage) []uint64 {
	return pattern[p.offsets[st.index]:p.offsets[int(st.index)+1]]
}

// fill works out the patterns backwards from the diagram.
func (p *patterns) fill(mover func(ply int) board.Side) {
	last := len(p.opponent) - 1
	p.byPly = make([][]uint64, last+1)
	for ply := last; ply >= 0 && p.opponent[ply] != nil; ply-- {
		l, ours := p.opponent[ply], mover(ply) == p.us.side
		p.byPly[ply] = make([]uint64, p.size*len(l.placements))
		if !ours {
			for _, m := range l.moves {
				p.takeBackTheirs(p.at(ply, m.from), p.at(ply+1, m.to), &m)
			}
		}
		for i := range l.placements {
			o, pattern := newOpposition(p.them, &l.placements[i], ours), p.at(ply, int32(i))
			for _, st := range p.stages {
				if ply == last && st.action == stays {
					p.markFinished(pattern, st)
				}
				for part := 0; part < p.size && ours && ply < last; part += p.part {
					p.takeBackOurs(pattern[part:], p.at(ply+1, int32(i))[part:], st, o.placement, o.solid)
				}
			}
			for class := range p.classes {
				p.keepLegal(pattern, class, &o)
			}
		}
	}
}

// markFinished marks the last square of a route.
func (p *patterns) markFinished(pattern []uint64, st *stage) {
	for class := range p.classes {
		first, _ := p.parts(pattern, class)
		sets := p.sets(first, st)
		for n := 0; n < len(sets); n += 2 {
			sets[n] |= bitboard.Of(st.square)
		}
	}
}

// takeBackTheirs adds to a pattern the squares on which a unit lets the opponent make a move, or is captured by it.
func (p *patterns) takeBackTheirs(before, after []uint64, m *opponentMove) {
	for i, set := range after {
		before[i] |= set &^ m.crossed
	}
	for _, i := range p.us.losses {
		if st := &p.us.store[i]; m.capture != nil && st.event == m.capture.event {
			p.markFinished(before, st)
		}
	}
}

// takeBackOurs sets the squares of a stage from which the unit can pass, move quietly, or take its action.
func (p *patterns) takeBackOurs(before, after []uint64, st *stage, opponent *placement, solid uint64) {
	sets, later := p.sets(before, st), p.sets(after, st)
	copy(sets, later)
	var sources [2]uint64
	for n := 1; n < len(sets) && st.action < castles; n++ {
		if later[n-1] != 0 && (n < 3 || later[n-1] != later[n-3]) {
			sources[n&1] = quietSources(p.us.side, st.kind, later[n-1], solid)
		}
		sets[n] |= sources[n&1] & st.way.Within[min(n, far-1)]
	}
	if st.next == nil {
		return
	}
	from, moves := p.actionSources(st, opponent, solid)
	for n, set := range p.sets(after, st.next)[st.later-st.next.later:] {
		if set&bitboard.Of(st.square) != 0 {
			sets[n+moves] |= from
		}
	}
}

// actionSources returns the squares from which a unit can take the action of its stage, and the moves that it costs.
func (p *patterns) actionSources(st *stage, opponent *placement, solid uint64) (from uint64, moves int) {
	switch st.action {
	case awaits:
		return bitboard.Of(p.us.castles.RookFrom), 0
	case castles:
		return bitboard.Of(p.us.castles.KingFrom), 1
	case captures:
		if _, ready := p.them.without(opponent, st.event); !ready {
			return 0, 1
		}
	}
	from = st.way.Within[1] &^ st.way.Within[0]
	if st.kind != board.Pawn {
		from &= orthodox.Attacks(board.Piece{Kind: st.kind}, uint(st.square), solid)
	}
	return from, 1
}

// quietSources returns the squares from which a unit gets to one of the targets without capturing.
func quietSources(side board.Side, kind board.Kind, targets, solid uint64) (sources uint64) {
	if kind == board.Pawn {
		back := -8 * side.Forward()
		third := proofgame.Rank(board.Orthodox.HomeRank(side) + 2*side.Forward())
		sources = bits.RotateLeft64(targets, back)
		return sources | bits.RotateLeft64(sources&third&^solid, back)
	}
	if kind == board.Knight || kind == board.King || targets&(targets-1) == 0 {
		for ; targets != 0; targets &= targets - 1 {
			sources |= orthodox.Attacks(board.Piece{Kind: kind}, uint(bits.TrailingZeros64(targets)), solid)
		}
		return sources
	}
	if kind != board.Bishop {
		sources = bitboard.RookAttacks(targets, solid)
	}
	if kind != board.Rook {
		sources |= bitboard.BishopAttacks(targets, solid)
	}
	return sources
}

// ofColumns returns the pattern for each of the opponent's placements at a ply, and their union.
// A placement that is part of no solution may have none.
func (p *patterns) ofColumns(ply int, columns []placement) (each [][]uint64, all []uint64) {
	each, all = make([][]uint64, len(columns)), make([]uint64, p.size)
	for c := range columns {
		placed := p.them.withVictims(columns[c])
		if number, ok := p.opponent[ply].numbers[p.them.keyOf(&placed)]; ok {
			each[c] = p.at(ply, number)
			for i, set := range each[c] {
				all[i] |= set
			}
		}
	}
	return each, all
}
