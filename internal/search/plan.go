package search

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/game"
	"github.com/kelpie-chess/kelpie/internal/problem"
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
	// rash lists the goals of this turn that are reached by leaving the mover in check.
	rash []problem.GoalKind
	// outlasts says that help play goes on past the goal: a series may pass through stalemate,
	// and a proof game through its diagram.
	outlasts bool
	// limited says that the limits on threats, flights and non-trivial defences apply.
	limited bool
	// ending names the shortcut that decides the last plies when this side is to move.
	ending ending
	// compelled says that this side fails the other unless its every move mates.
	compelled bool
	// toDiagram says that a game.Bounder may prune, because every solution ends in the diagram. Sequels
	// add at most so many extra moves, by this side and by the other.
	toDiagram bool
	extra     [2]int
}

// ending is a kind of play that a game.Finisher knows.
type ending uint8

const (
	otherEnding ending = iota
	mates              // this side mates
	isMated            // this side helps the other to mate
	selfmates          // this side compels the other to mate
	isCompelled        // this side must mate with its every move
)

type compiler struct {
	finishes bool
	bounded  bool
	turns    uint64
}

func (c *compiler) compile(p *problem.Play, root bool) *plan {
	if p == nil {
		return nil
	}
	compiled := &plan{Play: p}
	for _, operand := range p.Operands {
		compiled.operands = append(compiled.operands, c.compile(operand, root))
	}
	if p.Form == problem.Branch {
		first, second := c.compileTurn(p, 0, root), c.compileTurn(p, 1, root)
		compiled.first, first.other, second.other = first, second, first
		first.compelled, second.compelled = endingOf(first) == isCompelled, endingOf(second) == isCompelled
		if c.finishes {
			first.ending, second.ending = endingOf(first), endingOf(second)
		}
		if c.bounded {
			planToDiagram(first)
		}
	}
	return compiled
}

func (c *compiler) compileTurn(p *problem.Play, index int, root bool) *turn {
	from := p.Turns[index]
	c.turns++
	t := &turn{
		role: from.Role, right: from.Right, forced: from.Forced, introductory: p.Introductory,
		salt: game.KeyOf(1<<60 | c.turns), limited: root,
		goal: c.compile(from.Goal, false), sequel: c.compile(from.Sequel, false), constraint: c.compile(from.Constraint, false),
	}
	if from.Goal != nil {
		for _, goal := range from.Goal.Goals() {
			t.outlasts = t.outlasts || goal.Kind == problem.Stalemate || goal.Kind == problem.MateOrStalemate || goal.Kind.IsDiagram()
			if goal.Kind.AllowsSelfCheck() && !slices.Contains(t.rash, goal.Kind) {
				t.rash = append(t.rash, goal.Kind)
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
