package forward_test

import (
	"math/rand/v2"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

func TestLookingAheadLosesNoSeries(t *testing.T) {
	rng := rand.New(rand.NewPCG(scatter.Seed(), 19))
	count, spared := scatter.Count(30), 0
	for done := 0; done < count; {
		setup := scatter.Setup(rng, 1)
		if setup.Count(setup.ToMove) > 1 {
			continue
		}
		done++
		g, _ := orthodox.New(setup)
		goal := problem.Goal{Kind: problem.Target, Square: board.Square(rng.IntN(64))}
		play := &problem.Play{Form: problem.Branch, Length: 11, MinLength: 1, Turns: [2]problem.Turn{
			{Goal: &problem.Play{Form: problem.Reach, Goal: goal}}, {Right: problem.Never},
		}}
		// A limit on the nodes keeps the search from looking ahead.
		solve := func(tableBytes int64, mostNodes uint64) forward.Report {
			return forward.Search{
				Game: g, Play: play, Threads: 1, Table: transposition.New(tableBytes), MostNodes: mostNodes,
				Options: &problem.Options{MaxSolutions: 500}, Emit: func(problem.Event) {},
			}.Run(t.Context())
		}
		got, want := solve(16<<20, 0), solve(0, 0)
		if got.Solutions != want.Solutions {
			t.Fatalf("%s, %+v: %d solutions, not %d", scatter.Describe(g), goal, got.Solutions, want.Solutions)
		}
		if got.Nodes < solve(16<<20, 1<<60).Nodes {
			spared++
		}
	}
	if spared < count/15 {
		t.Errorf("looking ahead spared nodes in only %d of %d series", spared, count)
	}
}
