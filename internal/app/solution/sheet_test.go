package solution

import (
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

func TestARunningSearchShowsItsOnlySolutionAndAnEarlyKey(t *testing.T) {
	p := popeye.ReadDraft("Pieces White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7b7 Stipulation #2 Option Variation").Problem
	solver := solve.Solver{Threads: 1, Memory: 1 << 20}
	twins, err := solver.Find(t.Context(), task.Scope{}, p)
	if err != nil {
		t.Fatal(err)
	}
	found := twins[0]
	key := found.Phases[0].Trees[0].Variation

	running := New(p, true)
	expect := func(row string, events ...problem.Event) {
		t.Helper()
		for _, event := range events {
			running.Add(event)
		}
		sheet, _ := running.Sheet(View{})
		got := ""
		for _, word := range sheet.Rows[0].Words {
			got += word.Text
		}
		if len(sheet.Rows) != 1 || got != row || sheet.Verdict.Count != "1 solution so far" {
			t.Errorf("the rows are %+v, and the verdict is %+v", sheet.Rows, sheet.Verdict)
		}
	}
	expect("1.Ra6! is proved to be a key", &found.Part, found.Phases[0].Phase, problem.EarlyKey{Variation: key})
	expect("1.Ra6! zugzwang", key)
}

func TestTheHeadlineIsAsUncertainAsAnyTwin(t *testing.T) {
	twin := func(label string, status problem.Status, solutions int) Verdict {
		return Verdict{Label: label, Status: status.String()}.counting(solutions)
	}
	sound := twin("b)", problem.Complete, 1)
	for want, first := range map[string]Verdict{
		"complete: 1 solution in each of the 2 parts":      twin("a)", problem.Complete, 1),
		"complete: 3 solutions in all":                     twin("a)", problem.Complete, 2),
		"complete: 1 solution in all, but none in a)":      twin("a)", problem.Complete, 0),
		"restricted: 2 solutions found in all":             twin("a)", problem.Restricted, 1),
		"partial: 1 solution found in all, but none in a)": twin("a)", problem.Partial, 0),
		"refused: Solved only in part":                     twin("a)", problem.Refused, 0),
	} {
		if all := sumUp([]Verdict{first, sound}); all.Status+": "+all.Count != want {
			t.Errorf("the headline is %+v, and not %s", all, want)
		}
	}
}
