package solve

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/game"
	"github.com/kelpie-chess/kelpie/internal/outcome"
	"github.com/kelpie-chess/kelpie/internal/problem"
	"github.com/kelpie-chess/kelpie/internal/search"
)

// checkStudy refuses the options that need a limit on the moves.
func checkStudy(s *problem.Stipulation, o *problem.Options) error {
	if s.Study == problem.NoStudy {
		return nil
	}
	if o.MaxThreat != nil || o.MaxFlights != nil || o.NonTrivial != nil || o.KeepMatingPiece {
		return errors.New("an option that restricts the play needs a stipulation with a number of moves")
	}
	return refuseOptions("a study", []option{
		{"SetPlay", o.SetPlay}, {"WhiteToPlay", o.WhiteToPlay}, {"PostKeyPlay", o.PostKeyPlay}, {"Quodlibet", o.Quodlibet},
		{"GoalIsEnd", o.GoalIsEnd}, {"NullMoves", o.NullMoves}, {"StartMoveNumber", o.StartMove != nil || o.UpToMove != nil},
	})
}

// option names something that a problem may ask for, and says whether it does.
type option struct {
	name string
	on   bool
}

func refuseOptions(what string, options []option) error {
	if i := slices.IndexFunc(options, func(o option) bool { return o.on }); i >= 0 {
		return fmt.Errorf("the option %s does not apply to %s", options[i].name, what)
	}
	return nil
}

// solveStudy shows each first move that wins, or that does not lose.
func (s *Solver) solveStudy(ctx context.Context, p *phase, study problem.Study, emit func(problem.Event)) (report search.Report, restrictions []string) {
	var g game.Game
	if p.named == nil {
		g = p.newGame(p.setup, s.Plain)
	} else {
		m, _ := p.named.begin(p.setup, s.Plain)
		if g = m.Game; m.Repeated != nil {
			restrictions = []string{"every repetition counting as a draw"}
		}
	}
	emit(problem.Phase{Duplex: p.Duplex, Tree: true})
	s.table = nil // the graph takes its memory
	mover, graph := g.ToMove(), outcome.New(ctx, g.Clone(), s.Memory, nil)
	steps, order := firstSteps(g)
	report.Reached = problem.Progress{Stage: "first moves", Tasks: len(order)}
	for _, i := range order {
		side := mover
		if study == problem.ToDraw {
			side = mover.Other()
		}
		wins, known := graph.Wins(i, side)
		if !known {
			continue // what is known already may decide the others
		}
		if report.Reached.Done++; wins == (study == problem.ToWin) {
			emit(problem.Variation{Step: steps[i], Ply: 1, Mark: problem.Key})
			emit(problem.Close{})
			if report.Solutions++; report.Solutions == p.options.MaxSolutions && report.Reached.Done < len(order) {
				report.Cut = "MaxSolutions"
				return report, restrictions
			}
		}
		if s.Progress != nil {
			s.Progress(report.Reached)
		}
	}
	if report.Reached.Done < len(order) {
		if report.Stopped = ctx.Err() != nil; !report.Stopped {
			report.Cut = "the memory limit"
		}
	}
	return report, restrictions
}

// firstSteps describes the moves of a game, and gives the order in which they are shown.
func firstSteps(g game.Game) (steps []problem.Step, order []int) {
	mover := g.ToMove()
	for i, m := range g.Moves(nil) {
		g.Play(m)
		steps, order = append(steps, problem.Step{Move: g.Last(), Side: mover, Check: g.InCheck(mover.Other())}), append(order, i)
		g.Undo()
	}
	slices.SortStableFunc(order, func(a, b int) int { return steps[a].Compare(&steps[b].Move) })
	return steps, order
}
