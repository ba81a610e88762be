package search

import (
	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/problem"
)

// Where a branch can end only in the diagram, every solution, of help or of battle play, holds a line
// that gets there. So a position from which the bounder sees no such line has none, at this length or
// any shorter one.

// Allowance returns the most moves that each side makes in a play, if it can end only in the diagram.
func Allowance(p *problem.Play, toMove board.Side) (moves [2]int, toDiagram bool) {
	first := (&compiler{bounded: true}).compile(p, true).first
	if first == nil || !first.toDiagram {
		return moves, false
	}
	return first.allowance(toMove, p.Length), true
}

// planToDiagram marks the turns of a branch if all its goals, and those of its sequels, are the diagram.
func planToDiagram(first *turn) {
	var extra [2]int
	for i, t := range []*turn{first, first.other} {
		if t.goal != nil && (t.goal.Form != problem.Reach || !t.goal.Goal.Kind.IsDiagram()) {
			return
		}
		if t.sequel == nil {
			continue
		}
		if t.sequel.first == nil || !t.sequel.first.toDiagram {
			return
		}
		// The other side starts the sequel.
		for side, moves := range t.sequel.first.allowance(board.Side(i).Other(), t.sequel.Length) {
			extra[side] = max(extra[side], moves)
		}
	}
	first.toDiagram, first.extra = true, extra
	first.other.toDiagram, first.other.extra = true, [2]int{extra[1], extra[0]}
}

// allowance returns the most moves that each side can still make, with the side of t to move.
func (t *turn) allowance(side board.Side, left int) (moves [2]int) {
	own, other := t.extra[0], t.extra[1]
	if t.right != problem.Never {
		own += (left + 1) / 2
	}
	if t.other.right != problem.Never {
		other += left / 2
	}
	moves[side&1], moves[side&1^1] = own, other
	return moves
}

// strays reports whether the diagram is out of reach. The turn must be toDiagram.
func (s *searcher) strays(t *turn, left int) bool {
	return !s.bounder.MayArrive(t.allowance(s.ToMove(), left))
}
