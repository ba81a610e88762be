// Package task runs the parts of a search on several threads, and merges what they find in a fixed order.
//
// Threads take the tasks in turn, and results wait until all earlier tasks are finished. So the output is the same for
// any number of threads, and the memory is bounded by the backlog.
package task

import (
	"context"

	"github.com/kelpie-chess/kelpie/internal/poll"
)

// Path names a task: the choices, counted from 0, that lead from the start of a search to its share.
// It is the same for any number of threads, and a longer path splits it again.
type Path []int

// Job is one worker's run at one task.
type Job[R any] struct {
	Worker int
	// Index is that of the Path in the batch.
	Index int
	Path  Path
	// Halt is set when the job should return at once. What it works out after that may be wrong.
	// A job that gives up sets it itself.
	Halt *poll.Flag
	// Emit hands over a result. It is nil for an assistant, which runs a task that another worker
	// owns only to fill the shared table.
	Emit func(R)
	// Notebook is set by a scheduler that keeps lemmas.
	Notebook *Notebook
}

// Batch is an ordered list of tasks and what to do with them.
type Batch[R any] struct {
	// Scope, Label and Transposes are those of its Stage.
	Scope      Scope
	Label      string
	Transposes bool
	Paths      []Path
	// Split, if set, returns the tasks whose results make up those of one, in order, or nil if there are not several.
	// It may be called while tasks run.
	Split func(Path) []Path
	// Learn is set if the tasks have lemmas. It takes one from an earlier run, while no task runs.
	Learn   func(Lemma)
	Workers int
	// Assist lets workers that have run out of tasks join those still running.
	Assist bool
	// Backlog is how many results may wait for earlier tasks before their workers have to wait too.
	Backlog int
	Run     func(Job[R])
	// Deliver gets the results one at a time, in the order of the tasks. False ends the batch.
	Deliver func(R) bool
	// Progress, if set, is told the number of finished tasks whenever it grows.
	Progress func(finished int)
}

// Do runs the batch, and returns how many tasks at its start were finished. When ctx ends, all
// results found so far are still delivered. A panic in any worker becomes a panic of Do.
func (b Batch[R]) Do(ctx context.Context) (finished int) {
	if b.Scope.Scheduler != nil && ctx.Err() == nil && len(b.Paths) > 0 {
		return b.delegate(ctx)
	}
	return b.schedule(ctx)
}
