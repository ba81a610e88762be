package solve_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/run/checkpoint"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// White's only move is Kxg2.
const forcedMove = "FEN r5k1/pp3pp1/2n4p/8/8/1Q6/PP4pP/R5NK Stipulation #6"

// killer ends a run after so many lemmas.
type killer struct {
	*checkpoint.Checkpointer
	lemmas int
	kill   func()
	// within says that a job with lemmas is running.
	within bool
}

func (k *killer) Schedule(ctx context.Context, stage *task.Stage) bool {
	do := stage.Do
	stage.Do = func(ctx context.Context, paths []task.Path, wrap task.Wrapper) bool {
		return do(ctx, paths, func(job task.Job[any], run func(task.Job[any])) {
			wrap(job, func(job task.Job[any]) {
				if k.within = job.Notebook != nil; k.within {
					note := job.Notebook.Note
					job.Notebook.Note = func(lemma task.Lemma) {
						note(lemma)
						k.lemmas--
						if k.lemmas == 0 {
							k.kill()
							job.Halt.Store(true)
						}
					}
				}
				run(job)
				k.within = false
			})
		})
	}
	return k.Checkpointer.Schedule(ctx, stage)
}

func TestAKilledFirstMoveGoesOnWhereItWas(t *testing.T) {
	t.Parallel()
	p := read(t, forcedMove)
	var nodes uint64
	run := func(file *kept, share checkpoint.Share, lemmas int) (text string, noted int) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		k := &killer{Checkpointer: file.checkpointer(t), lemmas: lemmas, kill: cancel}
		k.LemmaNodes, k.Takes = 16, share.Has
		solver := &solve.Solver{Threads: 1, Memory: 1 << 24, Spent: func(spent uint64) {
			if k.within {
				nodes += spent
			}
		}}
		text, _ = runIn(ctx, task.Scope{Scheduler: k}, solver, p)
		_ = k.Flush()
		return text, lemmas - k.lemmas
	}
	want, lemmas := run(new(kept), checkpoint.Share{}, -1)
	whole := nodes

	// One of the two shares has the move. It is killed three times, each after a quarter of the work.
	var shares kept
	var last uint64
	for number := 1; number <= 2; number++ {
		var own kept
		for range 3 {
			run(&own, checkpoint.Share{Number: number, Of: 2}, lemmas/4)
		}
		nodes = 0
		run(&own, checkpoint.Share{Number: number, Of: 2}, -1)
		last += nodes
		shares.Write(own.Bytes())
	}
	if last == 0 || last > whole*2/3 {
		t.Errorf("the last run takes %d nodes, and an unbroken one %d", last, whole)
	}
	merger := shares.checkpointer(t)
	merger.Takes = func(stage *task.Stage, leaf checkpoint.Leaf) bool {
		t.Errorf("no share has task %d of %s", leaf.Place, stage.Name)
		return false
	}
	got, _ := runIn(t.Context(), task.Scope{Scheduler: merger, Idle: true}, &solve.Solver{Threads: 1}, p)
	if got != want {
		t.Errorf("the shares give\n%s\nnot\n%s", got, want)
	}
}

// questioner interrupts each task a few times, and answers some of its questions, as a cluster would.
type questioner struct {
	rng *rand.Rand
	// asked counts the questions about attacks and those about defences.
	asked *[2]int
}

func (questioner) Gap() string { return "" }

func (q questioner) Schedule(ctx context.Context, stage *task.Stage) bool {
	if stage.Learn == nil {
		return stage.Run(ctx)
	}
	return stage.Do(ctx, stage.Paths, func(job task.Job[any], run func(task.Job[any])) {
		for range 3 {
			q.interrupt(job, run, 2)
		}
		run(job)
	})
}

func (q questioner) interrupt(job task.Job[any], run func(task.Job[any]), depth int) {
	left := 1 << q.rng.IntN(8)
	job.Emit = func(any) {}
	job.Notebook = &task.Notebook{Note: func(task.Lemma) {
		left--
		job.Halt.Store(left <= 0)
	}}
	run(job)
	job.Halt.Store(false)
	open := slices.Clone(job.Notebook.Open)
	q.rng.Shuffle(len(open), func(i, j int) { open[i], open[j] = open[j], open[i] })
	for i := 0; i < min(3, len(open)) && depth > 0; i++ {
		job.Path = open[i]
		q.asked[len(job.Path)%2]++
		q.interrupt(job, run, depth-1)
	}
	// The others are answered in full, up to one that decides.
	for i := 3; i < len(open) && depth == 1 && !job.Notebook.Decides; i++ {
		job.Path, job.Notebook = open[i], &task.Notebook{Note: func(task.Lemma) {}}
		run(job)
	}
}

func TestQuestionsChangeNoSolution(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(scatter.Seed(), 3))
	inputs := []string{
		forcedMove, "Pieces White Kc3 Qb1 Black Ke5 Ph7 Stipulation #6 Option Defence 1",
		"Pieces White Kc3 Qb1 Rg1 Black Ke5 Ph7a7 Stipulation #5",
	}
	for range scatter.Count(30) {
		inputs = append(inputs, randomProblem(rng, []string{"G4", "sG4", "rG4", "exact-G4"}, 3))
	}
	var asked [2]int
	for _, input := range inputs {
		p := read(t, input)
		want, _ := runIn(t.Context(), task.Scope{}, &solve.Solver{Threads: 1, Memory: 1 << 22}, p)
		scope := task.Scope{Scheduler: questioner{rng, &asked}}
		if got, _ := runIn(t.Context(), scope, &solve.Solver{Threads: 1, Memory: 1 << 22}, p); got != want {
			t.Fatalf("%s\ngives\n%s\nnot\n%s", input, got, want)
		}
	}
	if asked[0] < 20 || asked[1] < 3 {
		t.Errorf("%d questions were about attacks, and %d about defences", asked[0], asked[1])
	}
}
