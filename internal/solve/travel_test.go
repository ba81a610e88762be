package solve_test

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame/bound"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// forGamesWithTravel runs a test on each game that has that bound.
func forGamesWithTravel(t *testing.T, test func(*testing.T, *variant.Match, *rand.Rand)) {
	t.Helper()
	for _, d := range variant.Catalogue() {
		m, err := compile.Request{Name: d.Name}.Begin()
		if err != nil {
			t.Fatal(err)
		}
		if m.Travel != nil {
			rng := rand.New(rand.NewPCG(scatter.Seed(), uint64(crc32.ChecksumIEEE([]byte(d.Name)))))
			t.Run(d.Name, func(t *testing.T) { test(t, m, rng) })
		}
	}
}

// playRandomTurns starts a match anew, and makes up to so many turns. It returns how many moves were made before each.
func playRandomTurns(m *variant.Match, rng *rand.Rand, turns int) (starts []int) {
	for range m.Made {
		m.TakeBack()
	}
	for len(starts) < turns && len(m.Moves(nil)) > 0 {
		starts = append(starts, len(m.Made))
		side := m.ToMove()
		for moves := m.Moves(nil); len(moves) > 0 && m.ToMove() == side; moves = m.Moves(nil) {
			m.Make(moves[rng.IntN(len(moves))])
		}
	}
	return starts
}

func TestTravelAllowsEveryGameThatWasPlayed(t *testing.T) {
	forGamesWithTravel(t, func(t *testing.T, m *variant.Match, rng *rand.Rand) {
		for range scatter.Count(12) {
			starts := playRandomTurns(m, rng, 1+rng.IntN(200))
			target := game.DiagramOf(m.Game)
			made, first := slices.Clone(m.Made), m.Clone()
			for range made {
				first.Undo()
			}
			free := game.WithBoundedTarget(first, &target, alwaysReaches).(game.BoundedTarget)
			g := bound.WithTravel(free, m.Travel, &target).(game.BoundedTarget)
			if g == free {
				t.Fatal("there is no move graph")
			}
			for i, move := range made {
				if turn := slices.Index(starts, i); turn >= 0 {
					var left [2]int
					left[g.ToMove()], left[g.ToMove().Other()] = (len(starts)-turn+1)/2, (len(starts)-turn)/2
					if !g.MayArrive(left) {
						t.Fatalf("%s is out of reach with %v turns left", m.FEN(m.Now()), left)
					}
				}
				g.Play(move)
			}
		}
	})
}

func alwaysReaches(game.Game, *board.Diagram, [2]int) bool { return true }

func TestTravelEqualsPlain(t *testing.T) {
	forGamesWithTravel(t, func(t *testing.T, m *variant.Match, rng *rand.Rand) {
		turns, length := 3, "1.5"
		if m.TurnLength != nil {
			turns, length = 2, "1.0"
		}
		for range scatter.Count(1) {
			playRandomTurns(m, rng, turns)
			input := fmt.Sprintf("Game %s\nFEN %s\nStipulation PG%s", m.Name, m.FEN(m.Now()), length)
			plain, bounded := &solve.Solver{Threads: 1, Plain: true}, &solve.Solver{Threads: 1, Memory: 1 << 20}
			want, got := playOf(t, plain, input), playOf(t, bounded, input)
			if got == nil || !slices.Equal(got, want) || bounded.Nodes >= plain.Nodes {
				t.Errorf("%s\ngives %q in %d nodes, not %q in %d", input, got, bounded.Nodes, want, plain.Nodes)
			}
		}
	})
}
