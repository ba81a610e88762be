package kingfield

import (
	"math/rand/v2"
	"sync/atomic"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
	"github.com/kelpie-chess/kelpie/internal/search/forward/forwardtest"
)

func TestCoverHoldsExactlyThePartsOfItsUnions(t *testing.T) {
	rng := rand.New(rand.NewPCG(scatter.Seed(), 1))
	for range scatter.Count(200) {
		// Each of three units denies one of two masks, or nothing.
		got, unions := nothing, []mask{0}
		for range 3 {
			before, earlier := got, unions
			for range 2 {
				m := mask(rng.Uint32() & rng.Uint32() & 511)
				got.add(&before, m)
				for _, union := range earlier {
					unions = append(unions, union|m)
				}
			}
		}
		var want cover
		for part := range mask(512) {
			for _, union := range unions {
				if part&^union == 0 {
					want[part/64] |= 1 << (part % 64)
				}
			}
		}
		if got != want {
			t.Fatalf("the unions %b give %x, not %x", unions, got, want)
		}
	}
}

// The tests of package condition follow single lines through the bound under every condition.
func TestBoundedSearchEqualsPlain(t *testing.T) {
	var guided atomic.Int64
	t.Cleanup(func() {
		if guided.Load() < int64(scatter.Count(8)) {
			t.Errorf("mate positions have pruned only %d problems", guided.Load())
		}
	})
	for i, words := range []string{
		"Circe", "AntiCirce", "ChecklessChess", "MarsCirce", "Maximummer", "NoCapture",
	} {
		t.Run(words, func(t *testing.T) {
			t.Parallel()
			conditions, err := popeye.ParseConditions(words)
			if err != nil {
				t.Fatal(err)
			}
			guided.Add(compare(t, rand.New(rand.NewPCG(scatter.Seed(), uint64(i))), compile.GameRules(conditions)))
		})
	}
}

// compare solves random problems, half of them with a fairy piece, with the bound and by the plain search.
// It returns in how many the mate positions have pruned more than the king's field.
func compare(t *testing.T, rng *rand.Rand, rules *compile.Rules) (guided int64) {
	count := scatter.Count(8)
	done, solved, pruned := 0, 0, 0
	for tries := 0; done < count && tries < 200*count; tries++ {
		s := scatter.Setup(rng, 3)
		if done%2 == 1 {
			s = scatter.Fairy(rng, 2, board.FirstFairy+board.Kind(rng.IntN(20)))
		}
		if rules.Check(s, [2]bool{}) != nil {
			continue
		}
		tuned := rules.NewGame(s, false).(fairy.Tuned)
		play, aim, found := forwardtest.HelpProblem(rng, tuned, 3+rng.IntN(2))
		if !found {
			continue
		}
		bounded, ok := Bound(tuned, tuned.MoveGraph(), aim, 1<<18, true)
		if !ok {
			continue
		}
		want, unpruned := forwardtest.Solve(rules.NewGame(s, true), play, 1, 0)
		got, report := forwardtest.Solve(bounded, play, 1+done%3/2, 0)
		if got != want {
			t.Fatalf("%s, %d half-moves to %+v\ngives\n%s\nnot\n%s", scatter.Describe(tuned), play.Length,
				aim, got, want)
		}
		moves, _ := forward.Allowance(play, tuned.ToMove(), aim)
		got, listed := forwardtest.Solve(bounded.WithMatePositions(t.Context(), moves, 1<<22), play, 1+done%3/2, 0)
		if got != want {
			t.Fatalf("%s, %d half-moves to %+v\ngives, with mate positions,\n%s\nnot\n%s", scatter.Describe(tuned),
				play.Length, aim, got, want)
		}
		if listed.Nodes < report.Nodes {
			guided++
		}
		done++
		solved += min(report.Solutions, 1)
		if report.Nodes < unpruned.Nodes {
			pruned++
		}
	}
	t.Logf("of %d problems, %d have a solution and %d were pruned, %d more by mate positions", done, solved, pruned,
		guided)
	if done < count || solved < count/2 || pruned < count/4 {
		t.Error("that is too few")
	}
	return guided
}
