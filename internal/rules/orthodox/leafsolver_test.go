package orthodox

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
)

// The definitions that the leaf solver's shortcuts must agree with, in the plainest terms.

func someMove(g game.Game, test func(game.Game) bool) bool {
	return slices.ContainsFunc(g.Moves(make([]game.Move, 0, 48)), func(m game.Move) bool {
		g.Play(m)
		defer g.Undo()
		return test(g)
	})
}

func everyMove(g game.Game, test func(game.Game) bool) bool {
	return g.CanMove() && !someMove(g, func(g game.Game) bool { return !test(g) })
}

func isMated(g game.Game) bool { return g.InCheck(g.ToMove()) && !g.CanMove() }

func matesInOne(g game.Game) bool { return someMove(g, isMated) }

func losesInOne(g game.Game) bool { return isMated(g) || everyMove(g, matesInOne) }

func mustMate(g game.Game) bool { return everyMove(g, isMated) }

func selfmatesInOne(g game.Game) bool { return someMove(g, mustMate) }

func selfmatesInTwo(g game.Game) bool {
	return someMove(g, func(g game.Game) bool {
		return everyMove(g, func(g game.Game) bool { return isMated(g) || selfmatesInOne(g) })
	})
}

// eachPosition visits random positions, and the positions of a short random game from each.
func eachPosition(count int, visit func(*Game)) {
	rng := rand.New(rand.NewPCG(scatter.Seed(), 1))
	for range scatter.Count(count) {
		g, _ := New(scatter.Setup(rng, 8))
		for range 4 {
			visit(g)
			if moves := g.Moves(nil); len(moves) > 0 {
				g.Play(moves[rng.IntN(len(moves))])
			}
		}
	}
}

// eachSelfmate visits the positions within two moves of some selfmates, which chance seldom brings.
func eachSelfmate(visit func(*Game)) {
	for _, text := range []string{"8/8/8/8/1p6/k7/p7/K3Q3 w", "8/8/8/8/8/6pk/R6p/7K w"} {
		setup, _ := fen.Parse(text)
		g, _ := New(setup)
		visit(g)
		someMove(g, func(game.Game) bool {
			visit(g)
			return someMove(g, func(game.Game) bool { visit(g); return false })
		})
	}
}

func TestLeafSolverAgreesWithTheDefinitions(t *testing.T) {
	for _, c := range []struct {
		name       string
		count      int
		shortcut   func(*Game) bool
		definition func(game.Game) bool
	}{
		{"#1", 5000, (*Game).MatesInOne, matesInOne},
		{"#2", 1000, (*Game).MatesInTwo, func(g game.Game) bool { return someMove(g, losesInOne) }},
		{"h#1", 2000, (*Game).HelpmatesInOne, func(g game.Game) bool { return someMove(g, matesInOne) }},
		{"s#0.5", 3000, (*Game).MustMate, mustMate},
		{"s#1", 3000, (*Game).SelfmatesInOne, selfmatesInOne},
		{"s#2", 100, (*Game).SelfmatesInTwo, selfmatesInTwo},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			solved := 0
			check := func(g *Game) {
				want := c.definition(g)
				if got := c.shortcut(g); got != want {
					t.Fatalf("got %v, want %v in %s", got, want, scatter.Describe(g))
				}
				if want {
					solved++
				}
			}
			eachPosition(c.count, check)
			eachSelfmate(check)
			if solved == 0 {
				t.Error("no position had a solution")
			}
		})
	}
}

// omitted calls visit after each move that the selection leaves out, and the defence.
func omitted(t *testing.T, g *Game, s *selection, defence game.Move, visit func() bool) (count int) {
	picked := g.position().moves(nil, s)
	for _, m := range g.Moves(nil) {
		if slices.Contains(picked, m) {
			continue
		}
		g.Play(m)
		attack, legal := g.Last(), slices.Contains(g.Moves(nil), defence)
		if legal {
			g.Play(defence)
			legal = visit()
			g.Undo()
		}
		g.Undo()
		if !legal {
			t.Fatalf("%d-%d does not refute %d-%d in %s", departure(defence), arrival(defence), attack.From, attack.To,
				scatter.Describe(g))
		}
		count++
	}
	return count
}

// eachDefence visits the moves that the defender would have if the attacker passed.
func eachDefence(count int, visit func(g *Game, passed *position, defence game.Move)) {
	eachPosition(count, func(g *Game) {
		var passed position
		if p := g.position(); p.checkers() == 0 && p.ourKing != noKing && p.theirKing != noKing {
			p.pass(&passed)
			for _, defence := range passed.moves(nil, &allMoves) {
				visit(g, &passed, defence)
			}
		}
	})
}

