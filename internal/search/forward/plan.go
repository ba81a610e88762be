package forward

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// plan is a node of the stipulation, compiled for one game.
type plan struct {
	*problem.Play
	operands []*plan
	first    *turn // of a branch
}

// turn is one side's part in a branch, with what can be known of it before the search.
type turn struct {
	role                     problem.Role
	right                    problem.Right
	forced, introductory     bool
	goal, sequel, constraint *plan
	other                    *turn

	// salt keeps the facts of this turn apart from all others in the table.
	salt game.Key
	// selfCheckGoals lists the goals of this turn that are reached by leaving the mover in check.
	selfCheckGoals []problem.GoalKind
	// passesGoal says that help play goes on past the goal: a series may pass through stalemate,
	// and a proof game through its diagram.
	passesGoal bool
	// limited says that the limits on threats, flights and non-trivial defences apply.
	limited bool
	// ending names the shortcut that decides the last plies when this side is to move.
	ending ending
	// compelled says that this side fails the other unless its every move mates.
	compelled bool
	// compels says that this side succeeds only by a sequel in which the other's every move mates.
	compels bool
	// aimed says that a game.Bounder may prune, because every solution meets its aim. Sequels
	// add at most so many extra moves, by this side and by the other.
	aimed bool
	extra [2]int
}

// ending is a kind of play that a game.LeafSolver knows.
type ending uint8

const (
	otherEnding ending = iota
	mates              // this side mates
	isMated            // this side helps the other to mate
	selfmates          // this side compels the other to mate
	isCompelled        // this side must mate with its every move
)

type compiler struct {
	hasLeafSolver bool
	aim           *game.Aim
	turns         uint64
}

func (c *compiler) compile(p *problem.Play, toMove board.Side, root bool) *plan {
	if p == nil {
		return nil
	}
	compiled := &plan{Play: p}
	if p.Form == problem.Pass {
		toMove = toMove.Other()
	}
	for _, operand := range p.Operands {
		compiled.operands = append(compiled.operands, c.compile(operand, toMove, root))
	}
	if p.Form == problem.Branch {
		first, second := c.compileTurn(p, 0, toMove.Other(), root), c.compileTurn(p, 1, toMove, root)
		compiled.first, first.other, second.other = first, second, first
		first.compelled, second.compelled = endingOf(first) == isCompelled, endingOf(second) == isCompelled
		if c.hasLeafSolver {
			first.ending, second.ending = endingOf(first), endingOf(second)
		}
		if c.aim != nil {
			markAimed(first, *c.aim, toMove)
		}
	}
	return compiled
}

// compileTurn takes the side that is to move after the turn.
func (c *compiler) compileTurn(p *problem.Play, index int, next board.Side, root bool) *turn {
	from := p.Turns[index]
	c.turns++
	t := &turn{
		role: from.Role, right: from.Right, forced: from.Forced, introductory: p.Introductory,
		salt: game.KeyOf(1<<60 | c.turns), limited: root,
		goal: c.compile(from.Goal, next, false), sequel: c.compile(from.Sequel, next, false),
		constraint: c.compile(from.Constraint, next, false),
	}
	if next := t.sequel; next != nil && t.goal == nil && t.constraint == nil && next.Form == problem.Branch {
		t.compels = next.Length == 1 && next.first.compelled && next.first.other.role == problem.Attack
	}
	if from.Goal != nil {
		for _, goal := range from.Goal.Goals() {
			t.passesGoal = t.passesGoal || goal.Kind == problem.Stalemate || goal.Kind == problem.MateOrStalemate ||
				goal.Kind.IsDiagram()
			if goal.Kind.AllowsSelfCheck() && !slices.Contains(t.selfCheckGoals, goal.Kind) {
				t.selfCheckGoals = append(t.selfCheckGoals, goal.Kind)
			}
		}
	}
	return t
}

func endingOf(t *turn) ending {
	switch {
	case t.right != problem.Always:
		return otherEnding
	case t.onlyMates() && t.other.justMoves():
		if t.role == problem.Defend {
			return isCompelled
		}
		return mates
	case t.justMoves() && t.other.onlyMates() && t.other.right == problem.Always:
		switch t.role {
		case problem.Attack:
			return selfmates
		case problem.Help:
			return isMated
		}
	}
	return otherEnding
}

func (t *turn) onlyMates() bool {
	return t.sequel == nil && t.constraint == nil && t.goal != nil && t.goal.Goal.Kind == problem.Mate
}

func (t *turn) justMoves() bool { return t.sequel == nil && t.constraint == nil && t.goal == nil }

// needsSelfCheck reports whether the turn asks for nothing but one goal that leaves the mover in check.
func (t *turn) needsSelfCheck() bool {
	return t.selfCheckGoals != nil && t.goal.Form == problem.Reach && t.sequel == nil && t.constraint == nil
}
