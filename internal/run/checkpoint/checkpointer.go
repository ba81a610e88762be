package checkpoint

import (
	"cmp"
	"context"
	"hash/crc32"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// Checkpointer is the scheduler that recalls what is known, and records what is run.
type Checkpointer struct {
	*Archive
	// Recorder may be nil.
	*Recorder
	// Takes says whether a task that is not finished is run here. If it is nil, all are.
	Takes func(*task.Stage, Leaf) bool
	// Lacks is the gap, unless it is nil.
	Lacks func() string
	// LemmaNodes is the least cost of a lemma that is recorded, or 0 for the usual.
	LemmaNodes uint64
}

// Leaf is a task that has not been divided.
type Leaf struct {
	// Place is the index in its stage of the task, or of the one that it is a part of.
	Place int
	// Parent is nil unless it is a part, and Child its index among the parts.
	Parent *task.Path
	Child  int
}

// Gap implements task.Scheduler.
func (k *Checkpointer) Gap() string {
	if k.Lacks == nil {
		return ""
	}
	return k.Lacks()
}

// Keeps implements task.Keeper.
func (k *Checkpointer) Keeps(stage *task.Stage) bool {
	return slices.ContainsFunc(stage.Paths, func(path task.Path) bool {
		_, kept := k.tasks[idOf(stage.Name, path)]
		return kept
	})
}

// Schedule implements task.Scheduler.
func (k *Checkpointer) Schedule(ctx context.Context, stage *task.Stage) bool {
	var paths []task.Path
	var leaves []Leaf
	var unfold func(path task.Path, leaf Leaf)
	unfold = func(path task.Path, leaf Leaf) {
		var parts []task.Path
		if k.tasks[idOf(stage.Name, path)].state == Divided {
			parts = stage.Split(path)
		}
		for i, part := range parts {
			unfold(part, Leaf{leaf.Place, &path, i})
		}
		if parts == nil {
			paths, leaves = append(paths, path), append(leaves, leaf)
		}
	}
	for i, path := range stage.Paths {
		unfold(path, Leaf{Place: i})
	}
	hasLemmas := stage.Learn != nil && !stage.Idle && k.Recorder != nil
	if hasLemmas {
		k.Lemmas(stage.Name, 0, stage.Learn)
	}
	return stage.Do(ctx, paths, func(job task.Job[any], run func(task.Job[any])) {
		if hasLemmas {
			job.Notebook = k.Notebook(ctx, stage.Name, cmp.Or(k.LemmaNodes, task.CostlyNodes))
		}
		id := idOf(stage.Name, job.Path)
		goesOn := func() bool { return !job.Halt.Load() && ctx.Err() == nil }
		isOurs := func() bool {
			return goesOn() && (stage.Required || k.Takes == nil || k.Takes(stage, leaves[job.Index]))
		}
		if job.Emit == nil {
			if k.tasks[id].state != Finished && !stage.Idle && isOurs() {
				run(job)
			}
		} else if known, finished := k.recall(id, 0, func(result any) bool {
			job.Emit(result)
			return goesOn()
		}); !finished && isOurs() {
			k.Record(ctx, stage.Name, job, known, run)
		}
	})
}

// Share is one of several that make up a run. The zero Share is the whole.
type Share struct{ Number, Of int }

// Has reports whether a task belongs to the share.
func (s Share) Has(stage *task.Stage, leaf Leaf) bool { return ownerOf(stage, leaf, s.Of) == s.Number }

// ownerOf deals the tasks of a stage out in turn. Each stage begins with a share of its own, as many have few tasks.
func ownerOf(stage *task.Stage, leaf Leaf, shares int) int {
	if shares == 0 {
		return 0
	}
	return 1 + (int(crc32.ChecksumIEEE([]byte(stage.Name))>>8)+leaf.Place)%shares
}
