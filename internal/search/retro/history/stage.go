package history

import (
	"math/bits"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

// stage is one small aim on the way to the array. The officers may always go back without uncapturing.
type stage struct {
	// cost estimates what is still to do, in half moves, or is negative for a position that is of no use.
	cost func(p *unmove.Position) int
	// allows, if there is one, admits further unmoves.
	allows func(p *unmove.Position, u unmove.Unmove) bool
	// ends, if there is one, knows the unmove that ends the stage. Otherwise it ends when the cost is 0.
	ends func(p *unmove.Position, u unmove.Unmove) bool
	// refutes, if there is one, is a costly test for the positions before pawn moves and captures.
	refutes func(p *unmove.Position) bool
	// extraPatience is how many more times the usual nodes it may take.
	extraPatience int
}

func (st *stage) isRefuted(before *unmove.Position, u unmove.Unmove) bool {
	return st.refutes != nil && !isReversible(u) && st.refutes(before)
}

type stageNode struct {
	unmove.Unmove
	// parent is the index of the position among those expanded.
	parent, depth int32
	isNovel       bool
}

type expanded struct {
	position unmove.Position
	node     int
}

// searcher holds the memory that all stages share.
type searcher struct {
	tree     []stageNode
	expanded []expanded
	open     queue
	seen     map[unmove.Position]bool
	// visited holds, by cost, side and kind, the squares to which a unit has gone.
	visited [32][2][8]uint64
	unmoves []unmove.Unmove
}

// The parts of the rank of a node.
const (
	costWeight     = 16
	awayWeight     = 3
	intruderWeight = 5
	pawnPenalty    = 12
	// uncaptureDepth is the further depth of an uncapture, which leaves the plan fewer choices.
	uncaptureDepth = 12
	stalePenalty   = 6 * costWeight
)

func isReversible(u unmove.Unmove) bool {
	return u.Kind != board.Pawn && u.Victim == board.NoKind && !u.Castles
}

func isCheck(p *unmove.Position) bool { return p.Checkers(p.ToMove) != 0 }

// search carries out a stage by best-first width search. Most unmoves leave the cost as it is, so those are put off
// that bring no unit to a square where none like it has been at that cost.
func (r *retraction) search(st stage) bool {
	switch cost := st.cost(&r.position); {
	case st.ends == nil && cost == 0:
		return true
	case st.refutes == nil && cost >= noRoute*2:
		return false
	}
	s := &r.searcher
	if s.seen == nil || len(s.seen) > 64 {
		s.seen = map[unmove.Position]bool{}
	}
	clear(s.seen)
	clear(s.visited[:])
	s.tree, s.open, s.expanded = append(s.tree[:0], stageNode{isNovel: true}), append(s.open[:0], 0), s.expanded[:0]
	for least := max(r.nodes-r.patience()*(1+st.extraPatience), 0); len(s.open) > 0 && r.nodes > least; {
		node, p := s.open.pop(), r.position
		if node != 0 {
			p = s.expanded[s.tree[node].parent].position.Before(s.tree[node].Unmove)
		}
		if s.seen[p] {
			continue
		}
		s.seen[p] = true
		r.before = p
		if node != 0 && st.isRefuted(&r.before, s.tree[node].Unmove) {
			continue
		}
		s.expanded = append(s.expanded, expanded{p, node})
		if r.expand(&st, &s.expanded[len(s.expanded)-1]) {
			return true
		}
	}
	return false
}

// expand queues the earlier positions, unless one of them ends the stage.
func (r *retraction) expand(st *stage, e *expanded) bool {
	s, p := &r.searcher, &e.position
	node := s.tree[e.node]
	var waitingRank, waiting int
	r.nodes -= 4
	s.unmoves = p.Unmoves(r.arrays(), s.unmoves[:0])
	for _, u := range s.unmoves {
		ends := st.ends != nil && st.ends(p, u)
		if !ends && !isReversible(u) && (st.allows == nil || !st.allows(p, u)) {
			continue
		}
		r.nodes--
		r.before = p.Before(u)
		cost := 0
		if !ends {
			cost = st.cost(&r.before)
		}
		if (ends || st.ends == nil && cost == 0) && r.canGoOn(&r.before) && !st.isRefuted(&r.before, u) {
			r.follow(e.node, u)
			return true
		}
		if ends || cost < 0 {
			continue
		}
		child := stageNode{u, int32(len(s.expanded) - 1), node.depth + 1, s.visit(cost, p.ToMove, u)}
		if u.Victim != board.NoKind {
			child.depth += uncaptureDepth
		}
		rank := costWeight*cost + int(child.depth) + r.disorder(&r.before) + r.random.IntN(3)
		if u.Kind == board.Pawn {
			rank += pawnPenalty
		}
		if child.isNovel {
			s.open.push(rank, len(s.tree))
		} else {
			s.open.push(rank+stalePenalty, len(s.tree))
			if waiting == 0 || rank < waitingRank {
				waitingRank, waiting = rank, len(s.tree)
			}
		}
		s.tree = append(s.tree, child)
	}
	// What a novel unmove is good for shows only after the other side has waited.
	if node.isNovel && waiting != 0 {
		s.open.push(waitingRank, waiting)
	}
	return false
}

// disorder guides the moves that only wait: homewards, and out of the enemy's camp, where pawns may shut a unit in.
func (r *retraction) disorder(p *unmove.Position) int {
	intruders := p.Side(board.White)&(firstRanks[board.Black]|pawnRanks[board.Black]) |
		p.Side(board.Black)&(firstRanks[board.White]|pawnRanks[board.White])
	return awayWeight*bits.OnesCount64(allHomes&^r.homes.filled(p)) + intruderWeight*bits.OnesCount64(intruders)
}

// visit notes the unit that an unmove puts on a square, and reports whether that is novel.
func (s *searcher) visit(cost int, side board.Side, u unmove.Unmove) bool {
	visited, square := &s.visited[cost%len(s.visited)][side.Other()][u.Kind], bit(u.From)
	if u.Victim != board.NoKind {
		visited, square = &s.visited[cost%len(s.visited)][side][u.Victim], bit(u.To)
	}
	isNovel := *visited&square == 0
	*visited |= square
	return isNovel
}

// canGoOn reports whether a position is the array, or one from which the next stage can start.
func (r *retraction) canGoOn(p *unmove.Position) bool {
	if !isCheck(p) {
		return true
	}
	r.spare = p.Unmoves(r.arrays(), r.spare[:0])
	return slices.ContainsFunc(r.spare, isReversible)
}

// follow takes back the line to a node, and one more move.
func (r *retraction) follow(node int, last unmove.Unmove) {
	s, line := &r.searcher, []unmove.Unmove{last}
	for ; node != 0; node = s.expanded[s.tree[node].parent].node {
		line = append(line, s.tree[node].Unmove)
	}
	for _, u := range slices.Backward(line) {
		r.takeBack(u)
	}
}
