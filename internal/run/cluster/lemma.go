package cluster

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/kelpie-chess/kelpie/internal/run/checkpoint"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// The least nodes of a lemma. The play after one question comes again after others, so those keep much smaller proofs.
const taskLemmaNodes, questionLemmaNodes = 1 << 14, 1 << 7

// leastSharedNodes is what a job must have searched before it is divided. Smaller parts cost more to send than to do.
const leastSharedNodes = 1 << 16

// library is the lemmas that a session has read or proved.
type library struct {
	archive checkpoint.Archive
	// read has the serials of the batches in the archive, and learnt marks how far each stage has had its lemmas.
	read   map[int]bool
	learnt map[string]int
	seen   sync.Map
}

// fetch reads the batches that have come back, and the earlier attempts at this one.
func (l *library) fetch(ctx context.Context, c *Cluster, e assignment) error {
	isWanted := func(serial int) bool { return !l.read[serial] && !slices.Contains(e.Pending, serial) }
	if err := c.gather(ctx, &l.archive, e.Job, e.Serial, isWanted); err != nil {
		return err
	}
	for serial := 1; serial < e.Serial; serial++ {
		l.read[serial] = l.read[serial] || isWanted(serial)
	}
	return nil
}

// teach gives a stage the lemmas that it has not had yet.
func (l *library) teach(stage *task.Stage) {
	l.learnt[stage.Name] = l.archive.Lemmas(stage.Name, l.learnt[stage.Name], func(lemma task.Lemma) {
		l.seen.Store(lemma, true)
		stage.Learn(lemma)
	})
}

// lemmaRecorder returns one that stores each flush at once, as an attempt of its own. It flushes after each slice, so
// that a worker that dies loses no more than that.
func (w *Worker) lemmaRecorder(ctx context.Context, e assignment) (r *checkpoint.Recorder, stop func()) {
	attempt := 0
	r = &checkpoint.Recorder{Store: func(frames []byte) error {
		out := &stream{Cluster: w.Cluster, ctx: ctx, job: e.Job, serial: e.Serial, attempt: attempt}
		err := cmp.Or(out.write(frames), out.close())
		attempt = out.attempt
		return err
	}}
	return r, repeat(ctx, max(e.Slice, heartbeat), func() { _ = r.Flush() }) // the last one tells
}

// need is what the job wants of a batch that is under way.
type need int

const (
	goOn need = iota
	share
	giveUp
)

// needOf asks the server. If that does not answer, the batch goes on.
func (w *Worker) needOf(ctx context.Context, e assignment) need {
	switch s, _, err := w.Status(ctx, e.Job); {
	case err == nil && slices.Contains(s.Needless, e.Serial):
		return giveUp
	case err == nil && s.Out > 0 && s.Out < w.countWorkers(ctx):
		return share
	}
	return goOn
}

// withNotebook lets a job record its lemmas.
func (p *progress) withNotebook(ctx context.Context, stage *task.Stage, job task.Job[any]) task.Job[any] {
	job.Notebook = p.lemmas.Notebook(ctx, stage.Name, taskLemmaNodes)
	if p.Batch.Questions != nil {
		job.Notebook.LeastNodes = questionLemmaNodes
	}
	record := job.Notebook.Note
	job.Notebook.Note = func(lemma task.Lemma) {
		if _, isOld := p.library.seen.LoadOrStore(lemma, true); !isOld {
			record(lemma)
			if job.Notebook.Nodes >= leastSharedNodes {
				p.advanced.Store(true)
			}
		}
	}
	return job
}

// watch halts a job when it is needless, or when a worker is idle. It is shared only once it has a new lemma, so that
// handing it on always brings its end nearer. The result of stop says why it was halted.
func (p *progress) watch(halt func()) (stop func() need) {
	const firstWait, leastWait = 400 * time.Millisecond, 200 * time.Millisecond
	stopped, why := make(chan struct{}), make(chan need, 1)
	go func() {
		defer close(why)
		for wait := min(firstWait, p.Slice); ; wait = min(max(leastWait, time.Since(p.begun)/16), p.Slice) {
			select {
			case <-stopped:
				return
			case <-time.After(wait):
			}
			if n := p.need(); n == giveUp || n == share && p.advanced.Load() {
				halt()
				why <- n
				return
			}
		}
	}()
	return func() need {
		close(stopped)
		return <-why // or the halt might hit the next task
	}
}

// recordBattle runs a task that has lemmas, and hands it back with its open questions if a worker is idle.
func (p *progress) recordBattle(
	ctx context.Context, stage *task.Stage, job task.Job[any], place int, run func(task.Job[any]),
) {
	job = p.withNotebook(ctx, stage, job)
	stop := func() need { return goOn }
	if !p.Batch.Whole {
		stop = p.watch(func() { job.Halt.Store(true) })
	}
	finished := p.recorder.Record(ctx, stage.Name, job, 0, run)
	why := stop()
	p.mu.Lock()
	defer p.mu.Unlock()
	if finished {
		p.Done++
	} else if why == share {
		open := job.Notebook.Open
		p.Rest = append(p.Rest, deal(open, place, batchesPerWorker*p.countWorkers())...)
		p.Rest = append(p.Rest, batch{From: place, To: place + 1, Resumes: true, Whole: open == nil})
		p.deadline = time.Now()
	}
}

// exchangeInterval is the time after which no further question of a batch is begun. Workers learn each other's lemmas
// only between batches, and meanwhile may prove the same.
const exchangeInterval = 500 * time.Millisecond

// answer works through the questions of the batch, each on all threads. If a worker is idle, it hands back those that
// are left, or else the questions below the last.
func (p *progress) answer(ctx context.Context, stage *task.Stage) {
	asking, halt := context.WithCancel(ctx)
	defer halt()
	stop := p.watch(halt)
	var notebook *task.Notebook
	left := p.Batch.Questions
	isLate := false
	for ; len(left) > 0 && p.Deciding == nil && !isLate; left = left[1:] {
		answered := stage.Do(asking, left[:1], func(job task.Job[any], run func(task.Job[any])) {
			job = p.withNotebook(asking, stage, job)
			if job.Emit != nil {
				notebook = job.Notebook
			}
			run(job)
		})
		if !answered {
			break
		} else if notebook.Decides {
			p.Deciding = left[0]
		}
		p.Done++
		notebook, isLate = nil, time.Since(p.begun) > exchangeInterval
	}
	switch why := stop(); {
	case p.Deciding != nil || why == giveUp:
	case why == goOn:
		p.Rest = deal(left, p.Batch.From, 1)
	default:
		if len(left) == 1 && notebook != nil {
			left = notebook.Open
		}
		p.Rest = deal(left, p.Batch.From, batchesPerWorker*p.countWorkers())
	}
	p.Batch.From = p.Batch.To
}
