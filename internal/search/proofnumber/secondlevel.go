package proofnumber

import "github.com/kelpie-chess/kelpie/internal/chess/board"

// PN² (Allis, 1994; Breuker, 1998) gets the numbers of a new node's children from a second search, whose positions are
// then forgotten. What it has proved stays true, so the memory serves a far greater search.

const (
	// secondLevelFrom is the part of the memory that is used without a second level.
	secondLevelFrom = 32
	// secondLevelShare is the number of stored positions for each that a second search may add.
	secondLevelShare = 512
)

// MayForget turns PN² on. A full memory then ends the search much later.
func (g *Graph) MayForget() { g.mayForget = true }

// needsSecondLevel is false where play transposes much, since the same positions would be searched again and again.
func (g *Graph) needsSecondLevel() bool {
	return g.mayForget && !g.transposes && !g.inSecondLevel &&
		int64(len(g.nodes))*nodeBytes*secondLevelFrom > g.memory
}

// searchAndForget expands a node and searches below it, but keeps only its children.
func (g *Graph) searchAndForget(n int32, side board.Side) {
	g.expand(n)
	nodes, edges := len(g.nodes), len(g.edges)
	g.inSecondLevel, g.lent = true, g.lent[:0]
	g.prove(n, side, 1+nodes/secondLevelShare)
	g.inSecondLevel = false
	g.visit(n)
	for _, i := range g.lent {
		g.nodes[i].expanded = false
	}
	// Taking keys out in the reverse order leaves no gap in a chain of the index.
	for i := len(g.nodes) - 1; i >= nodes; i-- {
		*g.slot(g.nodes[i].key) = 0
	}
	g.forgotten += len(g.nodes) - nodes
	g.nodes, g.edges = g.nodes[:nodes], g.edges[:edges]
}
