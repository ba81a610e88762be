package api

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/app/form"
	"github.com/kelpie-chess/kelpie/internal/app/solution"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/rules/variant/cases"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

func sheetOfText(p page, text string) (ticket, solution.Sheet) {
	p.Helper()
	started := ask[ticket](p, "solve", solveRequest{typed: typed{Text: text}, Short: true, Variations: true})
	ask[news](p, "watch", started)
	return started, ask[solution.Sheet](p, "sheet", started)
}

func rowTexts(rows []solution.SheetRow) (texts []string) {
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
	started, sheet := sheetOfText(p, morphy+"Option Try")
	want := []string{"1.Ra6! zugzwang", "1...bxa6 2.b7#",
		"1...Bh2, Bg3, Bf4, Be5, Bd6, Bc7 2.Rxa7#",
		"Tries", "1.Ra5? zugzwang", "but 1...a6!", "1.Rxa7+?", "but 1...Bxa7!"}
	if got := rowTexts(sheet.Rows); !slices.Equal(got, want) {
		t.Errorf("the rows are %q", got)
	}
	unfolded := ask[solution.Sheet](p, "sheet", rowsRequest{ticket: started, View: solution.View{Toggled: []int{4}}})
	if unfolded.Total <= sheet.Total || unfolded.Rows[4].Fold != "open" {
		t.Errorf("unfolded, the rows are %q", rowTexts(unfolded.Rows))
	}
}

func TestVariationsComeOnlyOnRequest(t *testing.T) {
	p := visit(t, time.Minute)
	started := ask[ticket](p, "solve", typed{Text: morphy})
	ask[news](p, "watch", started)
	if rows := ask[solution.Rows](p, "rows", started); rows.Total != 2 {
		t.Errorf("there is more than the key and the verdict: %+v", rows)
	}
}

func TestAForgottenResultIsFreed(t *testing.T) {
	p := visit(t, time.Minute)
	started, _ := sheetOfText(p, morphy)
	ask[struct{}](p, "stop", stopRequest{started, true})
	if _, err := call[solution.Sheet](p, "sheet", started); err == nil {
		t.Error("the result is still kept")
	}
}

// problemsIn returns what a pattern captures in some files.
func problemsIn(t *testing.T, files, pattern string) (texts []string) {
	names, _ := filepath.Glob(files)
	for _, name := range names {
		content, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(content), -1) {
			texts = append(texts, found[1])
		}
	}
	if texts == nil {
		t.Fatalf("there is no problem in %s", files)
	}
	return texts
}

// readBack makes the solution of a problem its intended one, as the page does, and proofreads that.
func (p page) readBack(text string) {
	request := solveRequest{typed: typed{Text: text}, Short: true, Variations: true}
	started, err := call[ticket](p, "solve", request)
	if err != nil {
		return // some of the problems are there to be refused
	}
	j, _ := p.service.jobs.find(started[0])
	<-j.ended
	sheets, err := call[solution.Sheet](p, "sheet", started[0])
	if err != nil || sheets[0].Verdict.Solutions == 0 {
		return
	}
	solution := ask[printAnswer](p, "print", printRequest{started[0], request.typed, "intention"}).Text
	filling := fillRequest{request.typed, form.Changes{Credits: map[string]string{"solution": solution}}}
	e := entryOf(ask[typed](p, "fill", filling).Text)
	// The search knows nothing of the Codex, by which a castling may be illegal.
	checker := check.Checker{Solver: &solve.Solver{Threads: 1, Memory: 1 << 20}, NoCodex: true}
	for _, r := range checker.Check(p.Context(), e.Problem, check.IntentOfEntry(e)) {
		if r.Verdict == check.Misprint || r.Verdict == check.Unread || r.Marks != nil || r.Departs {
			p.Errorf("%s\n%s\nis %s: %s %v", text, solution, r.Verdict, r.Detail, r.Marks)
		}
	}
}

func TestThePrintedSolutionIsReadBack(t *testing.T) {
	p := visit(t, time.Minute)
	p.service.Solver.Memory = 1 << 20
	const section = `(?m)^-- .* --\n((?:[^-].*\n)+)-- solution --`
	for _, name := range []string{"battle", "help", "series", "fairy", "proofgames", "chess960"} {
		for _, text := range problemsIn(t, "../../solve/testdata/"+name+".txt", section) {
			p.readBack(text)
		}
	}
	for i, text := range problemsIn(t, "../../rules/condition/testdata/*.txt", `(?m)^(.+)\n=> `) {
		if i%8 == 0 || cases.Slow() {
			p.readBack(text)
		}
	}
}
