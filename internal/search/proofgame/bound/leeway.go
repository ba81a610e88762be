package bound

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
)

// This file applies the assignment bound to all moves of a side at once, by sensitivity analysis. For each unit and
// each square of the diagram, one assignment tells how many moves the other units leave to that unit if it takes that
// square. This loses nothing, because the mover takes an edge of the graph, and must then fill some square with the
// moves left to it, or be left over.

const (
	// mostMovers is the most units of a side for which a leeway is worked out.
	mostMovers = 18
	// mostLeeways is the size of their memo. Each takes about half a kilobyte.
	mostLeeways = 1 << 14
)

// leeway says where the next move of a side may end.
type leeway struct {
	// movers holds the side's units, idle those that may not move, and harmless those that may not capture.
	movers, idle, harmless uint64
	// ends holds the squares for each mover, in the order of the board.
	ends [mostMovers]uint64
	// lasts says that the leeway is kept for other positions, with the steps that have been judged so far.
	lasts bool
	steps []step
}

// leeways holds what one goroutine knows of them.
type leeways struct {
	bySide      memo[game.Key, *leeway]
	jointLeeway leeway
}

// anyLeeway forbids nothing.
var anyLeeway leeway

// allows judges a move after which the mover stands on its square of arrival.
func (l *leeway) allows(m fairy.Move) bool {
	from := bitboard.Of(m.From())
	return l.movers&from == 0 || l.ends[bits.OnesCount64(l.movers&(from-1))]&bitboard.Of(m.To()) != 0
}

// idleUnits returns units that have no move within a leeway. Castling and its like are not judged.
func (c *Fairy) idleUnits(l *leeway) board.Set {
	if c.Escorts {
		return board.Set{}
	}
	return board.SetOfBits(l.idle &^ c.castlers)
}

// leewayOf returns the leeway of the side to move, in the position last read. It is valid until the next call.
func (c *Fairy) leewayOf(side board.Side, moves [2]int) *leeway {
	movers := c.Men(side).Bits()
	if c.Offspring != nil || bits.OnesCount64(movers) > mostMovers {
		return &anyLeeway
	}
	t, budget := c.termsOf(side, moves), moves[side&1]
	if c.Converts {
		t, budget = c.termsOf(board.Neutral, moves), moves[0]+moves[1]
	}
	// A joint leeway depends on the whole position, which seldom comes again.
	l := &c.jointLeeway
	if !c.joint {
		key := c.sideKeys[side&1]
		key.Lo += uint64(budget*allTerms+t.index()) + 1
		key.Hi += uint64(c.spare(side))
		kept, known := c.bySide.recall(key, key.Lo, mostLeeways)
		if known {
			return *kept
		}
		l = new(leeway)
		*kept = l
	}
	*l = leeway{movers: movers, idle: movers, harmless: movers, lasts: !c.joint}
	if !c.findLeeway(l, t, budget) {
		*l = anyLeeway
	}
	return l
}

// findLeeway is false if too many units are out of place.
func (c *Fairy) findLeeway(l *leeway, t terms, moves int) bool {
	men, targets := c.men[0]|c.men[1], c.occupied
	if !c.joint {
		men, targets = c.men[t.side&1], c.owned[t.side&1]
		c.settleCastling(&t, moves)
	}
	var room [64]node
	units, targets := c.unsettled(men, targets, room[:0])
	if len(units) > mostMeeting {
		return false
	}
	m := c.costs(units, targets, func(target board.Square) movegraph.Table { return c.to(target, t).table })
	free := moves - m.Cheapest()
	if free < 0 {
		return true
	}
	c.findExtras(m, free)
	var byRow, goals [mostMeeting]*distances
	var paid [mostMeeting]int
	row := 0
	for target := range bitboard.Squares(targets) {
		byRow[row] = c.to(target, t)
		row++
	}
	for i := range units {
		if row := m.RowOf(i); row >= 0 {
			goals[i], paid[i] = byRow[row], costOf(m, row, i)
		}
	}
	settled := l.movers
	for i, u := range units {
		settled &^= bitboard.Of(u.square)
		if l.movers&bitboard.Of(u.square) == 0 {
			continue
		}
		for j := range units {
			c.widen(l, u, goals[j], free+paid[i]-int(c.extra[j][i]))
		}
	}
	for sq := range bitboard.Squares(settled) {
		u, home := node{c.sorts[sq], sq}, c.to(sq, t)
		c.widen(l, u, home, free)
		// If it stays away, another unit fills its square, and the rest pass their squares on.
		var left [mostMeeting]int
		for k, other := range units {
			if cost := int(home.table[other.sort][other.square&63]); cost < far {
				for j := range units {
					left[j] = max(left[j], free+paid[k]-cost-int(c.extra[j][k]))
				}
			}
		}
		for j := range units {
			c.widen(l, u, goals[j], left[j])
		}
	}
	return true
}

// widen allows a unit each move that begins a way of so many moves to a goal. A unit without a goal is left over.
func (c *Fairy) widen(l *leeway, u node, goal *distances, moves int) {
	if moves < 1 || goal != nil && int(goal.table[u.sort][u.square&63]) > moves {
		return
	}
	from := bitboard.Of(u.square)
	if goal == nil {
		// It may even leave the board, for which there is no edge.
		l.ends[bits.OnesCount64(l.movers&(from-1))] = bitboard.All
		l.idle, l.harmless = l.idle&^from, l.harmless&^from
		return
	}
	within, edges := goal.layers.Within(moves-1), c.Edges[u.sort][u.square]
	for i := range edges {
		e := &edges[i]
		ends := e.To.Bits() & within[e.Sort].Bits()
		if ends == 0 || e.By&(movegraph.OwnMove|movegraph.OwnCapture) == 0 {
			continue
		}
		l.ends[bits.OnesCount64(l.movers&(from-1))] |= ends
		l.idle &^= from
		if e.By&movegraph.OwnCapture != 0 {
			l.harmless &^= from
		}
	}
}
