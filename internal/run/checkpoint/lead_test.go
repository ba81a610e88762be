package checkpoint

import (
	"context"
	"slices"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/search/task"
)

const digitTasks = 6

// listDigits runs tasks of which the third finds 20, 21 and 22. It calls found before each result.
func listDigits(ctx context.Context, scope task.Scope, found func(int)) (results []int, finished int) {
	batch := task.Batch[[]byte]{Scope: scope.In("digits"), Workers: 1}
	for i := range digitTasks {
		batch.Paths = append(batch.Paths, task.Path{i})
	}
	batch.Run = func(job task.Job[[]byte]) {
		for digit := range 3 {
			found(10*job.Index + digit)
			job.Emit([]byte{byte(10*job.Index + digit)})
		}
	}
	batch.Deliver = func(result []byte) bool {
		results = append(results, int(result[0]))
		return true
	}
	finished = batch.Do(ctx)
	return results, finished
}

// makeShare makes one of two, which breaks off before a result if it comes to that.
func makeShare(t *testing.T, l *Lead, number int, mark Mark, breaksAt int) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	recorder := &Recorder{Store: func(frames []byte) error { return l.Add(number, frames) }}
	listDigits(ctx, Share{number, 2}.After(mark, recorder, func() {}), func(result int) {
		if err := recorder.Flush(); err != nil {
			t.Error(err)
		}
		if result == breaksAt {
			cancel()
		}
	})
	if err := recorder.Flush(); err != nil {
		t.Error(err)
	}
}

func TestALeadDoesOnlyWhatItsSharesLeave(t *testing.T) {
	want, _ := listDigits(t.Context(), task.Scope{}, func(int) {})
	for breaksAt, wantOwn := range map[int][]int{-1: {0, 1}, 31: {0, 1, 3, 5}} {
		l := new(Lead)
		var own []int
		got, finished := listDigits(t.Context(), l.Scope(), func(result int) {
			if result%10 == 0 {
				own = append(own, result/10)
			}
			if result == 11 {
				mark := l.Divide(2)
				for _, number := range []int{1, 2} {
					makeShare(t, l, number, mark, breaksAt)
					l.End(number)
				}
			}
		})
		if !slices.Equal(got, want) || finished != digitTasks || !slices.Equal(own, wantOwn) {
			t.Errorf("with a break at %d it ran %v, finished %d and found %v", breaksAt, own, finished, got)
		}
	}
}

func TestAStoppedLeadKeepsAllThatHasComeAndIsNotFinished(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	l := new(Lead)
	got, finished := listDigits(ctx, l.Scope(), func(result int) {
		if result == 11 {
			mark := l.Divide(2)
			makeShare(t, l, 1, mark, 31)
			makeShare(t, l, 2, mark, 31)
			stop()
		}
	})
	if want := []int{0, 1, 2, 10, 20, 21, 22, 30, 40, 41, 42}; !slices.Equal(got, want) || finished != 1 {
		t.Errorf("it finished %d and found %v", finished, got)
	}
}
