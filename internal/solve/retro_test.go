package solve_test

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/search/dead"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// earlier is a position before a move. Its EnPassant, if set, must have been the move before.
type earlier struct {
	board.Setup
	move board.Move
}

// retractions tries every unit on every square with every victim, and asks the kernel whether that leads here.
// It knows no castling, which the positions below are too far from.
func retractions(s *board.Setup, enough int) (all []earlier) {
	side := s.ToMove.Other()
	try := func(before board.Setup, from, to board.Square) {
		g, ok := orthodox.New(&before)
		if !ok || g.InCheck(s.ToMove) || s.EnPassant != nil && *s.EnPassant != (board.PawnStep{From: from, To: to}) {
			return
		}
		for _, m := range g.Moves(nil) {
			g.Play(m)
			if g.Last().From == from && game.Shows(g, &s.Diagram) {
				all = append(all, earlier{before, g.Last()})
			}
			g.Undo()
		}
	}
	for to, unit := range s.Units() {
		for from := range board.Square(64) {
			if len(all) >= enough {
				return all
			}
			for _, kind := range slices.Compact([]board.Kind{unit.Kind, board.Pawn}) {
				for victim := range board.King {
					if unit.Side != side || !s.At(from).IsEmpty() ||
						!mayJoin(kind, s.File(to)-s.File(from), s.Rank(to)-s.Rank(from)) ||
						kind != unit.Kind && (unit.Kind == board.King || s.Rank(to)%7 != 0) {
						continue
					}
					before := board.Setup{Diagram: s.Diagram, ToMove: side}
					before.Put(from, board.Piece{Side: side, Kind: kind})
					before.Put(to, board.Piece{})
					if victim != board.NoKind {
						before.Put(to, board.Piece{Side: s.ToMove, Kind: victim})
					}
					try(before, from, to)
					stepped, home := s.Step(to, 0, -side.Forward()), s.Step(to, 0, side.Forward())
					if unit.Kind == board.Pawn && victim == board.NoKind && s.File(from) != s.File(to) &&
						s.Rank(to) == 5-3*int(side) &&
						before.At(stepped).IsEmpty() && before.At(home).IsEmpty() {
						before.Put(stepped, board.Piece{Side: s.ToMove, Kind: board.Pawn})
						before.EnPassant = &board.PawnStep{From: home, To: stepped}
						try(before, from, to)
					}
				}
			}
		}
	}
	return all
}

func mayJoin(kind board.Kind, files, ranks int) bool {
	switch square := files*files + ranks*ranks; kind {
	case board.King, board.Pawn:
		return square <= 4
	case board.Knight:
		return square == 5
	}
	return kind != board.Bishop && files*ranks == 0 || kind != board.Rook && files*files == ranks*ranks
}

func checksInOne(s *board.Setup) bool {
	g, _ := orthodox.New(s)
	return slices.ContainsFunc(g.Moves(nil), func(m game.Move) bool {
		g.Play(m)
		defer g.Undo()
		return g.InCheck(g.ToMove())
	})
}

const bruteLength = 2

func isDead(s *board.Setup) bool {
	both := dead.Question{Sides: []board.Side{board.White, board.Black}, Positions: 1000}
	verdict, _ := dead.Judge(context.Background(), s, both)
	return verdict.Status() == dead.Dead
}

// bruteChoices gives, for each legal choice of the side that retracts, whether White wins by it.
func bruteChoices(s *board.Setup, kind string, left int, yield func(key string, wins bool) bool) {
	white := s.ToMove == board.Black
	groups, order := map[string][]earlier{}, []string{}
	for _, e := range retractions(s, math.MaxInt) {
		if white && left == bruteLength && isDead(&e.Setup) {
			continue
		}
		key := fmt.Sprint(e.move.Piece.Kind, s.Name(e.move.From), s.Name(e.move.To))
		if kind == "Proca" || kind == "Klan" && white {
			key += fmt.Sprint(e.move.Captured, e.move.CapturedOn)
		}
		if kind != "Pacific" || !e.move.IsCapture() {
			if groups[key] = append(groups[key], e); len(groups[key]) == 1 {
				order = append(order, key)
			}
		}
	}
	for _, key := range order {
		legal, wins := false, white
		for _, e := range groups[key] {
			if isLegal, won := bruteJudge(&e.Setup, kind, left); isLegal {
				legal, wins = true, won
				if won != white {
					break
				}
			}
		}
		if legal && !yield(key, wins) {
			return
		}
	}
}

func bruteJudge(s *board.Setup, kind string, left int) (legal, wins bool) {
	white := s.ToMove == board.White
	if checks := checksInOne(s); checks || white && left == 1 {
		return len(retractions(s, 1)) > 0, checks && white
	}
	if white {
		left--
	}
	bruteChoices(s, kind, left, func(_ string, won bool) bool {
		legal, wins = true, won
		return won == white
	})
	return legal, wins
}

