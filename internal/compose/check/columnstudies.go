package check

import (
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/search/study"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// An engine runs on one thread, so a column tests its studies side by side, each with a judge of its own.

// openJudges returns what closes them.
func (t *tester) openJudges(threads int) (closeAll func()) {
	var judges []*study.Judge
	if t.Solver.Studies != nil {
		judges = t.Solver.Studies.Several(threads)
	}
	if judges != nil {
		t.judges = make(chan *study.Judge, len(judges))
	}
	for _, j := range judges {
		t.judges <- j
	}
	return func() {
		for _, j := range judges {
			j.Close()
		}
	}
}

// lendJudge waits for a free one, and gives him to the solver of an entry. It returns what takes him back.
func (t *tester) lendJudge(one *solve.Solver, index int) (takeBack func()) {
	one.Studies = <-t.judges
	one.Progress = func(p problem.Progress) {
		// The user sees one bar, which is that of the next result.
		if t.Solver.Progress != nil && t.awaited.Load() == int64(index) {
			t.Solver.Progress(p)
		}
	}
	return func() {
		t.judges <- one.Studies
		one.Studies, one.Progress = nil, nil
	}
}

func asksForStudy(part problem.Part) bool { return part.Stipulation.Study != problem.NoStudy }

// judgesAll reports whether every twin is a study for the judge. Any other needs the memory and threads of a search.
func (t *tester) judgesAll(ctx context.Context, p *problem.Problem, parts []problem.Part) bool {
	needsSearch := func(o compile.Opening) bool { return !t.Solver.Judges(o) }
	for i := range parts {
		openings, err := compile.Openings(ctx, p, &parts[i])
		if err != nil || !asksForStudy(parts[i]) || slices.ContainsFunc(openings, needsSearch) {
			return false
		}
	}
	return true
}
