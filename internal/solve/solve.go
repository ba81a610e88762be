// Package solve takes a problem through its twins and phases, picks the game for each, and gives the verdicts.
package solve

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/kelpie-chess/kelpie/internal/problem"
	"github.com/kelpie-chess/kelpie/internal/search"
	"github.com/kelpie-chess/kelpie/internal/table"
)

// DefaultMemory is the most that the table takes unless told otherwise.
const DefaultMemory = 1 << 30

// Writer takes the result of a problem. The calls come one at a time, not always on one goroutine.
type Writer interface {
	Begin(*problem.Problem) error
	Event(problem.Event) error
	End() error
}

// Solver solves one problem after another, with one table for all.
type Solver struct {
	// Threads is the number of searching threads, or 0 for one per core.
	Threads int
	// Memory is the most that the table may take, in bytes. It is read when the first problem is solved.
	Memory int64
	// MaxTime limits each problem, if it is above zero.
	MaxTime time.Duration
	// Plain asks for the reference search: the general engine, and no table or other pruning.
	Plain bool
	// Progress, if set, is called as tasks finish. It must not block.
	Progress func(problem.Progress)
	// Nodes counts the positions that were searched, apart from those in the last plies.
	Nodes uint64

	table *table.Table
}

var errMaxTime = errors.New("the time limit")

// Solve writes the result of p to w. When ctx ends it stops, and the verdicts say so. The error is
// a *problem.Refusal if nothing could be solved and nothing was written, or else an error of w.
func (s *Solver) Solve(ctx context.Context, p *problem.Problem, w Writer) error {
	parts, err := p.Parts()
	if err != nil {
		return &problem.Refusal{Line: p.Line, Cause: err.Error()}
	}
	if err := allRefused(parts, &p.Options); err != nil {
		return &problem.Refusal{Line: p.Line, Cause: err.Error()}
	}
	if limit := shortest(s.MaxTime, p.Options.MaxTime); limit > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeoutCause(ctx, limit, errMaxTime)
		defer cancel()
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	err = w.Begin(p)
	emit := func(event problem.Event) {
		if err == nil {
			err = w.Event(event)
		}
		if err != nil {
			cancel()
		}
	}
	for i := 0; i < len(parts) && err == nil; i++ {
		emit(&parts[i])
		start := time.Now()
		verdict := s.solvePart(ctx, &parts[i], &p.Options, emit)
		verdict.Elapsed = time.Since(start)
		emit(verdict)
	}
	if err != nil {
		return err
	}
	return w.End()
}

// allRefused returns the fault of the first part if none can be solved.
func allRefused(parts []problem.Part, o *problem.Options) (first error) {
	for i := range parts {
		_, _, err := phasesOf(&parts[i], o)
		if err == nil {
			return nil
		}
		if first == nil {
			first = err
		}
	}
	return first
}

// shortest returns the shorter of two limits, of which either may be absent.
func shortest(a, b time.Duration) time.Duration {
	if a <= 0 || b <= 0 {
		return max(a, b)
	}
	return min(a, b)
}

func (s *Solver) solvePart(ctx context.Context, part *problem.Part, o *problem.Options, emit func(problem.Event)) problem.Verdict {
	phases, notes, err := phasesOf(part, o)
	if err != nil {
		return problem.Verdict{Status: problem.Refused, Cause: err.Error()}
	}
	verdict := problem.Verdict{Notes: notes}
	for _, phase := range phases {
		report := s.solvePhase(ctx, phase, emit)
		if !phase.Set {
			verdict.Solutions += report.Solutions
		}
		if verdict.Restrictions = restrictions(phase); report.Stopped {
			verdict.Cause, verdict.Interrupted, verdict.Reached = "an interrupt", true, report.Reached
			if errors.Is(context.Cause(ctx), errMaxTime) || errors.Is(ctx.Err(), context.DeadlineExceeded) {
				verdict.Cause = errMaxTime.Error()
			}
			break
		}
		if report.Cut != "" {
			verdict.Cause, verdict.Reached = report.Cut, report.Reached
		}
	}
	if verdict.Cause == "" && (o.StartMove != nil || o.UpToMove != nil) {
		verdict.Cause = "a range of move numbers"
	}
	switch {
	case verdict.Cause != "":
		verdict.Status = problem.Partial
	case verdict.Restrictions != nil:
		verdict.Status = problem.Restricted
	}
	return verdict
}

func (s *Solver) solvePhase(ctx context.Context, p *phase, emit func(problem.Event)) search.Report {
	run := search.Search{
		Game: gameFor(p, s.Plain), Play: p.play, Passes: p.passes, Options: p.options, Phase: p.Phase, Reacher: p.reacher,
		Threads: s.Threads, Emit: emit, Progress: s.Progress,
	}
	if run.Threads <= 0 {
		run.Threads = runtime.GOMAXPROCS(0)
	}
	if !s.Plain {
		if s.table == nil {
			s.table = table.New(s.Memory)
		}
		s.table.Forget()
		run.Table = s.table
	}
	report := run.Run(ctx)
	s.Nodes += report.Nodes
	return report
}

// restrictions names the options that leave lines out of a phase.
func restrictions(p *phase) (names []string) {
	o := p.options
	if hasBattle(p.play) {
		if o.MaxThreat != nil {
			names = append(names, fmt.Sprintf("Threat %d", *o.MaxThreat))
		}
		if o.MaxFlights != nil {
			names = append(names, fmt.Sprintf("MaxFlightsquares %d", *o.MaxFlights))
		}
		if o.NonTrivial != nil {
			names = append(names, fmt.Sprintf("NonTrivial %d %d", o.NonTrivial.Extra, o.NonTrivial.Length))
		}
	}
	if o.KeepMatingPiece {
		names = append(names, "KeepMatingPiece")
	}
	return names
}
