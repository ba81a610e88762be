package api

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

const morphyText = "Pieces White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7b7 Stipulation #2 "

func sheetOfText(p page, text string) (ticket, sheetAnswer) {
	p.Helper()
	started := ask[ticket](p, "solve", solveRequest{typed: typed{Text: text}, Short: true, Variations: true})
	ask[news](p, "watch", started)
	return started, ask[sheetAnswer](p, "sheet", started)
}

func rowTexts(rows []sheetRow) (texts []string) {
	for _, row := range rows {
		var text strings.Builder
		for _, word := range row.Words {
			text.WriteString(word.Text)
		}
		texts = append(texts, text.String())
	}
	return texts
}

func TestAFoldedTryShowsItsRefutation(t *testing.T) {
	p := visit(t, time.Minute)
	started, sheet := sheetOfText(p, morphyText+"Option Try")
	want := []string{"1.Ra5? zugzwang", "but 1...a6!", "1.Ra6! zugzwang", "1...bxa6 2.b7#",
		"1...Bh2, Bg3, Bf4, Be5, Bd6, Bc7 2.Rxa7#", "1.Rxa7+?", "but 1...Bxa7!"}
	if got := rowTexts(sheet.Rows); !slices.Equal(got, want) {
		t.Errorf("the rows are %q", got)
	}
	unfolded := ask[sheetAnswer](p, "sheet", rowsRequest{ticket: started, Toggled: []int{0}})
	if unfolded.Total <= sheet.Total || unfolded.Rows[0].Fold != "open" {
		t.Errorf("unfolded, the rows are %q", rowTexts(unfolded.Rows))
	}
}

func TestVariationsComeOnlyOnRequest(t *testing.T) {
	p := visit(t, time.Minute)
	started := ask[ticket](p, "solve", typed{Text: morphyText})
	ask[news](p, "watch", started)
	if rows := ask[rowsAnswer](p, "rows", started); rows.Total != 2 {
		t.Errorf("there is more than the key and the verdict: %+v", rows)
	}
}

func TestARunningSearchShowsItsOnlySolutionAndAnEarlyKey(t *testing.T) {
	p := visit(t, time.Minute)
	started, _ := sheetOfText(p, morphyText)
	solved, _ := p.service.jobs.find(started)
	found := solved.play.sheet.Twins[0]
	key := found.Phases[0].Trees[0].Variation

	running, _ := solveRequest{typed: typed{Text: morphyText}, Short: true}.play()
	j := &job{id: "running", play: running, cancel: func() {}}
	p.service.jobs.all = append(p.service.jobs.all, j)
	expect := func(row string, events ...problem.Event) {
		t.Helper()
		for _, event := range events {
			_ = recorder{j}.Event(event)
		}
		sheet := ask[sheetAnswer](p, "sheet", ticket{j.id})
		got := rowTexts(sheet.Rows)
		if !slices.Equal(got, []string{row}) || sheet.Verdict.Count != "1 solution so far" {
			t.Errorf("the rows are %q, and the verdict is %+v", got, sheet.Verdict)
		}
	}
	expect("1.Ra6! is proved to be a key", &found.Part, found.Phases[0].Phase, problem.EarlyKey{Variation: key})
	expect("1.Ra6! zugzwang", key)
}

func TestTheHeadlineIsAsUncertainAsAnyTwin(t *testing.T) {
	twin := func(label string, status problem.Status, solutions int) verdict {
		return verdict{Label: label, Status: status.String()}.counting(solutions)
	}
	sound := twin("b)", problem.Complete, 1)
	for want, first := range map[string]verdict{
		"complete: 1 solution in each of the 2 parts":      twin("a)", problem.Complete, 1),
		"complete: 3 solutions in all":                     twin("a)", problem.Complete, 2),
		"complete: 1 solution in all, but none in a)":      twin("a)", problem.Complete, 0),
		"restricted: 2 solutions found in all":             twin("a)", problem.Restricted, 1),
		"partial: 1 solution found in all, but none in a)": twin("a)", problem.Partial, 0),
		"refused: Solved only in part":                     twin("a)", problem.Refused, 0),
	} {
		if all := sumUp([]verdict{first, sound}); all.Status+": "+all.Count != want {
			t.Errorf("the headline is %+v, and not %s", all, want)
		}
	}
}

func TestAForgottenResultIsFreed(t *testing.T) {
	p := visit(t, time.Minute)
	started, _ := sheetOfText(p, morphyText)
	ask[struct{}](p, "stop", stopRequest{started, true})
	if _, err := call[sheetAnswer](p, "sheet", started); err == nil {
		t.Error("the result is still kept")
	}
}
