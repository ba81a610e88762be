package cluster

import (
	"context"
	"time"

	"github.com/kelpie-chess/kelpie/internal/run/checkpoint"
)

// The first round of a job that solves problems is the trial. Its tasks are the problems, and each is tried whole for a
// moment. Later rounds pass over those that were solved so, and split the rest.

// trialStage is the Stage of that round. The name of any other ends in a slash.
const trialStage = "trial"

// Try implements task.Trier.
func (p *planner) Try(_ context.Context, scope string, _ func(context.Context) []any) ([]any, bool) {
	if !p.plansTrial {
		return nil, p.HasWhole(scope)
	}
	if p.Batches == nil {
		p.Stage, p.Batches = trialStage, []batch{{}}
	}
	p.Batches[0].To++
	return nil, true
}

// Try implements task.Trier.
func (s *session) Try(ctx context.Context, scope string, solve func(context.Context) []any) ([]any, bool) {
	if !s.isTrial {
		return nil, s.tried.HasWhole(scope)
	}
	place := s.passed
	s.passed++
	p := s.assignment(ctx)
	if p == nil || place < p.Batch.From {
		return nil, true
	} else if place > p.Batch.From {
		s.end()
		return nil, true
	}
	p.try(ctx, scope, solve)
	if p.Batch.size() == 0 {
		s.current = nil
		close(p.done)
	}
	return nil, true
}

// try does the first problem of the batch.
func (p *progress) try(ctx context.Context, scope string, solve func(context.Context) []any) {
	if p.deadline.IsZero() {
		p.deadline = time.Now().Add(p.Slice)
	}
	moment, cancel := context.WithTimeout(ctx, p.Patience)
	defer cancel()
	if results := solve(moment); results != nil {
		p.recorder.KeepWhole(scope, results)
		p.Done++
	}
	p.Batch.From++
	if p.Batch.size() > 0 && time.Now().After(p.deadline) {
		p.Rest, p.Batch.From = append(p.Rest, p.Batch), p.Batch.To
	}
}

// fetcher is the scheduler that shows what a job has found.
type fetcher struct{ checkpoint.Checkpointer }

// Try implements task.Trier.
func (f *fetcher) Try(_ context.Context, scope string, _ func(context.Context) []any) ([]any, bool) {
	results := f.Whole(scope)
	return results, results != nil
}
