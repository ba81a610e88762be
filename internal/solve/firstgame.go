package solve

import (
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame/beam"
)

const (
	// fewGames is the highest limit on solutions that the beam search may hope to reach.
	fewGames = 16
	// leastBeamPlies is the length below which the proof is always quick.
	leastBeamPlies = 7
	// The exact search and the beam take so many turns, each with four times the nodes of the last.
	beamTurns = 4
	// firstTrialNodes is the first budget of the exact search. Its nodes are positions, and the beam's are moves.
	firstTrialNodes = 1000
	// The first budget of the beam is smaller where the proof is likely to be needed: for a cook or a shorter game.
	firstGameNodes, firstCookNodes = 200_000, 12_000
)

// findThenProve is searchStarts, but where only a few games are wanted it first looks for them by beam search.
func (f *finder) findThenProve(play *problem.Play, starts []int, last bool) obstacle {
	if !f.suitsBeam(play) || len(starts) == 0 {
		return f.searchStarts(play, starts, last)
	}
	search := f.beamOver(play, starts)
	trialNodes, beamNodes := firstTrialNodes, firstCookNodes
	if f.limit() == 1 && last {
		beamNodes = firstGameNodes
	}
	for turn := range beamTurns {
		if turn > 0 || !f.BeamFirst {
			if met, settled := f.trial(play, starts, last, trialNodes); settled {
				return met
			}
		}
		for search.Nodes < beamNodes && f.ctx.Err() == nil && !search.IsHopeless() {
			before := search.Nodes
			for _, found := range search.Run(f.ctx) {
				f.takeEarly(starts[found.Start], found.Moves)
			}
			f.Nodes += uint64(search.Nodes - before)
		}
		if f.over() {
			f.report.Reached = problem.Progress{} // the tasks of a shorter length say nothing of this one
			return obstacle{}
		}
		if f.stoppedBefore(play) {
			return obstacle{}
		}
		trialNodes, beamNodes = 4*trialNodes, 4*beamNodes
	}
	f.emptyTable()
	return f.searchStarts(play, starts, last)
}

// limit returns the number of solutions that ends the search, or 0.
func (c *counter) limit() int {
	o := c.phase.Options
	if o.FindCook && o.MaxSolutions != 1 {
		return 2
	}
	return o.MaxSolutions
}

// suitsBeam reports whether few games are wanted, and every game that reaches the diagram is one of them.
// A run under a scheduler has only the proof, whose tasks can be stored and shared.
func (f *finder) suitsBeam(play *problem.Play) bool {
	p, o := f.phase, f.phase.Options
	wanted := f.limit() - f.report.Solutions
	return !f.Plain && f.limit() > 0 && wanted <= fewGames && p.scope.Scheduler == nil &&
		play.IsGame() && play.Length >= leastBeamPlies && f.proof.Stipulation.Then == nil && !p.Set && p.Passes == 0 &&
		!f.proof.IsIncomplete() && !o.CountOnly &&
		!o.NullMoves && !o.KeepMatingPiece && !o.MoveNumbers && o.StartMove == nil && o.UpToMove == nil
}

func (f *finder) beamOver(play *problem.Play, starts []int) *beam.Search {
	q := beam.Question{Diagram: &f.proof.Diagram, Plies: play.Length}
	for _, start := range starts {
		q.Starts = append(q.Starts, f.starts[start])
	}
	q.Begin = func(i int) game.Targeted {
		g := f.gameFrom(starts[i], play)
		if g == nil || obstacleTo(g, play).reason != "" {
			return nil
		}
		g = g.Clone().(game.Targeted)
		fairy.Heed(f.ctx, g)
		return g
	}
	return beam.New(q)
}

// trial runs the exact search on one thread and a budget of nodes. Only if that settles the question does it count.
func (f *finder) trial(play *problem.Play, starts []int, last bool, nodes int) (met obstacle, settled bool) {
	f.emptyTable()
	solver, t := *f.Solver, *f
	solver.Threads, solver.Progress = 1, nil
	t.Solver, t.nodeLimit = &solver, solver.Nodes+uint64(nodes)
	t.ctx, t.cancel = context.WithCancel(f.ctx)
	defer t.cancel()
	var events []problem.Event
	t.emit = func(event problem.Event) { events = append(events, event) }
	met = t.searchStarts(play, starts, last)
	f.Nodes = solver.Nodes
	if t.report.Stopped && f.ctx.Err() == nil {
		return met, false
	}
	for _, event := range events {
		f.emit(event)
	}
	f.result, f.named = t.result, t.named
	return met, true
}

// limited gives a search what is left of the budget of a trial.
func (f *finder) limited(run forward.Search) forward.Search {
	if f.nodeLimit > 0 {
		run.MostNodes = max(f.nodeLimit, f.Nodes+1) - f.Nodes
	}
	return run
}

// takeEarly takes a game from the beam search, unless it is known.
func (c *counter) takeEarly(start int, moves []board.Move) {
	// Rules that were stopped in the middle of a question may have allowed any move.
	if c.ctx.Err() == nil {
		c.takeGame(start, moves)
		c.early = append(c.early, beam.Game{Start: start, Moves: moves})
	}
}

// wasTakenEarly reports whether the beam search has already given that game.
func (c *counter) wasTakenEarly(start int, line problem.Line) bool {
	return slices.ContainsFunc(c.early, func(g beam.Game) bool {
		return g.Start == start && slices.EqualFunc(g.Moves, line.Steps, func(m board.Move, step problem.Step) bool {
			return m.Compare(&step.Move) == 0 && m.Wing == step.Wing
		})
	})
}
