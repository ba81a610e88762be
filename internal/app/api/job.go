package api

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/kelpie-chess/kelpie/internal/app/solution"
	"github.com/kelpie-chess/kelpie/internal/app/wording"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/crash"
	"github.com/kelpie-chess/kelpie/internal/search/study"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// mostJobs may run at once, and mostKept are remembered.
const mostJobs, mostKept = 4, 12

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
	// result is set if the job solves a problem.
	result *solution.Result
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

// ticket names a job.
type ticket struct {
	Job string `json:"job"`
}

// limit is the most seconds for a piece of work, or 0 for those of the server.
type limit struct {
	Seconds float64 `json:"seconds"`
}

// within returns the shorter of the two limits. A duration of 0 is no limit.
func (l limit) within(most time.Duration) time.Duration {
	asked := time.Duration(min(l.Seconds, 1e9) * float64(time.Second))
	if asked > 0 && (most == 0 || asked < most) {
		return asked
	}
	return most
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

// work is what a job does, with a solver of its own.
type work func(context.Context, *job, *solve.Solver) error

func (s *Service) start(do work) (ticket, error) { return s.startFor(nil, do) }

// startFor starts a job that keeps a result for later requests.
func (s *Service) startFor(result *solution.Result, do work) (ticket, error) {
	js := &s.jobs
	leave, err := js.admit()
	if err != nil {
		return ticket{}, err
	}
	ctx, cancel := context.WithCancel(js.ctx)
	j := &job{id: rand.Text(), cancel: cancel, ended: make(chan struct{}), result: result}
	j.unwatched = time.AfterFunc(js.patience, cancel)
	js.enter(j)
	solver := s.solverFor(j)
	go func() {
		defer close(j.ended)
		defer leave()
		defer cancel()
		defer solver.Studies.Close()
		err := crash.Try(func() error { return do(ctx, j, solver) })
		j.tell(func(n *news) {
			n.Over = true
			if err != nil {
				n.Error = wording.ForPage(err.Error())
			}
		})
	}()
	return ticket{j.id}, nil
}

// solverFor returns a solver with a job's part of the memory, which tells the job its progress.
func (s *Service) solverFor(j *job) *solve.Solver {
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
	return &solver
}

// enter keeps a job, and forgets the oldest that has ended if there are too many.
func (js *jobs) enter(j *job) {
	js.mu.Lock()
	defer js.mu.Unlock()
	js.all = append(js.all, j)
	if len(js.all) > mostKept {
		oldest := slices.IndexFunc(js.all, func(old *job) bool { return old.hear(0).Over })
		js.all = slices.Delete(js.all, oldest, oldest+1)
	}
}

func (js *jobs) forget(t ticket) {
	js.mu.Lock()
	defer js.mu.Unlock()
	js.all = slices.DeleteFunc(js.all, func(j *job) bool { return j.id == t.Job })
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

// add tells one more item.
func (j *job) add(item any) { j.tell(func(n *news) { n.Items = append(n.Items, item) }) }

// addFind tells one more item, and counts it as found.
func (j *job) addFind(item any) {
	j.tell(func(n *news) {
		n.Items = append(n.Items, item)
		n.Found++
	})
}

// hear returns the news without the first items.
func (j *job) hear(heard int) news {
	j.mu.Lock()
	defer j.mu.Unlock()
	n := j.news
	n.Items = n.Items[heard:]
	return n
}
