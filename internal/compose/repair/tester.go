package repair

import (
	"cmp"
	"context"
	"encoding/gob"
	"maps"
	"runtime"
	"slices"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// promise is how far a version has got through the tests. Checkpoints keep the numbers.
type promise uint8

const (
	spoilt promise = iota
	stillCooked
	// cookedAnew has none of the faults of its parent, but some other.
	cookedAnew
	sound
	// late has run out of time, and unclear has a test that more time would not finish.
	late
	unclear
	untested
	// repeating is a sound twin with play that the problem has already.
	repeating
)

// outcome is what has become of one version. Checkpoints keep it.
type outcome struct {
	// Task and Index say which version it is.
	Task, Index int
	Promise     promise
	// Results is the test of a sound version.
	Results []check.Result
	// Faults counts the known faults of a setting that is worth another unit, and is otherwise zero.
	Faults int
	// Tried counts the settings since the last outcome of the task.
	Tried int
	// Plays and Themes are those of a sound twin, or of a problem that is sound under a condition.
	Plays  []Play
	Themes []theme.Finding
}

// trial is what a checkpoint keeps of a version that has a stage of its own.
type trial struct {
	Promise promise
	Results []check.Result
}

func init() {
	gob.RegisterName("outcome", outcome{})
	gob.RegisterName("trial", trial{})
}

// tester tests one version after another.
type tester struct {
	check.Checker
	// count is the intended number of solutions, as in check.Intent.
	count string
	// isBrief gives the engine of a study less time.
	isBrief bool
	// learnt holds by stipulation the cooks of failed versions, which often cook the next too. The last to have done so
	// comes first. They spare searches and change no outcome, so it does not matter which thread gets a version.
	learnt map[string][]cook
	// phases holds one of each stipulation in orthodox chess, from which those of other diagrams are made.
	phases map[string]*compile.Phase
}

const mostLearnt = 60

func newTester(c check.Checker, count string) *tester {
	return &tester{
		Checker: c, count: count, learnt: map[string][]cook{}, phases: map[string]*compile.Phase{},
	}
}

// prepare makes the testers.
func (s *Search) prepare(original *Version, count string) {
	s.original, s.count, s.seen = original, count, map[identity]bool{}
	s.whole, s.testers = newTester(s.Checker, count), nil
	s.whole.Hasty = true
	threads := cmp.Or(s.Threads, runtime.GOMAXPROCS(0))
	for range threads {
		solver := &solve.Solver{Threads: 1, Memory: s.Memory / 2 / int64(threads), Plain: s.Plain}
		one := check.Checker{Solver: solver, Hasty: true, NoCodex: s.NoCodex}
		s.testers = append(s.testers, newTester(one, count))
	}
}

// stage is a list of tasks, each of which tests some versions.
type stage struct {
	scope task.Scope
	label string
	tasks int
	run   func(ctx context.Context, t *tester, task int, emit func(outcome))
	// deliver gets the outcomes one at a time, in an order that does not depend on the threads.
	deliver func(outcome)
}

// inParallel runs a stage on all threads.
func (s *Search) inParallel(ctx context.Context, st stage) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	batch := task.Batch[outcome]{Scope: st.scope, Label: st.label, Workers: len(s.testers)}
	for i := range st.tasks {
		batch.Paths = append(batch.Paths, task.Path{i})
	}
	batch.Run = func(job task.Job[outcome]) {
		st.run(ctx, s.testers[job.Worker], job.Path[0], func(o outcome) {
			o.Task = job.Path[0]
			if ctx.Err() == nil { // a test that was cut short shows nothing
				job.Emit(o)
			}
		})
		if ctx.Err() != nil {
			job.Halt.Store(true)
		}
	}
	batch.Deliver = func(o outcome) bool {
		st.deliver(o)
		if s.ended {
			cancel()
		}
		return !s.ended
	}
	if s.Progress != nil {
		batch.Progress = func(done int) { s.Progress(problem.Progress{Stage: st.label, Done: done, Tasks: st.tasks}) }
		batch.Progress(0)
	}
	batch.Do(ctx)
}

