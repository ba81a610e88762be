// Package oneside bounds long fairy proof games by letting each side play alone.
//
// This is the one-side relaxation. A capture plan says on which squares each side captures. Given that, a side must be
// able to reach its half of the diagram with the other side absent: it makes its own captures, loses a unit on each
// square where the opponent captures, and is obstructed only by its own units and by walls. Every game has a capture
// plan, so a position in which no plan is left to both sides has no solution.
//
// Each side is solved by a depth-first search with a transposition table, under a Lagrangian bound. The tables of
// distances double with each capture of a side. The two sides of each plan that is left then play together, still
// without the rules, and the search follows only the moves of such play.
package oneside

import (
	"bytes"
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/assignment"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
)

const (
	far       = assignment.Far
	mostUnits = 16
	// Tables double with each capture of a side.
	mostCaptures = 5
)

// node is a sort of one side and a square, as sort*64 + square.
type node uint16

const noNode = ^node(0)

func (p node) square() board.Square { return board.Square(p & 63) }

func (p node) bit() uint64 { return 1 << (p & 63) }

// stride is a fairy.Stride. In castling there is one for each node in which the rook starts and ends.
type stride struct {
	clear, victim uint64
	from, to      node
	rook, rookTo  node
}

// sideGraph is all that is known of one side before a capture plan is chosen.
type sideGraph struct {
	// strides goes by node.
	strides   [][]stride
	castlings []stride
	// castlers holds the squares from which the king castles.
	castlers uint64
	// fills holds, by sort, the squares of the diagram that it can fill.
	fills []uint64
	royal []bool
	keys  []game.Key
	start []node
	// targets holds the side's squares in the diagram.
	targets         uint64
	moves, captures int
}

func (c *sideGraph) isRight(p node) bool { return c.fills[p>>6]&p.bit() != 0 }

// graphs holds the graphs of both sides.
type graphs struct {
	sides [2]sideGraph
	graph *fairy.MoveGraph
	// sorts numbers the move graph's sorts within their sides.
	sorts []node
	// commonWalls holds the walls of every capture plan.
	commonWalls uint64
}

// newGraphs returns nil if the game does not let each side play alone.
func newGraphs(g *fairy.Game, graph *fairy.MoveGraph, diagram *board.Diagram, moves [2]int) *graphs {
	strides := g.Strides(graph)
	if strides == nil {
		return nil
	}
	s := &graphs{graph: graph}
	for sq, shown := range diagram.Units() {
		if shown.Side > board.Black {
			return nil
		}
		s.sides[shown.Side].targets |= 1 << sq
	}
	for _, u := range graph.Sorts {
		c, fills := &s.sides[u.Side], uint64(0)
		for sq, shown := range diagram.Units() {
			if shown.Admits(board.Piece{Side: u.Side, Kind: u.Kind, Attributes: u.Attributes}) {
				fills |= 1 << sq
			}
		}
		s.sorts = append(s.sorts, node(len(c.fills)<<6))
		c.fills, c.royal = append(c.fills, fills), append(c.royal, u.IsRoyal() && !g.KingsMayLack)
	}
	for sort, u := range graph.Sorts {
		c := &s.sides[u.Side]
		for sq, list := range strides[sort] {
			c.keys = append(c.keys, game.KeyOf(1<<52|uint64(sort)<<8|uint64(sq)))
			c.strides = append(c.strides, s.stridesOf(u.Side, s.sorts[sort]|node(sq), list))
		}
	}
	for side := board.White; side <= board.Black; side++ {
		c := &s.sides[side]
		c.start, c.moves = s.nodesOf(g, side, nil), moves[side]
		lost := len(c.start) - bits.OnesCount64(c.targets)
		s.sides[side.Other()].captures = lost
		if len(c.start) > mostUnits || lost < 0 || lost > mostCaptures {
			return nil
		}
	}
	s.commonWalls, _ = s.walls(s.anyVictims())
	return s
}

