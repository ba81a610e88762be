package proofnumber_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
	"github.com/kelpie-chess/kelpie/internal/search/proofnumber"
)

// graphGame is played on numbered positions, of which White moves in the even ones. A move is one more than the number
// that it leads to. The rest of game.Game is not needed.
type graphGame struct {
	game.Game
	moves  [][]game.Move
	checks []bool
	path   []int
}

func (g *graphGame) now() int                { return g.path[len(g.path)-1] }
func (g *graphGame) ToMove() board.Side      { return board.Side(g.now() % 2) }
func (g *graphGame) InCheck(board.Side) bool { return g.checks[g.now()] }
func (g *graphGame) Key() game.Key           { return game.KeyOf(uint64(g.now())) }
func (g *graphGame) Play(m game.Move)        { g.path = append(g.path, int(m)-1) }
func (g *graphGame) Undo()                   { g.path = g.path[:len(g.path)-1] }

func (g *graphGame) Moves(buffer []game.Move) []game.Move { return append(buffer, g.moves[g.now()]...) }

func (g *graphGame) Clone() game.Game {
	return &graphGame{moves: g.moves, checks: g.checks, path: slices.Clone(g.path)}
}

func randomGraphGame(rng *rand.Rand) *graphGame {
	const positions = 8
	g := &graphGame{moves: make([][]game.Move, positions), path: []int{0}}
	for from := range positions {
		g.checks = append(g.checks, rng.IntN(2) == 0)
		for _, to := range rng.Perm(positions / 2)[:(3+rng.IntN(9))/4] {
			g.moves[from] = append(g.moves[from], game.Move(2*to+2-from%2))
		}
	}
	return g
}

// minimax follows every path to the end that the rules give it.
func minimax(m *variant.Match) board.Side {
	if result, over := m.Outcome(); over {
		return result.Winner
	}
	mover := m.ToMove()
	best := mover.Other()
	for _, move := range m.Moves(nil) {
		m.Make(move)
		winner := minimax(m)
		m.TakeBack()
		if winner == mover {
			return mover
		}
		if winner == board.Neutral {
			best = winner
		}
	}
	return best
}

func TestPerpetualCheckIsJudgedAsOnEveryPath(t *testing.T) {
	xiangqi, err := compile.Request{Name: "xiangqi"}.Begin()
	if err != nil {
		t.Fatal(err)
	}
	rng, lengths := rand.New(rand.NewPCG(scatter.Seed(), 0)), map[proofnumber.Length]int{}
	for range scatter.Count(600) {
		g := randomGraphGame(rng)
		d := &variant.Definition{Open: func(o *variant.Opening) (game.Game, error) {
			o.Repeated = xiangqi.Repeated
			return g, nil
		}}
		m, err := d.Begin(&variant.Position{}, false)
		if err != nil {
			t.Fatal(err)
		}
		graph, want := proofnumber.OfMatch(t.Context(), m, memory), minimax(m)
		if got, known := graph.Winner(); !known || got != want {
			t.Fatalf("%+v is won by %v, not %v", g, got, want)
		}
		values, _ := proofnumber.OfMatch(t.Context(), m, memory).Exhaust()
		for i, value := range values {
			if got, _ := graph.Value(i); got != value.Winner {
				t.Fatalf("in %+v move %d gives %v, and in full %v", g, i, got, value)
			}
		}
		if want != board.Neutral {
			lengths[followLine(t, graph, m, want)]++
		}
	}
	if lengths[proofnumber.Unmeasured] == 0 || lengths[proofnumber.Shortest] == 0 {
		t.Errorf("the lengths were only %v", lengths)
	}
}

// followLine makes the moves of the winning line, which must end just where the match does.
func followLine(t *testing.T, graph *proofnumber.Graph, m *variant.Match, winner board.Side) proofnumber.Length {
	t.Helper()
	line, length := graph.Line(winner)
	for _, move := range line {
		if _, over := m.Outcome(); over || !slices.Contains(m.Moves(nil), move) {
			t.Fatalf("the line %v cannot be played", line)
		}
		m.Make(move)
	}
	if result, over := m.Outcome(); !over || result.Winner != winner {
		t.Fatalf("the line %v ends in %v", line, result)
	}
	return length
}
