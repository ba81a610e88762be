package bound

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
)

// route stands for all ways of a unit to a square of the diagram in so many moves.
type route struct {
	unit node
	// target is NoSquare for a unit that leaves the board.
	target board.Square
	moves  uint8
	terms  terms
}

// number tells routes apart, and is never zero.
func (r route) number() uint64 {
	return 1<<40 | uint64(r.unit.sort)<<32 | uint64(r.unit.square)<<24 | uint64(r.target)<<16 | uint64(r.moves)<<8 |
		uint64(r.terms.index())
}

// reachOf returns the distances from a unit.
func (c *Fairy) reachOf(u node, t terms) movegraph.Layers {
	number := route{unit: u, terms: t}.number()
	if layers, known := c.reaches[number]; known {
		return layers
	}
	start := make(movegraph.Nodes, len(c.Sorts))
	start[u.sort] = board.SetOf(u.square)
	layers := c.Distances(start, c.metric(t, func(fewer terms) movegraph.Layers { return c.reachOf(u, fewer) }))
	if c.reaches == nil {
		c.reaches = map[uint64]movegraph.Layers{}
	}
	c.reaches[number] = layers
	return layers
}

// contactsOn returns where a unit can capture and be captured on a route.
func (c *Fairy) contactsOn(r route) contacts {
	number := r.number()
	found, known := c.routes.recall(number, game.KeyOf(number).Lo, mostAssignments)
	if !known {
		takes := c.takesOn(r)
		*found = contacts{takes: takes, gives: c.givesOn(r), removes: takes | c.attacksOn(r), lostAs: c.lostOn(r)}
	}
	return *found
}

func (c *Fairy) takesOn(r route) (takes uint64) {
	if r.terms.captures == 0 {
		return 0
	}
	if r.terms.captures < anyCaptures {
		r.terms.captures--
	}
	c.visit(r, func(sort int, sq board.Square, left int) {
		for _, e := range c.Edges[sort][sq] {
			if e.By != movegraph.OwnCapture || left == 0 {
				continue
			}
			squares := c.inTime(r, e, left-1)
			if squares != 0 && c.Strays {
				squares = c.strikes[sort][sq]
			}
			takes |= squares
		}
	})
	return takes
}

func (c *Fairy) givesOn(r route) (gives uint64) {
	if r.target != board.NoSquare && !r.terms.reborn {
		return 0
	}
	c.visit(r, func(sort int, sq board.Square, left int) {
		may := r.target == board.NoSquare
		for _, e := range c.Edges[sort][sq] {
			may = may || e.By == movegraph.BeingTaken && c.inTime(r, e, left) != 0
		}
		if may {
			gives |= bitboard.Of(sq) | c.crossed[sort][sq]
		}
	})
	return gives
}

// attacksOn returns the squares that a unit can attack on a route, if that may remove an enemy.
func (c *Fairy) attacksOn(r route) (attacks uint64) {
	if c.LostBy != movegraph.Attack {
		return 0
	}
	c.visit(r, func(sort int, sq board.Square, left int) {
		if r.target == board.NoSquare || int(c.to(r.target, r.terms).table[sort][sq&63]) <= left {
			attacks |= c.strikes[sort][sq]
		}
	})
	return attacks
}

func (c *Fairy) lostOn(r route) (kinds kindSet) {
	if r.target == board.NoSquare && c.LostBy == movegraph.LikeCapture {
		c.visit(r, func(sort int, _ board.Square, _ int) { kinds |= 1 << classOf(c.Sorts[sort].Kind) })
	}
	return kinds
}

// visit gives each node that the unit of a route can reach, with the moves that it then has left.
func (c *Fairy) visit(r route, found func(sort int, sq board.Square, left int)) {
	reach := c.reachOf(r.unit, r.terms)
	for moves := range min(len(reach), int(r.moves)+1) {
		for sort := range c.Sorts {
			for sq := range bitboard.Squares(reach.Exactly(moves, sort).Bits()) {
				found(sort, sq, int(r.moves)-moves)
			}
		}
	}
}

// inTime returns the ends of an edge from which a route can be finished in so many moves.
func (c *Fairy) inTime(r route, e movegraph.Edge, moves int) uint64 {
	if r.target == board.NoSquare {
		return e.To.Bits()
	}
	return e.To.Bits() & c.to(r.target, r.terms).layers.Within(moves)[e.Sort].Bits()
}
