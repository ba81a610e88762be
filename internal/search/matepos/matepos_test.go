package matepos_test

import (
	"math/rand/v2"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/search/forward/forwardtest"
	"github.com/kelpie-chess/kelpie/internal/search/matepos"
)

// size is the most units of a side, the half-moves and the most holes of a random problem.
type size struct{ units, plies, holes int }

// position is a random setup on a board with holes.
type position struct {
	*board.Setup
	holes board.Set
}

func randomPosition(rng *rand.Rand, s size) position {
	p := position{Setup: scatter.Setup(rng, s.units)}
	for range s.holes {
		if sq := board.Square(rng.IntN(64)); p.At(sq).IsEmpty() && p.EnPassant == nil {
			p.holes = p.holes.With(sq)
		}
	}
	return p
}

func (p position) general() *fairy.Game {
	rules := fairy.NewRuleSet(p.Setup)
	rules.Holes = p.holes
	return rules.Begin()
}

func (p position) plain() game.Game { return p.general() }

func (p position) tuned() game.Game {
	if !p.holes.IsEmpty() {
		return fairy.Tune(p.general())
	}
	g, _ := orthodox.New(p.Setup)
	return g
}

func (p position) bounded(t *testing.T, config matepos.Config) game.Game {
	start, _ := orthodox.New(p.Setup)
	g, ok := matepos.Kernel(t.Context(), start, config)
	if !p.holes.IsEmpty() {
		g, ok = matepos.General(t.Context(), fairy.Tune(p.general()), start, config)
	}
	if !ok {
		t.Fatalf("%s has no bound", scatter.Describe(start))
	}
	return g
}

// compare solves random problems with mate positions and with a reference. Every other one is also solved with too
// little memory, so that mate positions are enumerated within the play.
func compare(t *testing.T, count int, reference func(position) game.Game, tableBytes int64, sizes ...size) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(scatter.Seed(), uint64(len(t.Name()))))
	count = scatter.Count(count)
	solved, pruned := 0, 0
	for done := 0; done < count; {
		s := sizes[rng.IntN(len(sizes))]
		p := randomPosition(rng, s)
		play, aim, found := forwardtest.HelpProblem(rng, p.tuned(), s.plies)
		if !found {
			continue
		}
		if p.Find(board.Piece{Side: aim.Side.Other(), Kind: board.King}) == nil {
			continue
		}
		want, unpruned := forwardtest.Solve(reference(p), play, 1, tableBytes)
		configs := []matepos.Config{{Threads: 1, Memory: 32 << 20}, {Threads: 2, Memory: 32 << 10}}
		for i, config := range configs[:1+done%2] {
			config.Aim, config.Eager = aim, true
			got, report := forwardtest.Solve(p.bounded(t, config), play, config.Threads, config.Memory*2)
			if got != want {
				t.Fatalf("%s, holes %v, %d half-moves\nwith %+v gives\n%s\nnot\n%s",
					scatter.Describe(p.plain()), p.holes, play.Length, config, got, want)
			}
			if i == 0 && report.Nodes < unpruned.Nodes {
				pruned++
			}
		}
		done++
		solved += min(unpruned.Solutions, 1)
	}
	t.Logf("of %d problems, %d have a solution and %d were pruned", count, solved, pruned)
	if solved < count/2 || pruned < count/3 {
		t.Error("that is too few")
	}
}

func TestMatePositionsEqualPlain(t *testing.T) {
	compare(t, 60, position.plain, 0, size{10, 2, 0}, size{8, 3, 0}, size{5, 3, 0})
}

func TestMatePositionsInTwoMovesEqualTheKernelAlone(t *testing.T) {
	compare(t, 60, position.tuned, 0, size{4, 4, 0}, size{3, 4, 0})
}

// Longer play has the tempo moves and detours for which the plain search is too slow.
func TestMatePositionsEqualTheKernelAlone(t *testing.T) {
	compare(t, 15, position.tuned, 64<<20, size{8, 4, 0}, size{5, 5, 0}, size{3, 6, 0})
}

func TestMatePositionsMindHoles(t *testing.T) {
	compare(t, 40, position.plain, 0, size{8, 2, 6}, size{6, 3, 12}, size{4, 4, 24}, size{3, 4, 40})
}

// selfmateAfter returns help play of so many half-moves, after which the other side must mate with every move.
func selfmateAfter(plies int, right problem.Right) *problem.Play {
	mate := &problem.Play{Form: problem.Reach, Goal: problem.Goal{Kind: problem.Mate}}
	compelled := &problem.Play{
		Form: problem.Branch, Length: 1, Turns: [2]problem.Turn{
			{Role: problem.Defend, Goal: mate}, {Role: problem.Attack},
		},
	}
	return &problem.Play{
		Form: problem.Branch, Length: plies, Turns: [2]problem.Turn{{Sequel: compelled, Forced: true}, {Right: right}},
	}
}

// hasHelpselfmateInTwo is a quick way to pick the positions that have a solution.
func hasHelpselfmateInTwo(g *orthodox.Game) (found bool) {
	for _, m := range g.Moves(nil) {
		g.Play(m)
		for _, reply := range g.Moves(nil) {
			g.Play(reply)
			found = found || g.SelfmatesInOne()
			g.Undo()
		}
		g.Undo()
	}
	return found
}

func TestCompelledMatePositionsLoseNoSelfmate(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(scatter.Seed(), 2))
	count, pruned := scatter.Count(32), 0
	for done := 0; done < count; {
		// Short problems have a solution. Longer ones mostly have none, and more to prune.
		short, right := done%4 == 0, []problem.Right{problem.Always, problem.Never, problem.WhenInCheck}[done%3]
		units, play, reference := 3, selfmateAfter(5, right), position.tuned
		if short {
			units, play, reference = 6, selfmateAfter(3, problem.Always), position.plain
		}
		p := randomPosition(rng, size{units: units})
		if p.Find(board.Piece{Side: p.ToMove, Kind: board.King}) == nil ||
			short && !hasHelpselfmateInTwo(p.tuned().(*orthodox.Game)) {
			continue
		}
		done++
		config := matepos.Config{
			Aim: game.Aim{Goal: problem.Mate, Side: p.ToMove.Other()}, Memory: 32 << 20, Threads: 1, Eager: true,
		}
		_, helped := forwardtest.Solve(p.bounded(t, config), play, 1, 0)
		config.Compelled = true
		got, report := forwardtest.Solve(p.bounded(t, config), play, 1, 0)
		if want, _ := forwardtest.Solve(reference(p), play, 1, 0); got != want {
			t.Fatalf("%s, %+v\ngives\n%s\nnot\n%s", scatter.Describe(p.plain()), play, got, want)
		}
		if report.Nodes < helped.Nodes {
			pruned++
		}
	}
	t.Logf("the compulsion pruned %d of %d problems", pruned, count)
	if pruned < count/20 {
		t.Error("that is too few")
	}
}
