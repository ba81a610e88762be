package condition_test

import (
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/search/kingfield"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame/bound"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// offGraph returns a square whose unit the move just played has changed in a way that no edge allows.
func offGraph(c *fairy.MoveGraph, before *snapshot, g *fairy.Game) board.Square {
	m := g.Played
	isSort := func(sort int, sq board.Square) bool {
		return sort == c.Sort(g.Unit(sq)) || slices.ContainsFunc(c.Edges[sort][sq], func(l movegraph.Edge) bool {
			return l.By == movegraph.Conversion && l.Sort == c.Sort(g.Unit(sq))
		})
	}
	leads := func(from, to board.Square, causes ...movegraph.Cause) bool {
		return !before.cells[from].IsEmpty() && slices.ContainsFunc(c.Edges[c.Sort(before.cells[from])][from],
			func(l movegraph.Edge) bool {
				return slices.Contains(causes, l.By) && isSort(l.Sort, to) && l.To.Has(to)
			})
	}
	cause, rook := movegraph.OwnMove, m.From()
	if m.Captures() {
		cause = movegraph.OwnCapture
	} else if m.Manner() == fairy.Castling {
		_, _, rook, _ = g.CastlingSquares(m.Side, board.Wing(m.Extra()))
	}
	for sq := range g.Units().All() {
		stayed := !before.cells[sq].IsEmpty() && isSort(c.Sort(before.cells[sq]), sq)
		for from := range board.Square(g.Size()) {
			stayed = stayed || c.Escorts && leads(from, sq, movegraph.Escorting)
		}
		for sort, squares := range c.Offspring {
			stayed = stayed || sq == m.From() && squares.Has(sq) && isSort(sort, sq)
		}
		if !stayed && !leads(m.From(), sq, cause) && !leads(rook, sq, movegraph.Escorting) &&
			(!m.Captures() || !leads(m.Victim(), sq, movegraph.BeingTaken)) {
			return sq
		}
	}
	return board.NoSquare
}

// deniedStep returns a neighbour to which the king of the side to move cannot go, though the KingRules say so.
func deniedStep(g *fairy.Game) board.Square {
	side := g.ToMove()
	king := g.King(side)
	s, ok := g.KingRulesOf(side)
	if !ok || !s.Steps || s.MayNotCheck || king == board.NoSquare || g.Unit(king).Kind != board.King {
		return board.NoSquare
	}
	open := g.Vacant()
	if s.Captures {
		open = open.Union(g.Men(side.Other()).Without(g.King(side.Other())))
	}
	moves := g.UnitMoves(side, king, nil)
	for to := range g.Table(side, board.King).Fans[king].Span.Common(open).Minus(s.Barred[king]).Minus(
		s.Unknown).All() {
		if !g.Reaches(side.Other(), g.Men(side.Other()).Without(to), to, g.Occupied().Without(king).With(to)) &&
			!slices.ContainsFunc(moves, func(m fairy.Move) bool { return m.To() == to && g.IsLegal(side, m) }) {
			return to
		}
	}
	return board.NoSquare
}

func holdsEveryMove(t *testing.T, rng *rand.Rand, example string) bool {
	input := randomProblem(rng, 6, example, []string{"#1", "=1"}[rng.IntN(2)])
	g := begin(input)
	if g == nil {
		return false
	}
	graph := g.AnyMoveGraph()
	if graph != nil && graph.Blank {
		graph = nil
	}
	for ply := 0; ply < 30; ply++ {
		before, moves, units, awaiting := snapshotOf(g), g.Moves(nil), g.Units().Count(), g.IsAwaiting()
		if to := deniedStep(g); to != board.NoSquare {
			t.Fatalf("%sin %s the king has no step to %s", input, scatter.Describe(g), g.Geometry().Name(to))
		}
		for _, m := range moves {
			g.Play(m)
			if graph != nil && (!awaiting && offGraph(graph, &before, g) != board.NoSquare ||
				!graph.Losses && g.Units().Count() < units-1) {
				last := g.Last()
				t.Fatalf("%s%s is not in the move graph", input, notation.Style{Geometry: g.Geometry()}.Move(&last))
			}
			g.Undo()
		}
		if len(moves) > 0 {
			g.Play(moves[rng.IntN(len(moves))])
		}
	}
	return true
}

func TestGraphHoldsEveryMove(t *testing.T) { forEachExample(t, 1, holdsEveryMove) }

// keepsShortGames follows short stretches of a lively game through the bound, where its counts are tightest.
func keepsShortGames(t *testing.T, rng *rand.Rand, example string) bool {
	input := randomProblem(rng, 4+rng.IntN(12), example, "#1")
	g := begin(input)
	if rng.IntN(2) == 0 {
		if started, _, words := fromArray(rng, example,
			[]int{board.OrthodoxArray, rng.IntN(board.Arrays)}[rng.IntN(2)]); started != nil {
			g, input = started, words
		}
	}
	if g == nil {
		return false
	}
	for range 2 {
		for skip, m := rng.IntN(12), livelyMove(rng, g); skip > 0 && m != 0; skip, m = skip-1, livelyMove(rng, g) {
			g.Play(game.Move(m))
		}
		start := fairy.Tune(g.Clone().(*fairy.Game))
		var line []game.Move
		for plies, m := 1+rng.IntN(5), livelyMove(rng, g); len(line) < plies && m != 0; m = livelyMove(rng, g) {
			line = append(line, game.Move(m))
			g.Play(game.Move(m))
		}
		c := bound.NewFairy(start, diagramOf(g))
		if c == nil {
			break
		}
		if !follows(c, line) {
			t.Fatalf("%s\nthe bound cuts the %d plies from %s to %s", input, len(line), scatter.Describe(start),
				scatter.Describe(g))
		}
	}
	return true
}

func TestBoundKeepsShortGames(t *testing.T) { forEachExample(t, 1, keepsShortGames) }

// keepsEveryEnding plays at random, and follows each mate or stalemate that it passes back through the bound.
func keepsEveryEnding(t *testing.T, rng *rand.Rand, example string) bool {
	input := randomProblem(rng, 2+rng.IntN(4), example, []string{"#1", "=1"}[rng.IntN(2)])
	g := begin(input)
	if g == nil {
		return false
	}
	graph, bounds := g.MoveGraph(), map[game.Aim]*kingfield.Bounded{}
	for side := board.White; side <= board.Black; side++ {
		for _, goal := range []problem.GoalKind{problem.Mate, problem.Stalemate} {
			if b, ok := kingfield.Bound(fairy.Tune(g.Clone().(*fairy.Game)), graph, game.Aim{Goal: goal, Side: side},
				1<<16, true); ok {
				bounds[b.Aim()] = b
			}
		}
	}
	if len(bounds) == 0 {
		return true
	}
	for line, aim := range passedEndings(rng, g, 60) {
		if b := bounds[aim]; b != nil && !follows(b, line) {
			t.Fatalf("%sthe bound cuts the line to %s", input, scatter.Describe(g))
		}
	}
	return true
}

// passedEndings plays up to so many plies at random, and yields the line to each mate or stalemate on the way.
// The game then stands at the end of that line.
func passedEndings(rng *rand.Rand, g *fairy.Game, plies int) iter.Seq2[[]game.Move, game.Aim] {
	return func(yield func([]game.Move, game.Aim) bool) {
		var line []game.Move
		for len(line) < plies {
			moves := g.Moves(nil)
			if len(moves) == 0 {
				return
			}
			for _, m := range moves {
				aim := game.Aim{Goal: problem.Stalemate, Side: g.ToMove()}
				g.Play(m)
				if g.InCheck(g.ToMove()) {
					aim.Goal = problem.Mate
				}
				if !g.CanMove() && !yield(append(line, m), aim) {
					return
				}
				g.Undo()
			}
			line = append(line, moves[rng.IntN(len(moves))])
			g.Play(line[len(line)-1])
		}
	}
}

type bounded interface {
	game.Game
	game.Bounder
}

func follows(b bounded, line []game.Move) bool {
	if len(line) == 0 {
		return b.MayArrive([2]int{})
	}
	var left [2]int
	left[b.ToMove()], left[b.ToMove().Other()] = (len(line)+1)/2, len(line)/2
	if len(line) < 8 && (!b.MayArrive(left) || !slices.Contains(b.Approaches(left, nil), line[0])) {
		return false
	}
	b.Play(line[0])
	defer b.Undo()
	return follows(b, line[1:])
}

func TestBoundKeepsEveryEnding(t *testing.T) { forEachExample(t, 1, keepsEveryEnding) }

func TestGraphsCombine(t *testing.T) {
	rng := rand.New(rand.NewPCG(scatter.Seed(), 5))
	var declared []string
	for _, list := range examples() {
		declared = append(declared, list...)
	}
	slices.Sort(declared)
	declared = slices.DeleteFunc(declared, func(example string) bool {
		g := begin(randomProblem(rng, 1, example, "#1"))
		return g == nil || g.AnyMoveGraph() == nil || strings.HasPrefix(example, "Pieces") && rng.IntN(4) > 0
	})
	for range scatter.Count(20) {
		pair := declared[rng.IntN(len(declared))] + "\n" + declared[rng.IntN(len(declared))]
		holdsEveryMove(t, rng, pair)
		keepsEveryEnding(t, rng, pair)
		keepsEveryMatePosition(t, rng, pair)
		keepsShortGames(t, rng, pair)
		withNeutrals := declared[rng.IntN(len(declared))] + "\nPieces Neutral P@ R@ S@"
		holdsEveryMove(t, rng, withNeutrals)
		keepsShortGames(t, rng, withNeutrals)
	}
}

func TestBoundedSearchEqualsPlain(t *testing.T) {
	stipulations := []string{"h#2", "h=2", "h==2", "ser-h#3", "ser-#3", "ser-=3", "ser-s#2", "hs#1.5", "#2", "s#2",
		"r#2", "h#1.5 Option Duplex"}
	examples := []string{"Condition Circe", "Condition AntiCirce", "Condition ChecklessChess", "Condition MarsCirce",
		"Condition Maximummer", "Pieces White G@ N@ Black LE@"}
	rng := rand.New(rand.NewPCG(scatter.Seed(), 6))
	for range scatter.Count(40) {
		input := randomProblem(rng, 3, examples[rng.IntN(len(examples))],
			stipulations[rng.IntN(len(stipulations))]) + "Option Try Variation"
		want := answer(t, &solve.Solver{Threads: 1, Plain: true}, input)
		if got := answer(t, &solve.Solver{Threads: 2, Memory: 1 << 20, Eager: true}, input); got != want {
			t.Fatalf("%s\ngives\n%s\nnot\n%s", input, got, want)
		}
	}
}

// One condition changes the rook in castling, and the other spares it.
func TestGraphLetsEachEffectSpareTheRook(t *testing.T) {
	g := begin("Pieces White Ra1 Ke1 Black Kg8\nCondition AntiAndernachChess ReversalEinsteinChess\nStipulation #1")
	graph, before, castled := g.MoveGraph(), snapshotOf(g), false
	for _, m := range g.Moves(nil) {
		g.Play(m)
		castled = castled || g.Last().Castles
		if offGraph(graph, &before, g) != board.NoSquare {
			t.Errorf("%s is not in the move graph", scatter.Describe(g))
		}
		g.Undo()
	}
	if !castled {
		t.Error("White cannot castle")
	}
}

// keepsEveryMatePosition is keepsEveryEnding for the mate positions, which are listed a few plies before the end.
func keepsEveryMatePosition(t *testing.T, rng *rand.Rand, example string) bool {
	input := randomProblem(rng, 2+rng.IntN(4), example, []string{"#1", "=1"}[rng.IntN(2)])
	g := begin(input)
	if g == nil {
		return false
	}
	graph := g.MoveGraph()
	if graph == nil {
		return true
	}
	count := 0
	for line, aim := range passedEndings(rng, g, 80) {
		last := line[max(len(line)-1-rng.IntN(4), 0):]
		if !isListed(t, g, graph, aim, last) {
			t.Fatalf("%sthe mate positions lack %s, after %d plies", input, scatter.Describe(g), len(last))
		}
		count++
		if count == 3 {
			break
		}
	}
	return true
}

// isListed follows the last moves of a game through the mate positions of the position before them, if there are any.
func isListed(t *testing.T, g *fairy.Game, graph *fairy.MoveGraph, aim game.Aim, last []game.Move) bool {
	start := fairy.Tune(g.Clone().(*fairy.Game))
	var moves [2]int
	for range last {
		start.Undo()
		moves[start.ToMove()]++
	}
	b, ok := kingfield.Bound(start, graph, aim, 1<<16, true)
	return !ok || start.IsAwaiting() || follows(b.WithMatePositions(t.Context(), moves, 1<<21).(bounded), last)
}

func TestMatePositionsKeepEveryEnding(t *testing.T) { forEachExample(t, 1, keepsEveryMatePosition) }
