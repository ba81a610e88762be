// Package forward solves battle, help and series play on any game.Game.
//
// Proving and showing are separate passes. The provers answer yes or no as fast as they can, in any order and with any
// thread's help. Battle play (battle.go) is a depth-first AND/OR search with iterative deepening, a transposition table
// and killer moves, which threads share by ABDADA. Help and series play (help.go) is a depth-first search with the same
// table, cut by a game.Bounder where there is one. The output pass (tree.go, lines.go) walks the moves in one fixed
// order and asks the provers what to show, so the result depends on nothing but the problem.
//
// With b moves in a position, n half-moves take up to b^n nodes. Battle play takes about b^(n/2) if the first defence
// that is tried refutes.
//
// Lengths count half-moves. In all functions, left is how many may still be played.
package forward

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// searcher is one thread's state.
type searcher struct {
	game.Game
	// The capabilities of the game, or nil.
	goalMoves      game.GoalMoves
	helpFilter     game.HelpFilter
	selfmateFilter game.SelfmateFilter
	leafSolver     game.LeafSolver
	orderer        game.MoveOrderer
	targeted       game.Targeted
	bounder        game.Bounder
	goalRules      game.GoalRules
	annotator      game.Annotator

	options *problem.Options
	table   *transposition.Table
	// recent is made when it is first needed, as that takes longer than to solve many a problem.
	recent      *recent
	keepsRecent bool
	// shared says that other threads may be searching the same positions.
	shared bool
	// After halt is set the provers return at once, and their answers mean nothing.
	halt  *poll.Flag
	nodes uint64
	// At mostNodes, if that is above zero, stop ends the whole search.
	mostNodes uint64
	stop      func()

	stack   []game.Move // the move lists of all open nodes
	ratings []int32
	keys    []game.Key
	// described and sorting are the room in which moves are put into their fixed order.
	described []described
	sorting   []*described
	killers   []game.Move // by left: the move that last decided a node
	// spare is how many more non-trivial defences the line may hold.
	spare int
	// ahead is how many half-moves more a task of help play tries first.
	ahead int
	// reacher is the side that must keep a mating piece, if the option asks for that.
	reacher board.Side

	output
	notes
}

func (s *searcher) use(g game.Game) {
	s.Game = g
	s.goalMoves, _ = g.(game.GoalMoves)
	s.helpFilter, _ = g.(game.HelpFilter)
	s.selfmateFilter, _ = g.(game.SelfmateFilter)
	s.leafSolver, _ = g.(game.LeafSolver)
	s.orderer, _ = g.(game.MoveOrderer)
	s.targeted, _ = g.(game.Targeted)
	s.bounder, _ = g.(game.Bounder)
	s.goalRules, s.annotator = game.Find[game.GoalRules](g), game.Find[game.Annotator](g)
}

// holds reports whether the play has a solution in the present position.
func (s *searcher) holds(p *plan) bool {
	switch p.Form {
	case problem.Reach:
		return s.reached(p.Goal)
	case problem.Not:
		return !s.holds(p.operands[0])
	case problem.Both:
		return s.holds(p.operands[0]) && s.holds(p.operands[1])
	case problem.Either:
		return s.holds(p.operands[0]) || s.holds(p.operands[1])
	case problem.Pass:
		return s.afterPass(func() bool { return s.holds(p.operands[0]) })
	}
	// A branch starts as if the side of its second turn had just passed.
	switch last := p.first.other; last.role {
	case problem.Attack:
		return s.attackGoesOn(last, p.Length, p.MinLength)
	case problem.Defend:
		return s.mayGoOn(last) && s.attackWins(p.first, p.Length, p.MinLength)
	default:
		return s.helpHolds(p)
	}
}

// afterPass asks a question with the other side to move. A side in check cannot pass.
func (s *searcher) afterPass(question func() bool) bool { return s.after(s.Pass, question) }

// afterIdling is afterPass for a threat.
func (s *searcher) afterIdling(question func() bool) bool { return s.after(s.Idle, question) }

