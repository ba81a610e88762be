package task

import (
	"context"
	"slices"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/crash"
	"github.com/kelpie-chess/kelpie/internal/poll"
)

// backlog is the least Batch.Backlog.
const backlog = 2048

// schedule is a batch under way.
type schedule[R any] struct {
	Batch[R]
	ctx   context.Context
	mu    sync.Mutex
	moved *sync.Cond // there may be room for results, or the batch is over
	// next is the first task that is not begun, and parts are what is not begun of the one before, the first last.
	next  int
	parts []Path
	// open lists what is begun and not yet wholly delivered, in order. So many were begun in all.
	open  []*begun[R]
	begun int
	// unfinished counts the open parts of the tasks that have been split, less one, by index.
	unfinished map[int]int
	// finished counts the tasks that are, and told those of which Progress knows.
	finished, told int
	// held counts the results that wait, and emitted all so far.
	held, emitted int
	// crowded is the length of the longest path that had too many results.
	crowded int
	// delivering says that a worker is handing over results.
	delivering bool
	workers    []worker[R]
	over       bool
	refused    bool // by Deliver
	// fault is the first panic of a worker.
	fault error
}

// begun is a task or a part of one.
type begun[R any] struct {
	// serial counts from 1, and index is that of the task in the batch.
	serial, index int
	path          Path
	waiting       []R
	emitted       int
	finished      bool
}

type worker[R any] struct {
	halt poll.Flag
	task *begun[R]
	_    [112]byte // each worker polls a cache line of its own
}

func (b Batch[R]) schedule(ctx context.Context) (finished int) {
	if !b.Assist {
		b.Workers = min(b.Workers, len(b.Paths))
	}
	if ctx.Err() != nil || len(b.Paths) == 0 {
		return 0
	}
	b.Backlog = max(b.Backlog, backlog)
	s := &schedule[R]{Batch: b, ctx: ctx, crowded: -1, unfinished: map[int]int{}, workers: make([]worker[R], b.Workers)}
	s.moved = sync.NewCond(&s.mu)
	defer context.AfterFunc(ctx, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.end()
	})()
	var others sync.WaitGroup
	for id := 1; id < b.Workers; id++ {
		others.Go(func() { s.workSafely(id) })
	}
	s.workSafely(0)
	others.Wait()
	if s.fault != nil {
		panic(s.fault)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, t := range s.open {
		s.deliver(t.waiting...)
	}
	if len(s.open) > 0 {
		return s.open[0].index
	} else if len(s.parts) > 0 {
		return s.next - 1
	}
	return s.next
}

// workSafely ends the batch at a panic, so that no other worker waits for this one.
func (s *schedule[R]) workSafely(id int) {
	fault := crash.Catch(func() { s.work(id) })
	if fault == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.fault == nil {
		s.fault = fault
	}
	s.end()
}

func (s *schedule[R]) work(id int) {
	w := &s.workers[id]
	for assisted := 0; ; {
		t, owner := s.take(w, assisted)
		if t == nil {
			return
		}
		job := Job[R]{Worker: id, Index: t.index, Path: t.path, Halt: &w.halt}
		if !owner {
			s.Run(job)
			assisted = t.serial
			continue
		}
		job.Emit = func(result R) { s.emit(t, result) }
		s.Run(job)
		s.finish(t)
	}
}

// take gives w the next task, or else one after the given serial in which to assist, or else nil.
func (s *schedule[R]) take(w *worker[R], assisted int) (t *begun[R], owner bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.over {
		return nil, false
	}
	owner = s.next < len(s.Paths) || len(s.parts) > 0
	if owner {
		path := s.nextPath()
		s.begun++
		t = &begun[R]{serial: s.begun, index: s.next - 1, path: path}
		s.open = append(s.open, t)
	} else if s.Assist {
		if i := slices.IndexFunc(s.open, func(t *begun[R]) bool { return t.serial > assisted && !t.finished }); i >= 0 {
			t = s.open[i]
		}
	}
	w.task = t
	w.halt.Store(false)
	return t, owner
}

// resultsPerPart is how many results pay for one more part, so that splitting costs little beside them.
const resultsPerPart = 16

// nextPath takes the next task or part. Where tasks have more results than may wait, the workers would have to take
// turns. So it splits those that follow, until they are smaller than the crowded ones.
func (s *schedule[R]) nextPath() Path {
	if len(s.parts) == 0 {
		s.parts = append(s.parts, s.Paths[s.next])
		s.next++
	}
	for {
		path := s.parts[len(s.parts)-1]
		s.parts = s.parts[:len(s.parts)-1]
		if s.Split == nil || s.Workers == 1 || len(path) > s.crowded || (s.begun-s.next)*resultsPerPart > s.emitted {
			return path
		}
		parts := s.Split(path)
		if parts == nil {
			return path
		}
		s.unfinished[s.next-1] += len(parts) - 1
		for _, part := range slices.Backward(parts) {
			s.parts = append(s.parts, part)
		}
	}
}

// isOver says that a task may have been cut short. A search may see the context end before the halt is set.
func (s *schedule[R]) isOver() bool {
	if !s.over && s.ctx.Err() != nil {
		s.end()
	}
	return s.over
}

func (s *schedule[R]) emit(t *begun[R], result R) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isOver() {
		return
	}
	s.emitted++
	t.emitted++
	if t.emitted == s.Backlog/2 {
		s.crowded = max(s.crowded, len(t.path))
	}
	if t == s.open[0] && !s.delivering {
		s.delivering = true
		s.deliver(result)
		s.advance()
		return
	}
	t.waiting = append(t.waiting, result)
	s.held++
	for s.held >= s.Backlog && !s.over && (t != s.open[0] || s.delivering) {
		s.moved.Wait()
	}
}

func (s *schedule[R]) finish(t *begun[R]) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isOver() {
		return
	}
	t.finished = true
	if s.unfinished[t.index] > 0 {
		s.unfinished[t.index]--
	} else {
		s.finished++
	}
	for i := range s.workers {
		if s.workers[i].task == t {
			s.workers[i].halt.Store(true)
		}
	}
	if !s.delivering {
		s.delivering = true
		s.advance()
	}
}

// advance delivers all results whose turn has come, tells the progress, and ends the delivering.
func (s *schedule[R]) advance() {
	const atOnce = 256 // so that workers who wait for room get it soon
	moved := false
	for !s.over && len(s.open) > 0 && (len(s.open[0].waiting) > 0 || s.open[0].finished) {
		moved = true
		t := s.open[0]
		if len(t.waiting) == 0 {
			s.open[0], s.open = nil, s.open[1:]
			continue
		}
		results := t.waiting[:min(atOnce, len(t.waiting))]
		t.waiting = t.waiting[len(results):]
		s.deliver(results...)
		clear(results)
		s.held -= len(results)
		s.moved.Broadcast()
	}
	s.delivering = false
	for s.told < s.finished && s.Progress != nil {
		s.told++
		s.Progress(s.told)
	}
	if moved {
		s.moved.Broadcast()
	}
}

// deliver lets go of the lock meanwhile, so that the other workers can go on with their tasks.
func (s *schedule[R]) deliver(results ...R) {
	if s.refused {
		return
	}
	refused := false
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		if refused {
			s.refused = true
			s.end()
		}
	}()
	refused = slices.ContainsFunc(results, func(result R) bool { return !s.Deliver(result) })
}

func (s *schedule[R]) end() {
	s.over = true
	for i := range s.workers {
		s.workers[i].halt.Store(true)
	}
	s.moved.Broadcast()
}
