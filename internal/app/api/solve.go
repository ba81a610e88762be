package api

import (
	"context"
	"errors"
	"time"

	"github.com/kelpie-chess/kelpie/internal/app/solution"
	"github.com/kelpie-chess/kelpie/internal/app/wording"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

type solveRequest struct {
	typed
	limit
	// Wait is how many seconds the answer may wait for the end of the job.
	Wait float64 `json:"wait"`
	// Short keeps the result for the routes sheet and print. Variations asks for them even if the text does not.
	Short      bool `json:"short"`
	Variations bool `json:"variations"`
}

type solveAnswer struct {
	ticket
	// Result has the first rows, if the job has ended without an error. It need not be watched then.
	Result *solution.Rows `json:"result,omitempty"`
	// Sheet takes its place if the request was for short notation.
	Sheet *solution.Sheet `json:"sheet,omitempty"`
}

func (s *Service) solve(r solveRequest) (out solveAnswer, err error) {
	p, err := r.whole()
	if err != nil {
		return out, err
	}
	p.Options.Variations = p.Options.Variations || r.Variations
	result := solution.New(p, r.Short)
	out.ticket, err = s.startFor(result, func(ctx context.Context, j *job, solver *solve.Solver) error {
		solver.MaxTime = r.within(solver.MaxTime)
		var scope task.Scope
		if solve.SuitsShares(p) {
			scope = s.divide(ctx, solver, "solve", r)
		}
		return r.reworded(solver.SolveIn(ctx, scope, p, recorder{j}))
	})
	if err != nil || r.Wait <= 0 || !s.jobs.succeedsWithin(out.ticket, limit{r.Wait}.within(time.Second)) {
		return out, err
	}
	if r.Short {
		sheet, err := result.Sheet(solution.View{})
		out.Sheet = &sheet
		return out, err
	}
	out.Result = new(result.Rows(solution.View{}))
	return out, nil
}

// reworded leaves out the line of a refusal, which is only that on which the problem begins.
func (r solveRequest) reworded(err error) error {
	if refusal, ok := errors.AsType[*problem.Refusal](err); ok && r.Short {
		return errors.New(wording.Sentence("the problem cannot be solved: " + refusal.Cause))
	}
	return err
}

// recorder is the solve.Writer of a job.
type recorder struct{ *job }

func (recorder) Begin(*problem.Problem) error { return nil }

func (recorder) End() error { return nil }

func (r recorder) Event(event problem.Event) error {
	size := r.result.Add(event)
	if size.IsFull {
		r.cancel()
	}
	r.tell(func(n *news) { n.Found, n.Rows = size.Solutions, size.Rows })
	return nil
}

func (s *Service) resultOf(t ticket) (*solution.Result, error) {
	j, err := s.jobs.find(t)
	if err != nil || j.result == nil {
		return nil, errForgotten
	}
	return j.result, nil
}

type rowsRequest struct {
	ticket
	solution.View
}

func (s *Service) rows(r rowsRequest) (solution.Rows, error) {
	result, err := s.resultOf(r.ticket)
	if err != nil {
		return solution.Rows{}, err
	}
	return result.Rows(r.View), nil
}

func (s *Service) sheet(r rowsRequest) (solution.Sheet, error) {
	result, err := s.resultOf(r.ticket)
	if err != nil {
		return solution.Sheet{}, err
	}
	return result.Sheet(r.View)
}

type stepRequest struct {
	ticket
	Node   int32 `json:"node"`
	Turned bool  `json:"turned"`
}

func (s *Service) step(r stepRequest) (solution.Position, error) {
	result, err := s.resultOf(r.ticket)
	if err != nil {
		return solution.Position{}, err
	}
	return result.Position(r.Node, r.Turned)
}

type printRequest struct {
	ticket
	// The text gives the credits, which may have changed since the search began.
	typed
	// Form is text, latex or intention.
	Form string `json:"form"`
}

type printAnswer struct {
	Text string `json:"text"`
}

func (s *Service) print(r printRequest) (printAnswer, error) {
	result, err := s.resultOf(r.ticket)
	if err != nil {
		return printAnswer{}, err
	}
	text, err := result.Print(r.Form, popeye.ReadDraft(r.Text).Credits)
	return printAnswer{text}, err
}