// anyVictims lets each side that captures at all do so anywhere.
func (s *graphs) anyVictims() (victims [2]uint64) {
	for i := range victims {
		if s.sides[i].captures > 0 {
			victims[i] = ^uint64(0)
		}
	}
	return victims
}

func (s *graphs) stridesOf(side board.Side, from node, list []fairy.Stride) (strides []stride) {
	for _, f := range list {
		st := stride{f.Clear.Bits(), board.SetOf(f.Victim).Bits(), from, s.sorts[f.Sort] | node(f.End), noNode, noNode}
		if f.Rook == board.NoSquare {
			strides = append(strides, st)
			continue
		}
		for sort, u := range s.graph.Sorts {
			for _, edge := range s.graph.Edges[sort][f.Rook] {
				if u.Side == side && edge.By == movegraph.Escorting && edge.To.Has(f.RookEnd) {
					st.rook, st.rookTo = s.sorts[sort]|node(f.Rook), s.sorts[edge.Sort]|node(f.RookEnd)
					strides, s.sides[side].castlings = append(strides, st), append(s.sides[side].castlings, st)
					s.sides[side].castlers |= from.bit()
				}
			}
		}
	}
	return strides
}

// nodesOf appends the nodes of a side's units.
func (s *graphs) nodesOf(g *fairy.Game, side board.Side, nodes []node) []node {
	for men := g.Men(side); !men.IsEmpty(); men = men.Rest() {
		sq := men.First()
		nodes = append(nodes, s.sorts[s.graph.Sort(g.Unit(sq))]|node(sq))
	}
	return nodes
}

// distancesFrom returns the least moves to each node from some, for units that avoid the walls and capture only on
// these squares. It also returns the squares of the diagram that some stride from those nodes fills.
// A rook that castles has its move paid by the king.
func (c *sideGraph) distancesFrom(from []node, walls, victims uint64) (moves []uint8, filled uint64) {
	moves = bytes.Repeat([]byte{far}, len(c.strides))
	queue := make([]node, 0, len(c.strides))
	var reach func(n node, distance uint8)
	reach = func(n node, distance uint8) {
		if moves[n] != far || int(distance) > c.moves {
			return
		}
		moves[n], queue = min(distance, far-1), append(queue, n)
		for i := range c.castlings {
			if st := &c.castlings[i]; st.rook == n && st.isOpen(walls, victims) {
				reach(st.rookTo, distance)
			}
		}
	}
	for _, n := range from {
		reach(n, 0)
	}
	for next := 0; next < len(queue); next++ {
		strides, distance := c.strides[queue[next]], moves[queue[next]]+1
		for i := range strides {
			st := &strides[i]
			if !st.isOpen(walls, victims) {
				continue
			}
			filled |= c.fills[st.to>>6] & st.to.bit()
			if st.rook != noNode {
				filled |= c.fills[st.rookTo>>6] & st.rookTo.bit()
			}
			if moves[st.to] == far {
				reach(st.to, distance)
			}
		}
	}
	return moves, filled
}

func (st *stride) victimSquare() board.Square { return board.Square(bits.TrailingZeros64(st.victim)) }

func (st *stride) isOpen(walls, victims uint64) bool {
	return (st.clear|st.from.bit())&walls == 0 && st.victim&^victims == 0 &&
		(st.rook == noNode || st.rook.bit()&walls == 0)
}

// walls returns the squares whose units never move, if each side captures only on its squares. A unit that starts
// on its square of the diagram must stay there if no stride could fill that square again.
func (s *graphs) walls(victims [2]uint64) (walls uint64, reached [2][]uint8) {
	walls = s.commonWalls
	for {
		before := walls
		for side := range s.sides {
			c := &s.sides[side]
			var refilled uint64
			reached[side], refilled = c.distancesFrom(c.start, walls, victims[side])
			for _, p := range c.start {
				walls |= c.fills[p>>6] & p.bit() &^ refilled
			}
		}
		if walls == before {
			return walls, reached
		}
	}
}
