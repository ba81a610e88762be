package fairy

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
)

// ExchangeGraph returns the graph in which two units that change places are taken to stay, and to change colours.
// It has the sorts of c, and is nil unless that has Exchanges and there is no other rule. One that lends
// walks would let units of two kinds change places.
func (g *Game) ExchangeGraph(c *MoveGraph) *movegraph.Graph {
	if !c.Exchanges || c.Mixed || !g.SingleRule {
		return nil
	}
	drawn := &MoveGraph{Sorts: slices.Clone(c.Sorts), index: c.index}
	s := &graphBuilder{effectTracer: newEffectTracer(g), graph: drawn, squares: g.everywhere.Minus(g.Holes)}
	for _, u := range c.Sorts {
		edges := make([][]movegraph.Edge, g.Size())
		for sq := range s.squares.All() {
			p := Node{u, sq}
			s.side, s.edges = u.Side, nil
			s.addWalks(p, g.reachAlone(p, board.Set{}))
			s.addCastling(p)
			for _, other := range c.Sorts {
				if other.Kind == u.Kind && other.Side != u.Side {
					s.takeAlong(movegraph.Conversion, Node{other, sq}.step(sq), nil)
				}
			}
			edges[sq] = s.edges
		}
		drawn.Edges = append(drawn.Edges, edges)
	}
	return &drawn.Graph
}
