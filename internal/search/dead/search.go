package dead

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// edge is a move from a node.
type edge struct {
	parent int32
	move   game.Move
}

// node is a position whose moves have been listed.
type node struct {
	orthodox.Position
	edge
	// goals holds the squares on which the loser might be mated.
	goals uint64
}

// search looks for a mate by one side, best first. It drops a position only if it has met it before, or if that has
// an obstacle, so when none is left there is no mate.
type search struct {
	winner  board.Side
	plain   bool
	finding Finding
	nodes   []node
	seen    map[game.Key]struct{}
	// queue is a bucket queue by priority, in which no bucket below first holds an edge.
	queue [256][]edge
	first int
	guide guide
	reach reach
	moves []game.Move
}

func newSearch(root *orthodox.Position, winner board.Side, plain bool) *search {
	s := &search{winner: winner, plain: plain, finding: Finding{Status: Unknown}}
	if root.ToMove() != winner && root.IsMate() {
		s.finding.Status = Alive
		return s
	}
	reason, goals := s.reach.obstacle(root, winner)
	if reason != "" && !plain {
		s.finding = Finding{Status: Dead, Reason: reason}
		return s
	}
	s.seen = map[game.Key]struct{}{root.Key(): {}}
	s.expand(&node{Position: *root, goals: goals})
	return s
}

// run goes on until there is a finding, or so many positions have been seen.
func (s *search) run(limit int) {
	for s.finding.Status == Unknown {
		for s.first < len(s.queue) && len(s.queue[s.first]) == 0 {
			s.first++
		}
		if s.first == len(s.queue) {
			s.finding = Finding{Status: Dead, Reason: bySearch}
			return
		}
		if len(s.seen) >= limit {
			return
		}
		bucket := s.queue[s.first]
		s.queue[s.first] = bucket[:len(bucket)-1]
		s.visit(bucket[len(bucket)-1])
	}
}

func (s *search) visit(e edge) {
	parent := &s.nodes[e.parent]
	n := node{edge: e, goals: parent.goals}
	parent.Play(e.move, &n.Position)
	if !s.plain && mayNarrow(&parent.Position, &n.Position) {
		_, n.goals = s.reach.obstacle(&n.Position, s.winner)
		if n.goals == 0 {
			return
		}
	}
	s.expand(&n)
}

func (s *search) expand(n *node) {
	index := int32(len(s.nodes))
	if len(s.nodes) == cap(s.nodes) {
		s.nodes = slices.Grow(s.nodes, len(s.nodes)+16)
	}
	s.nodes = append(s.nodes, *n)
	s.moves = n.Moves(s.moves[:0])
	var next orthodox.Position
	for _, m := range s.moves {
		n.Play(m, &next)
		known := len(s.seen)
		s.seen[next.Key()] = struct{}{}
		if len(s.seen) == known {
			continue
		}
		if n.ToMove() == s.winner && next.IsMate() {
			s.finding = Finding{Status: Alive, Helpmate: s.helpmate(index, &next)}
			return
		}
		priority := min(s.guide.priority(&next, s.winner, n.goals, m), len(s.queue)-1)
		s.queue[priority] = append(s.queue[priority], edge{index, m})
		s.first = min(s.first, priority)
	}
}

// helpmate returns the moves from the root to a mate that follows a node. Wherever one move leads to a later
// position of the line, it takes that short cut.
func (s *search) helpmate(last int32, mate *orthodox.Position) (steps []problem.Step) {
	toGo := map[game.Key]int{mate.Key(): 0}
	for i := last; i != 0; i = s.nodes[i].parent {
		toGo[s.nodes[i].Key()] = len(toGo)
	}
	g := s.nodes[0].Game()
	for left := len(toGo); left > 0; {
		var best game.Move
		for _, m := range g.Moves(nil) {
			g.Play(m)
			if plies, ok := toGo[g.Key()]; ok && plies < left {
				best, left = m, plies
			}
			g.Undo()
		}
		g.Play(best)
		steps = append(steps, problem.Step{Move: g.Last(), Side: g.ToMove().Other(), Check: g.InCheck(g.ToMove())})
	}
	steps[len(steps)-1].Goals = []problem.GoalKind{problem.Mate}
	return steps
}
