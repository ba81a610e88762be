package proofnumber

import (
	"cmp"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

const (
	// leastRound is the least number of positions that a round adds. Later rounds add half as many as there are,
	// so that closing the graph after each costs no more than building it.
	leastRound = 1 << 12
	// shares is the number of parts in which a round is dealt out to the sides.
	shares = 8
)

// Wins reports whether a side wins after a move. The answer is not known if the time or the memory has run out.
func (g *Graph) Wins(move int, side board.Side) (wins, known bool) {
	winner, known := g.decide(g.children(0)[move], side)
	return winner == side, known
}

// WinsAtStart is Wins for the first position itself.
func (g *Graph) WinsAtStart(side board.Side) (wins, known bool) {
	winner, known := g.decide(0, side)
	return winner == side, known
}

// Value returns who wins after a move, or Neutral for a draw.
func (g *Graph) Value(move int) (winner board.Side, known bool) {
	return g.decide(g.children(0)[move], board.White, board.Black)
}

// Winner returns who wins the first position, or Neutral for a draw.
func (g *Graph) Winner() (winner board.Side, known bool) {
	return g.decide(0, board.White, board.Black)
}

// decide returns the one of some sides that wins at a node, or else Neutral.
func (g *Graph) decide(root int32, sides ...board.Side) (winner board.Side, known bool) {
	var spent [2]float64
	// The smaller a side's proof number is, the more of the work goes to it.
	cost := func(side board.Side) float64 { return g.nodes[root].numbers(side).Proof * spent[side] }
	for share, round := 0, 0; ; share++ {
		n := &g.nodes[root]
		if i := slices.IndexFunc(sides, func(side board.Side) bool { return n.wins[side] }); i >= 0 {
			return sides[i], true
		}
		sides = slices.DeleteFunc(sides, n.isDecided)
		if len(sides) == 0 || g.mustStop() {
			return board.Neutral, len(sides) == 0
		}
		if share%(shares+1) == 0 {
			round = max(leastRound, g.Size()/2)
			g.noteTranspositions()
		}
		if share%(shares+1) < shares {
			side := slices.MinFunc(sides, func(a, b board.Side) int { return cmp.Compare(cost(a), cost(b)) })
			g.prove(root, side, round/shares)
			spent[side] += float64(round)
			continue
		}
		// Proof numbers find narrow wins. Going in breadth as well makes sure that a finite game is finished.
		for _, side := range sides {
			g.widen(root, side, max(leastRound, len(g.nodes))/16)
			g.close(side)
		}
	}
}

// noteTranspositions turns to weak proof numbers for good, once over a quarter of all moves lead to a known position.
// With an oracle, sums lead sooner to what it knows.
func (g *Graph) noteTranspositions() {
	if g.oracle == nil && !g.transposes && 3*len(g.edges) > 4*len(g.nodes) {
		g.transposes = true
		for i := range g.nodes {
			g.nodes[i].proof = [2]float32{}
		}
	}
}

// widen expands the nearest positions that undecided ones lead to, until it has added so many.
func (g *Graph) widen(root int32, side board.Side, positions int) {
	goal, queue, seen := len(g.nodes)+positions, []int32{root}, make([]bool, len(g.nodes))
	for i := 0; i < len(queue) && len(g.nodes) < goal && (i%256 != 0 || !g.mustStop()); i++ {
		if !g.nodes[queue[i]].isDecided(side) {
			queue = g.appendUnseen(queue, queue[i], &seen)
		}
	}
}

// appendUnseen expands a node, and appends those of its children that it is the first to see.
func (g *Graph) appendUnseen(queue []int32, n int32, seen *[]bool) []int32 {
	g.expand(n)
	*seen = append(*seen, make([]bool, len(g.nodes)-len(*seen))...)
	for _, child := range g.children(n) {
		if !(*seen)[child] {
			(*seen)[child], queue = true, append(queue, child)
		}
	}
	return queue
}
