package api

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

func init() { offer("solve", (*Service).solve) }

// limit is the most seconds for a piece of work, or 0 for those of the server.
type limit struct {
	Seconds float64 `json:"seconds"`
}

func (l limit) within(most time.Duration) time.Duration {
	if asked := time.Duration(min(l.Seconds, 1e9) * float64(time.Second)); asked > 0 && (most == 0 || asked < most) {
		return asked
	}
	return most
}

type solveRequest struct {
	typed
	limit
	// Wait is how many seconds the answer may wait for the end of the job.
	Wait float64 `json:"wait"`
	// Short keeps the result for the routes sheet and print. Variations asks for them even if the text does not.
	Short      bool `json:"short"`
	Variations bool `json:"variations"`
}

// play returns an empty result, with the problem as it is to be solved.
func (r solveRequest) play() (*play, error) {
	p, err := r.whole()
	if err != nil {
		return nil, err
	}
	p.Options.Variations = p.Options.Variations || r.Variations
	result := newPlay(p)
	if r.Short {
		result.sheet = newSheet(result)
	}
	return result, nil
}

type solveAnswer struct {
	ticket
	// Result has the first rows, if the job has ended without an error. It need not be watched then.
	Result *rowsAnswer `json:"result,omitempty"`
	// Sheet takes its place if the request was for short notation.
	Sheet *sheetAnswer `json:"sheet,omitempty"`
}

func (s *Service) solve(ctx context.Context, r solveRequest) (out solveAnswer, err error) {
	p, err := r.play()
	if err != nil {
		return out, err
	}
	out.ticket, err = s.start(p, func(ctx context.Context, j *job, solver *solve.Solver) error {
		solver.MaxTime = r.within(solver.MaxTime)
		if !solve.SuitsShares(p.problem) {
			return r.reworded(solver.Solve(ctx, p.problem, recorder{j}))
		}
		return r.reworded(solver.SolveIn(ctx, s.divide(ctx, solver, "solve", r), p.problem, recorder{j}))
	})
	if err != nil || r.Wait <= 0 || !s.jobs.succeedsWithin(out.ticket, limit{r.Wait}.within(time.Second)) {
		return out, err
	}
	if r.Short {
		sheet, err := s.sheet(ctx, rowsRequest{ticket: out.ticket})
		out.Sheet = &sheet
		return out, err
	}
	result, err := s.rows(ctx, rowsRequest{ticket: out.ticket})
	out.Result = &result
	return out, err
}

// reworded leaves out the line of a refusal, which is only that on which the problem begins.
func (r solveRequest) reworded(err error) error {
	var refusal *problem.Refusal
	if r.Short && errors.As(err, &refusal) {
		return errors.New(sentence("the problem cannot be solved: " + refusal.Cause))
	}
	return err
}

// recorder is the solve.Writer of a job.
type recorder struct{ *job }

func (recorder) Begin(*problem.Problem) error { return nil }

func (recorder) End() error { return nil }

func (r recorder) Event(event problem.Event) error {
	p := r.play
	p.mu.Lock()
	defer p.mu.Unlock()
	wasFull := p.isFull()
	p.add(event)
	if p.sheet != nil {
		p.sheet.add(event)
	}
	if !wasFull && p.isFull() {
		p.say("note", fmt.Sprintf(
			"the page keeps %d moves, so the search is stopped; the command line has no such limit", mostNodes))
		r.cancel()
	}
	r.tell(func(n *news) { n.Found, n.Rows = p.found, len(p.rows) })
	return nil
}

// playOf returns the result of a job, locked.
func (s *Service) playOf(t ticket) (*play, error) {
	j, err := s.jobs.find(t)
	if err != nil || j.play == nil {
		return nil, errForgotten
	}
	j.play.mu.Lock()
	return j.play, nil
}
