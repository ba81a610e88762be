// Package movegraph holds all that can become of a unit, whatever else stands on the board, and measures distances
// there. No game gets a unit anywhere in fewer moves, so every distance is a lower bound.
//
// A node is a sort of unit on a square. Distances come from a breadth-first search on sets of squares, in which an edge
// costs one move or none (0-1 BFS). A search looks at each edge twice at most.
package movegraph

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// Graph is a move graph. Its sorts are numbers below MaxSorts, and its builder knows which units they stand for.
type Graph struct {
	// Edges goes by sort and square.
	Edges [][][]Edge

	// Losses says that a move may remove other units than its victim, and Returns that a victim may come back.
	Losses, Returns bool
	// LostBy says what such a loss takes.
	LostBy LossCause
	// Strays says that a capturer may end on another square than its victim's, en passant apart.
	Strays bool
	// Overruns says that it may not even arrive there.
	Overruns bool
	// Escorts says that other moves than orthodox castling may take a second unit along.
	Escorts bool
	// Drifts says that a quiet move may leave its unit on another square than that of its arrival.
	Drifts bool
	// Mixed says that units may be neutral, change sides, or be captured by their own.
	Mixed bool
	// Swaps says that a victim returns, if at all, at once and on the square that its capturer has left.
	Swaps bool
	// Exchanges says that a move which takes a unit along just exchanges two, and that no other has side effects.
	Exchanges bool
	// Converts says that a move may change the colour of any number of units where they stand.
	Converts bool
	// Offspring holds the nodes in which a move may leave a new unit, on its square of departure.
	// It is nil if none can.
	Offspring Nodes
	// Blank says that the graph knows only how many squares a move can change. Its one sort stands for every unit.
	Blank bool
	// Puts is the most squares on which a move puts a unit, and Lifts the most from which it takes one without putting
	// another. The rook in castling and the victim en passant come on top. A delayed rebirth counts with its capture.
	Puts, Lifts int

	reversed bool
}

// LossCause says what must happen for a unit to be removed that is not captured.
type LossCause uint8

// The causes of a loss.
const (
	AnyMove     LossCause = iota
	LikeCapture           // a unit of its kind is captured, by either side
	Attack                // an enemy attacks it
)

// MaxSorts lets a set of sorts be the bits of a word. A graph with more would lead everywhere and bound nothing.
const MaxSorts = 64

// Edge leads to any of some squares, as one sort.
type Edge struct {
	To   board.Set
	Sort int
	By   Cause
}

// Cause says whose move an edge takes. Causes are bits, so several can be joined with |.
type Cause uint8

// The causes.
const (
	OwnMove    Cause = 1 << iota
	OwnCapture       // the unit captures
	Escorting        // the move of another unit takes it along, as in castling
	BeingTaken       // the unit is captured
	Conversion       // a move changes its colour where it stands

	AnyCause = OwnMove | OwnCapture | Escorting | BeingTaken | Conversion
)

// AddEdge returns the edges of one node with a further one. Those of the same sort and cause become one.
func AddEdge(edges []Edge, e Edge) []Edge {
	for i := range edges {
		if known := &edges[i]; known.Sort == e.Sort && known.By == e.By {
			known.To = known.To.Union(e.To)
			return edges
		}
	}
	return append(edges, e)
}

// Reversed returns the graph with every edge turned round. Distances from some nodes there are distances to them here.
func (g *Graph) Reversed() *Graph {
	r := *g
	r.reversed = !g.reversed
	r.Edges = make([][][]Edge, len(g.Edges))
	for sort, bySquare := range g.Edges {
		r.Edges[sort] = make([][]Edge, len(bySquare))
		// Most nodes have an edge for quiet moves and one for captures, so one allocation serves them all.
		room := make([]Edge, 2*len(bySquare))
		for sq := range bySquare {
			r.Edges[sort][sq] = room[2*sq : 2*sq : 2*sq+2]
		}
	}
	for sort, bySquare := range g.Edges {
		for from, edges := range bySquare {
			origin := board.SetOf(board.Square(from))
			for _, e := range edges {
				arrivals := r.Edges[e.Sort]
				for to := range e.To.All() {
					arrivals[to] = AddEdge(arrivals[to], Edge{To: origin, Sort: sort, By: e.By})
				}
			}
		}
	}
	return &r
}
