package task

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/crash"
)

func paths(count int) (all []Path) {
	for i := range count {
		all = append(all, Path{i})
	}
	return all
}

func awaitHalt(job Job[int]) {
	for !job.Halt.Load() {
		runtime.Gosched()
	}
}

func TestResultsComeInTaskOrderAndFewWait(t *testing.T) {
	const each = 3 * backlog
	var emitted atomic.Int64
	next := 0
	finished := Batch[int]{
		Paths: paths(20), Workers: 4,
		Run: func(job Job[int]) {
			for i := range each {
				emitted.Add(1)
				job.Emit(job.Path[0]*each + i)
			}
		},
		Deliver: func(result int) bool {
			if waiting := int(emitted.Load()) - next; result != next || waiting > backlog+8 {
				t.Errorf("result %d comes at %d, with %d waiting", result, next, waiting)
				return false
			}
			next++
			return true
		},
	}.Do(t.Context())
	if finished != 20 || next != 20*each {
		t.Errorf("%d tasks and %d results", finished, next)
	}
}

func TestAnInterruptDeliversWhatLaterTasksFound(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var got []int
	finished := Batch[int]{
		Paths: paths(3), Workers: 2,
		Run: func(job Job[int]) {
			if job.Path[0] == 2 {
				cancel()
			}
			if job.Path[0] != 1 {
				awaitHalt(job)
			}
			job.Emit(job.Path[0])
		},
		Deliver: func(result int) bool { got = append(got, result); return true },
	}.Do(ctx)
	if finished != 0 || !slices.Equal(got, []int{1}) {
		t.Errorf("%d finished, with the results %v", finished, got)
	}
}

func TestDeliverCanEndTheBatch(t *testing.T) {
	var got []int
	Batch[int]{
		Paths: paths(100), Workers: 3,
		Run:     func(job Job[int]) { job.Emit(job.Path[0]) },
		Deliver: func(result int) bool { got = append(got, result); return result < 2 },
	}.Do(t.Context())
	if !slices.Equal(got, []int{0, 1, 2}) {
		t.Errorf("got %v", got)
	}
}

func TestAnIdleWorkerAssistsUntilTheOwnerIsDone(t *testing.T) {
	joined := make(chan bool)
	finished := Batch[int]{
		Paths: paths(1), Workers: 2, Assist: true,
		Run: func(job Job[int]) {
			if job.Emit != nil {
				<-joined
				return
			}
			close(joined)
			awaitHalt(job)
		},
	}.Do(t.Context())
	if finished != 1 {
		t.Errorf("%d finished", finished)
	}
}

func TestAPanicOfAnyWorkerEndsTheBatchAndReachesItsCaller(t *testing.T) {
	batch := Batch[int]{Paths: make([]Path, 50), Workers: 4, Assist: true, Deliver: func(int) bool { return true }}
	batch.Run = func(job Job[int]) {
		if job.Worker == 3 {
			panic("planted")
		}
		for !job.Halt.Load() {
			runtime.Gosched()
		}
	}
	if err := crash.Catch(func() { batch.Do(t.Context()) }); err == nil || !strings.Contains(err.Error(), "planted") {
		t.Errorf("got %v", err)
	}
}

func TestTasksWithManyResultsAreSplitAndStillCountAsOne(t *testing.T) {
	const tasks, parts = 12, 8
	var partsRun atomic.Int64
	next, progress := 0, 0
	finished := Batch[int]{
		Paths: paths(tasks), Workers: 3,
		Split: func(path Path) (all []Path) {
			for i := 0; i < parts && len(path) == 1; i++ {
				all = append(all, Path{path[0], i})
			}
			return all
		},
		Run: func(job Job[int]) {
			from, count := job.Index*backlog, backlog
			if len(job.Path) > 1 {
				partsRun.Add(1)
				from, count = from+job.Path[1]*backlog/parts, backlog/parts
			}
			for i := range count {
				job.Emit(from + i)
			}
		},
		Deliver:  func(result int) bool { next++; return result == next-1 },
		Progress: func(done int) { progress = done },
	}.Do(t.Context())
	if finished != tasks || progress != tasks || next != tasks*backlog || partsRun.Load() < (tasks-3)*parts {
		t.Errorf("%d tasks, told as %d, with %d results and %d parts", finished, progress, next, partsRun.Load())
	}
}
