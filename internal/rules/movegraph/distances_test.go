package movegraph

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

const testSorts, testSquares, testFar = 3, 12, 63

func randomGraph(rng *rand.Rand) *Graph {
	g := &Graph{Edges: make([][][]Edge, testSorts)}
	for sort := range g.Edges {
		g.Edges[sort] = make([][]Edge, testSquares)
		for range 2 * testSquares {
			edges, to := &g.Edges[sort][rng.IntN(testSquares)], board.SetOf(board.Square(rng.IntN(testSquares)))
			*edges = AddEdge(*edges, Edge{To: to, Sort: rng.IntN(testSorts), By: 1 << rng.IntN(4)})
		}
	}
	return g
}

// bellmanFord returns the distances to sort 0 on square 0, by the most limited edges that a path takes.
func bellmanFord(g *Graph, m Metric) (tables [3]Table) {
	for limit := range tables {
		table := slices.Repeat(Table{NewRow(testFar)}, testSorts)
		table[0][0], tables[limit] = 0, table
		for i := range testSorts * testSquares * testSorts * testSquares {
			sort, from := i/testSquares%testSorts, i%testSquares
			for _, e := range g.Edges[sort][from] {
				onward, cost := limit, uint8(1)
				if e.By&m.Limited != 0 {
					onward--
				}
				if e.By&m.Free != 0 || m.Exempt>>sort&1 != 0 {
					cost = 0
				}
				for to := range e.To.All() {
					if onward >= 0 && e.By&(m.Paid|m.Free) != 0 {
						table[sort][from] = min(table[sort][from], tables[onward][e.Sort][to]+cost)
					}
				}
			}
		}
	}
	return tables
}

func TestDistancesAgreeWithBellmanFord(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		g := randomGraph(rng)
		m := Metric{
			Paid: OwnMove | OwnCapture, Free: Cause(rng.IntN(4)) * Escorting,
			Exempt: rng.Uint64N(3), Limited: Cause(rng.IntN(16)),
		}
		for limit, want := range bellmanFord(g, m) {
			m.Fewer = g.Reversed().Distances(Nodes{board.SetOf(0)}, m)
			if got := m.Fewer.Table(testFar); !slices.Equal(got, want) {
				t.Fatalf("graph %d, limit %d: got %v, want %v", round, limit, got, want)
			}
		}
	}
}

func TestCheapestAgreesWithDistances(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 3))
	start, prices := Nodes{board.SetOf(0)}, map[Cause]int{OwnMove: 1, OwnCapture: 1, BeingTaken: -1}
	for round := range 300 {
		g, scale := randomGraph(rng), 1+rng.IntN(MostPrice)
		want := g.Distances(start, Metric{Paid: OwnMove | OwnCapture, Free: Escorting}).Table(testFar)
		for sort, row := range want {
			for sq, moves := range row {
				want[sort][sq] = uint8(min(scale*int(moves), testFar))
			}
		}
		got := g.Cheapest(start, func(_ int, e *Edge) int { return scale * prices[e.By] }, testFar)
		if !slices.Equal(got, want) {
			t.Fatalf("graph %d: got %v, want %v", round, got, want)
		}
	}
}

func TestRingsCountOnlyPaidSteps(t *testing.T) {
	steps, free := Steps{1: 1 << 0, 2: 1 << 1, 4: 1 << 3}, Steps{3: 1 << 1}
	var got []uint64
	for _, ring := range steps.RingsTo(1<<0, &free) {
		got = append(got, ring)
	}
	if want := []uint64{1 << 0, 1<<1 | 1<<3, 1<<2 | 1<<4}; !slices.Equal(got, want) {
		t.Errorf("got %b, want %b", got, want)
	}
}
