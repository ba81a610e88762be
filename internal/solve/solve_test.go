package solve_test

import (
	"context"
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/search/dead"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

var update = flag.Bool("update", false, "rewrite the solutions in testdata; review the difference")

func read(t testing.TB, input string) *problem.Problem {
	t.Helper()
	p, err := popeye.NewReader(strings.NewReader(input)).Next()
	if err != nil {
		t.Fatalf("%s: %v", input, err)
	}
	return p
}

// run returns the solution without the diagram, followed by the verdicts or the refusal.
func run(t testing.TB, s *solve.Solver, input string) (string, []problem.Verdict) {
	t.Helper()
	return runIn(t.Context(), task.Scope{}, s, read(t, input))
}

func runIn(ctx context.Context, scope task.Scope, s *solve.Solver, p *problem.Problem) (string, []problem.Verdict) {
	p.Options.NoBoard = true
	var out, summaries strings.Builder
	var verdicts []problem.Verdict
	err := s.SolveIn(ctx, scope, p, solve.Watch(&popeye.Writer{Out: &out, NoTimes: true},
		func(_ string, v *problem.Verdict) {
			verdicts = append(verdicts, *v)
			for _, note := range v.Notes {
				summaries.WriteString("note: " + note + "\n")
			}
			// How far other threads had got is no part of the result.
			v.Reached = problem.Progress{}
			summaries.WriteString(v.Summary() + "\n")
		}))
	if err != nil {
		summaries.WriteString(err.Error() + "\n")
	}
	return strings.TrimRight(out.String(), "\n") + "\n" + summaries.String(), verdicts
}

// The files in testdata hold pairs of a problem and its solution.
func TestProblems(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.txt")
	if len(names) == 0 {
		t.Fatal("no problems")
	}
	for _, name := range names {
		checkProblems(t, name, false, true)
	}
}

func TestDeducedProofGames(t *testing.T) {
	t.Parallel()
	checkProblems(t, "testdata/deductions.txtar", false)
}

func checkProblems(t *testing.T, name string, plainness ...bool) {
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(archive.Files); i += 2 {
		input, want := archive.Files[i], &archive.Files[i+1]
		t.Run(input.Name, func(t *testing.T) {
			for _, plain := range plainness {
				got, _ := run(t, &solve.Solver{Memory: 16 << 20, Plain: plain}, string(input.Data))
				if *update && !plain {
					want.Data = []byte(got)
				}
				if diff := cmp.Diff(string(want.Data), got); diff != "" {
					t.Errorf("plain %v (-want +got):\n%s", plain, diff)
				}
			}
		})
	}
	if *update {
		if err := os.WriteFile(name, txtar.Format(archive), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// tripwire calls trip at each line of play.
type tripwire struct {
	solve.Writer
	trip func() error
}

func (w tripwire) Event(e problem.Event) error {
	if _, ok := e.(problem.Line); ok {
		return errors.Join(w.Writer.Event(e), w.trip())
	}
	return w.Writer.Event(e)
}

// endless has short solutions, and cannot be finished.
const endless = "Forsyth rsbqkbsr/pppppppp/8/8/8/8/PPPPPPPP/RSBQKBSR Stipulation h#20 Twin Remove a2"

func TestAnInterruptKeepsWhatWasFoundAndSaysSo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var out strings.Builder
	var verdicts []problem.Verdict
	w := solve.Watch(&popeye.Writer{Out: &out}, func(_ string, v *problem.Verdict) { verdicts = append(verdicts, *v) })
	err := (&solve.Solver{Memory: 1 << 20}).Solve(ctx, read(t, endless),
		tripwire{w, func() error { cancel(); return nil }})
	if err != nil || len(verdicts) != 2 {
		t.Fatal(err, verdicts)
	}
	for _, v := range verdicts {
		if v.Status != problem.Partial || !v.Interrupted || !strings.Contains(v.Summary(), "stopped by an interrupt") {
			t.Errorf("got %+v", v)
		}
	}
	if found := strings.Count(out.String(), " #\n"); found == 0 || found != verdicts[0].Solutions ||
		verdicts[0].Reached.Tasks == 0 {
		t.Errorf("%d lines with the verdict %+v", found, verdicts[0])
	}
	if !strings.Contains(out.String(), "\n\nsolving interrupted.") {
		t.Errorf("got %s", out.String())
	}
}

func TestTheTimeLimitMakesTheVerdictPartial(t *testing.T) {
	_, verdicts := run(t, &solve.Solver{MaxTime: 1}, endless)
	if v := verdicts[0]; v.Status != problem.Partial || v.Cause != "the time limit" {
		t.Errorf("got %+v", v)
	}
}

func TestAFailedWriteEndsTheSearch(t *testing.T) {
	w := tripwire{&popeye.Writer{Out: io.Discard}, func() error { return io.ErrClosedPipe }}
	if err := (&solve.Solver{}).Solve(t.Context(), read(t, endless), w); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestRangesOfMoveNumbersAddUpToTheWhole(t *testing.T) {
	const input = "Pieces White Kc6 Rh1 Black Ka8 Ph7 Stipulation h#2.5 Option "
	count := func(options string) int {
		_, verdicts := run(t, &solve.Solver{Memory: 1 << 20}, input+options)
		return verdicts[0].Solutions
	}
	whole, first, second := count("NoBoard"), count("UpToMoveNumber 5:1"), count("StartMoveNumber 5:2")
	if first == 0 || second == 0 || first+second != whole {
		t.Errorf("%d + %d solutions, but %d in all", first, second, whole)
	}
}

// BenchmarkClasses also feeds the profile for cmd/kelpie/default.pgo.
func BenchmarkClasses(b *testing.B) {
	archive, err := txtar.ParseFile("testdata/benchmarks.txtar")
	if err != nil {
		b.Fatal(err)
	}
	for _, file := range archive.Files {
		b.Run(file.Name, func(b *testing.B) {
			s := &solve.Solver{Threads: 1, Memory: solve.DefaultMemory}
			for b.Loop() {
				if _, verdicts := run(b, s, string(file.Data)); len(verdicts) == 0 {
					b.Fatal("refused")
				}
			}
			b.ReportMetric(float64(s.Nodes)/float64(b.N), "nodes/op")
		})
	}
	b.Run("legality", benchmarkLegality)
	b.Run("dead-position", benchmarkDeadPositions)
	b.Run("named-games", benchmarkNamedGames)
}

// benchmarkNamedGames counts the games of four moves on boards of several sizes, with drops, gates and other endings.
func benchmarkNamedGames(b *testing.B) {
	var starts []game.Game
	for _, name := range []string{
		"makruk", "xiangqi", "seirawan", "antichess", "3check", "extinction", "courier", "pocketknight",
	} {
		start, err := compile.Request{Name: name}.Engine()
		if err != nil {
			b.Fatal(err)
		}
		starts = append(starts, start)
	}
	for b.Loop() {
		for _, start := range starts {
			game.Perft(start, 4)
		}
	}
}

func setupsOf(b *testing.B, positions ...string) (setups []*board.Setup) {
	for _, text := range positions {
		s, err := fen.Parse(text)
		if err != nil {
			b.Fatal(err)
		}
		setups = append(setups, s)
	}
	return setups
}

// benchmarkLegality has a middlegame, promotions, an ending, a cage, and a position that goes back only a few moves.
func benchmarkLegality(b *testing.B) {
	setups := setupsOf(b,
		"2r1kb1r/pp3ppp/2n1p3/3p4/3P4/2P2N2/PP3PPP/R3KB1R w KQk -",
		"1q2k1n1/2p2p1r/1pP1b2p/1P2N1P1/2B2pQ1/Q1n2P2/3r3R/1N2K1b1 b - -",
		"8/2p5/1p1k2p1/1P3pP1/2PK1P2/8/3B4/6n1 w - -",
		"8/8/1n5N/4K3/8/8/PPPPPPPP/k7 w - -",
		"8/p3p2p/8/8/8/1R3QP1/K3PP1P/2r3Rk b - -")
	for b.Loop() {
		for _, s := range setups {
			found, err := solve.Legal(b.Context(), s, problem.Conditions{}, 6, 1_000_000)
			if err != nil || !found.Proved && found.Fault == "" {
				b.Fatalf("no answer: %+v, %v", found, err)
			}
		}
	}
}

// benchmarkDeadPositions has closed chains of pawns, with and without a way through, and a bare ending.
func benchmarkDeadPositions(b *testing.B) {
	setups := setupsOf(b,
		"3bk3/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/3BK3 w - -",
		"4k3/7p/8/p1p1p1p1/P1P1P1P1/8/1P6/2B1K3 w - -",
		"8/8/3k1b2/8/8/2N5/8/4K3 w - -")
	question := dead.Question{Sides: []board.Side{board.White, board.Black}, Positions: 300_000}
	for b.Loop() {
		for _, s := range setups {
			if _, err := dead.Judge(b.Context(), s, question); err != nil {
				b.Fatal(err)
			}
		}
	}
}
