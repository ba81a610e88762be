package solve_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// schedulerFunc is a scheduler that leaves out no task.
type schedulerFunc func(context.Context, *task.Stage) bool

func (f schedulerFunc) Schedule(ctx context.Context, s *task.Stage) bool { return f(ctx, s) }
func (schedulerFunc) Gap() string                                        { return "" }

func TestAStoppedRetractorSaysHowFarCooksAreExcluded(t *testing.T) {
	t.Parallel()
	const input = "Pieces White Kc1 Bg3 Black Ka1 Pa3 Rh5 Stipulation -6 & #1 Condition Proca"
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	scope := task.Scope{Scheduler: schedulerFunc(func(ctx context.Context, s *task.Stage) bool {
		if strings.Contains(s.Name, "at most 8") {
			stop()
		}
		return s.Run(ctx)
	})}
	solver := &solve.Solver{Threads: 2, Memory: 1 << 24}
	_, verdicts := runIn(ctx, scope, solver, read(t, input))
	_, limited := run(t, solver, input+" Option MaxRetractions 4")
	if v := verdicts[0]; v.Solutions != limited[0].Solutions ||
		!strings.Contains(v.Summary(), "no further key always leaves Black at most 4 retractions") {
		t.Errorf("%s, though the limit gives %d solutions", v.Summary(), limited[0].Solutions)
	}
}

// Each task is halted at its first lemma. Its questions are answered, and then it is run again in an empty table.
func TestLemmasAndQuestionsChangeNoRetractor(t *testing.T) {
	t.Parallel()
	for _, input := range []string{
		"Pieces White Kc6 Rd4 Black Ka8 Stipulation -4 & #1 Condition Pacific",
		"Pieces White Kc1 Pg3 Black Ka1 Pa3 Stipulation -3 & #1 Condition Klan",
		"Pieces White Kc2 Pe4 Black Ka1 Pa3 Stipulation -3 & +1 Condition Pacific Disparate",
	} {
		var lemmas []task.Lemma
		var questions []task.Path
		note := func(lemma task.Lemma) { lemmas = append(lemmas, lemma) }
		ask := schedulerFunc(func(ctx context.Context, s *task.Stage) bool {
			for _, path := range s.Paths {
				s.Do(ctx, []task.Path{path}, func(job task.Job[any], run func(task.Job[any])) {
					job.Notebook = &task.Notebook{Note: func(task.Lemma) { job.Halt.Store(true) }}
					run(job)
					questions = slices.Concat(questions, job.Notebook.Open)
				})
			}
			return s.Do(ctx, questions, func(job task.Job[any], run func(task.Job[any])) {
				job.Notebook = &task.Notebook{Note: note}
				run(job)
			})
		})
		resume := schedulerFunc(func(ctx context.Context, s *task.Stage) bool {
			for _, lemma := range lemmas {
				s.Learn(lemma)
			}
			return s.Run(ctx)
		})
		solveWith := func(scheduler task.Scheduler) string {
			solver := &solve.Solver{Threads: 1, Memory: 1 << 24}
			got, _ := runIn(t.Context(), task.Scope{Scheduler: scheduler}, solver, read(t, input))
			return got
		}
		solveWith(ask)
		if len(questions) == 0 || len(lemmas) == 0 {
			t.Errorf("%s has %d questions and %d lemmas", input, len(questions), len(lemmas))
		}
		if got, want := solveWith(resume), solveWith(nil); got != want {
			t.Errorf("%s gives\n%s\nnot\n%s", input, got, want)
		}
	}
}
