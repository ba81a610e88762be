package repair_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/compose/repair"
	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// morphy is by Paul Morphy, New York Clipper 1856.
const morphy = "Pieces White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7b7 Stipulation #2"

func survey(t *testing.T, input string, intent check.Intent, prepare func(*repair.Survey)) *repair.Survey {
	t.Helper()
	p, err := popeye.NewReader(strings.NewReader(input)).Next()
	if err != nil {
		t.Fatal(err)
	}
	s := &repair.Survey{Search: new(repair.Search)}
	s.Solver = &solve.Solver{Threads: 1, Memory: 1 << 24}
	if prepare != nil {
		prepare(s)
	}
	if err := s.Begin(t.Context(), p, intent); err != nil {
		t.Fatal(err)
	}
	return s
}

// findsOf lists the finds, and checks each as it would be saved.
func findsOf(t *testing.T, s *repair.Survey) (finds []string) {
	t.Helper()
	for _, f := range s.Census.Finds {
		finds = append(finds, f.Change)
		results := s.Check(t.Context(), f.Problem, check.IntentOf(s.Fields(f, collection.Fields{})))
		if !check.AreSound(results) {
			t.Errorf("%s is %+v", f, results)
		}
	}
	return finds
}

func TestTwins(t *testing.T) {
	for _, c := range []struct{ name, problem, count, wanted, unwanted string }{
		// The first twinning is there already, and the key stays with a white pawn on g3 and in the mirror.
		{"a new key", morphy + " Twin Move a7 a5", "", "bPa7-->a4|+wBa2|+wSa6",
			"bPa7-->a5|+wPg3|mirror a1<-->h1"},
		{"an unsound diagram", "Pieces White Ke5 Rh1 Black Ke8 Rd8 Stipulation h#2", "",
			"bKe8-->h7|+wBh3", "bKe8-->h8"},
		{"all units of a kind", "Pieces White Kc2 Sd4 Pb5 Black Ka1 Pa3 Stipulation h#1", "", "P ==> R", "-wPb5"},
		{"two solutions", "Pieces White Kb6 Rh1 Black Ka8 Stipulation #1", "2", "+wRg1|+wPd7", "+wPh3|wRh1-->g1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := survey(t, c.problem, check.Intent{Count: c.count}, nil)
			s.Twins(t.Context())
			finds := findsOf(t, s)
			for wanted := range strings.SplitSeq(c.wanted, "|") {
				if !slices.Contains(finds, wanted) {
					t.Errorf("%s is not among %q", wanted, finds)
				}
			}
			for unwanted := range strings.SplitSeq(c.unwanted, "|") {
				if slices.Contains(finds, unwanted) {
					t.Errorf("%s is found", unwanted)
				}
			}
			if s.Census.Tried != s.Census.Total || s.Census.Refused != nil {
				t.Error(s.Census.Summary(), s.Census.Refused)
			}
		})
	}
}

func TestTwinsAreTheSameWithThreadsAndWithoutPruning(t *testing.T) {
	report := func(threads int, plain bool) string {
		s := survey(t, "Pieces White Kb6 Rh1 Black Ka8 Pg2 Stipulation h#1", check.Intent{}, func(s *repair.Survey) {
			s.Threads, s.Plain = threads, plain
		})
		s.Twins(t.Context())
		return strings.Join(slices.Concat(findsOf(t, s), s.Census.Remarks(), []string{s.Census.Summary()}), "\n")
	}
	if one, three, plain := report(1, false), report(3, false), report(1, true); one != three || one != plain {
		t.Errorf("one thread gives\n%s\nthree give\n%s\nand the plain search\n%s", one, three, plain)
	}
}

func TestThemesAreThoseOfAllTwinsTogether(t *testing.T) {
	// The diagram has a model mate, so that the problem has one with any twin.
	const modelMate = "Pieces White Kc2 Sd4 Black Ka1 Pa3 Stipulation h#1"
	for text, finds := range map[string]bool{"model-mate": true, "not model-mate": false} {
		s := survey(t, modelMate, check.Intent{}, func(s *repair.Survey) { s.Demand, _ = theme.ParseDemand(text) })
		s.Twins(t.Context())
		if !s.IsSound || s.Census.Finds != nil != finds || s.Census.Unthematic > 0 == finds {
			t.Errorf("%s: %s", text, s.Census.Summary())
		}
	}
}

func TestTheWrittenSolutionsAreCounted(t *testing.T) {
	const twoWays = "Pieces White Kb6 Rh1 Black Ka8 Pg3 Stipulation h#1"
	if s := survey(t, twoWays, check.Intent{}, nil); s.IsSound {
		t.Error("one solution is intended where none is written")
	}
	if s := survey(t, twoWays, check.Intent{Text: intention.Read("1.g2 Rh8#\n1.Kb8 Rh8#")}, nil); !s.IsSound {
		t.Errorf("%+v", s.Results)
	}
}

func TestConditions(t *testing.T) {
	s := survey(t, morphy, check.Intent{}, func(s *repair.Survey) { s.ForConditions, s.Pairs = true, true })
	const among = "BlackAndernachChess, Madrasi,, Madrasi RexInclusive, MarsCirce Assassin"
	if err := s.Conditions(t.Context(), among); err != nil {
		t.Fatal(err)
	}
	finds, c := findsOf(t, s), s.Census
	// Madrasi is not paired with its own variant.
	if c.Total != 4+5 || slices.Contains(finds, "Madrasi") || !c.Finds[0].IsUnchanged ||
		finds[1] != "Madrasi RexInclusive" || c.Finds[1].IsUnchanged || c.Refused[0].Change != "MarsCirce Assassin" {
		t.Errorf("%q, %q, %s", finds, c.Remarks(), c.Summary())
	}
	for _, list := range []string{"Cirque", "Chess960", "Circe, Imitator"} {
		if err := s.Conditions(t.Context(), list); err == nil {
			t.Errorf("%q is taken", list)
		}
	}
}

func TestAllConditions(t *testing.T) {
	// 1.Ra1+ leaves the king one flight, which is mate under MAFF.
	s := survey(t, "Pieces White Kb6 Rh1 Black Ka8 Rg8 Stipulation #1", check.Intent{},
		func(s *repair.Survey) { s.ForConditions = true })
	s.Report = func(f *repair.Find) bool { return f.Change != "BlackMAFF" }
	if err := s.Conditions(t.Context(), ""); err != nil {
		t.Fatal(err)
	}
	finds := findsOf(t, s)
	if finds[len(finds)-1] != "BlackMAFF" || !slices.Contains(finds, "BlackGridChess VerticalShift") ||
		!strings.Contains(s.Census.Summary(), "stopped after") {
		t.Errorf("%q, %s", finds, s.Census.Summary())
	}
}
