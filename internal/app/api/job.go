package api

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/crash"
	"github.com/kelpie-chess/kelpie/internal/search/study"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

func init() {
	offerStream("watch", (*Service).watch)
	offer("stop", (*Service).stop)
}

// jobs holds those that run, and the last few that have ended.
type jobs struct {
	ctx      context.Context
	patience time.Duration
	slots    chan struct{}
	mu       sync.Mutex
	all      []*job
}

// job is work that outlasts a request.
type job struct {
	id     string
	cancel context.CancelFunc
	ended  chan struct{}
	// unwatched cancels the job when it fires.
	unwatched *time.Timer

	mu       sync.Mutex
	watchers int
	news
	// play is set if the job solves a problem.
	play *play
}

// news is what a watcher hears. Items only grow, and each watcher gets each once.
type news struct {
	Over  bool   `json:"over"`
	Error string `json:"error,omitempty"`
	Stage string `json:"stage"`
	Done  int    `json:"done"`
	Tasks int    `json:"tasks"`
	Found int    `json:"found"`
	Rows  int    `json:"rows"`
	Items []any  `json:"items,omitempty"`
}

type ticket struct {
	Job string `json:"job"`
}

func (js *jobs) begin(ctx context.Context, patience time.Duration) {
	js.ctx, js.patience, js.slots = ctx, patience, make(chan struct{}, mostJobs)
}

// admit takes one of the places for running work. It waits a moment, for a job that has just been stopped.
func (js *jobs) admit() (leave func(), err error) {
	select {
	case js.slots <- struct{}{}:
		return func() { <-js.slots }, nil
	case <-time.After(300 * time.Millisecond):
		return nil, ErrBusy
	}
}

// start runs work with a solver of its own.
func (s *Service) start(play *play, work func(context.Context, *job, *solve.Solver) error) (ticket, error) {
	js := &s.jobs
	leave, err := js.admit()
	if err != nil {
		return ticket{}, err
	}
	ctx, cancel := context.WithCancel(js.ctx)
	j := &job{id: rand.Text(), cancel: cancel, ended: make(chan struct{}), unwatched: time.AfterFunc(js.patience,
		cancel), play: play}
	js.mu.Lock()
	defer js.mu.Unlock()
	if js.all = append(js.all, j); len(js.all) > 3*mostJobs {
		oldest := slices.IndexFunc(js.all, func(old *job) bool { return old.hear(0).Over })
		js.all = slices.Delete(js.all, oldest, oldest+1)
	}
	solver := s.Solver
	solver.Memory /= mostJobs
	solver.Progress = func(p problem.Progress) {
		j.tell(func(n *news) { n.Stage, n.Done, n.Tasks = p.Stage, p.Done, p.Tasks })
	}
	solver.Studies = new(study.Judge)
	if pattern := s.Solver.Studies; pattern != nil {
		solver.Studies = pattern.Another()
	}
	solver.Studies.Memory, solver.Studies.Threads = solver.Memory, solver.Threads
	go func() {
		defer close(j.ended)
		defer leave()
		defer cancel()
		defer solver.Studies.Close()
		err := crash.Try(func() error { return work(ctx, j, &solver) })
		j.tell(func(n *news) {
			n.Over = true
			if err != nil {
				n.Error = forPage(err.Error())
			}
		})
	}()
	return ticket{j.id}, nil
}

func (js *jobs) find(t ticket) (*job, error) {
	js.mu.Lock()
	defer js.mu.Unlock()
	if i := slices.IndexFunc(js.all, func(j *job) bool { return j.id == t.Job }); i >= 0 {
		return js.all[i], nil
	}
	return nil, errForgotten
}

func (js *jobs) succeedsWithin(t ticket, wait time.Duration) bool {
	j, err := js.find(t)
	if err != nil {
		return false
	}
	select {
	case <-j.ended:
		return j.hear(0).Error == ""
	case <-time.After(wait):
		return false
	}
}

var errForgotten = errors.New("that result is no longer kept")

func (j *job) tell(change func(*news)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	change(&j.news)
}

// hear returns the news without the first items.
func (j *job) hear(heard int) news {
	j.mu.Lock()
	defer j.mu.Unlock()
	n := j.news
	n.Items = n.Items[heard:]
	return n
}

// attend counts a watcher in or out.
func (j *job) attend(change int, patience time.Duration) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.watchers += change
	if j.watchers == 0 {
		j.unwatched.Reset(patience)
	} else {
		j.unwatched.Stop()
	}
}

// watch sends news now and then, until the job ends or the watcher leaves.
func (s *Service) watch(ctx context.Context, t ticket, send func(any) error) error {
	j, err := s.jobs.find(t)
	if err != nil {
		return err
	}
	j.attend(1, s.Patience)
	defer j.attend(-1, s.Patience)
	for heard := 0; ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-j.ended:
		case <-time.After(200 * time.Millisecond):
		}
		n := j.hear(heard)
		heard += len(n.Items)
		if err := send(n); err != nil || n.Over {
			return err
		}
	}
}

type stopRequest struct {
	ticket
	// Forget frees the result, so that it does not crowd out one that is still wanted.
	Forget bool `json:"forget"`
}

func (s *Service) stop(_ context.Context, r stopRequest) (struct{}, error) {
	if j, err := s.jobs.find(r.ticket); err == nil {
		j.cancel()
	}
	if r.Forget {
		s.jobs.mu.Lock()
		defer s.jobs.mu.Unlock()
		s.jobs.all = slices.DeleteFunc(s.jobs.all, func(j *job) bool { return j.id == r.Job })
	}
	return struct{}{}, nil
}
