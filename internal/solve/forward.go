package solve

import (
	"context"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
	"github.com/kelpie-chess/kelpie/internal/search/kingfield"
	"github.com/kelpie-chess/kelpie/internal/search/matepos"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// forwardPlay is direct, self, reflex, help and series play of chess.
type forwardPlay struct{ *twin }

func (f forwardPlay) solve(ctx context.Context, scope task.Scope, emit func(problem.Event)) problem.Verdict {
	return f.solvePhases(ctx, scope, func(p *phase) result {
		g, taken := f.guide(ctx, p, p.Begin(f.Plain))
		if p.Play.IsBattle() && scope.Scheduler == nil && f.table.Bytes() > f.table.Room()/4 {
			f.table = nil // the hunt for keys borrows the memory that the table has not yet taken
		}
		f.freshTable(f.Memory - taken)
		return result{report: f.run(ctx, f.searchOf(p, g, emit))}
	})
}

// parries says which sides move only when checked.
func parries(p *problem.Play, toMove board.Side) (sides [2]bool) {
	if p.Form == problem.Pass {
		return parries(p.Operands[0], toMove.Other())
	}
	for i, t := range p.Turns {
		mover := toMove&1 ^ board.Side(i)
		if t.Right == problem.WhenInCheck {
			sides[mover] = true
		} else if t.Sequel != nil && p.Introductory {
			return parries(t.Sequel, mover.Other())
		}
	}
	return sides
}

// endsInCompulsion reports whether a play can end only where a side has moves, and all of them reach the goal.
func endsInCompulsion(p *problem.Play) bool {
	if p.Form == problem.Pass {
		return endsInCompulsion(p.Operands[0])
	}
	if p.Form != problem.Branch {
		return false
	}
	for _, t := range p.Turns {
		if t.Constraint != nil || t.Goal != nil && (t.Role != problem.Defend || t.Goal.Form != problem.Reach) ||
			t.Sequel != nil && !endsInCompulsion(t.Sequel) {
			return false
		}
	}
	return true
}

// guide adds mate positions to a game for help and series play that must end in one side's mate or stalemate.
// It says how much of the memory they may take.
func (s *Solver) guide(ctx context.Context, p *phase, g game.Game) (guided game.Game, memory int64) {
	if p.scope.Idle {
		return g, 0
	}
	if s.Unstrategic || p.Play.IsBattle() && !p.Play.IsSeries() {
		return s.bound(ctx, p, g)
	}
	for _, goal := range []problem.GoalKind{problem.Mate, problem.Stalemate} {
		// The side that starts is usually the weaker attacker, where both would do.
		for _, side := range []board.Side{g.ToMove().Other(), g.ToMove()} {
			aim := game.Aim{Goal: goal, Side: side}
			budget, aimed := forward.Allowance(p.Play, g.ToMove(), aim)
			if !aimed {
				continue
			}
			brief := matepos.Config{
				Aim: aim, Compelled: endsInCompulsion(p.Play), Parries: parries(p.Play, g.ToMove()),
				Budget: budget, Memory: s.Memory / 2, Threads: s.threads(), Eager: s.Eager,
			}
			if guided, ok := p.withMatePositions(ctx, g, brief); ok {
				return guided, brief.Memory
			}
		}
	}
	return s.bound(ctx, p, g)
}

// fieldBytes is the most that one thread spends on remembering formations.
const fieldBytes = 32 << 20

// leastBounded is the least number of moves that repays the survey for a bound.
const leastBounded = 5

// bound adds the bound of the king's field to fairy play that must end in one side's mate or stalemate.
func (s *Solver) bound(ctx context.Context, p *phase, g game.Game) (bounded game.Game, memory int64) {
	tuned, ok := g.(fairy.Tuned)
	if !ok || s.Unstrategic {
		return g, 0
	}
	graph := sync.OnceValue(tuned.MoveGraph)
	for _, goal := range []problem.GoalKind{
		problem.Mate, problem.Stalemate, problem.DoubleStalemate, problem.MateOrStalemate,
	} {
		for _, side := range []board.Side{g.ToMove().Other(), g.ToMove()} {
			aim := game.Aim{Goal: goal, Side: side}
			moves, aimed := forward.Allowance(p.Play, g.ToMove(), aim)
			if !aimed || moves[0]+moves[1] < leastBounded && !s.Eager {
				continue
			}
			each := min(fieldBytes, s.Memory/4/int64(s.threads()))
			if bounded, ok := kingfield.Bound(tuned, graph(), aim, each, s.Eager); ok {
				if p.Play.IsBattle() && !p.Play.IsSeries() || parries(p.Play, g.ToMove()) != [2]bool{} {
					return bounded, each * int64(s.threads())
				}
				if guided := bounded.WithMatePositions(ctx, moves, each); guided != game.Game(bounded) {
					return guided, each * int64(2*s.threads()+1)
				}
				return bounded, each * int64(s.threads())
			}
		}
	}
	return g, 0
}

func (p *phase) withMatePositions(ctx context.Context, g game.Game, brief matepos.Config) (game.Game, bool) {
	switch g := g.(type) {
	case *orthodox.Game:
		return matepos.Kernel(ctx, g, brief)
	case fairy.Tuned:
		onlyHoles := len(p.Fairy) == 1 && condition.Hole.In(p.Conditions) != nil && p.Underworld == nil
		if start, ok := orthodox.New(p.Setup); ok && onlyHoles {
			return matepos.General(ctx, g, start, brief)
		}
	}
	return nil, false
}