func TestAWitnessRefutesEveryMoveThatItLeavesOut(t *testing.T) {
	t.Parallel()
	refuted := 0
	eachDefence(1500, func(g *Game, passed *position, defence game.Move) {
		var s selection
		if g.witness.refutesMost(passed, defence, &s) {
			g.position().addChecks(&s)
			refuted += omitted(t, g, &s, defence, func() bool { return !g.MatesInOne() })
		}
	})
	if refuted == 0 {
		t.Error("no move was left out")
	}
}

func TestAWaitingMoveRefutesEveryMoveThatItLeavesOut(t *testing.T) {
	t.Parallel()
	refuted := 0
	eachDefence(500, func(g *Game, passed *position, defence game.Move) {
		if defence&(castling|enPassant) == 0 && g.waits(g.position(), passed, defence) {
			refuted += omitted(t, g, &g.selected, defence, func() bool { return !g.InCheck(g.ToMove()) })
		}
	})
	if refuted == 0 {
		t.Error("no move was left out")
	}
}

func TestAQuietStepOfTheKingFollowsEveryMoveThatGuardsNoFlight(t *testing.T) {
	t.Parallel()
	refuted := 0
	eachPosition(3000, func(g *Game) {
		var s selection
		if p := g.position(); p.ourKing == noKing || !p.selectFlightGuards(&s) {
			return
		}
		picked := g.position().moves(nil, &s)
		for _, m := range g.Moves(nil) {
			if slices.Contains(picked, m) {
				continue
			}
			g.Play(m)
			steps := someMove(g, func(g game.Game) bool {
				return g.Last().Piece.Kind == board.King && !g.InCheck(g.ToMove())
			})
			g.Undo()
			if !steps {
				t.Fatalf("%d-%d is left out in %s", departure(m), arrival(m), scatter.Describe(g))
			}
			refuted++
		}
	})
	if refuted < 10000 {
		t.Errorf("only %d moves were left out", refuted)
	}
}

func TestCandidatesHoldEveryMoveThatReachesTheGoal(t *testing.T) {
	t.Parallel()
	const e4 = 28
	goals := map[problem.GoalKind]func(*Game, board.Move) bool{
		problem.Mate:      func(g *Game, _ board.Move) bool { return isMated(g) },
		problem.Check:     func(g *Game, _ board.Move) bool { return g.InCheck(g.ToMove()) },
		problem.Capture:   func(_ *Game, m board.Move) bool { return m.IsCapture() },
		problem.EnPassant: func(_ *Game, m board.Move) bool { return m.IsEnPassant() },
		problem.Castling:  func(_ *Game, m board.Move) bool { return m.Castles },
		problem.Target:    func(_ *Game, m board.Move) bool { return m.To == e4 },
		problem.LastRank: func(g *Game, m board.Move) bool {
			return int(m.To/8) == board.Orthodox.HomeRank(g.ToMove())
		},
	}
	eachPosition(2000, func(g *Game) {
		for kind, reached := range goals {
			candidates, legal := g.Candidates(problem.Goal{Kind: kind, Square: e4}, nil), g.Moves(nil)
			for _, m := range candidates {
				if !slices.Contains(legal, m) {
					t.Fatalf("goal %s has an illegal candidate in %s", kind.Sign(), scatter.Describe(g))
				}
			}
			for _, m := range legal {
				g.Play(m)
				missed := reached(g, g.Last()) && !slices.Contains(candidates, m)
				g.Undo()
				if missed {
					t.Fatalf("goal %s misses %d-%d in %s", kind.Sign(), departure(m), arrival(m), scatter.Describe(g))
				}
			}
		}
	})
}

func TestLikelyDefencesAreLegalAndIncludeTheKiller(t *testing.T) {
	eachPosition(300, func(g *Game) {
		moves := g.Moves(nil)
		for _, killer := range moves {
			likely := g.LikelyDefences(killer, nil)
			hasIllegal := slices.ContainsFunc(likely, func(m game.Move) bool { return !slices.Contains(moves, m) })
			if hasIllegal || slices.Contains(likely, killer) == g.InCheck(g.ToMove()) {
				t.Fatalf("%s has the likely defences %v for the killer %v", scatter.Describe(g), likely, killer)
			}
		}
	})
}