func TestRetractorsEqualBruteForce(t *testing.T) {
	t.Parallel()
	rng, keys := rand.New(rand.NewPCG(scatter.Seed(), 9)), 0
	for i := range scatter.Count(4) {
		s := &board.Setup{Diagram: board.Diagram{Geometry: board.Orthodox}, ToMove: board.Black}
		s.Put(s.Square(0, 3+rng.IntN(2)), board.Piece{Side: board.Black, Kind: board.King})
		s.Put(s.Square(2, 3+rng.IntN(2)), board.Piece{Kind: board.King})
		s.Put(s.Square(3+rng.IntN(5), 1+rng.IntN(6)), board.Piece{
			Kind: []board.Kind{board.Knight, board.Pawn}[rng.IntN(2)],
		})
		kind, length, want := []string{"Proca", "Hoeg", "Klan", "Pacific"}[i%4], bruteLength, 0
		bruteChoices(s, kind, length, func(_ string, wins bool) bool {
			if wins {
				want++
			}
			return true
		})
		input := fmt.Sprintf("Pieces %s Condition %s Option RetroDepth 1 Stipulation -%d & +1",
			scatter.Pieces(s.Geometry, s.At), kind, length)
		got, verdicts := run(t, &solve.Solver{Threads: 2, Memory: 1 << 20}, input)
		keys += want
		if verdicts[0].Solutions != want {
			t.Fatalf("%s has %d keys, not\n%s", input, want, got)
		}
	}
	if keys == 0 {
		t.Error("no retractor had a key")
	}
}

// The positions are cramped, for the sake of the plain search, and a random pawn varies most of them.
// The first is from the play of Bojan Basic's retractor.
func TestRetractorsEqualPlain(t *testing.T) {
	t.Parallel()
	rng, keys := rand.New(rand.NewPCG(scatter.Seed(), 11)), 0
	for range scatter.Count(1) {
		for _, problem := range []string{
			"FEN 2R3RR/3K1nNN/2P1NkPN/8/8/8/8/8 Stipulation -2 & =1 Condition Proca FrankfurtChess WhiteDisparate " +
				"WhiteMaximummer Option MaxRetractions 1",
			"Pieces White Kc1 Black Ka1 Pa2 P@ Stipulation -2 & =1 Condition Hoeg FrankfurtChess",
			"Pieces White Kc1 Black Ka1 Pa2 P@ Ph4 Stipulation -2 & =1 Condition Klan FrankfurtChess",
			"Pieces White Kc1 Black Ka1 Pa2 P@ Sh8 Stipulation -2 & =1 Condition Proca FrankfurtChess",
			"Pieces White Kc1 Pg3 Black Ka1 Pa2 P@ Stipulation -3 & =1 Condition Pacific",
			"Pieces White Kc2 P@ Black Ka1 Pa3 Stipulation -3 & +1 Condition Pacific Disparate",
		} {
			square := board.Orthodox.Name(board.Orthodox.Square(3+rng.IntN(3), 4+rng.IntN(2)))
			input := strings.Replace(problem, "@", square, 1) + " Option RetroDepth 1 Variation Defence 2"
			want, verdicts := run(t, &solve.Solver{Threads: 1, Plain: true}, input)
			keys += verdicts[0].Solutions
			// Without memory the search is depth first.
			for _, memory := range []int64{1, 1 << 24} {
				if got, _ := run(t, &solve.Solver{Threads: 2, Memory: memory}, input); got != want {
					t.Fatalf("%s gives\n%s\nnot\n%s", input, got, want)
				}
			}
		}
	}
	if keys == 0 {
		t.Error("no retractor had a key")
	}
}

func TestKlanLetsWhitePickBlacksUncapture(t *testing.T) {
	t.Parallel()
	got, verdicts := run(t, &solve.Solver{Threads: 2, Memory: 1 << 24},
		"Pieces White Kc1 Bg3 Black Ka1 Pa3 Stipulation -2 & #1 Condition Proca Twin Condition Klan")
	if verdicts[0].Solutions != 0 || verdicts[1].Solutions != 1 || !strings.Contains(got, "-1...Rb1*Qc1 +") {
		t.Error(got)
	}
}

