package check

import (
	"cmp"
	"context"
	"encoding/gob"
	"iter"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/search/study"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// Column tests the entries of collections on all cores.
type Column struct {
	// Solver gives the limits. Its MaxTime is for each entry.
	Solver solve.Solver
	Themes bool
	// NoCodex is as in a Checker.
	NoCodex bool
	// Judge, if set, adds remarks to the results of an entry, within its time.
	Judge func(context.Context, Checker, *collection.Entry, []Result)
	Scope task.Scope
}

// Tested is an entry with the result of each twin.
type Tested struct {
	File string
	*collection.Entry
	Results []Result
}

// finding is the result of a task, which is an entry of a page.
type finding struct {
	Index   int
	Results []Result
}

func init() { gob.RegisterName("test", finding{}) }

// quickTime is how long an entry is tried on one thread, beside others. One that needs longer then gets all threads.
const quickTime = 500 * time.Millisecond

// pageSize is the most entries that are tested side by side.
const pageSize = 256

// tester is a Column at work.
type tester struct {
	*Column
	ones  []solve.Solver
	all   solve.Solver
	cores sync.RWMutex
	// judges are those that are free to test a study beside others. It is nil if studies take turns.
	judges chan *study.Judge
	// awaited is the index of the first entry whose results have not been told.
	awaited atomic.Int64
}

// Test yields the results in the order of the entries. It holds only a few at a time.
func (c *Column) Test(ctx context.Context, entries iter.Seq[Tested]) iter.Seq[Tested] {
	return func(yield func(Tested) bool) {
		threads := cmp.Or(c.Solver.Threads, runtime.GOMAXPROCS(0))
		t := &tester{Column: c, all: c.Solver}
		t.ones = slices.Repeat([]solve.Solver{
			{Threads: 1, Memory: c.Solver.Memory / 8 / int64(threads), Plain: c.Solver.Plain},
		}, threads)
		t.all.MaxTime, t.all.Memory = 0, c.Solver.Memory/8*7
		defer t.openJudges(threads)()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		// The reader is not waited for, as its input may stay silent.
		read := make(chan Tested, pageSize)
		go func() {
			defer close(read)
			for e := range entries {
				select {
				case read <- e:
				case <-ctx.Done():
					return
				}
			}
		}()
		for before := 0; ; {
			page := c.nextPage(ctx, read)
			if page == nil || !t.testPage(ctx, page, before, yield) {
				return
			}
			before += len(page)
		}
	}
}

// readingTime is how long a page waits for more entries, so that the first of a file is not tested alone.
const readingTime = 10 * time.Millisecond

// nextPage takes the entries that have come. A scheduler needs the same pages in every run, and waits for full ones.
func (c *Column) nextPage(ctx context.Context, read chan Tested) (page []Tested) {
	var late <-chan time.Time
	for len(page) < pageSize {
		select {
		case e, ok := <-read:
			if !ok {
				return page
			}
			page = append(page, e)
		case <-late:
			return page
		case <-ctx.Done():
			return nil
		}
		if late == nil && c.Scope.Scheduler == nil {
			late = time.After(readingTime)
		}
	}
	return page
}

func (t *tester) testPage(ctx context.Context, page []Tested, before int, yield func(Tested) bool) (goesOn bool) {
	// Under another limit an entry is tested again, but its searches go on where they were.
	batch := task.Batch[finding]{
		Scope: t.Scope.In("page", before, t.Solver.MaxTime, t.Themes), Label: "problems", Workers: len(t.ones),
	}
	for i := range page {
		batch.Paths = append(batch.Paths, task.Path{i})
	}
	batch.Run = func(job task.Job[finding]) {
		i := job.Path[0]
		job.Emit(finding{i, t.test(ctx, before+i, page[i].Entry, &t.ones[job.Worker])})
	}
	told := 0
	batch.Deliver = func(f finding) bool {
		if t.Themes {
			f.Results = noteLackOfThemes(f.Results)
		}
		page[f.Index].Results = f.Results
		if f.Index == told {
			told, goesOn = told+1, yield(page[f.Index])
			t.awaited.Store(int64(before + told))
		}
		return goesOn
	}
	goesOn = true
	isFinished := batch.Do(ctx) == len(page)
	leftOut := Result{Verdict: NotFinished, Detail: "stopped by " + t.Scope.Gap()}
	for _, e := range page[told:] {
		if e.Results == nil && isFinished {
			leftOut.Stipulation = e.Fields.Text("stipulation")
			e.Results = []Result{leftOut}
		}
		goesOn = goesOn && (e.Results == nil || yield(e))
	}
	return goesOn && isFinished
}

func (t *tester) test(ctx context.Context, index int, e *collection.Entry, one *solve.Solver) []Result {
	scope := t.Scope.In("entry", index).Whole()
	stipulation := e.Fields.Text("stipulation")
	e, asked := questionOf(e)
	if e.Problem == nil {
		return []Result{{Verdict: Refused, Stipulation: stipulation, Detail: e.Refusal.Error()}}
	}
	check := func(c Checker, limit time.Duration) ([]Result, bool) {
		ctx, cancel := context.WithTimeout(ctx, cmp.Or(limit, math.MaxInt64))
		defer cancel()
		c.Themes, c.NoCodex = t.Themes, t.NoCodex
		results := c.checkQuestion(ctx, e, asked)
		if asked != (question{}) {
			results[0].Stipulation = stipulation
		} else if t.Judge != nil {
			t.Judge(ctx, c, e, results)
		}
		return results, ctx.Err() == nil
	}
	parts, _ := e.Problem.Parts()
	hasStudy := slices.ContainsFunc(parts, asksForStudy)
	if hasStudy && t.judges != nil && t.judgesAll(ctx, e.Problem, parts) {
		defer t.lendJudge(one, index)()
		t.cores.RLock()
		defer t.cores.RUnlock()
		results, _ := check(Checker{Solver: one, Scope: scope}, t.Solver.MaxTime)
		return results
	}
	if !hasStudy && (t.Solver.MaxTime == 0 || t.Solver.MaxTime > quickTime) {
		t.cores.RLock()
		results, finished := check(Checker{Solver: one}, quickTime)
		t.cores.RUnlock()
		if finished {
			return results
		}
	}
	t.cores.Lock()
	defer t.cores.Unlock()
	results, _ := check(Checker{Solver: &t.all, Scope: scope}, t.Solver.MaxTime)
	return results
}
