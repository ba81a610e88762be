package api

import (
	"context"
	"time"

	"github.com/kelpie-chess/kelpie/internal/app/wording"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/judge"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/search/study"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

type testRequest struct {
	typed
	limit
}

// report is the test of one problem. A later one replaces an earlier.
type report struct {
	Twins []testedTwin `json:"twins"`
	// Marked is the written solution, if a place in it is wrong.
	Marked []passage `json:"marked,omitempty"`
	// Sources is empty unless the problem is a study.
	Sources []source `json:"sources,omitempty"`
	// CutShort says that the time has run out, or that the job was stopped.
	CutShort bool `json:"cutShort"`
}

type testedTwin struct {
	check.Row
	// Aim is win or draw in a study.
	Aim string `json:"aim,omitempty"`
}

// source is one from which the result of a study may come.
type source struct {
	// Name is tables, syzygy or engine.
	Name      string `json:"name"`
	Available bool   `json:"available"`
	Used      bool   `json:"used"`
}

// report tells the verdicts as soon as they are known, and once more with the remarks of the judge.
func (s *Service) report(r testRequest) (ticket, error) {
	e := entryOf(r.Text)
	return s.start(func(ctx context.Context, j *job, solver *solve.Solver) error {
		var sources []source
		tell := func(results []check.Result, cutShort bool) {
			twins := s.testedTwins(check.Tested{Entry: e, Results: results})
			j.add(report{twins, markSolution(e, results), sources, cutShort})
		}
		// A column that is stopped gives no results, so those that the judge has seen are kept.
		var known []check.Result
		isFinished := false
		column := check.Column{Solver: *solver}
		column.Judge = func(ctx context.Context, c check.Checker, e *collection.Entry, results []check.Result) {
			// The judge's searches are of other positions, so their sources do not count.
			sources = sourcesOf(e.Problem, c.Studies)
			if ctx.Err() == nil {
				tell(results, false)
				known, isFinished = results, true
			} else if !isFinished {
				known = results
			}
			judge.Report(ctx, c, e, results)
		}
		tested, cutShort := testAlone(ctx, column, e, r.limit)
		if tested.Results != nil {
			known = tested.Results
		}
		tell(known, cutShort)
		return nil
	})
}

// testAlone tests an entry as the only one of a column. It may have no results if ctx ends.
func testAlone(
	ctx context.Context, column check.Column, e *collection.Entry, l limit,
) (tested check.Tested, cutShort bool) {
	most := l.within(column.Solver.MaxTime)
	column.Solver.MaxTime = most
	start := time.Now()
	untested := check.Tested{Entry: e}
	tested = untested
	for done := range column.Test(ctx, func(yield func(check.Tested) bool) { yield(untested) }) {
		tested = done
	}
	return tested, ctx.Err() != nil || most > 0 && time.Since(start) >= most
}

func (s *Service) testedTwins(tested check.Tested) []testedTwin {
	twins := []testedTwin{}
	aims := aimsOf(tested.Problem)
	for _, row := range tested.Rows(s.Program) {
		twins = append(twins, testedTwin{Row: wording.RowForPage(row), Aim: aims[row.Twin]})
	}
	return twins
}

// aimsOf has an entry for each twin that is a study, by its label.
func aimsOf(p *problem.Problem) map[string]string {
	aims := map[string]string{}
	if p == nil {
		return aims
	}
	parts, _ := p.Parts()
	for _, part := range parts {
		switch part.Stipulation.Study {
		case problem.ToWin:
			aims[part.Label] = "win"
		case problem.ToDraw:
			aims[part.Label] = "draw"
		}
	}
	return aims
}

func sourcesOf(p *problem.Problem, studies *study.Judge) []source {
	if len(aimsOf(p)) == 0 {
		return nil
	}
	has, used := studies.Has(), studies.Used()
	return []source{
		{"tables", has.OwnTables, used.OwnTables},
		{"syzygy", has.Syzygy, used.Syzygy},
		{"engine", has.Engine, used.Engine},
	}
}
