package condition_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
)

// Few units on an open board leave many unmoves that only just have a rival, or only just lack one.
func TestRivalsChangeNoUnmove(t *testing.T) {
	rng, unmoves := rand.New(rand.NewPCG(scatter.Seed(), 8)), 0
	for _, words := range []string{
		"FrankfurtChess WhiteDisparate WhiteMaximummer", "Disparate WhiteMinimummer BlackMaximummer",
		"WhiteMaximummer BlackMustCapture", "Circe WhiteMaximummer", "AndernachChess Disparate WhiteMaximummer",
		"Madrasi WhiteMaximummer", "EinsteinChess WhiteMinimummer", "AntiCirce WhiteMaximummer",
	} {
		plain, array, _ := fromArray(rng, "Condition "+words, board.OrthodoxArray)
		past, err := plain.Past(array)
		if err != nil {
			t.Fatal(err)
		}
		for range scatter.Count(6) {
			g := plain.Clone().(*fairy.Game)
			thinOut(rng, g, past)
			if rng.IntN(3) > 0 {
				g.Pass()
			}
			want := unmovesOf(g, past)
			unmoves += len(want)
			if got := unmovesOf(fairy.Tune(g).Game, past); !slices.Equal(got, want) {
				t.Fatalf("%s, %s: %v, not %v", words, scatter.Describe(g), got, want)
			}
		}
	}
	if unmoves == 0 {
		t.Error("there was no unmove")
	}
}

// thinOut removes most units of the array, and scatters most of the others.
func thinOut(rng *rand.Rand, g *fairy.Game, past *fairy.Past) {
	for sq := range g.Units().All() {
		u, to := g.Unit(sq), board.Square(rng.IntN(64))
		switch {
		case !u.IsRoyal() && rng.IntN(4) > 0:
			g.Put(sq, fairy.Unit{})
		case rng.IntN(4) > 0 && g.Unit(to).IsEmpty() && past.Knows(u, to):
			g.Put(sq, fairy.Unit{})
			g.Put(to, u)
		}
	}
}
