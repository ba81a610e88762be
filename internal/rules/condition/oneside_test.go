package condition_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame/bound"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame/oneside"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// livelyLine plays up to so many moves, of which at most so many capture.
func livelyLine(rng *rand.Rand, g *fairy.Game, plies, captures int) (line []game.Move) {
	for len(line) < plies {
		m := livelyMove(rng, g)
		if m.Captures() {
			captures--
		}
		if m == 0 || captures < 0 {
			break
		}
		line = append(line, game.Move(m))
		g.Play(game.Move(m))
	}
	return line
}

// oneSideCuts follows a stretch of a random game, and counts the other moves that only the relaxation rules out.
func oneSideCuts(t *testing.T, rng *rand.Rand, example string) (cuts int) {
	g, _, words := fromArray(rng, example, []int{board.OrthodoxArray, rng.IntN(board.Arrays)}[rng.IntN(2)])
	if g == nil {
		return 0
	}
	livelyLine(rng, g, rng.IntN(70), 32)
	start := fairy.Tune(g.Clone().(*fairy.Game))
	line := livelyLine(rng, g, 3+rng.IntN(min(10, scatter.Count(3))), 2)
	target := diagramOf(g)
	byGraph := bound.NewFairy(start, target)
	if byGraph == nil {
		return 0
	}
	b := oneside.Bound(t.Context(), byGraph, oneside.Question{
		MoveGraph: byGraph.MoveGraph, Diagram: target, Plies: len(line), Eager: true,
		Facts: transposition.New(1 << (16 + 3*rng.IntN(4))),
	})
	left := func(plies int) (moves [2]int) {
		moves[b.ToMove()], moves[b.ToMove().Other()] = (plies+1)/2, plies/2
		return moves
	}
	for i, m := range line {
		for _, other := range b.Moves(nil) {
			b.Play(other)
			if byGraph.MayArrive(left(len(line)-i-1)) && !b.MayArrive(left(len(line)-i-1)) {
				cuts++
			}
			b.Undo()
		}
		if !slices.Contains(b.Approaches(left(len(line)-i), nil), m) {
			t.Fatalf("%s: the relaxation drops a move from %s to %s", words, scatter.Describe(b), scatter.Describe(g))
		}
		// The capture plans may come late, after plies that were not asked about.
		b.Play(m)
		if rng.IntN(3) > 0 && !b.MayArrive(left(len(line)-i-1)) {
			t.Fatalf("%s: the relaxation cuts the %d plies from %s to %s", words, len(line)-i-1, scatter.Describe(b),
				scatter.Describe(g))
		}
	}
	return cuts
}

func TestOneSideRelaxationKeepsEveryGame(t *testing.T) {
	forEachExample(t, 1, func(t *testing.T, rng *rand.Rand, example string) bool {
		oneSideCuts(t, rng, example)
		return true
	})
}

var oneSideConditions = []string{
	"AntiCirce", "AntiCirce Cheylan", "FrankfurtChess", "EinsteinChess", "Madrasi", "MonochromChess", "ChameleonChess",
}

func TestOneSideRelaxationCutsMoreThanTheMoveGraph(t *testing.T) {
	rng, cuts := rand.New(rand.NewPCG(scatter.Seed(), 11)), 0
	for i := range scatter.Count(5 * len(oneSideConditions)) {
		cuts += oneSideCuts(t, rng, "Condition "+oneSideConditions[i%len(oneSideConditions)])
	}
	if cuts == 0 {
		t.Error("the relaxation has ruled out nothing")
	}
}

func TestGamesWithOneSideRelaxationEqualPlain(t *testing.T) {
	rng := rand.New(rand.NewPCG(scatter.Seed(), 12))
	for i := range scatter.Count(len(oneSideConditions)) {
		g, _, words := fromArray(rng, "Condition "+oneSideConditions[i%len(oneSideConditions)], board.OrthodoxArray)
		plies := len(livelyLine(rng, g, 3, 2))
		input := fmt.Sprintf("Pieces %s\nCondition %s\nStipulation PG%d.%d", scatter.Pieces(g.Geometry(), g.At), words,
			plies/2, plies%2*5)
		want := answer(t, &solve.Solver{Threads: 1, Plain: true}, input)
		if got := answer(t, &solve.Solver{Threads: 2, Memory: 1 << 22, Eager: true}, input); got != want ||
			!strings.HasSuffix(got, "dia") {
			t.Fatalf("%s\ngives\n%s\nnot\n%s", input, got, want)
		}
	}
}