// The problem is Bojan Basic's (Champagne 2020). Kd7 and Pg6 are deduced from his solution.
func TestBasicsRetractor(t *testing.T) {
	t.Parallel()
	const want = "-1.c6-c7 ! -1...Sf7*Rh8=R -2.Sg7-f5 -2...Rf8*Sf7=S -3.Rg8-h8 -3...Sh7*Rf8=R -4.Sh6-f7 " +
		"-4...Rh8*Sh7=S " +
		"-5.Rc8-f8 + -5...Sf7*Rh8=R -6.Sg5-h7 + -6...Rf8*Sf7=S -7.Sf5-g7 & 1.Se6*f8=R = "
	for option, verdict := range map[string]string{
		"MaxRetractions 1": "solution finished. restricted by MaxRetractions 1: 1 solution",
		"MaxSolutions 1":   "Partial solution partial: 1 solution",
	} {
		got, _ := run(t, &solve.Solver{Threads: 2, Memory: 1 << 24},
			"FEN 7r/2PK4/4NkP1/5N2/8/8/8/8 Stipulation -7 & =1 Condition Proca FrankfurtChess WhiteDisparate "+
				"WhiteMaximummer Option Variation "+option)
		if !strings.HasPrefix(strings.Join(strings.Fields(got), " "), want+verdict) {
			t.Error(got)
		}
	}
}

// MaxRetractions with room for every defence is the full search without a pass for forcing play.
func TestForcingPlayFirstChangesNoKey(t *testing.T) {
	t.Parallel()
	keys := func(options string) []string {
		got, _ := run(t, &solve.Solver{Threads: 2, Memory: 1 << 24},
			"Pieces White Kc6 Rd4 Black Ka8 Stipulation -5 & #1 Condition Pacific Option RetroDepth 1 "+options)
		return slices.Sorted(slices.Values(regexp.MustCompile(`-1\.[^.].*!`).FindAllString(got, -1)))
	}
	got, want, forcing := keys(""), keys("MaxRetractions 999"), keys("MaxRetractions 1")
	if !slices.Equal(got, want) || len(forcing) == 0 || len(forcing) == len(want) {
		t.Errorf("the keys are %v, not %v, and %v are forcing", got, want, forcing)
	}
}

// This is the position after his try -2.Sg7-e6 and Black's answer, so the refutation here has the number -1.
func TestBasicsTryIsRefuted(t *testing.T) {
	t.Parallel()
	const afterTry = "FEN 5r1R/3K1NN1/2P2kP1/5N2/8/8/8/8 Condition Proca FrankfurtChess WhiteDisparate WhiteMaximummer "
	got, _ := run(t, &solve.Solver{Threads: 2, Memory: 1 << 24}, afterTry+"Stipulation -2 & =1 Option Defence 9")
	if !regexp.MustCompile(`(?s)-1\.Rg8-h8 \?[^?]*but[^?]*-1\.\.\.Se6\*Rf8=R !`).MatchString(got) {
		t.Errorf("the refutation is missing:\n%s", got)
	}
}

func TestLegality(t *testing.T) {
	t.Parallel()
	for position, want := range map[string]string{
		"4k3/8/8/8/8/P7/PPPPPPPP/4K3 w":                              "material: White has 9 pawns",
		"4k3/8/8/8/8/8/8/P3K3 w":                                     "material: White's pawn cannot have got to a1",
		"rnbqkbnr/pppppppp/8/8/8/P7/P1PPPPPP/RNBQKBNR b":             "pawn structure",
		"4k3/8/8/8/8/P7/PP6/4K3 w":                                   "pawn structure",
		"4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 b":                             "promotions: White has 1 promoted",
		"4k3/8/8/8/5B2/8/PPPPPPPP/4K3 b":                             "promotions: White has 1 promoted",
		"rnbqkbnr/pppppppp/8/8/3Q4/8/1PPPPPPP/RNBQKBNR b":            "promotions: White's pawns cannot have promoted",
		"k7/8/8/8/8/8/1R6/r3K2r w":                                   "impossible check: no move by Black",
		"k6R/8/8/8/8/8/8/4K3 w":                                      "impossible check: Black is in check",
		"k1K5/p7/8/8/8/8/8/8 w":                                      "no retraction: Black has no last move",
		"4k2r/8/8/8/8/8/8/4K3 w k":                                   "no retraction: Black has no last move",
		"4k3/8/8/8/8/8/8/4K2R w K":                                   "legal",
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq":         "legal",
		"rnbqkbnr/ppp1pppp/8/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6":   "legal",
		"r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP3PPP/R1BQKB1R w K": "legal",
		// Only knights and rooks can have moved, so White has made an even number of moves, and so has Black.
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b": "deduction",
	} {
		s, err := fen.Parse(position)
		if err != nil {
			t.Fatal(err)
		}
		positions := 4000
		if want == "legal" {
			positions = 400_000
		}
		found, err := solve.Legal(t.Context(), s, problem.Conditions{}, 4, positions)
		got := cmp.Or(found.Fault, "unknown")
		if found.Proved {
			got = "legal"
		}
		if err != nil || !strings.HasPrefix(got, want) {
			t.Errorf("%s: %q, %v, not %q", position, got, err, want)
		}
	}
}
