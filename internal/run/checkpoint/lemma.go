package checkpoint

import (
	"context"
	"runtime/debug"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// build names this program. A lemma names its position by a hash key, which another version may work out differently.
var build = sync.OnceValue(func() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return ""
})

// lemmasOf names the task under which the lemmas of a stage are stored.
func lemmasOf(stage string) taskID { return idOf(stage+"lemmas of "+build(), nil) }

// Notebook returns one for a job of a stage, which records the proofs that took so many nodes.
func (r *Recorder) Notebook(ctx context.Context, stage string, leastNodes uint64) *task.Notebook {
	id, count := lemmasOf(stage), 0
	return &task.Notebook{LeastNodes: leastNodes, Note: func(lemma task.Lemma) {
		if ctx.Err() == nil { // what a search works out once it is stopped may be wrong
			r.add(entry{Task: id, First: count, Count: 1}, []byte(lemma))
			count++
		}
	}}
}

// Lemmas visits those of a stage that were added after a mark, which is 0 at first. It returns the next mark.
func (a *Archive) Lemmas(stage string, mark int, visit func(task.Lemma)) int {
	pieces := a.tasks[lemmasOf(stage)].pieces
	for _, p := range pieces[mark:] {
		results := a.resultsOf(p.frame)
		if p.index < 0 || p.count > len(results)-p.index {
			continue
		}
		for _, result := range results[p.index:][:p.count] {
			spelt, _ := result.([]byte)
			visit(task.Lemma(spelt))
		}
	}
	return len(pieces)
}
