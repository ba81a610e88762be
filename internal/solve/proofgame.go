package solve

import (
	"context"
	"fmt"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame/bound"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame/constraint"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame/oneside"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame/strategy"
	"github.com/kelpie-chess/kelpie/internal/search/retro/legality"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// proofGame is a proof game of chess or Chess960, with its constraints.
type proofGame struct {
	*compile.ProofGame
	twin        *twin
	compiled    *constraint.Set
	constraints []problem.Constraint
}

func newProofGame(t *twin, rules *compile.ProofGame, constraints []problem.Constraint) (_ genre, err error) {
	g, actual := &proofGame{ProofGame: rules, twin: t, constraints: constraints}, t.actual()
	if t.options.Analysis && (rules.IsIncomplete() || !suitsStrategies(actual, actual.Play)) {
		t.notes = append(t.notes, "option Analysis ignored: it applies only to an ordinary game, searched in full")
	}
	g.compiled, err = constraint.Compile(constraints, actual.Setup)
	return g, err
}

func (g *proofGame) solve(ctx context.Context, scope task.Scope, emit func(problem.Event)) problem.Verdict {
	return g.twin.solvePhases(ctx, scope, func(p *phase) result {
		found := g.twin.findGames(ctx, g, p, emit)
		for _, c := range g.constraints {
			found.restrictions = append(found.restrictions, c.Text)
		}
		return found
	})
}

// finder finds the games of one phase of a proof game: by length, and within a length by start.
type finder struct {
	*Solver
	counter
	target *bound.Target
	// fairyBound is the fairy game from the only start, whose distances serve every length.
	fairyBound game.BoundedTarget
	arrays     bound.Arrays
	reasoner   *legality.Reasoner
	// nodeLimit, if above zero, is the count of Nodes at which a trial gives up.
	nodeLimit uint64
}

// emptyTable leaves the table without facts. In a fairy game it gets half the memory, and the bounds get the rest.
func (f *finder) emptyTable() {
	if f.phase.IsOrthodox() {
		f.freshTable(f.Memory)
	} else {
		f.freshTable(f.Memory / 2)
	}
}

// obstacle says why no game of some length exists, if that is known without a search.
type obstacle struct {
	reason string
	// lasting says that no game of any length does.
	lasting bool
}

func (s *Solver) findGames(ctx context.Context, g *proofGame, p *phase, emit func(problem.Event)) result {
	f := &finder{Solver: s, counter: newCounter(ctx, s, g, p, emit)}
	if !g.IsFairy {
		f.target = bound.NewIncompleteTarget(&g.Diagram, g.Missing)
	}
	defer f.cancel()
	f.emit(problem.Phase{Set: p.Set, Duplex: p.Duplex, Tree: p.Play.IsBattle() && !p.Play.IsSeries()})
	var met obstacle
	switch {
	case !p.Play.IsHelp():
		met = f.find(p.Play, true)
	case g.Stipulation.Shortest:
		met = f.findShortest()
	default:
		met = f.findEachLength()
	}
	if f.report.Solutions == 0 {
		f.impossible = met.reason
	}
	return f.result
}

func (f *finder) findEachLength() (met obstacle) {
	play, searched := f.phase.Play, false
	for length := play.MinLength + (play.Length+play.MinLength)%2; length <= play.Length && !f.over(); length += 2 {
		// The start itself is no shorter solution.
		if length == 0 && play.Length > 0 && play.IsGame() {
			continue
		}
		exact := *play
		exact.Length, exact.MinLength = length, length
		met = f.find(&exact, length == play.Length)
		searched = searched || met.reason == ""
		if met.lasting {
			break
		}
		if f.phase.Options.StopOnShortSolutions && f.report.Solutions > 0 && length < play.Length {
			f.cut("StopOnShortSolutions")
		}
	}
	if searched {
		return obstacle{}
	}
	return met
}

func (f *finder) findShortest() obstacle {
	play, wanted := f.phase.Play, 1+f.phase.Options.NextLengths
	for length := 0; length <= play.Length && !f.over(); length++ {
		exact := *play
		exact.Length, exact.MinLength = length, length
		if (play.Length-length)%2 != 0 {
			if !play.IsGame() {
				continue
			}
			exact.Turns = [2]problem.Turn{play.Turns[1], play.Turns[0]}
		}
		before := f.report.Solutions
		if met := f.find(&exact, false); met.lasting {
			return met
		}
		if f.report.Solutions > before {
			wanted--
			if wanted == 0 {
				return obstacle{}
			}
		}
	}
	f.cut("the greatest length")
	return obstacle{}
}

// find finds the games of a play that, if it is help play, has one length. The last is the full length.
func (f *finder) find(play *problem.Play, last bool) obstacle {
	defer f.tally(play.Length, last)()
	if f.stoppedBefore(play) {
		return obstacle{}
	}
	// Facts hold for all starts, whose castling rights are in the key, but not for another length.
	f.emptyTable()
	possible := make([]int, len(f.starts))
	for i := range possible {
		possible[i] = i
	}
	if f.proof.IsIncomplete() {
		return f.findIncomplete(play, possible, last)
	}
	if f.isStrategic(play) {
		// No game leads to an illegal diagram. An analysis is still given where it is asked for.
		if met := f.illegality(play); met.reason != "" && !f.phase.Options.Analysis {
			return met
		}
		c := strategy.Examine(f.ctx, strategy.Question{
			Starts: f.starts, Diagram: &f.proof.Diagram, Plies: play.Length, Constraints: f.proof.constraints,
		})
		if f.stoppedBefore(play) {
			return obstacle{}
		}
		if f.phase.Options.Analysis && (last || c.Impossible == "" || c.Hopeless) {
			f.analyse(c)
		}
		switch {
		case c.Impossible != "":
			return obstacle{c.Impossible, c.Hopeless}
		case !c.Loose:
			f.playStrategies(c, play, f.phase.scope.In("strategies", play.Length))
			return obstacle{}
		}
		possible = c.Possible
	}
	return f.findThenProve(play, possible, last)
}

// illegality asks the reasoner about the diagram of an ordinary game, with the side that is then to move.
func (f *finder) illegality(play *problem.Play) obstacle {
	p, ok := unmove.PositionOf(&board.Setup{Diagram: f.proof.Diagram, ToMove: board.Side(play.Length % 2)})
	if !ok || f.proof.Arrays == nil || f.proof.IsFairy || f.proof.Uncoloured || f.starts[0].ToMove != board.White {
		return obstacle{}
	}
	if f.reasoner == nil {
		f.reasoner = legality.New(unmove.ArraysNumbered(f.proof.Arrays...))
	}
	fault := f.reasoner.Examine(f.ctx, &p)
	if fault == (legality.Fault{}) {
		return obstacle{}
	}
	reason := fmt.Sprintf("the diagram is illegal with %s to move: %s", p.ToMove, fault)
	p.ToMove = p.ToMove.Other()
	return obstacle{reason, f.reasoner.Examine(f.ctx, &p) != (legality.Fault{})}
}

// stoppedBefore reports, and notes, that the context has ended before the search of a play could begin.
func (f *finder) stoppedBefore(play *problem.Play) bool {
	if f.ctx.Err() == nil {
		return false
	}
	f.reach(problem.Progress{Stage: fmt.Sprintf("games of %d half-moves", play.Length), Tasks: len(f.starts)}, true)
	return true
}

// isStrategic reports whether the strategy engine can take the play.
func (f *finder) isStrategic(play *problem.Play) bool {
	return !f.Plain && !f.Unstrategic && play.Length > 0 && suitsStrategies(f.phase, play)
}

// suitsStrategies reports whether the play is an ordinary game of chess, to be searched in full.
func suitsStrategies(p *phase, play *problem.Play) bool {
	o := p.Options
	_, ordinary := p.Kernel(p.Setup)
	return play.IsGame() && ordinary && compile.CheckKings(&p.Setup.Diagram, [2]bool{}) == nil &&
		!p.Set && !o.NullMoves && !o.KeepMatingPiece && o.StartMove == nil && o.UpToMove == nil
}

func (f *finder) analyse(c *strategy.Case) {
	analysis := c.Analysis()
	if f.proof.NamesArrays() {
		analysis.Arrays = []int{}
		for _, start := range c.Possible {
			analysis.Arrays = append(analysis.Arrays, f.proof.Arrays[start])
		}
	}
	f.emit(analysis)
}

func (f *finder) playStrategies(c *strategy.Case, play *problem.Play, scope task.Scope) {
	counter := gameCounter{finder: f, play: play, starts: c.Possible, before: f.report.Solutions, next: firstRace}
	reached, nodes := c.Play(f.ctx, strategy.Run{
		Table: f.table, Threads: f.threads(), Scope: scope, CookFirst: f.phase.Options.FindCook, Progress: f.Progress,
		Spent: f.Spent,
		Deliver: func(found strategy.Game) bool {
			if f.countsOnGraph(play) {
				return counter.take()
			}
			f.takeGame(found.Start, found.Moves)
			return !f.over()
		},
	})
	f.Nodes += nodes
	f.reach(reached, reached.Done < reached.Tasks && !counter.finished)
}

// searchStarts runs the help or battle search from each of the starts that the bound leaves.
func (f *finder) searchStarts(play *problem.Play, starts []int, last bool) obstacle {
	inner := *f.phase.Phase
	p := phase{Phase: &inner}
	options := *p.Options
	// The counter counts solutions, since the limit is on those of all starts and lengths together.
	options.MaxSolutions = 0
	options.MoveNumbers = options.MoveNumbers && last && len(f.starts) == 1
	p.Play, p.Options = play, &options

	met, searched := obstacle{lasting: true}, false
	for done, start := range starts {
		progress := problem.Progress{
			Stage: fmt.Sprintf("arrays, games of %d half-moves", play.Length), Done: done, Tasks: len(starts),
		}
		if f.ctx.Err() != nil {
			f.reach(progress, true)
			return obstacle{}
		}
		g := f.gameFrom(start, play)
		if g == nil {
			met = obstacle{reason: bound.TooFewMoves}
			continue
		}
		if blocked := obstacleTo(g, play); blocked.reason != "" {
			met = obstacle{blocked.reason, met.lasting && blocked.lasting}
			continue
		}
		searched = true
		if play.Length == 0 && play.IsGame() {
			if g.Arrived() {
				f.takeGame(start, nil)
			}
			continue
		}
		if f.proof.IsFairy {
			f.emptyTable() // the rules may differ with the array
			g = f.withOneSideBound(g, play)
		}
		p.scope = f.phase.scope.In("length", play.Length, "start", start)
		run := f.limited(f.searchOf(&p, g, func(event problem.Event) { f.take(start, event) }))
		if len(f.starts) > 1 && f.Progress != nil {
			f.Progress(progress)
			run.Progress = nil
		}
		report := f.runOrCount(run)
		if len(f.starts) == 1 {
			progress = report.Reached
		}
		f.reach(progress, report.Stopped)
		if report.Cut != "" {
			f.cut(report.Cut)
		}
		if f.over() {
			break
		}
	}
	switch {
	case searched || len(starts) == 0:
		return obstacle{}
	case len(f.starts) > 1:
		met.reason = "no array leads to the diagram in time"
		if met.lasting {
			met.reason = "no array leads to the diagram"
		}
	}
	// Starts that the strategy engine ruled out may have failed only for want of time.
	met.lasting = met.lasting && len(starts) == len(f.starts)
	return met
}

// gameFrom returns nil if the start is plainly too far from the diagram.
func (f *finder) gameFrom(start int, play *problem.Play) game.Targeted {
	begin := func() game.Game { return f.phase.Dress(f.proof.NewGame(f.phase.Phase, f.starts, start, f.Plain)) }
	if len(f.starts) > 1 && f.proof.IsFairy && !f.Plain && !f.proof.IsIncomplete() {
		array := bound.Array{Number: f.proof.Arrays[start], Castling: f.starts[start].Castling, Begin: begin}
		moves, limited := forward.Allowance(play, f.starts[start].ToMove, game.Aim{Goal: problem.ProofGame})
		if limited && f.arrays.IsTooFar(array, &f.proof.Diagram, moves) {
			return nil
		}
	}
	g := begin()
	if f.proof.IsIncomplete() {
		return f.towardsIncomplete(g, start, play)
	}
	if tuned, ok := g.(fairy.Tuned); ok && f.proof.IsFairy {
		if bound.IsTooFar(tuned, &f.proof.Diagram, play.Depth()) {
			return nil
		}
		if len(f.starts) > 1 {
			moves, _ := forward.Allowance(play, g.ToMove(), game.Aim{Goal: problem.ProofGame})
			f.fairyBound = f.arrays.Bound(tuned, &f.proof.Diagram, moves)
		} else if f.fairyBound == nil {
			if b := bound.NewFairy(tuned, &f.proof.Diagram); b != nil {
				f.fairyBound = b.Sharpest()
			}
		}
		if f.fairyBound != nil {
			return f.proof.compiled.ConfineAimed(f.fairyBound, &f.proof.Diagram)
		}
	}
	destined := game.WithTarget(g, &f.proof.Diagram)
	if f.proof.compiled != nil {
		destined = f.proof.compiled.Confine(g, &f.proof.Diagram)
		g = destined
	}
	if f.Plain || f.proof.IsFairy {
		return destined
	}
	return f.target.Bound(g, f.starts[start])
}

// obstacleTo asks the bound whether the play can reach the diagram at all.
func obstacleTo(g game.Game, play *problem.Play) obstacle {
	bounded, ok := g.(bound.Estimator)
	if !ok {
		return obstacle{}
	}
	moves, limited := forward.Allowance(play, g.ToMove(), bounded.Aim())
	if !limited || bounded.MayArrive(moves) {
		return obstacle{}
	}
	unlimited := [2]int{board.White: problem.MaxLength, board.Black: problem.MaxLength}
	if !bounded.MayArrive(unlimited) {
		return obstacle{bounded.Obstacle(unlimited), true}
	}
	return obstacle{reason: bounded.Obstacle(moves)}
}

// withOneSideBound sharpens the bound of a fairy game in which the sides just alternate.
func (f *finder) withOneSideBound(g game.Targeted, play *problem.Play) game.Targeted {
	if !play.IsGame() || f.phase.Set || f.phase.Passes > 0 || f.phase.Options.NullMoves {
		return g
	}
	if borrowing, ok := g.(*bound.Borrowing); ok {
		borrowing.Alternate()
	}
	fairyBound, ok := g.(*bound.Fairy)
	if !ok || f.table == nil {
		return g
	}
	return oneside.Bound(f.ctx, fairyBound, oneside.Question{
		MoveGraph: fairyBound.MoveGraph, Diagram: &f.proof.Diagram, Plies: play.Length, Facts: f.table, Eager: f.Eager,
		Threads: f.threads(),
	})
}
