package solve_test

import (
	"bytes"
	"context"
	"io"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/run/checkpoint"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// kept is the frames of some runs.
type kept struct{ bytes.Buffer }

func (k *kept) checkpointer(t *testing.T) *checkpoint.Checkpointer {
	checkpointer := &checkpoint.Checkpointer{Archive: new(checkpoint.Archive),
		Recorder: &checkpoint.Recorder{Store: func(frames []byte) error {
			_, err := k.Write(frames)
			return err
		}}}
	if _, err := checkpointer.Add(io.NewSectionReader(bytes.NewReader(bytes.Clone(k.Bytes())), 0,
		int64(k.Len()))); err != nil {
		t.Fatal(err)
	}
	return checkpointer
}

// divider splits some tasks again and again, and sees that no two stages have one name.
type divider struct {
	*testing.T
	rng     *rand.Rand
	names   map[string]bool
	longest *int
}

func (divider) Gap() string { return "" }

func (d divider) Schedule(ctx context.Context, stage *task.Stage) bool {
	if d.names[stage.Name] {
		d.Errorf("two stages are called %s", stage.Name)
	}
	d.names[stage.Name] = true
	for i, left := 0, 40; i < len(stage.Paths) && left > 0; {
		if parts := stage.Split(stage.Paths[i]); parts != nil {
			stage.Paths, left = slices.Replace(slices.Clone(stage.Paths), i, i+1, parts...), left-1
		}
		i += d.rng.IntN(3 + len(stage.Paths)/40)
	}
	for _, path := range stage.Paths {
		*d.longest = max(*d.longest, len(path))
	}
	return stage.Run(ctx)
}

// compareSchedulers solves a problem with its tasks split again, in shares, and in runs that are broken off.
// It returns the length of the longest path.
func compareSchedulers(t *testing.T, rng *rand.Rand, p *problem.Problem, name string) (longest int) {
	least := 14
	if p.Stipulation != nil && p.Stipulation.Study != problem.NoStudy {
		least = 20 // a study that runs out of memory has no full result
	}
	solver := func() *solve.Solver {
		return &solve.Solver{Threads: 1 + rng.IntN(2), Memory: 1 << max(least, 14+rng.IntN(10))}
	}
	want, _ := runIn(t.Context(), task.Scope{}, solver(), p)
	compare := func(how string, scope task.Scope, s *solve.Solver) {
		if got, _ := runIn(t.Context(), scope, s, p); got != want {
			t.Fatalf("%s\n%s gives\n%s\nnot\n%s", name, how, got, want)
		}
	}
	compare("divided", task.Scope{Scheduler: divider{t, rng, map[string]bool{}, &longest}}, solver())

	var shares kept
	for number := 1; number <= 3; number++ {
		var own kept
		k := own.checkpointer(t)
		k.Takes = checkpoint.Share{Number: number, Of: 3}.Has
		runIn(t.Context(), task.Scope{Scheduler: k}, solver(), p)
		_ = k.Flush()
		shares.Write(own.Bytes())
	}
	merger := shares.checkpointer(t)
	merger.Takes = func(stage *task.Stage, leaf checkpoint.Leaf) bool {
		t.Errorf("%s\nno share has task %d of %s", name, leaf.Place, stage.Name)
		return false
	}
	compare("merged", task.Scope{Scheduler: merger, Idle: true}, &solve.Solver{Threads: 1})

	var resumed kept
	for range 3 {
		ctx, cancel := context.WithCancel(t.Context())
		k, left := resumed.checkpointer(t), new(atomic.Int64)
		k.LemmaNodes = 1
		left.Store(1 << rng.IntN(9))
		k.Takes = func(*task.Stage, checkpoint.Leaf) bool {
			if left.Add(-1) < 0 {
				go cancel() // within this task, or a later one
			}
			return true
		}
		runIn(ctx, task.Scope{Scheduler: k}, solver(), p)
		_ = k.Flush()
		cancel()
	}
	compare("resumed", task.Scope{Scheduler: resumed.checkpointer(t)}, solver())
	return longest
}

func TestSchedulersChangeNoKnownSolution(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(scatter.Seed(), 1))
	names, _ := filepath.Glob("testdata/*.txt")
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for pair := range slices.Chunk(archive.Files, 2) {
			compareSchedulers(t, rng, read(t, string(pair[0].Data)), string(pair[0].Data))
		}
	}
	for _, input := range []string{
		"Pieces White Kb6 Rh1 Black Ka8 Stipulation +",
		"Game tictactoe FEN X2/1O1/3 Stipulation PG",
		"Pieces White Kc1 Black Ka1 Pa2 Pd5 Stipulation -4 & =1 Condition Pacific Option RetroDepth 1 MaxSolutions 1",
	} {
		compareSchedulers(t, rng, read(t, input), input)
	}
}

func TestSchedulersChangeNoRandomSolution(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(scatter.Seed(), 2))
	var lines, games int
	for _, stipulations := range [][]string{
		genres["battle"], genres["help"], genres["series"], {"hG2.5", "ser-G5", "ser-hG4", "ser-sG4", "2->ser-hG2"},
	} {
		for range scatter.Count(25) {
			input := randomProblem(rng, stipulations, 3)
			lines = max(lines, compareSchedulers(t, rng, read(t, input), input))
		}
	}
	for range scatter.Count(20) {
		s := randomStretch(rng, 3+rng.IntN(5), false)
		s.Options.MaxSolutions = 2000
		games = max(games, compareSchedulers(t, rng, &s.Problem, s.String()))
	}
	if lines < 4 || games < 7 {
		t.Errorf("the longest path has %d choices in help play, and %d in a proof game", lines, games)
	}
}
