// Package perft counts the games of a given length, to test a move generator. It walks the whole tree, with a task
// for each first move, so its time grows with the count.
package perft

import (
	"context"
	"errors"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// Count counts the games of so many half-moves from all the starts together.
func Count(ctx context.Context, starts []game.Game, depth, threads int) (total uint64, err error) {
	if depth == 0 {
		return uint64(len(starts)), nil
	}
	batch := task.Batch[uint64]{Workers: threads}
	for i, start := range starts {
		for first := range start.Moves(nil) {
			batch.Paths = append(batch.Paths, task.Path{i, first})
		}
	}
	// The tasks hand their games on, as fresh memory costs more than a short count.
	idle := make([]sync.Pool, len(starts))
	batch.Run = func(job task.Job[uint64]) {
		start, first := job.Path[0], job.Path[1]
		g, isUsed := idle[start].Get().(game.Game)
		if !isUsed {
			g = starts[start].Clone()
		}
		g.Play(g.Moves(nil)[first])
		job.Emit(game.Perft(g, depth-1))
		g.Undo()
		idle[start].Put(g)
	}
	batch.Deliver = func(count uint64) bool {
		total += count
		return true
	}
	if batch.Do(ctx) < len(batch.Paths) {
		return 0, errors.New("interrupted before the count was complete")
	}
	return total, nil
}
