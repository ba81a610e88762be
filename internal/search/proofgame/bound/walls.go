package bound

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// If no edge leads to a unit of the diagram, that unit is on its square throughout the game. Such walls are the pawns
// at home, unless a rule can bring a pawn there, and then the officers that they shut in. So a graph that goes round
// them loses nothing.

// walled returns the target whose graph goes round the walls. G must be a game that the present graph serves.
func (f *fairyTarget) walled(g fairy.Tuned) *fairyTarget {
	f.findWalls.Do(func() {
		f.withWalls = f
		graph, known := f.MoveGraph, uint64(0)
		for walls := f.wallsIn(graph); walls != known && !f.Blank; walls = f.wallsIn(graph) {
			graph, known = g.WalledGraph(graph, board.SetOfBits(walls)), walls
			if graph == nil {
				return
			}
		}
		if known != 0 {
			f.withWalls = prepareFairyTarget(g, graph, f.diagram)
			f.withWalls.steady = f.steady
		}
	})
	return f.withWalls
}

func (f *fairyTarget) wallsIn(graph *fairy.MoveGraph) uint64 {
	walls := f.occupied &^ f.nursery
	for _, bySquare := range graph.Edges {
		for _, edges := range bySquare {
			for i := range edges {
				walls &^= edges[i].To.Bits() & f.fills[edges[i].Sort]
			}
		}
	}
	return walls
}
