package forward

import (
	"math"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// dfpn is depth-first proof-number search (Nagai, 2002) of battle play that is not exact. The half-moves that are left
// are part of a node, so the graph has no cycles. The numbers only choose where to look next: a node is proved when
// one attack or every defence is, as in the full search.
type dfpn struct {
	searcher
	counter game.ReplyCounter // or nil
	graph   graph
	// proofs is the table of the full search. It is never read, so what other threads leave there changes nothing.
	proofs *transposition.Table
	// rung is the index in the ladder of the restriction on the attacker.
	rung uint8
	// budget is the count of nodes at which the search returns.
	budget uint64
	edges  []edge // those of all open nodes
}

// numbers estimate the work of proving a node, and of disproving it. Zero says that it is done.
// A proved node keeps the length of its proof in place of the other number.
type numbers struct{ proof, disproof float32 }

const (
	infinite = math.MaxFloat32
	// largest caps the sums, which count a transposition once for each way to it.
	largest = 1e30
)

var (
	disproved = numbers{infinite, 0}
	unlimited = numbers{infinite, infinite}
	// onPath stands for a node while it is open, and so makes a repetition of its position unattractive.
	onPath = numbers{1000, 1}
)

func provedIn(length int) numbers { return numbers{0, float32(length + 1)} }

func (n numbers) length() int     { return int(n.disproof) - 1 }
func (n numbers) isProved() bool  { return n.proof == 0 }
func (n numbers) isDecided() bool { return n.proof == 0 || n.disproof == 0 }

func (n numbers) reach(limit numbers) bool {
	return n.isDecided() || n.proof >= limit.proof || n.disproof >= limit.disproof
}

// edge is a move, with the numbers that the node after it had when it was last seen.
type edge struct {
	move game.Move
	numbers
}

// A move is searched until its number is so many times that of the second best (the 1+ε trick of Pawlewicz and Lew).
const (
	attackMargin  = 1.5
	defenceMargin = 4
	// leastGrowth keeps a limit above the number that it limits, in spite of rounding.
	leastGrowth = 1.001
)

func (d *dfpn) isSpent() bool { return d.nodes >= d.budget || d.graph.isFull() || d.halt.Load() }

// search works on the present position until its numbers reach the limit, and returns them.
func (d *dfpn) search(t *turn, left int, limit numbers) numbers {
	d.nodes++
	key := d.Key().With(t.salt)
	index, n := d.graph.find(key, left, d.rung)
	if index == 0 {
		index = d.graph.add(key, left, d.rung)
	} else if n.reach(limit) {
		return n
	}
	d.graph.nodes[index].numbers = onPath
	start := len(d.edges)
	var cached bool
	if d.edges, cached = d.graph.appendEdges(d.edges, index); !cached {
		d.expand(t, left)
	}
	edges := d.edges[start:]
	n, _ = d.descend(t, left, edges, limit)
	d.graph.update(index, n, edges)
	d.edges = d.edges[:start]
	if t.role == problem.Attack && n.isDecided() {
		d.share(t, left, n)
	}
	return n
}

// descend searches the most proving of some moves, again and again. It returns their numbers and the last best.
func (d *dfpn) descend(t *turn, left int, edges []edge, limit numbers) (n numbers, best int) {
	for {
		var next numbers
		if t.role == problem.Attack {
			n, best, next = pickAttack(edges, limit, ladder[d.rung].weight)
		} else {
			n, best, next = pickDefence(edges, limit, ladder[d.rung].weight)
		}
		if n.reach(limit) || d.isSpent() {
			return n, best
		}
		d.Play(edges[best].move)
		edges[best].numbers = d.search(t.other, left-1, next)
		d.Undo()
	}
}

// pickAttack returns the numbers of a node of the attacker, its most proving move, and the limit for that move.
// In a sum all but the greatest term count with the given weight. Products are converted, which keeps a machine
// from fusing them with the sum, and so the numbers are the same on all.
func pickAttack(edges []edge, limit numbers, weight float32) (n numbers, best int, next numbers) {
	n = disproved
	second, greatest := n.proof, n.disproof
	for i := range edges {
		e := &edges[i]
		switch {
		case e.isProved():
			return provedIn(e.length() + 1), i, next
		case e.proof < n.proof:
			n.proof, second, best = e.proof, n.proof, i
		case e.proof < second:
			second = e.proof
		}
		n.disproof += e.disproof
		if e.disproof > greatest {
			greatest = e.disproof
		}
	}
	if n.disproof == 0 {
		return disproved, best, next
	}
	n.disproof = min(greatest+float32((n.disproof-greatest)*weight), largest)
	next.proof = min(limit.proof, second*attackMargin)
	next.disproof = limit.disproof - n.disproof + float32(edges[best].disproof*leastGrowth)
	return n, best, next
}

// pickDefence is pickAttack for the defender, who has a move.
func pickDefence(edges []edge, limit numbers, weight float32) (n numbers, best int, next numbers) {
	n.disproof = infinite
	second, greatest, longest := n.disproof, n.proof, 0
	for i := range edges {
		e := &edges[i]
		switch {
		case e.isProved():
			longest = max(longest, e.length())
		case e.disproof == 0:
			return disproved, i, next
		case e.disproof < n.disproof:
			n.disproof, second, best = e.disproof, n.disproof, i
		case e.disproof < second:
			second = e.disproof
		}
		n.proof += e.proof
		if e.proof > greatest {
			greatest = e.proof
		}
	}
	if n.proof == 0 {
		return provedIn(longest + 1), best, next
	}
	n.proof = min(greatest+float32((n.proof-greatest)*weight), largest)
	next.proof = limit.proof - n.proof + float32(edges[best].proof*leastGrowth)
	next.disproof = min(limit.disproof, second*defenceMargin)
	return n, best, next
}

// share tells the full search of a decided node of the attacker. A restriction only takes moves from the attacker,
// so a proof under it holds without it. A disproof under it means nothing.
func (d *dfpn) share(t *turn, left int, n numbers) {
	known := transposition.Bounds{Refuted: left, Proved: transposition.Never}
	if n.isProved() {
		known = transposition.Bounds{Proved: n.length()}
	}
	if (n.isProved() || d.rung < firstRestricted) && !d.halt.Load() {
		// The full search would need about so many nodes.
		d.proofs.Store(d.attackKey(t, 0), known, 1<<min(left, 60))
	}
}
