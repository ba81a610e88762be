package proofnumber_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
	"github.com/kelpie-chess/kelpie/internal/rules/variant/cases"
	"github.com/kelpie-chess/kelpie/internal/search/proofnumber"
)

const memory = 1 << 30

func word(winner, mover board.Side) string {
	return map[board.Side]string{mover: "wins", mover.Other(): "loses", board.Neutral: "draw"}[winner]
}

func TestCheckersEndings(t *testing.T) {
	for _, c := range cases.All(t) {
		if c.Game != "checkers" || c.Kind != "table-fact" {
			continue
		}
		want := cases.Decode[struct {
			Plies     int               `json:"plies_with_best_play"`
			Moves     map[string]string `json:"each_move_for_the_mover"`
			Positions int               `json:"reachable_positions"`
		}](t, c.Expected)
		if want.Positions == 0 || want.Positions > 650_000 && !cases.Slow() {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			m := c.Begin(t)
			whole, proofs := proofnumber.New(t.Context(), m.Clone(), memory, nil), proofnumber.New(t.Context(),
				m.Clone(), memory, nil)
			values, ok := whole.Exhaust()
			if !ok || whole.Size() != want.Positions || len(values) != len(want.Moves) {
				t.Fatalf("%d positions and %d moves, not %d and %d", whole.Size(), len(values), want.Positions,
					len(want.Moves))
			}
			plies := map[board.Side][]int{}
			for i, move := range whole.Moves() {
				plies[values[i].Winner] = append(plies[values[i].Winner], values[i].Plies)
				winner, known := proofs.Value(i)
				if got := word(winner, m.ToMove()); !known || winner != values[i].Winner ||
					got != want.Moves[m.Spelling(move)] {
					t.Errorf("%s %s, and in full %v, not %s", m.Spelling(move), got, values[i],
						want.Moves[m.Spelling(move)])
				}
			}
			best := slices.Max(append(plies[m.ToMove().Other()], 0))
			if wins := plies[m.ToMove()]; wins != nil {
				best = slices.Min(wins)
			}
			if best != want.Plies {
				t.Errorf("it takes %d plies, not %d", best, want.Plies)
			}
		})
	}
}

// Endings on a small board are full of repetitions.
func TestProofNumbersAgreeWithTheWholeGraph(t *testing.T) {
	rng, seen := rand.New(rand.NewPCG(scatter.Seed(), 0)), map[string]int{}
	for range scatter.Count(40) {
		m, err := compile.Request{Name: "checkers", FEN: "1m1m/4/4/4/4/M1M1 b"}.Begin()
		if err != nil {
			t.Fatal(err)
		}
		for moves := m.Moves(nil); len(moves) > 0 && rng.IntN(12) > 0; moves = m.Moves(nil) {
			m.Make(moves[rng.IntN(len(moves))])
		}
		values, _ := proofnumber.New(t.Context(), m.Clone(), memory, nil).Exhaust()
		proofs := proofnumber.New(t.Context(), m.Clone(), memory, nil)
		for i, want := range values {
			if got, known := proofs.Value(i); !known || got != want.Winner {
				t.Fatalf("in %s move %d gives %v, not %v", m.FEN(m.Now()), i, got, want)
			}
			seen[word(want.Winner, m.ToMove())]++
		}
		checkShortestLine(t, m, values)
	}
	if len(seen) < 3 {
		t.Errorf("the values were only %v", seen)
	}
}

// checkShortestLine compares the winning line with the values that the whole graph gives to the moves.
func checkShortestLine(t *testing.T, m *variant.Match, values []proofnumber.Value) {
	t.Helper()
	graph := proofnumber.OfMatch(t.Context(), m, memory)
	winner, _ := graph.Winner()
	if winner == board.Neutral || len(values) == 0 {
		return
	}
	var plies []int
	for _, value := range values {
		if value.Winner == winner {
			plies = append(plies, value.Plies)
		}
	}
	want := slices.Max(plies)
	if winner == m.ToMove() {
		want = slices.Min(plies)
	}
	if line, length := graph.Line(winner); len(line) != want || length != proofnumber.Shortest {
		t.Errorf("in %s the line has %d moves and length %d, not %d", m.FEN(m.Now()), len(line), length, want)
	}
}

// Paul Byway, Variant Chess 56, 2008.
func TestCannonAndSoldierWin(t *testing.T) {
	m, err := compile.Request{Name: "xiangqi", FEN: "3k1a3/9/5a3/2P6/9/9/3p5/9/4K4/8C w"}.Begin()
	if err != nil {
		t.Fatal(err)
	}
	graph := proofnumber.OfMatch(t.Context(), m, memory)
	graph.Allow(1 << 19)
	if winner, known := graph.Winner(); !known || winner != board.White {
		t.Fatalf("%v wins after %d positions", winner, graph.Size())
	}
	graph.Allow(1)
	followLine(t, graph, m, board.White)
}

func TestAForgottenProofStillGivesItsLine(t *testing.T) {
	m, err := compile.Request{Name: "antichess"}.Begin()
	if err != nil {
		t.Fatal(err)
	}
	m.Make(m.Spelt("d2d4"))
	graph := proofnumber.OfMatch(t.Context(), m, 1<<22)
	graph.MayForget()
	if winner, known := graph.Winner(); !known || winner != board.Black {
		t.Fatalf("%v wins after %d positions", winner, graph.Size())
	}
	if followLine(t, graph, m, board.Black) != proofnumber.Unmeasured {
		t.Error("nothing was forgotten")
	}
}

func TestAFullMemoryDecidesNothing(t *testing.T) {
	m, err := compile.Request{Name: "chess"}.Begin()
	if err != nil {
		t.Fatal(err)
	}
	graph := proofnumber.New(t.Context(), m.Game, 1<<20, nil)
	if _, known := graph.Value(0); known || !graph.IsFull() {
		t.Errorf("chess is decided within %d positions", graph.Size())
	}
}

// In Losing Chess 1.e4 and 1.d4 are well known to lose.
func TestNarrowWinsAreFoundInAWideGame(t *testing.T) {
	for _, opening := range []string{"e2e4", "d2d4"} {
		m, err := compile.Request{Name: "antichess"}.Begin()
		if err != nil {
			t.Fatal(err)
		}
		graph := proofnumber.New(t.Context(), m.Clone(), memory, nil)
		if wins, _ := graph.Wins(slices.Index(graph.Moves(), m.Spelt(opening)), board.Black); !wins {
			t.Errorf("%s is not refuted within %d positions", opening, graph.Size())
		}
	}
}
