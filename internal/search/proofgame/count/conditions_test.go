package count_test

import (
	"context"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame/bound"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// answer is a solve.Writer that keeps the games, each after the number of its array.
type answer struct {
	array   int
	games   []string
	verdict problem.Verdict
}

func (*answer) Begin(*problem.Problem) error { return nil }
func (*answer) End() error                   { return nil }

func (a *answer) Event(event problem.Event) error {
	switch e := event.(type) {
	case problem.Array:
		a.array = e.Number
	case problem.Line:
		text := fmt.Sprint(a.array)
		for _, step := range e.Steps {
			text += spell(step.Move)
		}
		a.games = append(a.games, text)
	case problem.Verdict:
		a.verdict = e
	}
	return nil
}

func spell(m board.Move) string { return " " + notation.Style{Geometry: board.Orthodox}.Move(&m) }

// ask solves a problem, and gives up after so many nodes if that is above zero.
func ask(t testing.TB, s *solve.Solver, p problem.Problem, countOnly bool, mostNodes uint64) *answer {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var spent atomic.Uint64
	s.Spent = func(nodes uint64) {
		if spent.Add(nodes) > mostNodes && mostNodes > 0 {
			stop()
		}
	}
	a := &answer{array: board.OrthodoxArray}
	p.Options.CountOnly = countOnly
	if err := s.Solve(ctx, &p, a); err != nil {
		a.verdict = problem.Verdict{Status: problem.Refused, Cause: err.Error()}
	}
	slices.Sort(a.games)
	return a
}

// proofGame asks for the games of exactly so many half-moves. Its diagram is the array.
func proofGame(conditions string, plies int) (*problem.Problem, error) {
	input := fmt.Sprintf("Forsyth rsbqkbsr/pppppppp/8/8/8/8/PPPPPPPP/RSBQKBSR\nStipulation exact-dia%d.%d\n",
		plies/2, plies%2*5)
	if conditions != "" {
		input += "Condition " + conditions
	}
	return popeye.NewReader(strings.NewReader(input)).Next()
}

// randomGame is a game from an array, with the problem that asks for it.
type randomGame struct {
	*problem.Problem
	conditions string
	start      game.Game
	moves      []game.Move
	text       string
}

// playAtRandom returns nil if the rules have no proof games, or the game ends too soon.
func playAtRandom(rng *rand.Rand, conditions string, plies int, chess960 bool) *randomGame {
	for _, i := range rng.Perm(32) {
		conditions = strings.Replace(conditions, "@", board.Orthodox.Name(board.Square(16+i)), 1)
	}
	p, err := proofGame(conditions, plies)
	if err != nil {
		return nil
	}
	array := board.OrthodoxArray
	if chess960 {
		array = rng.IntN(board.Arrays)
		p.Conditions.Chess960, p.Conditions.Array = true, &array
	}
	p.Diagram = *condition.Enlisted(p.Conditions, &board.Start(array).Diagram)
	g := startOf(p)
	if g == nil {
		return nil
	}
	r := &randomGame{Problem: p, conditions: conditions, start: g.Clone(), text: fmt.Sprint(array)}
	for range plies {
		m := livelyMove(rng, g)
		if m == 0 {
			return nil
		}
		g.Play(m)
		r.moves, r.text = append(r.moves, m), r.text+spell(g.Last())
	}
	p.Diagram = game.DiagramOf(g)
	return r
}

// startOf returns the reference engine at the start of a proof game, or nil if that is refused.
func startOf(p *problem.Problem) game.Game {
	parts, err := p.Parts()
	if err != nil {
		return nil
	}
	twin, err := compile.TwinOf(p, &parts[0])
	if err != nil {
		return nil
	}
	return twin.ProofGame.NewGame(twin.Phases[0], twin.ProofGame.Starts(twin.Phases[0]), 0, true)
}

// livelyMove prefers captures, checks and moves with effects, in which the conditions show. It is zero at the end.
func livelyMove(rng *rand.Rand, g game.Game) (chosen game.Move) {
	total := 0
	for _, m := range g.Moves(nil) {
		g.Play(m)
		weight := 1
		if last := g.Last(); last.IsCapture() || last.Castles || len(last.Effects) > 0 || g.InCheck(g.ToMove()) {
			weight = 12
		}
		g.Undo()
		total += weight
		if rng.IntN(total) < weight {
			chosen = m
		}
	}
	return chosen
}

// isCut reports whether the bound rules out the game anywhere on its way.
func (r *randomGame) isCut() bool {
	start := fairy.Tune(fairy.Within(r.start.Clone()))
	if bound.IsTooFar(start, &r.Diagram, len(r.moves)) {
		return true
	}
	b := bound.NewFairy(start, &r.Diagram)
	if b == nil {
		return false
	}
	g := b.Sharpest()
	for i, m := range r.moves {
		var moves [2]int
		left := len(r.moves) - i
		moves[g.ToMove()], moves[g.ToMove().Other()] = (left+1)/2, left/2
		if !g.MayArrive(moves) || !slices.Contains(g.Approaches(moves, nil), m) {
			return true
		}
		g.Play(m)
	}
	return !g.Arrived()
}

// eachCondition makes so many trials of each condition, in turn from the orthodox array and from another.
// It fails unless so many in a hundred came to a comparison.
func eachCondition(t *testing.T, trials, leastInHundred int, try func(*rand.Rand, string, bool) bool) {
	tried, compared := 0, 0
	for i, d := range condition.Catalogue() {
		if d.When != nil {
			continue // a rule for units that no array has
		}
		rng := rand.New(rand.NewPCG(scatter.Seed(), uint64(crc32.ChecksumIEEE([]byte(t.Name()+d.English())))))
		for trial := range scatter.Count(trials) {
			words := d.English()
			if len(d.Examples) > 0 {
				words += " " + d.Examples[rng.IntN(len(d.Examples))]
			}
			tried++
			if try(rng, words, (i+trial)%2 == 0) {
				compared++
			}
		}
	}
	t.Logf("%d of %d games were compared", compared, tried)
	if 100*compared < leastInHundred*tried {
		t.Errorf("only %d of %d games were compared", compared, tried)
	}
}

func TestNoBoundCutsALongGame(t *testing.T) {
	t.Parallel()
	eachCondition(t, 2, 75, func(rng *rand.Rand, words string, chess960 bool) bool {
		r := playAtRandom(rng, words, 6+rng.IntN(20), chess960)
		if r != nil && r.isCut() {
			t.Errorf("%s: the bound cuts %s", r.conditions, r.text)
		}
		return r != nil
	})
}

// neighbourOf returns another array with king and rooks on the same files.
func neighbourOf(rng *rand.Rand, array int) int {
	for {
		other := rng.IntN(board.Arrays)
		if other != array && board.Start(other).Castling == board.Start(array).Castling {
			return other
		}
	}
}

func TestNoArrayIsDismissedInTheGameOfAnother(t *testing.T) {
	t.Parallel()
	dismissed := 0
	eachCondition(t, 1, 60, func(rng *rand.Rand, words string, _ bool) bool {
		r := playAtRandom(rng, words, 2*(2+rng.IntN(4)), true)
		if r == nil {
			return false
		}
		own := *r.Conditions.Array
		other := neighbourOf(rng, own)
		r.Conditions.Array = &other
		g := startOf(r.Problem)
		if g == nil {
			return false
		}
		var arrays bound.Arrays
		isTooFar := func(number int) bool {
			return arrays.IsTooFar(bound.Array{
				Number: number, Castling: board.Start(number).Castling,
				Begin: func() game.Game { return fairy.Tune(fairy.Within(g)) },
			}, &r.Diagram, [2]int{len(r.moves) / 2, len(r.moves) / 2})
		}
		if isTooFar(other) {
			dismissed++
		}
		if isTooFar(own) {
			t.Errorf("%s: the game of array %d dismisses %s", r.conditions, other, r.text)
		}
		return true
	})
	if dismissed == 0 {
		t.Error("no array was dismissed")
	}
}

func TestRandomGamesAreFoundAgain(t *testing.T) {
	t.Parallel()
	const mostNodes = 1000
	s := &solve.Solver{Threads: 1, Memory: 4 << 20}
	eachCondition(t, 1, 50, func(rng *rand.Rand, words string, chess960 bool) bool {
		r := playAtRandom(rng, words, 4+rng.IntN(2), chess960)
		if r == nil {
			return false
		}
		if rng.IntN(50) == 0 {
			r.Conditions.Array = nil
		}
		counted := ask(t, s, *r.Problem, true, mostNodes)
		if counted.verdict.Status == problem.Partial || counted.verdict.Status == problem.Refused {
			return false
		}
		listed := ask(t, s, *r.Problem, false, 0)
		if !slices.Contains(listed.games, r.text) || counted.verdict.Solutions != len(listed.games) {
			t.Errorf("%s: %s must be among the games, of which %d are listed and %d counted", r.conditions, r.text,
				len(listed.games), counted.verdict.Solutions)
		}
		return true
	})
}

func TestShortGamesEqualPlain(t *testing.T) {
	t.Parallel()
	s, plain := &solve.Solver{Threads: 2, Memory: 1 << 20}, &solve.Solver{Threads: 1, Plain: true}
	eachCondition(t, 1, 75, func(rng *rand.Rand, words string, chess960 bool) bool {
		plies := 3
		r := playAtRandom(rng, words, plies, chess960)
		// Under rules with very many moves the plain search has time for two half-moves only.
		if r != nil && len(r.start.Moves(nil)) > 30 {
			r = playAtRandom(rng, words, plies-1, chess960)
		}
		if r == nil {
			return false
		}
		want := ask(t, plain, *r.Problem, false, 0)
		if want.verdict.Status == problem.Refused {
			return false
		}
		listed, counted := ask(t, s, *r.Problem, false, 0), ask(t, s, *r.Problem, true, 0)
		if !slices.Contains(want.games, r.text) || !slices.Equal(listed.games, want.games) ||
			counted.verdict.Solutions != len(want.games) {
			t.Errorf("%s: for %s the plain search lists %q, but %q are listed and %d counted", r.conditions, r.text,
				want.games, listed.games, counted.verdict.Solutions)
		}
		return true
	})
}
