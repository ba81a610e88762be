package forward

import (
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// showHelpFrom shows the solutions in exactly so many half-moves, after the side of t has moved
// without reaching the goal, or passed.
func (s *searcher) showHelpFrom(t *turn, left int) {
	if !s.mayGoOn(t) {
		return
	}
	if t.sequel != nil && (left <= 1 || t.forced) && s.holds(t.sequel) {
		if left <= 1 {
			s.asSolution(func() { s.showLineSequel(t) })
		}
		return
	}
	next := t.other
	switch {
	case left == 0:
	case s.passes(next):
		s.showAfterPass(func() { s.showHelpFrom(next, left-1) })
	default:
		s.each(s.promising(next, left), func(game.Move) { s.showHelpMove(next, left-1) })
	}
}

func (s *searcher) showLineSequel(t *turn) {
	if t.sequel.Unwritten || t.sequel.Form == problem.Not {
		s.showEnd(nil, problem.Unmarked)
	} else {
		s.showWithin(t)
	}
}

func (s *searcher) showHelpMove(t *turn, left int) {
	if s.ahead > 0 && s.within == 0 && len(s.steps) == len(s.only) && s.helpSucceeds(t, left+s.ahead) == nothing {
		return
	}
	// Within the path of a task, a proof would take in the work of other tasks.
	if len(s.steps) >= len(s.only) && s.helpSucceeds(t, left) != exactly {
		return
	}
	if t.passesGoal && left > 1 || !s.reaches(t) {
		s.showVariation(problem.Unmarked, problem.NoOutlook)
		s.showHelpFrom(t, left)
	} else if ended(left) == exactly {
		s.asSolution(func() { s.showEnd(t.goal, problem.Unmarked) })
	}
}

// asSolution counts what show emits as one solution, unless it is part of one already. Help play
// within it starts further ones.
func (s *searcher) asSolution(show func()) {
	if s.within > 0 {
		show()
		return
	}
	s.fresh = true
	show()
	s.emit(problem.Close{})
}
