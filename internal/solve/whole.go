package solve

import (
	"context"
	"encoding/gob"
	"reflect"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// nextTwin is stored in place of a Part, which the problem gives again.
type nextTwin struct{}

// A problem that is solved whole is stored with these events too, beside those of tasks.
func init() {
	for name, event := range map[string]any{
		"twin": nextTwin{}, "phase": problem.Phase{}, "early key": problem.EarlyKey{}, "verdict": problem.Verdict{},
		"array": problem.Array{}, "completion": problem.Completion{}, "analysis": problem.Analysis{},
		"tally": problem.Tally{},
	} {
		gob.RegisterName(name, event)
	}
}

// TryWholeFirst is SolveIn, but lets a task.Trier solve or recall the problem in one piece.
func (s *Solver) TryWholeFirst(ctx context.Context, scope task.Scope, p *problem.Problem, w Writer) error {
	trier, ok := scope.Scheduler.(task.Trier)
	if !ok {
		return s.SolveIn(ctx, scope, p, w)
	}
	events, isDealtWith := trier.Try(ctx, scope.Name, func(ctx context.Context) []any { return s.solveWhole(ctx, p) })
	if !isDealtWith {
		return s.SolveIn(ctx, scope, p, w)
	} else if events == nil {
		return nil
	}
	return writeWhole(p, events, w)
}

// solveWhole returns the events of a problem, or nil if it is better left to its tasks.
func (s *Solver) solveWhole(ctx context.Context, p *problem.Problem) []any {
	// A study rests on the tables and the engine of the machine.
	parts, _ := p.Parts()
	if slices.ContainsFunc(parts, func(p problem.Part) bool { return p.Stipulation.Study != problem.NoStudy }) {
		return nil
	}
	var t transcript
	if err := s.Solve(ctx, p, &t); err != nil || ctx.Err() != nil || t.isUnfit {
		return nil
	}
	return t.events
}

// transcript is the Writer that keeps events to be stored.
type transcript struct {
	events  []any
	isUnfit bool
}

func (*transcript) Begin(*problem.Problem) error { return nil }

func (*transcript) End() error { return nil }

func (t *transcript) Event(event problem.Event) error {
	switch e := event.(type) {
	case *problem.Part:
		t.events = append(t.events, nextTwin{})
		return nil
	case problem.Verdict:
		// Another machine may have the memory that this one lacks.
		t.isUnfit = t.isUnfit || e.Status == problem.Refused || e.Interrupted || hasEmptyList(e)
	case problem.Analysis, problem.Completion:
		t.isUnfit = t.isUnfit || hasEmptyList(e)
	}
	t.events = append(t.events, event)
	return nil
}

// hasEmptyList reports whether gob would turn a field into nil, which means something else to a writer.
func hasEmptyList(event problem.Event) bool {
	for _, field := range reflect.ValueOf(event).Fields() {
		if field.Kind() == reflect.Slice && !field.IsNil() && field.Len() == 0 {
			return true
		}
	}
	return false
}

func writeWhole(p *problem.Problem, events []any, w Writer) error {
	parts, err := p.Parts()
	if err == nil {
		err = w.Begin(p)
	}
	for i := 0; i < len(events) && err == nil; i++ {
		event, ok := events[i].(problem.Event)
		if !ok {
			event, parts = &parts[0], parts[1:]
		}
		err = w.Event(event)
	}
	if err != nil {
		return err
	}
	return w.End()
}
