package bound

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
)

// bill is the cheapest assignment of a position, with the dual prices of its rows. Those give each node a potential,
// which is the least that it pays for a row, net of the price. By duality the prices and the potentials of the units
// add up to a lower bound in any position. So a move can be judged by its own unit, without a new assignment.
type bill struct {
	position game.Key
	total    int
	tables   []movegraph.Table
	prices   []int
	// potentials holds, by sort, those of the squares in known.
	potentials [][64]int16
	known      []uint64
}

// draw fills in a bill, but for its position.
func (c *Fairy) draw(b *bill, units []node, targets uint64, tableOf func(board.Square) movegraph.Table) {
	if b.known == nil {
		b.potentials, b.known = make([][64]int16, len(c.Sorts)), make([]uint64, len(c.Sorts))
	}
	clear(b.known)
	b.tables, b.prices = b.tables[:0], b.prices[:0]
	m := c.costs(units, targets, func(target board.Square) movegraph.Table {
		b.tables = append(b.tables, tableOf(target))
		return b.tables[len(b.tables)-1]
	})
	b.total = m.Cheapest()
	for row := range b.tables {
		b.prices = append(b.prices, m.Price(row))
	}
}

func (b *bill) potential(u node) (least int) {
	sq := u.square & 63
	if b.known[u.sort]>>sq&1 != 0 {
		return int(b.potentials[u.sort][sq])
	}
	for row, table := range b.tables {
		if cost := table[u.sort][sq]; cost < far {
			least = min(least, int(cost)-b.prices[row])
		}
	}
	b.potentials[u.sort][sq] = int16(least)
	b.known[u.sort] |= 1 << sq
	return least
}

// rise returns the least by which the potential of a unit rises when an edge takes it to a square.
func (b *bill) rise(g *movegraph.Graph, u node, to board.Square, by movegraph.Cause) int {
	after := 0
	edges := g.Edges[u.sort][u.square]
	for i := range edges {
		if e := &edges[i]; e.By == by && e.To.Has(to) {
			after = min(after, b.potential(node{uint8(e.Sort), to}))
		}
	}
	return after - b.potential(u)
}
