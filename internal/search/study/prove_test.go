package study

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

func withoutEngine(t *testing.T) *Judge {
	j := newJudge(t)
	j.Engine = NoEngine
	return j
}

func TestSearchProvesWinsAndEndlessPlay(t *testing.T) {
	j := withoutEngine(t)
	for _, c := range []struct {
		name, position string
		aim            problem.Study
		works          bool
	}{
		{"perpetual check", "6k1/6p1/8/7Q/8/rr6/q7/7K w", problem.ToDraw, true},
		{"blockade", "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w", problem.ToDraw, true},
		{"blockade", "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w", problem.ToWin, false},
		{"smothered mate", "3r3k/6pp/8/6N1/2Q5/8/8/7K w", problem.ToWin, true},
		{"back rank", "r6k/6pp/8/8/8/8/6PP/7K b", problem.ToDraw, false},
		{"mate by castling", "8/8/8/8/8/pp6/QR6/2k1K2R w K", problem.ToWin, true},
	} {
		got, err := Trial{Judge: j, Aim: c.aim, Hero: board.White}.Decide(t.Context(), positionOf(t, c.position))
		if err != nil || got.Basis != "proof: search" || got.IsOpen(c.aim, board.White) ||
			got.Achieves(c.aim, board.White) != c.works {
			t.Errorf("%s: %+v, %v", c.name, got, err)
		}
	}
}

func TestWhatIsNotProvedStaysOpen(t *testing.T) {
	trial := Trial{Judge: withoutEngine(t), Aim: problem.ToWin, Hero: board.White, Effort: 1000}
	got, err := trial.Decide(t.Context(), positionOf(t, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w"))
	if err != nil || got != Unproved {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestAWinThroughAPassedPositionIsNone(t *testing.T) {
	trial := Trial{Judge: withoutEngine(t), Aim: problem.ToWin, Hero: board.White, Effort: Glance}
	p := positionOf(t, "3r3k/6pp/8/6N1/2Q5/8/8/7K w")
	var passed []game.Key
	for _, m := range p.Moves(nil) {
		p.Play(m)
		passed = append(passed, p.Key())
		p.Undo()
	}
	if c, known, err := trial.Prove(t.Context(), p, passed); err != nil || !known || c.Most != 0 {
		t.Errorf("%+v, %v", c, err)
	}
}

func TestSearchAgreesWithTheTables(t *testing.T) {
	j, rng := withoutEngine(t), rand.New(rand.NewPCG(1, 2))
	for tried := 0; tried < 30; {
		s := positionOf(t, "7k/8/8/8/8/8/8/K7 w").Setup()
		s.Put(board.Square(8+rng.IntN(48)), board.Piece{Kind: board.Pawn})
		s.ToMove = board.Side(rng.IntN(2))
		p := Begin(s, false)
		if p.InCheck(s.ToMove.Other()) {
			continue
		}
		tried++
		want, _, _ := j.Proof(t.Context(), p)
		got, known, err := search{Judge: j, attacker: board.White, positions: fewPositions}.run(t.Context(), p)
		if err != nil || !known || got.Most != want.Most {
			t.Errorf("%v: %+v, not %+v", s, got, want)
		}
	}
}

// A mate needs the black unit next to its king, which by symmetry stands in one eighth of the board.
func TestALoneMinorPieceCannotMateWhereItIsSaidNotTo(t *testing.T) {
	empty := positionOf(t, "7k/8/8/8/8/8/8/K7 w").Setup()
	for _, minor := range []board.Kind{board.Knight, board.Bishop} {
		for blocker := board.Knight; blocker <= board.Queen; blocker++ {
			e := ending{men: [2]int{2, 2}}
			e.counts[board.White][minor], e.counts[board.Black][blocker] = 1, 1
			if mates := hasMate(empty, minor, blocker); mates != e.mayMate(board.White) {
				t.Errorf("kind %d against kind %d: there is a mate: %v", minor, blocker, mates)
			}
		}
	}
}

func hasMate(s *board.Setup, minor, blocker board.Kind) bool {
	distance := func(a, b board.Square) int { return max(abs(s.File(a)-s.File(b)), abs(s.Rank(a)-s.Rank(b))) }
	for _, king := range []board.Square{0, 1, 2, 3, 9, 10, 11, 18, 19, 27} {
		for i := range board.Square(64) {
			for k := 0; k < 64*64 && distance(king, i) == 1; k++ {
				white, checker := board.Square(k/64), board.Square(k%64)
				if distance(king, white) != 2 || white == i || checker == i || checker == king || checker == white {
					continue
				}
				at := &board.Setup{Diagram: board.Diagram{Geometry: board.Orthodox}, ToMove: board.Black}
				at.Put(king, board.Piece{Side: board.Black, Kind: board.King})
				at.Put(i, board.Piece{Side: board.Black, Kind: blocker})
				at.Put(white, board.Piece{Kind: board.King})
				at.Put(checker, board.Piece{Kind: minor})
				if g, ok := orthodox.New(at); ok && g.InCheck(board.Black) && !g.CanMove() {
					return true
				}
			}
		}
	}
	return false
}

func TestTheCacheOnlySavesTime(t *testing.T) {
	folder := t.TempDir()
	prove := func(cache string) {
		t.Helper()
		j := withoutEngine(t)
		j.Cache = cache
		if c, _, err := j.Proof(t.Context(), positionOf(t, "4k3/8/8/8/8/8/r7/4K3 w")); err != nil || c.Most != -1 {
			t.Fatalf("%+v, %v", c, err)
		}
	}
	prove(folder)
	files, _ := filepath.Glob(filepath.Join(folder, "*KRvK*"))
	if len(files) != 1 || os.WriteFile(files[0], []byte("damaged"), 0o666) != nil {
		t.Fatalf("the cache holds %q", files)
	}
	prove(folder)
	if text, _ := os.ReadFile(files[0]); strings.HasPrefix(string(text), "damaged") {
		t.Error("the damaged file was not built again")
	}
	prove(filepath.Join(files[0], "no folder"))
}
