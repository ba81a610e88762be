package cluster

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kelpie-chess/kelpie/internal/run/checkpoint"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// assignment is a batch as a worker gets it.
type assignment struct {
	Job    string
	Serial int
	// Stage is where the numbers of the batch begin.
	Stage string
	Batch batch `json:"Bundle"`
	// After the Slice no further task is begun. One that has taken the Patience is split, if it can be.
	Slice, Patience time.Duration
	// Pending has the serials of the other batches that are out, if this one needs the lemmas of the rest.
	Pending []int `json:",omitempty"`
	// Tried counts the batches of the trial, once that is over.
	Tried int `json:",omitempty"`
}

// report is what has become of an assignment.
type report struct {
	Done int
	Rest []batch
	// Cut says that the search has found all that it was asked for.
	Cut bool
	// Workers counts all on the queue.
	Workers int
	// Deciding is a question whose answer has made the others of its list needless.
	Deciding task.Path `json:",omitempty"`
}

// progress is an assignment under way. Its batch shrinks to what is still to do.
type progress struct {
	assignment
	recorder, lemmas *checkpoint.Recorder
	library          *library
	// need and countWorkers ask the server.
	need         func() need
	countWorkers func() int
	begun        time.Time
	// deadline is set by the first task, so that the slice is not spent on getting there.
	deadline time.Time
	// done is closed when the report is whole.
	done chan struct{}

	// advanced says that the batch has proved a new lemma, in a job that is large enough to divide.
	advanced atomic.Bool

	mu sync.Mutex
	report
}

// session is a run of a job that waits within a stage for the next assignment. So table, mate positions and bounds
// serve all the batches of that stage. It can only go forwards.
type session struct {
	job         string
	assignments chan *progress
	end         func()
	// ended is closed when the run has returned.
	ended chan struct{}

	// A session serves either the trial or the rounds after it. Then tried has what the trial found.
	isTrial bool
	tried   *checkpoint.Archive

	library library
	current *progress
	// starts has the number of the first task of each stage so far, and passed that of the next.
	starts map[string]int
	passed int
}

// Gap implements task.Scheduler. Nobody reads the verdicts of a session.
func (s *session) Gap() string { return "" }

// assignment returns that in hand, or waits for the next. It is nil if the session ends first.
func (s *session) assignment(ctx context.Context) *progress {
	if s.current == nil {
		select {
		case s.current = <-s.assignments:
		case <-ctx.Done():
		}
	}
	return s.current
}

// Schedule implements task.Scheduler.
func (s *session) Schedule(ctx context.Context, stage *task.Stage) bool {
	if stage.Required {
		return stage.Run(ctx)
	}
	start := s.passed
	s.starts[stage.Name], s.passed = start, start+len(stage.Paths)
	for {
		p := s.assignment(ctx)
		if p == nil {
			return false
		}
		origin, met := s.starts[p.Stage]
		offset := origin - start
		if stage.Learn != nil {
			s.library.teach(stage)
		}
		switch place := offset + p.Batch.first(); {
		case !met || place >= len(stage.Paths):
			return true
		case place < 0:
			s.end()
			return false
		case p.Batch.Questions != nil && stage.Learn == nil: // this worker has no table
			p.Batch.From = p.Batch.To
		case p.Batch.Questions != nil:
			p.answer(ctx, stage)
		case p.Batch.Parent != nil:
			p.run(ctx, stage, stage.Split(*p.Batch.Parent), 0)
		default:
			p.run(ctx, stage, stage.Paths, offset)
		}
		if p.Batch.size() == 0 || p.Cut {
			s.current = nil
			close(p.done)
		}
		if p.Cut {
			s.end() // its count of solutions is spent
			return false
		}
	}
}

// run does those tasks of the batch that are among the paths. The offset turns their numbers into indexes.
func (p *progress) run(ctx context.Context, stage *task.Stage, paths []task.Path, offset int) {
	b := p.Batch
	paths = paths[min(b.From+offset, len(paths)):min(b.To+offset, len(paths))]
	if p.deadline.IsZero() {
		p.deadline = time.Now().Add(p.Slice)
	}
	begun := len(paths)
	p.Cut = !stage.Do(ctx, paths, func(job task.Job[any], run func(task.Job[any])) {
		p.mu.Lock()
		isLate := job.Emit != nil && job.Index > 0 && time.Now().After(p.deadline)
		if isLate {
			begun = min(begun, job.Index)
		}
		p.mu.Unlock()
		switch {
		case job.Emit == nil && stage.Learn != nil:
			run(p.withNotebook(ctx, stage, job))
		case job.Emit == nil:
			run(job)
		case !isLate && stage.Learn != nil:
			p.recordBattle(ctx, stage, job, b.From+job.Index, run)
		case !isLate && b.Parent != nil:
			p.record(ctx, stage, job, b.Place, run)
		case !isLate:
			p.record(ctx, stage, job, b.From+job.Index, run)
		}
	})
	p.Batch.From += begun
	if b.Parent != nil && begun == len(paths) {
		p.Batch.From = b.To
	} else if p.Batch.size() > 0 && !p.Cut && time.Now().After(p.deadline) {
		p.Rest, p.Batch.From = append(p.Rest, p.Batch), b.To
	}
}

// record runs a task, and gives it up for its parts if it takes too long.
func (p *progress) record(
	ctx context.Context, stage *task.Stage, job task.Job[any], place int, run func(task.Job[any]),
) {
	var parts []task.Path
	counted := make(chan struct{})
	timeout := time.AfterFunc(p.Patience, func() {
		defer close(counted)
		if parts = stage.Split(job.Path); parts != nil {
			job.Halt.Store(true)
		}
	})
	finished := p.recorder.Record(ctx, stage.Name, job, 0, run)
	if !timeout.Stop() {
		<-counted // or the halt might hit the next task
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if finished {
		p.Done++
	} else if parts != nil {
		p.recorder.Divide(stage.Name, job.Path)
		p.Rest = append(p.Rest, batch{To: len(parts), Parent: &job.Path, Place: place})
	}
}
