package api

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/rules/variant/cases"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// problemsIn returns what a pattern captures in some files.
func problemsIn(t *testing.T, files, pattern string) (texts []string) {
	names, _ := filepath.Glob(files)
	for _, name := range names {
		content, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(content), -1) {
			texts = append(texts, match[1])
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
	sheets, err := call[sheetAnswer](p, "sheet", started[0])
	if err != nil || sheets[0].Verdict.Solutions == 0 {
		return
	}
	solution := ask[printAnswer](p, "print", printRequest{started[0], request.typed, "intention"}).Text
	filling := fillRequest{typed: request.typed, Credits: map[string]string{"solution": solution}}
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
