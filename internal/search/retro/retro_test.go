package retro_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/search/retro"
	"github.com/kelpie-chess/kelpie/internal/search/retro/legality"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

func examinerOf(t *testing.T, position string, plain bool) *retro.Examiner {
	t.Helper()
	s, err := fen.Parse(position)
	if err != nil {
		t.Fatal(err)
	}
	rules, err := compile.GameRules(problem.Conditions{}).RuleSet(s)
	if err != nil {
		t.Fatal(err)
	}
	g := rules.Begin()
	if !plain {
		fairy.Tune(g)
	}
	e, err := retro.NewExaminer(g, &board.Start(board.OrthodoxArray).Diagram)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestExamineGivesTheReason(t *testing.T) {
	for position, want := range map[string]legality.Reason{
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w":   "",
		"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b": "",
		"rnbqkbnr/pppppppp/8/8/4N3/8/PPPPPPPP/RNBQKBNR b": legality.Material,
		"4k3/8/8/8/8/P7/PP6/4K3 b":                        legality.PawnStructure,
		"4k3/8/3N1N2/8/8/8/8/4K3 b":                       legality.Check,
		"4k3/8/8/8/8/8/8/K3R3 w":                          legality.Check,
		"4k3/8/8/8/8/8/PPPP4/KB6 b":                       legality.PawnStructure,
		"8/8/8/8/8/8/PP6/K1k5 b":                          legality.NoRetraction,
	} {
		for _, plain := range []bool{false, true} {
			if got := examinerOf(t, position, plain).Examine(fairy.RetroConstraints{}, 2); got.Reason != want {
				t.Errorf("%s gives %q, not %q", position, got.Reason, want)
			}
		}
	}
}

// Black's king has come from a7, where only a knight that then went to a8 can have uncovered the check.
func TestTheLastMoveIsAnUncapture(t *testing.T) {
	for _, plain := range []bool{false, true} {
		steps := examinerOf(t, "k1K5/8/8/8/8/8/7P/6B1 w", plain).LastMoves(fairy.RetroConstraints{}, 1)
		if len(steps) != 1 || board.Orthodox.Name(steps[0].From) != "a7" || steps[0].Captured.Kind != board.Knight {
			t.Errorf("the last moves are %+v", steps)
		}
	}
}

func TestProofNumbersFindTheKeysOfThePlainSearch(t *testing.T) {
	p, err := popeye.NewReader(strings.NewReader("Pieces White Kc1 Black Ka1 Stipulation -2 & +1")).Next()
	if err != nil {
		t.Fatal(err)
	}
	keysOf := func(r retro.Retractor) (keys []string) {
		r.Examiner = examinerOf(t, "8/8/8/8/8/p5P1/2K5/k7 b", r.Plain)
		r.Length, r.Depth, r.Threads, r.Options = 2, 1, 1, new(problem.Options)
		r.Forward = p.Stipulation.Play
		r.Emit = func(event problem.Event) {
			if v, ok := event.(problem.Variation); ok && v.Mark == problem.Key {
				keys = append(keys, fmt.Sprint(v.From, v.To, v.Captured))
			}
		}
		if report := r.Run(t.Context()); report.Stopped || report.Cut != "" {
			t.Fatalf("%+v", report)
		}
		return keys
	}
	found := 0
	for _, kind := range []retro.Type{retro.Proca, retro.Klan} {
		want := keysOf(retro.Retractor{Type: kind, Plain: true})
		found += len(want)
		// Without a table there is no room for a tree either, and the search goes depth first.
		for _, table := range []*transposition.Table{nil, transposition.New(1 << 22)} {
			if got := keysOf(retro.Retractor{Type: kind, Table: table}); !slices.Equal(got, want) {
				t.Errorf("%s has the keys %q, not %q", kind, got, want)
			}
		}
	}
	if found == 0 {
		t.Error("no retractor had a key")
	}
}
