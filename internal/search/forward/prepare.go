package forward

import (
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// openHelp is openCompelling for help play. Where the branch can end only by a goal that the next move reaches, a move
// that does not prepare it is no solution.
func (s *searcher) openHelp(t *turn, left int) []game.Move {
	last := t.finisher(left)
	if s.helpFilter == nil || last == nil {
		return s.openCompelling(t, left, left == 1 && t.compels)
	}
	start := len(s.stack)
	if !t.aimed {
		s.stack = s.helpFilter.Preparations(last.goal.Goal, s.stack)
	} else if moves := s.openLast(t, left); len(moves) >= leastFiltered {
		s.stack = s.stack[:start+len(s.helpFilter.KeepPreparations(last.goal.Goal, moves))]
	}
	return s.stack[start:]
}

// leastFiltered is the least number of moves that repays a game.HelpFilter.
const leastFiltered = 6

// finisher returns the turn after t if that must reach one goal by one legal move, or else nil.
func (t *turn) finisher(left int) *turn {
	var last *turn
	switch next := t.sequel; {
	case t.goal != nil:
		return nil
	case left == 2 && next == nil:
		last = t.other
	case left == 1 && next != nil && next.Form == problem.Branch && next.Length == 1 && next.first.other.justMoves():
		last = next.first
	default:
		return nil
	}
	if last.role == problem.Defend || last.right != problem.Always || last.sequel != nil || last.goal == nil ||
		last.goal.Form != problem.Reach || last.selfCheckGoals != nil {
		return nil
	}
	return last
}
