package api

import (
	"cmp"
	"context"
	"time"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

func init() { offer("check", (*Service).check) }

type checkRequest struct {
	Texts []string `json:"texts"`
	limit
}

// check tells the rows of each entry, in order.
func (s *Service) check(_ context.Context, r checkRequest) (ticket, error) {
	return s.start(nil, func(ctx context.Context, j *job, solver *solve.Solver) error {
		column := check.Column{Solver: *solver}
		column.Solver.MaxTime, column.Solver.Progress = cmp.Or(r.within(solver.MaxTime), time.Minute), nil
		column.Scope = s.divide(ctx, &column.Solver, "check", r)
		entries := func(yield func(check.Tested) bool) {
			for i, text := range r.Texts {
				e := entryOf(text)
				e.Number = i + 1
				if !yield(check.Tested{Entry: e}) {
					return
				}
			}
		}
		for tested := range column.Test(ctx, entries) {
			j.tell(func(n *news) {
				n.Items = append(n.Items, tested.Rows(s.Program))
				n.Stage, n.Done, n.Tasks = "testing", len(n.Items), len(r.Texts)
			})
		}
		return nil
	})
}
