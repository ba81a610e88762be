package forward

import (
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// In battle play, due is how many half-moves must still be played before the branch may end.
// It is above zero only in exact stipulations.

// attackWins reports whether the attacker, who is to move, succeeds against every defence.
func (s *searcher) attackWins(t *turn, left, due int) bool {
	if t.aimed && s.isOutOfReach(t, left) {
		return false
	}
	if left <= 2 {
		if due > 0 || s.spare > 0 {
			return left > 0 && left >= due && s.attackWinsIn(t, left, due)
		}
		return left > 0 && !s.fails(t, left, func() bool { return s.attackWinsIn(t, left, due) })
	}
	if s.halt.Load() || s.cannotMate(t) {
		return false
	}
	key := s.attackKey(t, due)
	known := s.table.Lookup(key)
	if left <= known.Refuted || left >= known.Proved {
		return left >= known.Proved
	}
	// Short tries cost little beside the full length, and save all of it when they succeed.
	start := s.nodes
	for length := shortestLength(left, max(due, known.Refuted+1)); length <= left; length += 2 {
		if s.skipsLength(t, length, left) {
			continue
		}
		if s.attackWinsIn(t, length, due) {
			known.Proved = length
			break
		}
		known.Refuted = length
	}
	// An interrupted search has proved nothing.
	if !s.halt.Load() {
		s.table.Store(key, known, s.nodes-start)
	}
	if s.notebook != nil {
		s.noteProof(key, left, known, s.nodes-start)
	}
	return left >= known.Proved
}

// skipsLength reports whether iterative deepening leaves out a length on its way to left. In play for mate it goes two
// moves at a time. That loses no solution, because an attack that wins in fewer moves also wins in more. Under a limit
// it may not.
func (s *searcher) skipsLength(t *turn, length, left int) bool {
	if t.ending == otherEnding || s.limitsEndings(t) || s.options.MaxFlights != nil {
		return false
	}
	return length == 1 || length > 3 && (left-length)%4 != 0
}

// shortestLength returns the least length, from least on, that ends with the same side as left.
func shortestLength(left, least int) int { return least + (left+least)%2 }

func (s *searcher) attackKey(t *turn, due int) game.Key {
	key := s.Key().With(t.salt)
	if due > 0 || s.spare > 0 {
		key = key.With(game.KeyOf(1<<59 | uint64(s.spare)<<16 | uint64(max(due, 0))))
	}
	return key
}

// attackWinsIn tries each attacking move with exactly so many half-moves at its disposal.
func (s *searcher) attackWinsIn(t *turn, left, due int) bool {
	s.nodes++
	switch {
	case t.ending == mates && left == 1:
		return s.leafSolver.MatesInOne()
	case s.limitsEndings(t):
	case t.ending == mates && left == 3 && due <= 1 && t.other.right == problem.Always:
		return s.leafSolver.MatesInTwo()
	case t.ending == selfmates && left == 2:
		return s.leafSolver.SelfmatesInOne()
	case t.ending == selfmates && left == 4 && due <= 2 && s.options.MaxFlights == nil:
		return s.leafSolver.SelfmatesInTwo()
	}
	moves := s.openCompelling(t, left, left == 2 && t.other.compelled)
	s.orderAttacks(moves, left)
	won := s.anyMove(moves, left, 0, func() bool { return s.attackSucceeds(t, left-1, due-1) })
	s.close(moves)
	return won
}

// attackSucceeds judges the attacking move just played.
func (s *searcher) attackSucceeds(t *turn, left, due int) bool {
	return due <= 0 && s.reaches(t) || s.attackGoesOn(t, left, due)
}

// attackGoesOn judges the position after an attacking move that has not reached the goal.
func (s *searcher) attackGoesOn(t *turn, left, due int) bool {
	if left == 0 && t.sequel == nil || !s.mayGoOn(t) {
		return false
	}
	if s.endsInSequel(t, due) {
		return true
	}
	won := false
	s.admitted(t.other, left, due, func() { won = s.allDefencesFail(t.other, left, due) })
	return won
}

func (s *searcher) endsInSequel(t *turn, due int) bool {
	return t.sequel != nil && due <= 0 && s.holds(t.sequel)
}

// allDefencesFail reports whether the defender has a move, and none that helps.
func (s *searcher) allDefencesFail(t *turn, left, due int) bool {
	switch {
	case left == 0:
		return false
	case t.ending == isCompelled && left == 1:
		return s.leafSolver.MustMate()
	case t.compelled && left == 1 && s.selfmateFilter != nil && s.selfmateFilter.CanAvoidChecking():
		return false
	case s.passes(t):
		return s.afterPass(func() bool { return s.defenceIsMet(t, left-1, due-1) })
	case s.likelyDefenceRefutes(t, left, due):
		return false
	}
	moves := s.open(t)
	refuted := len(moves) == 0 || s.orderDefences(t, moves, left, due) ||
		s.anyMove(moves, left, 1, func() bool { return !s.defenceFails(t, left-1, due-1) })
	s.close(moves)
	return !refuted
}

// likelyDefenceRefutes tries the best of a few likely defences to a mate, which nearly always spares listing and rating
// the others (staged move generation). If it fails all are tried, so it loses no refutation.
func (s *searcher) likelyDefenceRefutes(t *turn, left, due int) bool {
	if t.other.ending != mates || left < ratedDefences || left > stagedDefences {
		return false
	}
	start := len(s.stack)
	s.stack = s.leafSolver.LikelyDefences(s.killers[left], s.stack)
	moves := s.stack[start:]
	refuted := len(moves) > 0 && (s.orderDefences(t, moves, left, due) ||
		s.anyMove(moves[:1], left, 1, func() bool { return !s.defenceFails(t, left-1, due-1) }))
	s.close(moves)
	return refuted
}

// findRefutations returns the defences that succeed, but stops when it has enough.
func (s *searcher) findRefutations(t *turn, left, due, enough int) (found []game.Move) {
	moves := s.open(t)
	s.orderDefences(t, moves, left, due)
	for _, m := range moves {
		s.Play(m)
		if !s.defenceFails(t, left-1, due-1) {
			found = append(found, m)
		}
		s.Undo()
		if len(found) == enough {
			break
		}
	}
	s.close(moves)
	return found
}

// defenceFails judges the defence just played. Reaching the goal too early refutes an exact attack.
func (s *searcher) defenceFails(t *turn, left, due int) bool {
	if s.reaches(t) {
		return due <= 0
	}
	return s.defenceIsMet(t, left, due)
}

// defenceIsMet judges the position after a defence that has not reached the goal.
func (s *searcher) defenceIsMet(t *turn, left, due int) bool {
	return s.mayGoOn(t) && (s.endsInSequel(t, due) || s.attackWins(t.other, left, due))
}

// shortestAttack returns the fewest half-moves in which the attacker wins, or 0 if left are too few.
func (s *searcher) shortestAttack(t *turn, left, due int) int {
	for length := shortestLength(left, max(due, 1)); length <= left; length += 2 {
		if s.attackWins(t, length, due) {
			return length
		}
	}
	return 0
}

// sharedDepth is the least left at which a subtree is worth keeping two threads apart in.
const sharedDepth = 5

// anyMove reports whether the test holds after one of the moves. A move that another thread is working on waits until
// last, by when the table probably has its answer (ABDADA). The first few moves never wait: they usually decide, and
// the threads then share the work below them.
func (s *searcher) anyMove(moves []game.Move, left, eager int, test func() bool) bool {
	shared := s.shared && left >= sharedDepth
	var node uint64
	if shared {
		node = s.Key().Lo + uint64(left)
	}
	for ; len(moves) > 0; shared = false {
		waiting := moves[:0]
		for i, m := range moves {
			work := game.Fold(node^uint64(m)<<16, 0x9e3779b97f4a7c15)
			claimed := shared && s.table.Claim(work)
			if shared && !claimed && i >= eager {
				waiting = append(waiting, m)
				continue
			}
			s.Play(m)
			passed := test()
			s.Undo()
			if claimed {
				s.table.Release(work)
			}
			if passed {
				s.killers[left] = m
				return true
			}
		}
		moves = waiting
	}
	return false
}
