package task

import (
	"context"
	"fmt"
	"strings"
	"sync"
)

// Scheme numbers the way in which searches are split, and their stages named. What was stored under one
// means nothing under another, so a change to either must keep the old way for old checkpoints.
const Scheme = 1

// Scheduler decides which tasks are run here and now. A checkpoint, a share and a cluster each have one.
type Scheduler interface {
	// Schedule runs, recalls or skips the tasks of a stage.
	// It is true if the search is to go on as after a finished one.
	Schedule(context.Context, *Stage) bool
	// Gap names what has left tasks out since the last call, and is empty if nothing has.
	Gap() string
}

// Scope is the place of a batch among all those of a run. The zero Scope just runs its tasks.
//
// Tasks that are left out count as having found nothing. A search must then still come to every stage
// that it would with all results, under the same name, unless the scope is Required.
type Scope struct {
	Scheduler Scheduler
	Name      string
	// Required says that no task may be left out.
	Required bool
	// MayEndEarly says that what is found may make later stages needless.
	MayEndEarly bool
	// Idle says that the scheduler only recalls, so that a search need not be made ready.
	Idle bool
	// Live says that the scheduler only shares tasks out and keeps none, so that it has no use for Required ones.
	Live bool
}

// In returns a scope within this one.
func (s Scope) In(words ...any) Scope {
	if s.Scheduler != nil {
		s.Name += strings.TrimSuffix(fmt.Sprintln(words...), "\n") + "/"
	}
	return s
}

// Whole returns the scope as a Required one.
func (s Scope) Whole() Scope {
	if s.Live {
		return Scope{}
	}
	s.Required = true
	return s
}

// Gap is that of the scheduler.
func (s Scope) Gap() string {
	if s.Scheduler == nil || s.Required {
		return ""
	}
	return s.Scheduler.Gap()
}

// Stage is a batch as a scheduler sees it.
type Stage struct {
	Scope
	// Label is the same for stages that are alike, such as one length from each Chess960 array.
	Label string
	// Transposes says that much of the play of each task comes again in others.
	Transposes bool
	Paths      []Path
	// Split is that of the batch, and may be called at any time.
	Split func(Path) []Path
	// Learn is that of the batch.
	Learn func(Lemma)
	// Do runs any of its tasks through a wrapper, and reports whether they all came to their end.
	// It may be called again.
	Do func(ctx context.Context, paths []Path, wrap Wrapper) bool
}

// Wrapper stands between a job and the search, which it may spare.
type Wrapper func(job Job[any], run func(Job[any]))

// Run does all tasks of a stage as they are.
func (s *Stage) Run(ctx context.Context) bool {
	return s.Do(ctx, s.Paths, func(job Job[any], run func(Job[any])) { run(job) })
}

func (b Batch[R]) delegate(ctx context.Context) (finished int) {
	var splitting sync.Mutex
	stage := &Stage{Scope: b.Scope, Label: b.Label, Transposes: b.Transposes, Paths: b.Paths, Learn: b.Learn}
	stage.Split = func(path Path) []Path {
		if b.Split == nil {
			return nil
		}
		splitting.Lock()
		defer splitting.Unlock()
		return b.Split(path)
	}
	stage.Do = func(ctx context.Context, paths []Path, wrap Wrapper) bool {
		some := b
		scaled := func(done int) int { return done * len(b.Paths) / max(1, len(paths)) }
		some.Paths, some.Split = paths, nil // a scheduler stores results under the paths that it has asked for
		if b.Progress != nil {
			some.Progress = func(done int) { b.Progress(scaled(done)) }
		}
		some.Run = func(job Job[R]) {
			wrap(recast(job, func(result any) R { return result.(R) }), func(job Job[any]) {
				b.Run(recast(job, func(result R) any { return result }))
			})
		}
		done := some.schedule(ctx)
		finished = scaled(done)
		return done == len(paths)
	}
	if b.Scope.Scheduler.Schedule(ctx, stage) {
		return len(b.Paths)
	}
	return min(finished, len(b.Paths)-1)
}

func recast[To, From any](job Job[From], convert func(To) From) Job[To] {
	cast := Job[To]{Worker: job.Worker, Index: job.Index, Path: job.Path, Halt: job.Halt, Notebook: job.Notebook}
	if job.Emit != nil {
		cast.Emit = func(result To) { job.Emit(convert(result)) }
	}
	return cast
}

// Once is a stage of a single task, which has one result or fails. Its type must be registered with package gob.
func Once[R any](ctx context.Context, scope Scope, work func() (R, bool)) (result R, known bool) {
	if scope.Scheduler == nil {
		return work()
	}
	Batch[R]{
		Scope: scope, Paths: []Path{nil}, Workers: 1,
		Run: func(job Job[R]) {
			if result, known = work(); known {
				job.Emit(result)
			} else {
				job.Halt.Store(true)
			}
		},
		Deliver: func(r R) bool {
			result, known = r, true
			return true
		},
	}.Do(ctx)
	return result, known
}
