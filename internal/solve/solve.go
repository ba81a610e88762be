// Package solve takes a problem through its twins, hands each to the search for its genre, and gives the verdicts.
// The games come from package compile, and all the cost is that of the searches.
package solve

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/crash"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
	"github.com/kelpie-chess/kelpie/internal/search/study"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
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
	// Unstrategic leaves all proof games to the help search and its bound, and other play without mate positions
	// and bounds, for tests to compare.
	Unstrategic bool
	// Eager enumerates mate positions and asks bounds even where they do not pay, for tests to compare.
	Eager bool
	// BeamFirst lets the beam search begin even where the proof would be quick, for tests to compare.
	BeamFirst bool
	// Studies, if set, decides the studies of orthodox chess.
	// Without it, and in all other games, they are searched by proof numbers.
	Studies *study.Judge
	// Progress, if set, is called as tasks finish. It must not block.
	Progress func(problem.Progress)
	// Spent, if set, gets the nodes of forward searches and proof games as they go, for limits without a clock.
	Spent func(nodes uint64)
	// Nodes counts the positions that were searched, apart from those in the last plies.
	Nodes uint64

	table     *transposition.Table
	tableRoom int64
}

var errMaxTime = errors.New("the time limit")

// Solve writes the result of p to w. When ctx ends it stops, and the verdicts say so. The error is
// a *problem.Refusal if nothing could be solved and nothing was written, or else an error of w.
func (s *Solver) Solve(ctx context.Context, p *problem.Problem, w Writer) error {
	return s.SolveIn(ctx, task.Scope{}, p, w)
}

// SolveIn is Solve under a scheduler. No other problem may have the same scope.
func (s *Solver) SolveIn(ctx context.Context, scope task.Scope, p *problem.Problem, w Writer) error {
	var parts []problem.Part
	err := crash.Try(func() (err error) {
		if parts, err = p.Parts(); err != nil {
			return err
		}
		return s.allRefused(p, parts)
	})
	if err != nil {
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
		scope.MayEndEarly = mayEndEarly(&p.Options, parts[i].Stipulation)
		var verdict problem.Verdict
		fault := crash.Catch(func() { verdict = s.solvePart(ctx, scope.In("twin", i), p, &parts[i], emit) })
		if fault != nil {
			// The table may still hold claims of the search that failed.
			s.table = nil
			verdict = problem.Verdict{Status: problem.Refused, Cause: fault.Error()}
		}
		gap := scope.Gap()
		if gap != "" {
			verdict.RetractionsExhausted = 0
		}
		if gap != "" && verdict.Status != problem.Refused && !verdict.Interrupted {
			verdict.Status, verdict.Cause, verdict.Reached = problem.Partial, gap, problem.Progress{}
		}
		verdict.Elapsed = time.Since(start)
		emit(verdict)
	}
	if err != nil {
		return err
	}
	return w.End()
}

func mayEndEarly(o *problem.Options, s *problem.Stipulation) bool {
	return o.MaxSolutions > 0 || o.FindCook || o.StopOnShortSolutions || s.Shortest
}

// SuitsShares reports whether a problem gains by shares that run side by side. It does not if a share may search on
// in vain, if a scheduler rules out a quicker way to few solutions or to their number, or if each would build tables.
func SuitsShares(p *problem.Problem) bool {
	parts, _ := p.Parts()
	return !p.Options.CountOnly && !slices.ContainsFunc(parts, func(part problem.Part) bool {
		return mayEndEarly(&p.Options, part.Stipulation) || part.Stipulation.Study != problem.NoStudy
	})
}

// allRefused returns the fault of the first part if none can be solved.
func (s *Solver) allRefused(p *problem.Problem, parts []problem.Part) (first error) {
	for i := range parts {
		_, err := s.genreOf(p, &parts[i])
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

func (s *Solver) solvePart(
	ctx context.Context, scope task.Scope, p *problem.Problem, part *problem.Part, emit func(problem.Event),
) problem.Verdict {
	g, err := s.genreOf(p, part)
	if err != nil {
		return problem.Verdict{Status: problem.Refused, Cause: err.Error()}
	}
	return g.solve(ctx, scope, emit)
}

func (s *Solver) threads() int {
	if s.Threads <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return s.Threads
}

// freshTable leaves the table without facts, and with so many bytes of room. The plain search has none.
func (s *Solver) freshTable(room int64) {
	switch {
	case s.Plain:
		s.table = nil
	case s.table == nil || s.tableRoom != room:
		s.table, s.tableRoom = transposition.New(room), room
	}
	s.table.Forget()
}

func (s *Solver) searchOf(p *phase, g game.Game, emit func(problem.Event)) forward.Search {
	return forward.Search{
		Game: g, Play: p.Play, Passes: p.Passes, Options: p.Options, Phase: p.Phase.Phase, Reacher: p.Reacher,
		Table: s.table, Threads: s.threads(), Scope: p.scope, Emit: emit, Progress: s.Progress, Spent: s.Spent,
		Admits: p.deadRule(),
	}
}

func (s *Solver) run(ctx context.Context, run forward.Search) forward.Report {
	fairy.Heed(ctx, run.Game)
	report := run.Run(ctx)
	s.Nodes += report.Nodes
	return report
}

// Follower returns one for an opening, which gives up when ctx ends.
// It uses the solver's table, and is void after the next search.
// With warm it keeps the facts there, which must be from the same play without restrictions.
func (s *Solver) Follower(
	ctx context.Context, o compile.Opening, warm bool,
) (f *forward.Follower, release func() bool) {
	if !warm || s.table == nil {
		s.freshTable(s.Memory)
	}
	halt := new(poll.Flag)
	return forward.NewFollower(o.Begin(), o.Play, s.table, halt), context.AfterFunc(ctx, func() { halt.Store(true) })
}
