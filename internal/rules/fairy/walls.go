package fairy

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
)

// WalledGraph returns c for play in which the units on some squares stay where they are.
// It is nil unless each move ends on its square of arrival, and no walk can pass through a unit.
func (g *Game) WalledGraph(c *MoveGraph, walls board.Set) *MoveGraph {
	if c.Escorts || c.Strays || c.Drifts || !g.isObstructed(board.White) || !g.isObstructed(board.Black) {
		return nil
	}
	walled := *c
	walled.Edges = make([][][]movegraph.Edge, len(c.Sorts))
	for sort, u := range c.Sorts {
		if u.Side == board.Neutral {
			return nil
		}
		walled.Edges[sort] = make([][]movegraph.Edge, g.Size())
		for sq := range g.everywhere.Minus(walls).All() {
			walled.Edges[sort][sq] = g.openEdges(Node{u, sq}, c.Edges[sort][sq], walls)
		}
	}
	return &walled
}

// isObstructed reports whether a side's walks need their ways clear, wherever they begin.
func (g *Game) isObstructed(side board.Side) bool {
	h := &g.sides[side]
	return h.onlyWalks() && h.preserves(UsualManners) ||
		g.SingleRule && h.declared.starts != nil && h.declared.borrowers == nil && h.declared.within == nil
}

// openEdges returns what some walls leave of the edges of a node.
func (g *Game) openEdges(p Node, edges []movegraph.Edge, walls board.Set) []movegraph.Edge {
	r, open := g.reachAlone(p, walls), make([]movegraph.Edge, 0, len(edges))
	for wing := board.QueenSide; wing <= board.KingSide; wing++ {
		if from, to, _, _ := g.CastlingSquares(p.Side, wing); from == p.Square {
			r.quiet = r.quiet.With(to)
		}
	}
	for _, e := range edges {
		switch e.By {
		case movegraph.OwnMove:
			e.To = e.To.Common(r.quiet)
		case movegraph.OwnCapture:
			e.To = e.To.Common(r.takes)
		default:
		}
		if e.To = e.To.Minus(walls); !e.To.IsEmpty() {
			open = append(open, e)
		}
	}
	return open
}