func (t *tester) scopeOf(v *Version) task.Scope {
	if t.Scope.Scheduler == nil {
		return t.Scope
	}
	return t.Scope.In(v.Changes, v.Problem.Stipulation.Text, maps.Collect(v.Problem.Diagram.Units()))
}

// check returns the results of a version. Those that are cut short by the limit are not kept.
func (t *tester) check(ctx, limited context.Context, v *Version, intent check.Intent) []check.Result {
	c := t.Checker
	c.Scope = t.scopeOf(v)
	if !t.isBrief {
		return checkOnce(ctx, limited, c, v, intent)
	}
	c.Scope = c.Scope.In("brief")
	return t.briefly(func() []check.Result { return checkOnce(ctx, limited, c, v, intent) })
}

func checkOnce(ctx, limited context.Context, c check.Checker, v *Version, intent check.Intent) []check.Result {
	kept, _ := task.Once(ctx, c.Scope.In("test"), func() (trial, bool) {
		results := c.Check(limited, v.Problem, intent)
		return trial{Results: results}, limited.Err() == nil
	})
	if kept.Results == nil { // the search has ended, which they must say
		return c.Check(limited, v.Problem, intent)
	}
	return kept.Results
}

// try screens a version, and tests it if it passes. Each has so much time.
func (t *tester) try(ctx context.Context, v *Version, limit time.Duration) outcome {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	isKept := t.Scope.Scheduler != nil
	screened, _ := task.Once(ctx, t.scopeOf(v).In("screen"), func() (trial, bool) {
		found := t.screen(limited, v)
		if limited.Err() != nil { // a screen that was cut short shows nothing
			found = untested
		}
		return trial{Promise: found}, ctx.Err() == nil
	})
	if limited.Err() != nil && !isKept {
		return outcome{Promise: late}
	}
	// In a checkpoint, a screen that says cookedAnew may only mean that it has found no fault.
	if screened.Promise == untested || screened.Promise == cookedAnew && isKept {
		return t.test(ctx, v, limit)
	}
	return outcome{Promise: screened.Promise}
}

// test is the full one, within a limit unless that is zero.
func (t *tester) test(ctx context.Context, v *Version, limit time.Duration) outcome {
	limited, cancel := ctx, func() {}
	if limit > 0 {
		limited, cancel = context.WithTimeout(ctx, limit)
	}
	defer cancel()
	results := t.check(ctx, limited, v, check.Intent{Text: v.text(), Count: t.count})
	last := &results[len(results)-1]
	switch {
	case last.Verdict == check.NotFinished && limited.Err() != nil:
		return outcome{Promise: late}
	case last.Verdict == check.NotFinished, last.Verdict == check.Refused, last.Verdict == check.Unread:
		return outcome{Promise: unclear}
	case !last.Passes():
		t.learn(v, cooksOf(last))
	case check.IsIllegal(ctx, v.Problem):
	case ctx.Err() != nil:
		return outcome{Promise: late}
	default:
		return outcome{Promise: sound, Results: results}
	}
	return outcome{Promise: cookedAnew}
}

// learn keeps the first cooks of a version.
func (t *tester) learn(v *Version, cooks []cook) {
	if known := t.learntFor(v); v.sharesCooks() {
		known = known[:min(len(known), mostLearnt)]
		t.learnt[v.Problem.Stipulation.Text] = slices.Insert(known, 0, cooks[:min(2, len(cooks))]...)
	}
}

// learntFor returns the learnt cooks that can apply to a version.
func (t *tester) learntFor(v *Version) []cook {
	if !v.sharesCooks() {
		return nil
	}
	return t.learnt[v.Problem.Stipulation.Text]
}

// sharesCooks is false where the cooks of other versions are of no use: in another game, or a study that is turned.
func (v *Version) sharesCooks() bool {
	return v.sameBoard || !isStudy(v.Problem) && !isProofGame(v.Problem)
}
