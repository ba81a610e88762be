package solve

import (
	"cmp"
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame/bound"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// namedPlay is play in a named game, where a turn may have several moves, and a proof game has just one start.
type namedPlay struct{ *twin }

func (n namedPlay) solve(ctx context.Context, scope task.Scope, emit func(problem.Event)) problem.Verdict {
	return n.solvePhases(ctx, scope, func(p *phase) result { return result{report: n.solveNamed(ctx, p, emit)} })
}

// solveNamed searches a phase. A proof game without a length is searched at each in turn, up to the first that has a
// game.
func (s *Solver) solveNamed(ctx context.Context, p *phase, emit func(problem.Event)) (report forward.Report) {
	n, opened := p.Named, false
	run := func(p *phase) {
		g, taken := s.bound(ctx, p, s.openNamed(ctx, p))
		s.freshTable(s.Memory - taken)
		report = s.run(ctx, s.searchOf(p, g, func(event problem.Event) {
			if _, isPhase := event.(problem.Phase); !isPhase || !opened || !n.Stipulation.Shortest {
				emit(withTrueSides(event, n.CountsMoves))
			}
			opened = true
		}))
	}
	if !n.Stipulation.Shortest {
		run(p)
		return report
	}
	least, most := 1, p.Play.Length
	if n.Fills {
		least = max(1, unitsIn(n.Target)-unitsIn(&p.Setup.Diagram))
		most = least
	}
	for length := least; length <= most && report.Solutions == 0 && !report.Stopped && report.Cut == ""; length++ {
		play := *p.Play
		play.Length, play.MinLength, play.Turns = length, length, [2]problem.Turn{}
		play.Turns[(length-1)%2] = p.Play.Turns[(p.Play.Length-1)%2]
		exact := *p.Phase
		exact.Play = &play
		run(&phase{&exact, p.scope.In("length", length)})
	}
	if report.Solutions == 0 && !report.Stopped && !n.Fills {
		report.Cut = cmp.Or(report.Cut, "the greatest length")
	}
	return report
}

// openNamed returns the game of a phase, with all the bounds that its rules allow.
func (s *Solver) openNamed(ctx context.Context, p *phase) game.Game {
	g := p.Named.Open(ctx, p.Phase, s.Plain, graphBound)
	bounded, ok := g.(game.BoundedTarget)
	if !ok || s.Plain || p.Named.Target == nil {
		return g
	}
	if m, _ := p.Named.Match(p.Setup, s.Plain); m.Travel != nil {
		return bound.WithTravel(bounded, m.Travel, p.Named.Target)
	}
	return g
}

func unitsIn(d *board.Diagram) int {
	return d.Count(board.White) + d.Count(board.Black) + d.Count(board.AnySide)
}

// withTrueSides mends a line of the view game.AsSingleMoves.
func withTrueSides(event problem.Event, needed bool) problem.Event {
	line, ok := event.(problem.Line)
	if !ok || !needed {
		return event
	}
	line.Steps = slices.Clone(line.Steps)
	for i := range line.Steps {
		line.Steps[i].Side = line.Steps[i].Piece.Side
	}
	return line
}

// graphBound gives a proof game in a named game the bound of its move graph, or is nil if it has none.
func graphBound(m *variant.Match, target *board.Diagram) game.Game {
	tuned, ok := m.Game.(fairy.Tuned)
	if !ok || m.MayReach != nil || m.Geometry() != board.Orthodox {
		return nil
	}
	fairyBound := bound.NewFairy(tuned, target)
	switch {
	case fairyBound == nil:
		return nil
	case m.TurnLength == nil:
		return fairyBound.Sharpest()
	}
	return fairyBound
}
