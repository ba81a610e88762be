package proofnumber

import (
	"math"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

const (
	// greatest is the most that a node stores as a number.
	greatest = 1e30
	// deepest keeps a descent out of long chains of idle moves, which the search in breadth deals with.
	deepest = 200
	// slack lets a child's number pass that of the next best by this factor (Pawlewicz and Lew's 1+ε trick).
	slack = 1.25
	// patience is the factor by which the hardest defence may grow before the others are looked at again.
	patience = 4
	// stepsPerPosition ends a descent that goes round in known positions.
	stepsPerPosition = 8
)

var unlimited = Numbers{math.Inf(1), math.Inf(1)}

func (n *node) isDecided(side board.Side) bool { return n.wins[side] || n.fails[side] }

func (n *node) kind(attacker board.Side) Kind {
	if n.toMove == attacker {
		return Or
	}
	return And
}

// numbers guesses how many positions must be decided to prove that a side wins, and that it does not.
func (n *node) numbers(side board.Side) Numbers {
	switch {
	case n.wins[side]:
		return Proved
	case n.fails[side]:
		return Disproved
	case n.proof[side] != 0:
		return Numbers{float64(n.proof[side]), float64(n.disproof[side])}
	}
	return n.kind(side).Leaf(int(n.count))
}

func (n *node) store(side board.Side, numbers Numbers) {
	switch {
	case numbers.Proof == 0:
		n.wins[side], n.fails[side.Other()] = true, true
	case numbers.Disproof == 0:
		n.fails[side] = true
	default:
		n.proof[side] = float32(min(numbers.Proof, greatest))
		n.disproof[side] = float32(min(numbers.Disproof, greatest))
	}
}

// descent is depth-first proof-number search (Nagai, 2002). It ends when the graph has grown to the goal, or when its
// steps are used up.
//
// Where play transposes much, as in endings, sums count the same positions again and again. There it uses weak proof
// numbers (Ueda and others, 2008), adds one for each move so that cycles grow dear, and tries the hardest defence
// first.
type descent struct {
	*Graph
	side        board.Side
	goal, steps int
}

// prove expands the most proving positions, until it has added so many or has taken too many steps.
func (g *Graph) prove(root int32, side board.Side, positions int) {
	d := descent{Graph: g, side: side, goal: g.Size() + positions, steps: stepsPerPosition * positions}
	for !g.nodes[root].isDecided(side) && !d.isOver() {
		d.search(root, unlimited, 0)
	}
}

func (d *descent) isOver() bool {
	if d.steps%64 == 0 && d.mustStop() {
		d.steps = 0
	}
	return d.steps <= 0 || d.Size() >= d.goal
}

// search works below a node until one of its numbers reaches its limit.
func (d *descent) search(i int32, limits Numbers, depth int) {
	if !d.nodes[i].expanded && d.needsSecondLevel() {
		d.searchAndForget(i, d.side)
	}
	d.expand(i)
	before := d.nodes[i].numbers(d.side)
	d.nodes[i].onLine = true
	for !d.nodes[i].isDecided(d.side) {
		d.steps--
		child, second := d.update(i)
		n := &d.nodes[i]
		now := n.numbers(d.side)
		if n.isDecided(d.side) {
			break
		}
		if child == NoChild || depth == deepest {
			// Greater numbers make the nodes above turn elsewhere.
			n.store(d.side, Numbers{2 * max(before.Proof, now.Proof), 2 * max(before.Disproof, now.Disproof)})
			break
		}
		if now.Proof >= limits.Proof || now.Disproof >= limits.Disproof || d.isOver() {
			break
		}
		d.search(child, d.limitsBelow(n, &d.nodes[child], limits, second), depth+1)
	}
	d.nodes[i].onLine = false
}

// limitsBelow returns the numbers at which a child is no longer the one to work on.
func (d *descent) limitsBelow(n, child *node, limits Numbers, second float64) Numbers {
	kind := n.kind(d.side)
	ownLimit, otherLimit := kind.split(limits)
	_, other := kind.split(n.numbers(d.side))
	_, share := kind.split(child.numbers(d.side))
	otherLimit += share - other
	switch {
	case !d.transposes:
		return kind.join(min(ownLimit, second*slack+1), otherLimit)
	case kind == Or:
		return Numbers{min(ownLimit-1, second*slack+1), math.Inf(1)}
	}
	return Numbers{min(otherLimit, share*patience+1), math.Inf(1)}
}

// update works out a node from its children. It returns the one to work on, which is not on the line, and the chooser's
// number of the next best.
func (d *descent) update(i int32) (child int32, second float64) {
	kind := d.nodes[i].kind(d.side)
	backup, hardest := NewBackup(kind), int32(NoChild)
	second = math.Inf(1)
	var most, hardness, open float64
	for _, index := range d.children(i) {
		numbers := d.nodes[index].numbers(d.side)
		own, other := kind.split(numbers)
		most, open = max(most, other), open+min(other, 1)
		if d.nodes[index].onLine {
			backup.AddRepetition(numbers)
			continue
		}
		if other > hardness {
			hardest, hardness = index, other
		}
		second = min(second, max(own, backup.least))
		backup.Add(int(index), numbers)
	}
	own, other := kind.split(backup.Numbers())
	child = int32(backup.MostProving())
	if child == NoChild {
		own = 1 // only repetitions are left, if anything is
	}
	if d.transposes && own > 0 && other > 0 {
		own, other = own+1, most+open-1
		if kind == And {
			child = hardest
		}
	}
	if other == 0 {
		own = math.Inf(1)
	}
	d.nodes[i].store(d.side, kind.join(own, other))
	return child, second
}
