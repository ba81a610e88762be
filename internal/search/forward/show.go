package forward

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// output is the state of the pass that reads off the solution.
type output struct {
	emit func(problem.Event)
	// tree says that play is shown as variations, and otherwise as lines.
	tree bool
	// only confines the first choices to those of the task, and numbered asks for its MoveNumber.
	only     task.Path
	numbered bool

	// pathMoves holds the ordered moves at each step of the last task's path, which the next mostly shares.
	pathMoves []orderedMoves

	steps []problem.Step // the moves that led here
	ply   int            // counts passes too
	// leadingPasses and introduction are as in problem.Line.
	leadingPasses, introduction int

	// within counts the forced or reciprocal endings that the walk is in: their lines are one solution.
	within int
	// fresh says that the next line begins a solution.
	fresh bool
	// violation says that the play being shown is what breaks a constraint.
	violation bool
}

type described struct {
	board.Move
	code game.Move
}

type orderedMoves struct {
	turn  *turn
	key   game.Key
	moves []game.Move
}

// choices returns the moves to show from the open list, in their fixed order, and closes it.
func (s *searcher) choices(open []game.Move) []game.Move {
	moves := s.ordered(open)
	if depth := len(s.steps); depth < len(s.only) {
		return moves[s.only[depth]:][:1]
	}
	return moves
}

func (s *searcher) ordered(open []game.Move) []game.Move {
	defer s.close(open)
	return s.sorted(open)
}

// sorted returns some moves of the position in the order in which they are shown.
func (s *searcher) sorted(open []game.Move) []game.Move {
	if len(open) < 2 {
		return slices.Clone(open)
	}
	s.described, s.sorting = slices.Grow(s.described[:0], len(open)), slices.Grow(s.sorting[:0], len(open))
	all, list := s.described[:len(open)], s.sorting[:len(open)]
	for i, m := range open {
		s.Play(m)
		all[i], list[i] = described{s.Last(), m}, &all[i]
		s.Undo()
	}
	slices.SortFunc(list, func(a, b *described) int { return a.Compare(&b.Move) })
	moves := make([]game.Move, len(list))
	for i := range list {
		moves[i] = list[i].code
	}
	return moves
}

// promising is choices for an attacker or helper. Tasks count among all moves, so within its path
// no move may be left out.
func (s *searcher) promising(t *turn, left int) []game.Move {
	depth := len(s.steps)
	if depth >= len(s.only) {
		return s.choices(s.openLast(t, left))
	}
	s.pathMoves = append(s.pathMoves, make([]orderedMoves, max(0, depth+1-len(s.pathMoves)))...)
	f := &s.pathMoves[depth]
	if key := s.Key(); f.turn != t || f.key != key {
		*f = orderedMoves{t, key, s.ordered(s.open(t))}
	}
	return f.moves[s.only[depth]:][:1]
}

// each calls visit after each of the moves.
func (s *searcher) each(moves []game.Move, visit func(game.Move)) {
	for _, m := range moves {
		if s.halt.Load() {
			return
		}
		s.Play(m)
		step := problem.Step{Move: s.Last(), Side: s.ToMove().Other(), Check: s.InCheck(s.ToMove())}
		if s.annotator != nil {
			step.Doubt = s.annotator.Doubt()
		}
		if len(s.steps) == 0 && s.numbered {
			s.emit(problem.MoveNumber{Number: s.only[0] + 1, Step: step})
		}
		s.steps = append(s.steps, step)
		s.ply++
		visit(m)
		s.ply--
		s.steps = s.steps[:len(s.steps)-1]
		s.Undo()
	}
}

// showAfterPass calls visit with the other side to move.
func (s *searcher) showAfterPass(visit func()) { s.showAfter(s.Pass, visit) }

func (s *searcher) showAfter(pass, visit func()) {
	s.after(pass, func() bool {
		s.ply++
		visit()
		s.ply--
		return true
	})
}

// showVariation shows the move just played as a node of the tree. Lines wait for their last move.
func (s *searcher) showVariation(mark problem.Mark, outlook problem.Outlook, idling ...board.Effect) {
	if s.tree {
		s.emit(problem.Variation{
			Step: s.steps[len(s.steps)-1], Ply: s.ply, Mark: mark, Outlook: outlook, Idling: idling,
		})
	}
}

// showEnd shows the move just played as the end of play. The leaf is the goal it has reached, if any.
func (s *searcher) showEnd(leaf *plan, mark problem.Mark) {
	if len(s.steps) == 0 {
		return
	}
	last := &s.steps[len(s.steps)-1]
	last.Violation = s.violation
	if leaf != nil {
		last.Goals = s.goalsReached(leaf, nil)
	}
	switch goals := last.Goals; {
	case s.tree:
		s.showVariation(mark, problem.NoOutlook)
	case len(goals) <= 1:
		s.showLine()
	default:
		// Popeye gives a line for each goal.
		for i := range goals {
			last.Goals = goals[i : i+1]
			s.showLine()
		}
	}
	last.Goals, last.Violation = nil, false
}

func (s *searcher) showLine() {
	s.emit(problem.Line{
		Passes: s.leadingPasses, Steps: slices.Clone(s.steps), Introduction: s.introduction,
		Solution: s.fresh && !s.violation,
	})
	s.fresh = false
}

// showSequel shows the move just played, and the sequel that is known to hold after it.
func (s *searcher) showSequel(t *turn, mark problem.Mark) {
	if t.sequel.Unwritten || t.sequel.Form == problem.Not {
		s.showEnd(nil, mark)
		return
	}
	s.showVariation(mark, problem.NoOutlook)
	s.showWithin(t)
}

// showWithin shows the sequel of t.
func (s *searcher) showWithin(t *turn) {
	// Help or series play that leads to a branch of more than two half-moves introduces it.
	next := t.sequel
	for next.Form == problem.Pass {
		next = next.operands[0]
	}
	if t.introductory || t.role == problem.Help && next.Length > 2 {
		s.introduction = len(s.steps)
	}
	s.show(t.sequel)
}

// show shows the solutions of play nested in a branch.
func (s *searcher) show(p *plan) {
	switch p.Form {
	case problem.Both:
		s.within++
		s.show(p.operands[0])
		s.show(p.operands[1])
		s.within--
	case problem.Either:
		if s.holds(p.operands[0]) {
			s.show(p.operands[0])
		} else {
			s.show(p.operands[1])
		}
	case problem.Pass:
		s.showAfterPass(func() { s.show(p.operands[0]) })
	case problem.Branch:
		if p.IsBattle() {
			s.showNestedBattle(p)
			return
		}
		for length := shortestLength(p.Length, p.MinLength); length <= p.Length; length += 2 {
			s.showHelpFrom(p.first.other, length)
		}
	}
}

// showViolation shows the moves that break the constraint of t, where there are such: the mates that
// a reflex condition forces on the wrong side.
func (s *searcher) showViolation(t *turn) {
	if c := t.constraint; c != nil && c.Form == problem.Not && !c.IsGoal() {
		s.violation = true
		s.show(c.operands[0])
		s.violation = false
	}
}
