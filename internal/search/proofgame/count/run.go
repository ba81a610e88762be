package count

import (
	"cmp"
	"context"
	"encoding/gob"
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// Sum is the result of one task, or of all.
type Sum struct {
	Games int
	// Skipped names what the rules have given up on.
	Skipped string
}

func init() { gob.RegisterName("sum", Sum{}) }

// Search is a count that is divided into tasks. The path of a task holds the places of its first moves in Game.Moves.
type Search struct {
	Question
	Threads int
	Scope   task.Scope
	// Progress and Spent may be nil. Spent gets the nodes of each task, on the goroutine that has searched them.
	Progress func(problem.Progress)
	Spent    func(nodes uint64)
}

// Report is how a Search has ended. Unless it was stopped, it has counted all games or reached the limit.
type Report struct {
	Sum
	Reached problem.Progress
	Stopped bool
	Nodes   uint64
}

// Tasks are made longer until there are enough for many threads, but never longer than longestPath.
const enoughTasks, longestPath = 64, 6

// Run counts on all threads.
func (s Search) Run(ctx context.Context) (r Report) {
	counters := make([]*counter, s.Threads)
	counters[0] = newCounter(s.Question)
	limit := counters[0].Limit
	batch := task.Batch[Sum]{
		Scope: s.Scope, Label: fmt.Sprintf("games of %d half-moves", s.Plies), Transposes: true,
		Paths: counters[0].tasks(), Workers: s.Threads,
	}
	batch.Split = func(path task.Path) []task.Path { return newCounter(s.Question).split(path) }
	batch.Progress = func(done int) {
		r.Reached = problem.Progress{Stage: batch.Label, Done: done, Tasks: len(batch.Paths)}
		if s.Progress != nil {
			s.Progress(r.Reached)
		}
	}
	batch.Run = func(job task.Job[Sum]) {
		if counters[job.Worker] == nil {
			counters[job.Worker] = newCounter(s.Question)
		}
		c := counters[job.Worker]
		before := c.nodes
		c.run(job)
		if s.Spent != nil {
			s.Spent(c.nodes - before)
		}
	}
	batch.Deliver = func(sum Sum) bool {
		r.Games += min(sum.Games, limit-r.Games)
		r.Skipped = cmp.Or(r.Skipped, sum.Skipped)
		return r.Games < limit
	}
	batch.Progress(0)
	r.Reached.Done = batch.Do(ctx)
	r.Stopped = r.Games < limit && (r.Reached.Done < len(batch.Paths) || len(batch.Paths) == 0 && ctx.Err() != nil)
	r.Skipped = cmp.Or(r.Skipped, counters[0].skipped())
	for _, c := range counters {
		if c != nil {
			r.Nodes += c.nodes
		}
	}
	return r
}

// run emits one sum at most, and only a finished one, so a task that is run again is never counted twice.
func (c *counter) run(job task.Job[Sum]) {
	defer c.follow(job.Path)()
	c.found, c.halt = 0, job.Halt
	c.add(c.Plies - len(job.Path))
	if sum := (Sum{c.found, c.skipped()}); sum != (Sum{}) && !job.Halt.Load() {
		job.Emit(sum)
	}
}

func (c *counter) skipped() string {
	if annotator := game.Find[game.Annotator](c.Game); annotator != nil {
		return annotator.Skipped()
	}
	return ""
}

// follow plays the moves of a path, and returns what takes them back.
func (c *counter) follow(path task.Path) (undo func()) {
	for _, place := range path {
		c.Game.Play(c.Game.Moves(c.stack)[place])
	}
	return func() {
		for range path {
			c.Game.Undo()
		}
	}
}

func (c *counter) tasks() []task.Path {
	paths := []task.Path{nil}
	for length := 0; length < min(longestPath, c.Plies-1) && len(paths) < enoughTasks; length++ {
		var longer []task.Path
		for _, path := range paths {
			longer = append(longer, c.continuations(path)...)
		}
		paths = longer
	}
	return paths
}

// split goes on past forced moves, until there are several tasks or the game is too near its end.
func (c *counter) split(path task.Path) []task.Path {
	for len(path) < c.Plies-1 {
		parts := c.continuations(path)
		if len(parts) != 1 {
			return parts
		}
		path = parts[0]
	}
	return nil
}

// continuations returns the paths that are one move longer. It asks only a bound that is the same in every run.
func (c *counter) continuations(path task.Path) (longer []task.Path) {
	defer c.follow(path)()
	left, steady := c.Plies-len(path), c.bounder
	if adaptive, ok := steady.(game.Adaptive); ok {
		steady = adaptive.Steady()
	}
	for place, m := range c.Game.Moves(nil) {
		c.Game.Play(m)
		if steady == nil || steady.MayArrive(c.allowance(left-1)) {
			longer = append(longer, append(slices.Clip(path), place))
		}
		c.Game.Undo()
	}
	return longer
}
