package api

import (
	"cmp"
	"context"
	"time"

	"github.com/kelpie-chess/kelpie/internal/app/wording"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

type checkRequest struct {
	entryTexts
	limit
	// Single refuses a text of several problems, where otherwise the first is tested.
	Single bool `json:"single"`
	// Reworded asks for the words of the page, and not for those of the command line.
	Reworded bool `json:"reworded"`
}

// checkedTwin is a row of the test. That of the first twin has the written solution, if a place in it is marked.
type checkedTwin struct {
	check.Row
	Marked []passage `json:"marked,omitempty"`
}

// check tells the rows of each entry, in order.
func (s *Service) check(r checkRequest) (ticket, error) {
	texts, err := r.all()
	if err != nil {
		return ticket{}, err
	}
	return s.start(func(ctx context.Context, j *job, solver *solve.Solver) error {
		column := check.Column{Solver: *solver}
		column.Solver.MaxTime = cmp.Or(r.within(solver.MaxTime), time.Minute)
		column.Solver.Progress = nil
		column.Scope = s.divide(ctx, &column.Solver, "check", r)
		entries := func(yield func(check.Tested) bool) {
			for i, text := range texts {
				if !yield(r.toTest(text, i+1)) {
					return
				}
			}
		}
		told := 0
		for tested := range column.Test(ctx, entries) {
			// An item is known by its place, and a test that is stopped may leave out entries before its last.
			told++
			if tested.Number != told {
				break
			}
			twins := s.twinsOf(tested, r.Reworded)
			j.tell(func(n *news) {
				n.Items = append(n.Items, twins)
				n.Stage, n.Done, n.Tasks = "testing", len(n.Items), len(texts)
			})
		}
		return nil
	})
}

func (r checkRequest) toTest(text string, number int) check.Tested {
	entries := entriesOf(text)
	e := entries[0]
	e.Number = number
	if r.Single && len(entries) > 1 {
		e.Problem, e.Fields = nil, nil
		e.Refusal = &problem.Refusal{Line: entries[1].Line, Cause: "another problem begins; split the entry"}
	}
	return check.Tested{Entry: e}
}

func (s *Service) twinsOf(tested check.Tested, reworded bool) (twins []checkedTwin) {
	for _, row := range tested.Rows(s.Program) {
		if reworded {
			row = wording.RowForPage(row)
		}
		twins = append(twins, checkedTwin{Row: row})
	}
	twins[0].Marked = markSolution(tested.Entry, tested.Results)
	return twins
}
