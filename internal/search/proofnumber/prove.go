package proofnumber

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

const (
	// greatest is the most that a node stores as a number.
	greatest = 1<<30 - 1
	// leastRound is the least number of positions that a round adds. Later rounds add half as many as there are,
	// so that closing the graph after each costs no more than building it.
	leastRound = 1 << 12
	// deepest keeps a descent out of long chains of idle moves, which the other half of a round deals with.
	deepest = 200
)

// Wins reports whether a side wins after a move. The answer is not known if the time or the memory has run out.
func (g *Graph) Wins(move int, side board.Side) (wins, known bool) {
	return g.decide(g.children(0)[move], side)
}

// WinsAtStart is Wins for the first position itself.
func (g *Graph) WinsAtStart(side board.Side) (wins, known bool) { return g.decide(0, side) }

func (g *Graph) decide(root int32, side board.Side) (wins, known bool) {
	for i := range g.nodes {
		g.nodes[i].proof = 0
	}
	for !g.nodes[root].isDecided(side) && !g.mustStop() {
		// Proof numbers find narrow wins. Going in breadth as well makes sure that a finite game is finished.
		round := max(leastRound, len(g.nodes)/2)
		g.prove(root, side, round*3/4)
		if !g.nodes[root].isDecided(side) {
			g.widen(root, side, round/4)
			g.close(side)
		}
	}
	return g.nodes[root].wins[side], g.nodes[root].isDecided(side)
}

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
	case n.proof != 0:
		return Numbers{float64(n.proof), float64(n.disproof)}
	}
	return n.kind(side).Leaf(int(n.count))
}

// update works out a node from its children, and returns the most proving of those that are not on the line.
func (g *Graph) update(i int32, side board.Side, line []int32) int32 {
	n := &g.nodes[i]
	backup := NewBackup(n.kind(side))
	for _, index := range g.children(i) {
		child := &g.nodes[index]
		numbers := child.numbers(side)
		if backup.Prefers(numbers) && !child.isDecided(side) && slices.Contains(line, index) {
			backup.AddRepetition(numbers)
		} else {
			backup.Add(int(index), numbers)
		}
	}
	switch numbers := backup.Numbers(); {
	case numbers.Proof == 0:
		n.wins[side], n.fails[side.Other()] = true, true
	case numbers.Disproof == 0:
		n.fails[side] = true
	default:
		n.proof, n.disproof = uint32(min(numbers.Proof, greatest)), uint32(min(numbers.Disproof, greatest))
		return int32(backup.MostProving())
	}
	return NoChild
}

// prove expands the most proving positions, until it has added so many or has taken too many steps.
func (g *Graph) prove(root int32, side board.Side, positions int) {
	var line []int32
	goal, steps := len(g.nodes)+positions, 0
	for len(g.nodes) < goal && steps < 4*positions && !g.nodes[root].isDecided(side) && !g.mustStop() {
		line = line[:0]
		for n := root; n != NoChild && len(line) < deepest; steps++ {
			line = append(line, n)
			if !g.nodes[n].expanded {
				g.expand(n)
				break
			}
			n = g.update(n, side, line)
		}
		for ; len(line) > 0; line = line[:len(line)-1] {
			g.update(line[len(line)-1], side, line)
		}
	}
}

// widen expands the nearest positions that undecided ones lead to, until it has added so many.
func (g *Graph) widen(root int32, side board.Side, positions int) {
	goal, queue, seen := len(g.nodes)+positions, []int32{root}, make([]bool, len(g.nodes))
	for i := 0; i < len(queue) && len(g.nodes) < goal && (i%256 != 0 || !g.mustStop()); i++ {
		g.expand(queue[i])
		seen = append(seen, make([]bool, len(g.nodes)-len(seen))...)
		for _, child := range g.children(queue[i]) {
			if !seen[child] && !g.nodes[child].isDecided(side) {
				seen[child], queue = true, append(queue, child)
			}
		}
	}
}

// Value returns who wins after a move, or Neutral for a draw.
func (g *Graph) Value(move int) (winner board.Side, known bool) {
	mover := g.nodes[0].toMove
	for _, side := range [...]board.Side{mover, mover.Other()} {
		if wins, known := g.Wins(move, side); wins || !known {
			return side, known
		}
	}
	return board.Neutral, true
}
