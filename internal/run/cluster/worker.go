package cluster

import (
	"cmp"
	"context"
	"sync"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/kelpie-chess/kelpie/internal/run/checkpoint"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// The names by which Temporal knows them. They are stored with jobs, as are the JSON names of what they pass.
const (
	jobWorkflow, chunkWorkflow = "kelpie job", "kelpie drawer"
	planActivity, workActivity = "plan", "work"
)

const heartbeat = 2 * time.Second

// Worker does one batch at a time, on all its threads.
type Worker struct {
	*Cluster
	// Perform runs a subject under a scheduler, and shows nothing. An Idle one gets one thread.
	Perform func(context.Context, *checkpoint.Subject, task.Scope)

	mu      sync.Mutex
	session *session
}

// Run works until ctx ends.
func (w *Worker) Run(ctx context.Context) error {
	temporal := worker.New(w.Client, w.queue(), worker.Options{
		MaxConcurrentActivityExecutionSize: 1, MaxConcurrentActivityTaskPollers: 1,
		MaxHeartbeatThrottleInterval: heartbeat, StickyScheduleToStartTimeout: heartbeat,
	})
	temporal.RegisterWorkflowWithOptions(runJob, workflow.RegisterOptions{Name: jobWorkflow})
	temporal.RegisterWorkflowWithOptions(storeChunk, workflow.RegisterOptions{Name: chunkWorkflow})
	temporal.RegisterActivityWithOptions(w.plan, activity.RegisterOptions{Name: planActivity})
	temporal.RegisterActivityWithOptions(w.work, activity.RegisterOptions{Name: workActivity})
	stop := make(chan any)
	defer context.AfterFunc(ctx, func() { close(stop) })()
	err := temporal.Run(stop)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.endSession()
	return err
}

// beat tells the server that an activity lives, until it is stopped.
func beat(ctx context.Context) (stop func()) {
	return repeat(ctx, heartbeat/2, func() { activity.RecordHeartbeat(ctx) })
}

// repeat does something at intervals, until it is stopped.
func repeat(ctx context.Context, interval time.Duration, do func()) (stop func()) {
	repeating, cancel := context.WithCancel(ctx)
	var repeater sync.WaitGroup
	repeater.Go(func() {
		for ticks := time.Tick(interval); ; {
			select {
			case <-ticks:
				do()
			case <-repeating.Done():
				return
			}
		}
	})
	return func() {
		cancel()
		repeater.Wait()
	}
}

func (w *Worker) work(ctx context.Context, e assignment) (report, error) {
	defer beat(ctx)()
	w.mu.Lock()
	defer w.mu.Unlock()
	// What was found is stored even if the assignment is cancelled.
	storing, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(2*heartbeat, cancel) })()
	out := &stream{Cluster: w.Cluster, ctx: storing, job: e.Job, serial: e.Serial}
	lemmas, stopFlushing := w.lemmaRecorder(storing, e)
	defer stopFlushing()
	p := &progress{
		assignment: e, recorder: &checkpoint.Recorder{Store: out.write}, lemmas: lemmas, done: make(chan struct{}),
		need: func() need { return w.needOf(ctx, e) }, countWorkers: func() int { return w.countWorkers(ctx) },
		begun: time.Now(),
	}
	if w.session != nil && (w.session.job != e.Job || w.session.isTrial != (e.Stage == trialStage)) {
		w.endSession()
	}
	if w.session != nil {
		if err := w.runSession(ctx, p); err != nil {
			return report{}, err
		}
	}
	// If even a new session does not come to the tasks, they are not needed, or the next round names them better.
	if w.session == nil && ctx.Err() == nil {
		if err := w.beginSession(ctx, e); err != nil {
			return report{}, err
		}
		if err := w.runSession(ctx, p); err != nil {
			return report{}, err
		}
	}
	p.Workers = w.countWorkers(ctx)
	return p.report, cmp.Or(lemmas.Flush(), p.recorder.Flush(), out.close(), ctx.Err())
}

// runSession gives the session an assignment, with the lemmas that it needs. It ends a session that cannot do it.
func (w *Worker) runSession(ctx context.Context, p *progress) error {
	p.library = &w.session.library
	if p.Batch.Resumes || p.Batch.Questions != nil || activity.GetInfo(ctx).Attempt > 1 {
		if err := p.library.fetch(ctx, w.Cluster, p.assignment); err != nil {
			return err
		}
	}
	if !w.session.run(ctx, p) {
		w.endSession()
	}
	return nil
}

// countWorkers counts the workers, this one included.
func (w *Worker) countWorkers(ctx context.Context) int {
	count, _ := w.Workers(ctx, w.queue()) // too low a count only slows the job for a slice
	return max(1, count)
}

func (w *Worker) beginSession(ctx context.Context, e assignment) error {
	subject, err := w.subject(ctx, e.Job)
	if err != nil {
		return err
	}
	tried, err := w.archive(ctx, e.Job, e.Tried)
	if err != nil {
		return err
	}
	run, end := context.WithCancel(context.Background())
	s := &session{
		job: e.Job, assignments: make(chan *progress, 1), end: end, ended: make(chan struct{}),
		isTrial: e.Stage == trialStage, tried: tried, starts: map[string]int{},
		library: library{read: map[int]bool{}, learnt: map[string]int{}},
	}
	go func() {
		defer close(s.ended)
		w.Perform(run, subject, task.Scope{Scheduler: s})
	}()
	w.session = s
	return nil
}

func (w *Worker) endSession() {
	if w.session != nil {
		w.session.end()
		<-w.session.ended
		w.session = nil
	}
}

// run reports whether the session has done the assignment. If not, it is of no further use.
func (s *session) run(ctx context.Context, p *progress) bool {
	s.assignments <- p
	select {
	case <-p.done:
	case <-s.ended:
	case <-ctx.Done():
	}
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}
