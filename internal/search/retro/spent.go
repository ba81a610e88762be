package retro

import (
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// A position is spent if no retractions that are left can lead to the goal. It loses unless it is illegal, and
// any one line that goes on to the end shows that it is not.

// freedomOf returns the defender's, if the goal is stalemate in one and the rules allow. In a Pacific retractor
// not every line may be played.
func freedomOf(r *Retractor) *fairy.Freedom {
	p, defender := r.Forward, r.ToMove()
	if r.Type == Help || r.Type == Pacific || r.Starter == defender || p.Form != problem.Branch || p.Length != 1 {
		return nil
	}
	own, other := &p.Turns[0], &p.Turns[1]
	if own.Role == problem.Defend || own.Right != problem.Always || own.Sequel != nil ||
		other.Goal != nil || other.Sequel != nil ||
		own.Goal == nil || own.Goal.Form != problem.Reach || own.Goal.Goal.Kind != problem.Stalemate {
		return nil
	}
	return r.Freedom(r.past, defender)
}

// plies returns how many single retractions may follow the one just made.
func (w *worker) plies(left int) int {
	if w.ToMove() == w.attacker {
		return 2*left - 2
	}
	return 2*left - 1
}

func (w *worker) isSpent(left int) bool {
	plies := w.plies(left)
	return w.freedom != nil && w.freedom.Lasts(w.Game, plies/2, (plies+1)/2)
}

// lastsOut reports whether some line takes all the retractions that are left, and ends in a legal position.
func (w *worker) lastsOut(later *fairy.RetroConstraints, left int) bool {
	return w.goesBack(later, w.plies(left)+w.Depth)
}

// hasSpentDefence reports whether the defender, where he picks his own uncapture, can refute by a spent position.
// The defences that have done so last (the killers) are tried first.
func (w *worker) hasSpentDefence(later *fairy.RetroConstraints, left int) (found bool) {
	if w.freedom == nil || w.Type != Proca {
		return false
	}
	try := func(u fairy.Unmove) bool {
		w.Retract(&u)
		found = w.isSpent(left) && w.census() == (Fault{}) && w.lastsOut(&u.Before, left)
		w.Undo()
		if found && u.Move != w.killers[0].Move {
			w.killers[0], w.killers[1] = u, w.killers[0]
		}
		return !found
	}
	for i := 0; i < len(w.killers) && !found; i++ {
		w.UnmovesLike(w.past, later, &w.killers[i], try)
	}
	if !found {
		w.UnmovesExcept(w.past, later, func() bool { return !w.isSpent(left) }, try)
	}
	return found
}
