package workshop

import (
	"cmp"
	"context"
	"iter"
	"math"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/kelpie-chess/kelpie/internal/collection"
	"github.com/kelpie-chess/kelpie/internal/problem"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// Column tests the entries of collections on all cores.
type Column struct {
	// Solver gives the limits. Its MaxTime is for each entry.
	Solver solve.Solver
	Themes bool
}

// Tested is an entry with the result of each twin.
type Tested struct {
	File string
	*collection.Entry
	Results []Result
}

// quickTime is how long an entry is tried on one thread, beside others. One that needs longer then gets all threads.
const quickTime = 500 * time.Millisecond

// Test yields the results in the order of the entries. It holds only a few at a time.
func (c *Column) Test(ctx context.Context, entries iter.Seq[Tested]) iter.Seq[Tested] {
	return func(yield func(Tested) bool) {
		threads := cmp.Or(c.Solver.Threads, runtime.GOMAXPROCS(0))
		ctx, cancel := context.WithCancel(ctx)
		var workers sync.WaitGroup
		defer workers.Wait()
		defer cancel()
		type job struct {
			Tested
			done chan Tested
		}
		jobs, order := make(chan job), make(chan chan Tested, 16*threads)
		// The reader is not waited for, as its input may stay silent.
		go func() {
			defer close(jobs)
			defer close(order)
			for e := range entries {
				j := job{e, make(chan Tested, 1)}
				select {
				case order <- j.done:
				case <-ctx.Done():
					return
				}
				select {
				case jobs <- j:
				case <-ctx.Done():
					close(j.done)
					return
				}
			}
		}()
		var cores sync.RWMutex
		all := c.Solver
		all.MaxTime, all.Memory = 0, c.Solver.Memory/8*7
		for range threads {
			one := solve.Solver{Threads: 1, Memory: c.Solver.Memory / 8 / int64(threads), Plain: c.Solver.Plain}
			workers.Go(func() {
				for {
					select {
					case j, ok := <-jobs:
						if !ok {
							return
						}
						j.Results = c.test(ctx, j.Entry, &one, &all, &cores)
						j.done <- j.Tested
					case <-ctx.Done():
						return
					}
				}
			})
		}
		for {
			select {
			case done, ok := <-order:
				if !ok {
					return
				}
				if tested, ok := <-done; !ok || !yield(tested) {
					return
				}
			case <-ctx.Done():
				if len(order) == 0 {
					return
				}
			}
		}
	}
}

func (c *Column) test(ctx context.Context, e *collection.Entry, one, all *solve.Solver, cores *sync.RWMutex) []Result {
	if e.Problem == nil {
		return []Result{{Verdict: Refused, Stipulation: e.Fields.Text("stipulation"), Detail: e.Refusal.Error()}}
	}
	check := func(s *solve.Solver, limit time.Duration) ([]Result, bool) {
		ctx, cancel := context.WithTimeout(ctx, cmp.Or(limit, math.MaxInt64))
		defer cancel()
		return Checker{Solver: s, Themes: c.Themes}.Check(ctx, e.Problem, IntentOf(e.Fields)), ctx.Err() == nil
	}
	parts, _ := e.Problem.Parts()
	if !slices.ContainsFunc(parts, func(p problem.Part) bool { return p.Stipulation.Study != problem.NoStudy }) && (c.Solver.MaxTime == 0 || c.Solver.MaxTime > quickTime) {
		cores.RLock()
		results, finished := check(one, quickTime)
		if cores.RUnlock(); finished {
			return results
		}
	}
	cores.Lock()
	defer cores.Unlock()
	results, _ := check(all, c.Solver.MaxTime)
	return results
}
