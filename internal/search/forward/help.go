package forward

import (
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// outcome is what help play finds in a given number of half-moves. Failure at one length says
// nothing of a shorter one, so the search notes the shorter solutions that it passes. Where it finds
// nothing at all, one entry of the table rules out every shorter length too.
type outcome uint8

const (
	nothing outcome = iota
	shorter         // only solutions that end earlier
	exactly
)

func outcomeOf(found bool) outcome {
	if found {
		return exactly
	}
	return nothing
}

func (s *searcher) helpHolds(p *plan) bool {
	if p.MinLength <= 1 {
		return s.helpGoesOn(p.first.other, p.Length) != nothing
	}
	for length := shortestLength(p.Length, p.MinLength); length <= p.Length; length += 2 {
		if s.helpGoesOn(p.first.other, length) == exactly {
			return true
		}
	}
	return false
}

// help searches the play with the side of t to move.
func (s *searcher) help(t *turn, left int) outcome {
	if s.passes(t) {
		if s.InCheck(s.ToMove()) {
			return nothing
		}
		s.Pass()
		found := s.helpGoesOn(t, left-1)
		s.Undo()
		return found
	}
	if left == 1 && t.ending == mates {
		return s.helpMoves(t, left)
	}
	if t.aimed && s.isOutOfReach(t, left) {
		return nothing
	}
	if left == 1 && t.compels && s.leafSolver != nil {
		return s.helpMoves(t, left) // faster than the table
	}
	if left == 1 && t.sequel == nil {
		return outcomeOf(!s.fails(t, left, func() bool { return s.helpMoves(t, left) == exactly }))
	}
	if s.halt.Load() || s.cannotMate(t) {
		return nothing
	}
	key := s.Key().With(t.salt)
	known := s.table.Lookup(key)
	if left <= known.Refuted {
		return nothing
	}
	// Where there are solutions, each length has an entry of its own.
	lengthKey := key.With(game.KeyOf(1<<58 | uint64(left)))
	if left >= known.Proved {
		switch forLength := s.table.Lookup(lengthKey); {
		case forLength.Proved == left:
			return exactly
		case forLength.Refuted == left:
			return shorter
		}
	}
	start := s.nodes
	found := s.helpMoves(t, left)
	if s.halt.Load() {
		return nothing
	}
	refuted := transposition.Bounds{Refuted: left, Proved: transposition.Never}
	proved := transposition.Bounds{Proved: left}
	switch nodes := s.nodes - start; found {
	case nothing:
		s.table.Store(key, refuted, nodes)
	case shorter:
		s.table.Store(key, proved, nodes)
		s.table.Store(lengthKey, refuted, nodes)
	case exactly:
		s.table.Store(key, proved, nodes)
		s.table.Store(lengthKey, proved, nodes)
	}
	return found
}

func (s *searcher) helpMoves(t *turn, left int) (found outcome) {
	s.nodes++
	if s.mostNodes > 0 && s.nodes >= s.mostNodes {
		s.stop()
		s.halt.Store(true)
	}
	switch {
	case t.ending == mates && left == 1:
		return outcomeOf(s.leafSolver.MatesInOne())
	case t.ending == isMated && left == 2 && !t.aimed && !s.options.KeepMatingPiece:
		return outcomeOf(s.leafSolver.HelpmatesInOne())
	case t.compels && left == 1 && s.leafSolver != nil && !s.options.KeepMatingPiece:
		return outcomeOf(s.leafSolver.SelfmatesInOne())
	}
	if t.needsSelfCheck() && s.goalRules == nil {
		return s.helpMovesToSelfCheck(t, left)
	}
	moves := s.openHelp(t, left)
	s.anyMove(moves, left, 0, func() bool {
		found = max(found, s.helpSucceeds(t, left-1))
		return found == exactly
	})
	s.close(moves)
	return found
}

// helpMovesToSelfCheck is helpMoves for a goal that only an illegal move reaches, so that no legal one need be judged.
func (s *searcher) helpMovesToSelfCheck(t *turn, left int) (found outcome) {
	start := len(s.stack)
	s.addSelfChecks(t)
	if len(s.stack) > start {
		found = ended(left - 1)
	}
	s.stack = s.stack[:start]
	if found == exactly || left == 1 {
		return found
	}
	s.stack = s.Moves(s.stack)
	moves := s.stack[start:]
	s.anyMove(moves, left, 0, func() bool {
		if !s.options.KeepMatingPiece || s.mayGoOn(t) {
			found = max(found, s.help(t.other, left-1))
		}
		return found == exactly
	})
	s.close(moves)
	return found
}

// ended is the outcome of play that ends with so many half-moves unused. Lengths go in whole moves,
// so where both sides have a goal, the one that moves first ends with one to spare.
func ended(left int) outcome {
	if left <= 1 {
		return exactly
	}
	return shorter
}

// helpSucceeds judges the move just played.
func (s *searcher) helpSucceeds(t *turn, left int) outcome {
	switch {
	case !s.reaches(t):
		return s.helpGoesOn(t, left)
	case t.passesGoal && left > 1:
		return max(shorter, s.helpGoesOn(t, left))
	}
	return ended(left)
}

// helpGoesOn judges the position after the side of t has moved without reaching the goal, or passed.
func (s *searcher) helpGoesOn(t *turn, left int) (found outcome) {
	if left == 0 && t.sequel == nil || !s.mayGoOn(t) {
		return nothing
	}
	if t.sequel != nil && s.holds(t.sequel) {
		found = ended(left)
		if found == exactly || t.forced {
			return found
		}
	}
	if left == 0 {
		return nothing
	}
	return max(found, s.help(t.other, left))
}
