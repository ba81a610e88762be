package solve

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
	"github.com/kelpie-chess/kelpie/internal/search/proofnumber"
	"github.com/kelpie-chess/kelpie/internal/search/study"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// studyPlay is play without a limit on the moves. Tables and an engine judge it if they can, and else proof numbers.
type studyPlay struct{ *twin }

func (s studyPlay) solve(ctx context.Context, scope task.Scope, emit func(problem.Event)) problem.Verdict {
	aim := s.part.Stipulation.Study
	return s.solvePhases(ctx, scope, func(p *phase) (r result) {
		if !s.Judges(p.Opening()) {
			r.report = s.solveStudy(ctx, p, aim, emit)
			return r
		}
		r.report, r.evidence, r.refusal = s.judgeStudy(ctx, p, aim, emit)
		if poll.Err(ctx) != nil {
			r.refusal = nil
		}
		if r.evidence != "" {
			r.restrictions = []string{"the scores of " + r.evidence + " (evidence, not proof)"}
		}
		return r
	})
}

// solveStudy shows each first move that wins, or that does not lose.
func (s *Solver) solveStudy(
	ctx context.Context, p *phase, aim problem.Study, emit func(problem.Event),
) (report forward.Report) {
	var g game.Game
	var graph *proofnumber.Graph
	scope := p.scope
	if p.Named == nil {
		g = p.NewGame(p.Setup, s.Plain)
		graph = proofnumber.New(ctx, g.Clone(), s.Memory, nil)
	} else {
		m, _ := p.Named.Match(p.Setup, s.Plain)
		g, graph = m.Game, proofnumber.OfMatch(ctx, m, s.Memory)
		if m.Repeated != nil {
			scope = scope.In("perpetual check") // the stages without it count every repetition as a draw
		}
	}
	emit(problem.Phase{Duplex: p.Duplex, Tree: true})
	s.table = nil // the graph takes its memory
	mover := g.ToMove()
	if p.Passes%2 == 1 {
		return answerDefences(ctx, scope, graph, g, aim, emit)
	}
	steps, order := firstSteps(g)
	report.Reached = problem.Progress{Stage: "first moves", Tasks: len(order)}
	for place, i := range order {
		side := mover
		if aim == problem.ToDraw {
			side = mover.Other()
		}
		wins, known := task.Once(ctx, scope.In("move", place), func() (bool, bool) { return graph.Wins(i, side) })
		if !known {
			continue // what is known already may decide the others
		}
		report.Reached.Done++
		if wins == (aim == problem.ToWin) {
			emit(problem.Variation{Step: steps[i], Ply: 1, Mark: problem.Key})
			emit(problem.Close{})
			report.Solutions++
			if report.Solutions == p.Options.MaxSolutions && report.Reached.Done < len(order) {
				report.Cut = "MaxSolutions"
				return report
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
	return report
}

// firstSteps describes the moves of a game, and gives the order in which they are shown.
func firstSteps(g game.Game) (steps []problem.Step, order []int) {
	mover := g.ToMove()
	for i, m := range g.Moves(nil) {
		g.Play(m)
		steps = append(steps, problem.Step{Move: g.Last(), Side: mover, Check: g.InCheck(mover.Other())})
		order = append(order, i)
		g.Undo()
	}
	slices.SortStableFunc(order, func(a, b int) int { return steps[a].Compare(&steps[b].Move) })
	return steps, order
}

// answerDefences solves a study that the defender begins. It has one solution, unless a defence refutes it.
func answerDefences(
	ctx context.Context, scope task.Scope, graph *proofnumber.Graph, g game.Game, aim problem.Study,
	emit func(problem.Event),
) (report forward.Report) {
	steps, order := firstSteps(g)
	side := g.ToMove()
	if aim == problem.ToWin {
		side = side.Other()
	}
	for place, i := range order {
		wins, known := task.Once(ctx, scope.In("move", place), func() (bool, bool) { return graph.Wins(i, side) })
		switch {
		case !known && ctx.Err() != nil:
			report.Stopped = true
		case !known:
			report.Cut = "the memory limit"
		case wins != (aim == problem.ToWin):
			emit(problem.Variation{Step: steps[i], Ply: 2, Mark: problem.Unanswered})
			return forward.Report{}
		}
	}
	if !report.Stopped && report.Cut == "" &&
		(order != nil || study.Achieves(aim, g.ToMove().Other(), game.ResultOf(g).Winner)) {
		report.Solutions = 1
	}
	return report
}

// Judges reports whether Studies decides a study with that opening.
func (s *Solver) Judges(o compile.Opening) bool {
	return s.Studies != nil && !s.Plain && o.Orthodox && study.CanJudge(o.Setup)
}

// judgeStudy shows each first move that works, and what that claim rests on.
// Where the defender begins, it shows each of his moves.
func (s *Solver) judgeStudy(
	ctx context.Context, p *phase, aim problem.Study, emit func(problem.Event),
) (report forward.Report, engine string, err error) {
	at := study.Begin(p.Setup, p.Chess960)
	steps, order := firstSteps(at.Game)
	moves, hero, defends := at.Moves(nil), at.ToMove(), p.Passes%2 == 1
	if defends {
		hero, report.Solutions = hero.Other(), 1
		if moves == nil && !study.Achieves(aim, hero, game.ResultOf(at.Game).Winner) {
			report.Solutions = 0
		}
	}
	s.Studies.Expect(at, aim, hero)
	emit(problem.Phase{Duplex: p.Duplex, Tree: true})
	report.Reached = problem.Progress{Stage: "first moves", Tasks: len(order)}
	var unclear, unproved []string
	for place, i := range order {
		claim, known := task.Once(ctx, p.scope.In("claim", place), func() (claim study.Claim, known bool) {
			at.Play(moves[i])
			defer at.Undo()
			claim, err = study.Trial{Judge: s.Studies, Aim: aim, Hero: hero, Effort: study.Thorough}.Decide(ctx, at)
			return claim, err == nil
		})
		if !known && defends {
			report.Solutions = 0
		}
		if report.Stopped = !known && ctx.Err() != nil; report.Stopped || err != nil {
			return report, engine, err
		} else if !known {
			continue
		}
		engine = cmp.Or(claim.Engine, engine)
		switch v := (problem.Variation{Step: steps[i], Ply: 1 + p.Passes, Basis: claim.Basis}); {
		case claim == study.Unproved:
			unproved = append(unproved, p.Setup.Name(v.From)+p.Setup.Name(v.To))
		case claim.IsOpen(aim, hero):
			unclear = append(unclear, fmt.Sprintf("%s%s at %s", p.Setup.Name(v.From), p.Setup.Name(v.To), claim.Score))
		case defends:
			if !claim.Achieves(aim, hero) {
				v.Mark, report.Solutions = problem.Refutation, 0
			}
			emit(v)
		case claim.Achieves(aim, hero):
			v.Mark = problem.Key
			emit(v)
			emit(problem.Close{})
			report.Solutions++
			if report.Solutions == p.Options.MaxSolutions {
				report.Cut = "MaxSolutions"
				return report, engine, nil
			}
		}
		report.Reached.Done++
		if s.Progress != nil {
			s.Progress(report.Reached)
		}
	}
	report.Reached.Done -= len(unclear) + len(unproved)
	if unproved != nil {
		report.Cut = "the want of an engine, as nothing is proved of " + strings.Join(unproved, ", ")
		if defends {
			report.Solutions = 0
		}
	}
	if unclear != nil {
		report.Cut = "scores that are neither a win nor a draw (" + strings.Join(unclear, ", ") + ")"
	}
	return report, engine, nil
}
