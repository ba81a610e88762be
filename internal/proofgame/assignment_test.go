package proofgame

import (
	"math/rand/v2"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/scatter"
)

func (m *costMatrix) cheapestByTrial(row int, taken uint64) int {
	if row == m.rows {
		return 0
	}
	best := unassignable
	for column, cost := range m.cost[row][:m.columns] {
		if taken>>column&1 == 0 && cost < far {
			best = min(best, int(cost)+m.cheapestByTrial(row+1, taken|1<<column))
		}
	}
	return best
}

func TestCheapestAssignmentEqualsTrial(t *testing.T) {
	rng := rand.New(rand.NewPCG(scatter.Seed(), 0))
	for range scatter.Count(3000) {
		m := &costMatrix{rows: rng.IntN(7), columns: rng.IntN(8)}
		for i := range m.rows {
			for j := range m.columns {
				m.cost[i][j] = []uint8{0, 1, 1, 2, 3, 5, 9, far, far, far}[rng.IntN(10)]
			}
		}
		if got, want := m.cheapest(), m.cheapestByTrial(0, 0); got != want {
			t.Fatalf("%d by %d: got %d, want %d in %v", m.rows, m.columns, got, want, m.cost[:m.rows])
		}
	}
}
