package legality

import (
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

// Each position is asked of a new reasoner, and of one that has seen its predecessors, under limits that cut the
// search short at different points.
func TestAnAnswerDoesNotDependOnEarlierCalls(t *testing.T) {
	for _, arrays := range []unmove.Arrays{
		unmove.ArraysNumbered(board.OrthodoxArray), unmove.ArraysNumbered(board.OrthodoxArray, 100),
	} {
		changed := 0
		for _, text := range []string{
			"8/p3p2p/8/8/8/1R3QP1/K3PP1P/2r3Rk b - -",
			"8/8/8/8/8/1R3QP1/K3PP1P/2r3Rk b - -",
			"8/8/1n5N/4K3/8/8/PPPPPP2/k7 w - -",
			"4k2r/8/8/8/8/8/6P1/4K2R b Kk -",
			"r1bqkb1r/pppppppp/8/8/8/8/PPPPPPPP/1RBQKB1R w Kkq -",
			"r1bqkb1r/1pppppp1/8/p6p/7P/8/PPPPPPP1/R1BQKB1R w KQkq -",
		} {
			s, err := fen.Parse(text)
			if err != nil {
				t.Fatal(err)
			}
			p, _ := unmove.PositionOf(s)
			answers := map[Fault]bool{}
			for nodes := 1; nodes <= 256; nodes *= 2 {
				answers[examineBothWays(t, arrays, &p, nodes)] = true
			}
			changed += len(answers) - 1
		}
		if changed == 0 {
			t.Errorf("with %d arrays, no limit decided an answer", len(arrays))
		}
	}
}

func examineBothWays(t *testing.T, arrays unmove.Arrays, p *unmove.Position, nodes int) Fault {
	fresh, used := New(arrays), New(arrays)
	fresh.all.nodes, used.all.nodes = nodes, nodes
	for i := range fresh.each {
		fresh.each[i].nodes, used.each[i].nodes = nodes, nodes
	}
	unmoves := p.Unmoves(arrays, nil)
	for _, u := range unmoves[:min(6, len(unmoves))] {
		before := p.Before(u)
		used.Examine(t.Context(), &before)
	}
	want, got := fresh.Examine(t.Context(), p), used.Examine(t.Context(), p)
	if got != want {
		t.Errorf("%+v with %d nodes: %q after other calls, but %q at first", *p, nodes, got, want)
	}
	if used.spent() != fresh.spent() {
		t.Errorf("%+v costs %d nodes after other calls, but %d at first", *p, used.spent(), fresh.spent())
	}
	return want
}
