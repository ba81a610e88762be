package checkpoint

import (
	"bytes"
	"context"
	"io"
	"math"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// Lead is the scheduler of a run that begins alone, and later merges shares while they are being made.
// It does each task itself whose share has not begun or has ended, so none is ever left out. It serves one thread.
type Lead struct {
	mu     sync.Mutex
	mark   Mark
	shares []*arrival
}

// Mark names the last task that a Lead has come to. The zero Mark is before all.
type Mark struct {
	Stage string
	Place int
}

// arrival is what has come of a share so far.
type arrival struct {
	Archive
	isAtWork bool
	// changed wakes the Lead.
	changed chan struct{}
}

// Scope returns that in which the run is made.
func (l *Lead) Scope() task.Scope { return task.Scope{Scheduler: l, Live: true} }

// Divide expects so many shares of the tasks after the mark that it returns.
func (l *Lead) Divide(shares int) Mark {
	l.mu.Lock()
	defer l.mu.Unlock()
	for range shares {
		l.shares = append(l.shares, &arrival{changed: make(chan struct{}, 1)})
	}
	return l.mark
}

// Add takes in whole frames of a share, or none. From then on the share is waited for, until End.
func (l *Lead) Add(number int, frames []byte) (err error) {
	l.change(number, func(share *arrival) {
		share.isAtWork = true
		_, err = share.Add(io.NewSectionReader(bytes.NewReader(frames), 0, int64(len(frames))))
	})
	return err
}

// End says that no more will come of a share, be it finished or not.
func (l *Lead) End(number int) { l.change(number, func(share *arrival) { share.isAtWork = false }) }

func (l *Lead) change(number int, change func(*arrival)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	share := l.shares[number-1]
	change(share)
	select {
	case share.changed <- struct{}{}:
	default:
	}
}

// Gap implements task.Scheduler.
func (*Lead) Gap() string { return "" }

// Schedule implements task.Scheduler. When ctx ends, the results of later tasks are still delivered.
func (l *Lead) Schedule(ctx context.Context, stage *task.Stage) bool {
	delivering, end := context.WithCancel(context.WithoutCancel(ctx))
	defer end()
	return stage.Do(delivering, stage.Paths, func(job task.Job[any], run func(task.Job[any])) {
		if job.Emit == nil {
			return
		}
		l.perform(ctx, stage, job, run)
		if ctx.Err() == nil {
			return
		}
		for place := job.Index + 1; place < len(stage.Paths); place++ {
			l.recall(stage, place, 0, job.Emit)
		}
		end()
	})
}

// perform emits the results of a task as they come, and runs it if they will not all come.
func (l *Lead) perform(ctx context.Context, stage *task.Stage, job task.Job[any], run func(task.Job[any])) {
	l.mu.Lock()
	l.mark = Mark{stage.Name, job.Index}
	l.mu.Unlock()
	known, finished, more := l.recall(stage, job.Index, 0, job.Emit)
	for !finished && more != nil && ctx.Err() == nil && !job.Halt.Load() {
		select {
		case <-more:
		case <-ctx.Done():
		}
		known, finished, more = l.recall(stage, job.Index, known, job.Emit)
	}
	if finished || ctx.Err() != nil || job.Halt.Load() {
		return
	}
	defer context.AfterFunc(ctx, func() { job.Halt.Store(true) })()
	var nowhere *Recorder
	nowhere.Record(ctx, stage.Name, job, known, run)
}

// recall is that of the archive of a task's share. It also returns what tells of more, or nil if none is to come.
func (l *Lead) recall(stage *task.Stage, place, known int, emit func(any)) (int, bool, <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.shares == nil {
		return known, false, nil
	}
	share := l.shares[ownerOf(stage, Leaf{Place: place}, len(l.shares))-1]
	known, finished := share.recall(idOf(stage.Name, stage.Paths[place]), known, func(result any) bool {
		emit(result)
		return true
	})
	if !share.isAtWork || share.Err() != nil {
		return known, finished, nil
	}
	return known, finished, share.changed
}

// After returns the scope in which a share is made for a Lead. It calls begin before each task. It serves one thread.
func (s Share) After(mark Mark, recorder *Recorder, begin func()) task.Scope {
	isPast := mark == Mark{}
	k := &Checkpointer{Archive: new(Archive), Recorder: recorder, LemmaNodes: math.MaxUint64}
	k.Takes = func(stage *task.Stage, leaf Leaf) bool {
		takes := isPast && s.Has(stage, leaf)
		isPast = isPast || mark == Mark{stage.Name, leaf.Place}
		if takes {
			begin()
		}
		return takes
	}
	return task.Scope{Scheduler: k, Live: true}
}