func (s *searcher) after(pass func(), question func() bool) bool {
	if s.InCheck(s.ToMove()) {
		return false
	}
	pass()
	answer := question()
	s.Undo()
	return answer
}

// passes reports whether the side of t leaves out its move here.
func (s *searcher) passes(t *turn) bool {
	return t.right == problem.Never || t.right == problem.WhenInCheck && !s.InCheck(s.ToMove())
}

// reaches reports whether the move just played by the side of t has reached its goal.
func (s *searcher) reaches(t *turn) bool { return t.goal != nil && s.holds(t.goal) }

// mayGoOn reports whether play may continue after the side of t has moved or passed.
func (s *searcher) mayGoOn(t *turn) bool {
	if t.selfCheckGoals != nil && s.InCheck(s.ToMove().Other()) || s.options.KeepMatingPiece && s.isBare(s.reacher) {
		return false
	}
	return t.constraint == nil || s.holds(t.constraint)
}

func (s *searcher) isBare(side board.Side) bool {
	for sq := range board.Square(s.Geometry().Size()) {
		if unit := s.At(sq); (unit.Side == side || unit.Side == board.Neutral) &&
			!unit.IsEmpty() && unit.Kind != board.King {
			return false
		}
	}
	return true
}

// open lists the moves of the side of t on the stack. The caller must close the list.
func (s *searcher) open(t *turn) []game.Move {
	start := len(s.stack)
	s.stack = s.Moves(s.stack)
	s.addSelfChecks(t)
	return s.stack[start:]
}

// addSelfChecks adds to the open list the illegal moves that reach a goal which allows that.
func (s *searcher) addSelfChecks(t *turn) {
	if t.selfCheckGoals == nil || !s.mayCheckSelf(t) {
		return
	}
	start := len(s.stack)
	if selfChecks, ok := s.Game.(game.SelfChecks); ok {
		s.stack = selfChecks.SelfChecks(s.stack)
	} else {
		s.stack = s.PseudoLegalMoves(s.stack)
	}
	kept := slices.DeleteFunc(s.stack[start:], func(m game.Move) bool {
		s.Play(m)
		defer s.Undo()
		return !s.InCheck(s.ToMove().Other()) || !s.reachedBySelfCheck(t.goal)
	})
	s.stack = s.stack[:start+len(kept)]
}

// openCompelling is openLast, narrowed if the move must compel mate at once. One that leaves the
// opponent a move without check does not.
func (s *searcher) openCompelling(t *turn, left int, compels bool) []game.Move {
	if !compels || s.selfmateFilter == nil {
		return s.openLast(t, left)
	}
	start := len(s.stack)
	s.stack = s.selfmateFilter.SelfmateCandidates(s.stack)
	return s.stack[start:]
}

// openLast is open for an attacker or helper who has so many half-moves left. When this is the last
// move and only its goal can end the branch, a move that is no candidate for the goal is no solution.
func (s *searcher) openLast(t *turn, left int) []game.Move {
	if t.aimed {
		start := len(s.stack)
		s.stack = s.bounder.Approaches(t.allowance(s.ToMove(), left), s.stack)
		return s.stack[start:]
	}
	if left > 1 || s.goalMoves == nil || t.sequel != nil || t.goal == nil || t.goal.Form != problem.Reach {
		return s.open(t)
	}
	start := len(s.stack)
	if t.selfCheckGoals != nil {
		s.addSelfChecks(t) // the one goal needs self-check, which no legal move leaves
	} else {
		s.stack = s.goalMoves.Candidates(t.goal.Goal, s.stack)
	}
	return s.stack[start:]
}

func (s *searcher) close(moves []game.Move) { s.stack = s.stack[:len(s.stack)-len(moves)] }

// cannotMate reports whether the play is for mate by a side that has nothing left to mate with.
func (s *searcher) cannotMate(t *turn) bool {
	switch t.ending {
	case mates:
		return !s.leafSolver.MayMate(s.ToMove())
	case isMated, selfmates:
		return !s.leafSolver.MayMate(s.ToMove().Other())
	}
	return false
}
