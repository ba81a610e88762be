package forward

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// Follower walks along given moves, and says what the stipulation makes of them. One goroutine uses it.
type Follower struct {
	s     searcher
	root  *plan
	marks []mark
}

// mark is where the play stands after a move.
type mark struct {
	// last is the turn that has just been taken, or nil where the play has no one next move.
	last      *turn
	left, due int
	// plies counts what Undo must take back, and moved is false at the start and after a pass.
	plies int
	moved bool
}

// NewFollower takes over a game. The table, which may be nil, must hold no facts of another play.
// After halt is set the answers mean nothing.
func NewFollower(g game.Game, play *problem.Play, t *transposition.Table, halt *poll.Flag) *Follower {
	var c compiler
	_, c.hasLeafSolver = g.(game.LeafSolver)
	f := &Follower{s: loneSearcher(g, play, t, halt), root: c.compile(play, g.ToMove(), true)}
	f.marks = []mark{f.enter(f.root, 0)}
	return f
}

// enter passes up to the first branch of a plan. Of two plays it takes the first that holds.
func (f *Follower) enter(p *plan, plies int) mark {
	switch {
	case p.Form == problem.Branch && !p.Unwritten:
		return mark{last: p.first.other, left: p.Length, due: p.MinLength, plies: plies}
	case p.Form == problem.Pass && !f.s.InCheck(f.s.ToMove()):
		f.s.Pass()
		return f.enter(p.operands[0], plies+1)
	case p.Form == problem.Either && f.s.holds(p.operands[0]):
		return f.enter(p.operands[0], plies)
	case p.Form == problem.Either:
		return f.enter(p.operands[1], plies)
	}
	return mark{plies: plies}
}

func (f *Follower) now() *mark { return &f.marks[len(f.marks)-1] }

// Game returns the position, which the caller must leave as it finds it.
func (f *Follower) Game() game.Game { return f.s.Game }

// Left returns the half-moves that the present branch still has.
func (f *Follower) Left() int { return f.now().left }

// Reached reports whether the last move has ended the play in its goal.
func (f *Follower) Reached() bool {
	m := f.now()
	if !m.moved || m.last == nil || !f.s.reaches(m.last) {
		return false
	}
	if m.last.role == problem.Help {
		return m.due <= 1 && (!m.last.passesGoal || m.left <= 1)
	}
	return m.due <= 0
}

// Holds reports whether the play succeeds from here. In long help play that takes a long search.
func (f *Follower) Holds() bool {
	switch m := f.now(); {
	case len(f.marks) == 1 && m.plies == 0:
		return f.s.holds(f.root)
	case m.last == nil:
		return false
	case m.last.role == problem.Help && m.moved:
		return f.s.helpSucceeds(m.last, m.left) != nothing
	case m.last.role == problem.Help:
		return f.s.helpGoesOn(m.last, m.left) != nothing
	case m.last.role == problem.Attack && m.moved:
		return f.s.attackSucceeds(m.last, m.left, m.due)
	case m.last.role == problem.Attack:
		return f.s.attackGoesOn(m.last, m.left, m.due)
	case m.moved:
		return f.s.defenceFails(m.last, m.left, m.due)
	default:
		return f.s.defenceIsMet(m.last, m.left, m.due)
	}
}

// IsBarred reports whether a constraint, such as that of reflex play, forbids going on after the last move.
func (f *Follower) IsBarred() bool {
	m := f.now()
	return m.last != nil && !f.Reached() && !f.s.mayGoOn(m.last)
}

// IsFullLength reports whether the attacker, who is to move, needs all the moves that are left.
func (f *Follower) IsFullLength() bool {
	m := f.now()
	return m.left <= 2 || !f.s.attackWins(m.last.other, m.left-2, m.due)
}

// Advance makes the passes, and enters the sequel, that come before the next move. It returns the role of the side that
// makes it, and false if the play has no further move. Undo takes it back in either case.
func (f *Follower) Advance() (role problem.Role, more bool) {
	m, reached := *f.now(), f.Reached()
	for m.plies = 0; m.last != nil && !reached; {
		next := m.last.other
		mustEnd := m.last.forced || m.last.role != problem.Help
		if m.last.sequel != nil && (m.left == 0 || mustEnd && f.s.endsInSequel(m.last, m.due)) {
			m = f.enter(m.last.sequel, m.plies)
			continue
		}
		more = m.left > 0 && !f.s.passes(next)
		if more || m.left == 0 || f.s.InCheck(f.s.ToMove()) {
			role = next.role
			break
		}
		f.s.Pass()
		m = mark{last: next, left: m.left - 1, due: m.due - 1, plies: m.plies + 1}
	}
	f.marks = append(f.marks, m)
	return role, more
}

// Moves lists those that may follow Advance, in the order in which they are shown.
func (f *Follower) Moves() []game.Move { return f.s.ordered(f.s.open(f.now().last.other)) }

// Successes lists those of Moves after which the play holds.
func (f *Follower) Successes() []game.Move {
	open := f.s.open(f.now().last.other)
	moves := slices.Clone(open)
	f.s.close(open)
	return f.s.sorted(slices.DeleteFunc(moves, func(m game.Move) bool {
		f.Play(m)
		defer f.Undo()
		return !f.Holds()
	}))
}

// Find returns the one of Moves that a description stands for, or zero.
func (f *Follower) Find(m *board.Move) game.Move {
	moves := f.s.open(f.now().last.other)
	defer f.s.close(moves)
	return game.Among(f.s.Game, moves, m)
}

// Play makes one of Moves.
func (f *Follower) Play(m game.Move) {
	f.s.Play(m)
	f.step(true)
}

// Idle lets the side that is to move after Advance leave out its move, as for a threat.
// It is false if that side is in check.
func (f *Follower) Idle() bool {
	if f.s.InCheck(f.s.ToMove()) {
		return false
	}
	f.s.Idle()
	f.step(false)
	return true
}

func (f *Follower) step(moved bool) {
	m := f.now()
	f.marks = append(f.marks, mark{m.last.other, m.left - 1, m.due - 1, 1, moved})
}

// Undo takes back the last Advance, Play or Idle.
func (f *Follower) Undo() {
	for range f.now().plies {
		f.s.Undo()
	}
	f.marks = f.marks[:len(f.marks)-1]
}

// Step describes the move just played.
func (f *Follower) Step() problem.Step {
	step := problem.Step{Move: f.s.Last(), Side: f.s.ToMove().Other(), Check: f.s.InCheck(f.s.ToMove())}
	if f.Reached() {
		step.Goals = f.s.goalsReached(f.now().last.goal, nil)
	}
	return step
}
