package forward

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// A first move is split by questions: whether one attack or one defence below it succeeds. Their answers are lemmas,
// from which the first move's own task then gets its result quickly. As that task is always run to its end, a question
// that is badly chosen or never answered costs time, and cannot change a verdict.
//
// One defence refutes, and one attack wins. So that no work is done in vain, the moves of a position are shared out
// only where all are likely to be needed (Young Brothers Wait): the attacks against the defence in hand, or the
// defences once the strongest have failed.

// showKeysOrAnswer does the job in hand, which is a first move or a question below one.
func (r *run) showKeysOrAnswer(s *searcher, p *plan) {
	moves, left, isQuestion := s.only.AsQuestion()
	if isQuestion {
		s.answer(p, moves, left)
	} else {
		left = p.Length - 1
		s.showKeys(p.first, p.Length, p.MinLength)
	}
	if len(s.interrupted) == 0 || r.ctx.Err() != nil || !s.hasPlainTurns(p) {
		return
	}
	line := slices.Clone(s.interrupted)
	slices.Reverse(line)
	s.follow(p, moves, func(t *turn, due int) {
		if t == p.first {
			s.notebook.Open, _ = s.openDefences(t.other, left, due, moves, line)
		} else {
			s.notebook.Open = s.openAttacks(t.other, due, moves, line[1:])
		}
	})
}

// answer decides the last of the moves.
func (s *searcher) answer(p *plan, moves task.Path, left int) {
	wins := false
	s.follow(p, moves, func(t *turn, due int) {
		if t == p.first {
			wins = s.attackSucceeds(t, left, due)
			s.notebook.Decides = wins
		} else {
			s.notebook.Decides = !s.defenceFails(t, left, due)
		}
	})
	if !wins || s.halt.Load() {
		return
	}
	// The position before the attack is won, so the attacks that come earlier need no refutation.
	s.follow(p, moves[:len(moves)-1], func(_ *turn, due int) {
		key, won := s.attackKey(p.first, due), transposition.Bounds{Proved: left + 1}
		s.table.Store(key, won, task.CostlyNodes)
		s.noteProof(key, left+1, won, task.CostlyNodes)
	})
}

// hasPlainTurns reports whether a position of the branch is told by its moves alone.
func (s *searcher) hasPlainTurns(p *plan) bool {
	return s.options.NonTrivial == nil && p.first.right == problem.Always && p.first.other.right == problem.Always
}

// follow plays the moves of a path, and calls visit with the turn that has made the last.
func (s *searcher) follow(p *plan, moves task.Path, visit func(t *turn, due int)) {
	t := p.first.other
	for _, i := range moves {
		t = t.other
		s.Play(s.ordered(s.open(t))[i])
	}
	visit(t, p.MinLength-len(moves))
	for range moves {
		s.Undo()
	}
}

// defences is what the table knows of the defender's moves, which are counted in their fixed order.
type defences struct {
	moves []game.Move
	// open are those that are not decided, and current is the one that the halt has interrupted, or -1.
	open    []int
	current int
	refute  bool
	// weak says that all will probably fail: most have, or one that held out to the end.
	weak bool
}

// survey looks up the defences. The line is that of the interrupted positions below this one.
func (s *searcher) survey(t *turn, left, due int, line []openNode) defences {
	d := defences{moves: s.ordered(s.open(t)), current: -1}
	failed := 0
	for i, m := range d.moves {
		s.Play(m)
		key := s.attackKey(t.other, due-1)
		s.Undo()
		switch known := s.table.Lookup(key); {
		case len(line) > 0 && line[0] == openNode{key, left - 1}:
			d.current = i
		case known.Refuted >= left-1:
			d.refute = true
		case known.Proved <= left-1:
			failed++
			d.weak = d.weak || known.Proved == left-1
		default:
			d.open = append(d.open, i)
		}
	}
	d.weak = d.weak || 2*failed > len(d.moves)
	return d
}

// openDefences returns the questions for a position in which the defender is to move, and whether they suppose that
// all defences fail.
func (s *searcher) openDefences(t *turn, left, due int, path task.Path, line []openNode) (_ []task.Path, weak bool) {
	d := s.survey(t, left, due, line)
	if d.current < 0 {
		return nil, false
	}
	if d.weak && len(d.open) > 0 {
		return questions(path, d.current, d.open, left-1), true
	}
	s.Play(d.moves[d.current])
	defer s.Undo()
	return s.openAttacks(t.other, due-1, append(slices.Clip(path), d.current), line[1:]), d.weak
}

// openAttacks returns the questions for an interrupted position, at the length that its deepening has reached.
func (s *searcher) openAttacks(t *turn, due int, path task.Path, line []openNode) []task.Path {
	if len(line) == 0 {
		return nil
	}
	left := line[0].left + 1 // after the attack
	moves := s.ordered(s.open(t))
	byPromise := slices.Clone(moves)
	s.orderAttacks(byPromise, left+1)
	current, open := -1, []int(nil)
	for _, m := range byPromise {
		s.Play(m)
		// Play does not go on after a move that leaves its own king in check.
		if s.mayGoOn(t) {
			switch d := s.survey(t.other, left, due-1, line); {
			case d.current >= 0 && current < 0:
				current = slices.Index(moves, m)
			case !d.refute:
				open = append(open, slices.Index(moves, m))
			}
		}
		s.Undo()
	}
	if current < 0 {
		return nil
	}
	s.Play(moves[current])
	below, wins := s.openDefences(t.other, left, due-1, append(slices.Clip(path), current), line)
	s.Undo()
	if below != nil && (wins || len(open) == 0) {
		return below
	}
	return questions(path, current, open, left)
}

// questions asks about the move in hand and about the others.
func questions(path task.Path, current int, others []int, left int) (all []task.Path) {
	for _, i := range append([]int{current}, others...) {
		all = append(all, task.Question(append(slices.Clip(path), i), left))
	}
	return all
}
