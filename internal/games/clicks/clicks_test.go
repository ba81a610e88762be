package clicks

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

func begin(t *testing.T, r compile.Request) *variant.Match {
	t.Helper()
	if err := popeye.SetConditions(&r, r.Condition); err != nil {
		t.Fatal(err)
	}
	r.InPlay = true
	m, err := r.Begin()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// clickable lists the squares that are drawn, and the men in hand.
func clickable(m *variant.Match) map[Target]bool {
	all, now := map[Target]bool{}, m.Now()
	for _, cell := range diagram.OfGame(m.Definition, &now.Diagram).Board().Cells {
		all[Target{Square: now.Name(cell.Square)}] = true
	}
	for _, unit := range now.Hand {
		all[Target{Hand: NameOf(m.Definition, unit)}] = true
	}
	return all
}

// reach collects the moves that follow a click, and checks each click on the way.
func reach(t *testing.T, c Click, onScreen map[Target]bool, moves map[string]bool) {
	t.Helper()
	if (c.Move == "") == (c.Next == nil) {
		t.Fatalf("%+v must either end a move or lead on", c)
	}
	if c.Move != "" {
		moves[c.Move] = true
	}
	seen := map[Target]bool{}
	for _, next := range c.Next {
		if seen[next.Target] || !onScreen[next.Target] && next.Man+next.Button == "" {
			t.Fatalf("%+v is offered twice, or cannot be clicked", next.Target)
		}
		seen[next.Target] = true
		reach(t, next, onScreen, moves)
	}
}

func TestEveryLegalMoveHasItsOwnClicks(t *testing.T) {
	requests := []compile.Request{
		{Name: "chess960", Options: []string{"array=RKRBBNNQ"}}, {Pieces: []string{"G", "L"}},
		{Name: "checkers", Options: []string{"numbers"}},
	}
	for _, d := range variant.Catalogue() {
		requests = append(requests, compile.Request{Name: d.Name})
	}
	for _, condition := range []string{"SuperCirce", "Take&MakeChess", "MarsCirce", "AntiCirce", "Breton",
		"MessignyChess", "RepublicanChess", "Sentinelles", "Imitator d4", "WormHoles c4 f5 h3"} {
		requests = append(requests, compile.Request{Condition: condition})
	}
	for _, r := range requests {
		t.Run(r.Name+r.Condition, func(t *testing.T) {
			m, rng := begin(t, r), rand.New(rand.NewPCG(scatter.Seed(), 0))
			for range scatter.Count(200) {
				if _, over := m.Outcome(); over {
					m = begin(t, r)
				}
				reached, legal := map[string]bool{}, m.Moves(nil)
				reach(t, Of(m), clickable(m), reached)
				for _, move := range legal {
					if !reached[m.Spelling(move)] || len(reached) != len(legal) {
						t.Fatalf("in %s the clicks make %v, and miss %s or another", m.FEN(m.Now()),
							slices.Sorted(maps.Keys(reached)), m.Spelling(move))
					}
				}
				m.Make(legal[rng.IntN(len(legal))])
			}
		})
	}
}

func TestMovesAreClickedAsAPlayerExpects(t *testing.T) {
	on := func(squares string, more ...Target) (all []Target) {
		for square := range strings.FieldsSeq(squares) {
			all = append(all, Target{Square: square})
		}
		return append(all, more...)
	}
	const capture, castling = "4k3/8/8/3p4/4P3/8/8/4K3 w", "4k3/8/8/8/8/8/8/4K2R[H] w K"
	for _, c := range []struct {
		game, fen string
		clicks    []Target
		move      string
	}{
		{"chess", "4k3/P7/8/8/8/8/8/4K3 w", on("a7 a8", Target{Man: "white rook"}), "a7a8r"},
		{"chess960", "4k3/8/8/8/8/8/8/5K1R w H", on("f1 h1"), "f1h1"},
		{"pocketknight", "", []Target{{Hand: "white knight"}, {Square: "e4"}}, "N@e4"},
		{"replacement", capture, on("e4 d5 e4"), "e4d5@e4"},
		{"optional-replacement", capture, on("e4 d5", Target{Button: "Take it off the board"}), "e4d5"},
		{"seirawan", "", on("b1 c3", Target{Man: "white hawk"}), "b1c3h"},
		{"seirawan", "", on("b1 c3", Target{Button: "None"}), "b1c3"},
		{"seirawan", castling, on("e1 g1", Target{Man: "white hawk"}, Target{Square: "h1"}), "h1e1h"},
		{"switching", "", on("c1 b1"), "b1~c1"},
		{"checkers", "8/8/8/8/3m4/8/1m6/M7 w", on("a1 c3 e5"), "a1xc3xe5"},
		{"othello", "", on("d3"), "d3"},
		{"othello", "Wb6/8/8/8/8/8/8/8 b", []Target{{Button: "Pass"}}, "pass"},
	} {
		last, _ := Of(begin(t, compile.Request{Name: c.game, FEN: c.fen})).After(c.clicks)
		if last.Move != c.move {
			t.Errorf("in %s %v makes %q, not %s", c.game, c.clicks, last.Move, c.move)
		}
	}
}

func TestAJumpIsShownAsFarAsItIsClicked(t *testing.T) {
	m := begin(t, compile.Request{Name: "checkers", FEN: "8/8/8/8/3m4/8/1m6/M7 w"})
	halfway, _ := Of(m).After([]Target{{Square: "a1"}, {Square: "c3"}})
	now := m.Now()
	halfway.Show(&now.Diagram)
	if got := m.FEN(now); got != "8/8/8/8/3m4/2M5/8/8 w" {
		t.Errorf("the board shows %s", got)
	}
}
