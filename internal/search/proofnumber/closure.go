package proofnumber

import "github.com/kelpie-chess/kelpie/internal/chess/board"

// reversed holds the edges by where they end.
type reversed struct {
	starts, parents []int32
}

func (g *Graph) reverse() reversed {
	r := reversed{make([]int32, len(g.nodes)+2), make([]int32, len(g.edges))}
	for _, child := range g.edges {
		r.starts[child+2]++
	}
	for i := range r.starts[1:] {
		r.starts[i+1] += r.starts[i]
	}
	for n := range int32(len(g.nodes)) {
		if g.nodes[n].expanded {
			for _, child := range g.children(n) {
				r.parents[r.starts[child+1]] = n
				r.starts[child+1]++
			}
		}
	}
	return r
}

func (r reversed) parentsOf(n int32) []int32 { return r.parents[r.starts[n]:r.starts[n+1]] }

// attractor is retrograde analysis. It finds the nodes from which a side can force play into some seeds.
type attractor struct {
	reversed
	// distance counts the moves that this takes, or is -1. Lacking counts the children that a node still needs.
	distance, lacking []int32
	// found lists the nodes by distance. The parents of so many have been told.
	found []int32
	told  int
	// least is the least distance that spread gives.
	least int32
}

func (g *Graph) attract(r reversed, side board.Side, isSeed func(*node) bool) *attractor {
	a := &attractor{reversed: r, distance: make([]int32, len(g.nodes)), lacking: make([]int32, len(g.nodes))}
	for i := range g.nodes {
		n := &g.nodes[i]
		a.distance[i], a.lacking[i] = -1, n.count
		if n.toMove == side {
			a.lacking[i] = 1
		}
		if isSeed(n) {
			a.add(int32(i), 0)
		}
	}
	a.spread()
	return a
}

func (a *attractor) has(n int32) bool { return a.distance[n] >= 0 }

func (a *attractor) add(n, distance int32) { a.distance[n], a.found = distance, append(a.found, n) }

// beyond returns a distance greater than any so far.
func (a *attractor) beyond() int32 {
	if len(a.found) == 0 {
		return 0
	}
	return a.distance[a.found[len(a.found)-1]] + 1
}

func (a *attractor) spread() {
	for ; a.told < len(a.found); a.told++ {
		n := a.found[a.told]
		for _, parent := range a.parentsOf(n) {
			a.lacking[parent]--
			if a.lacking[parent] == 0 && !a.has(parent) {
				a.add(parent, max(a.distance[n]+1, a.least))
			}
		}
	}
}

// close draws all conclusions on whether a side wins.
func (g *Graph) close(side board.Side) {
	r := g.reverse()
	sure := g.attract(r, side, func(n *node) bool { return n.wins[side] })
	g.addPerpetualChecks(sure, side)
	for _, i := range sure.found {
		g.nodes[i].wins[side], g.nodes[i].fails[side.Other()] = true, true
	}
	hoped := sure
	for i := range int32(len(g.nodes)) {
		if !g.nodes[i].expanded && !g.nodes[i].isDecided(side) {
			hoped.add(i, 0)
		}
	}
	hoped.spread()
	g.addPerpetualChecks(hoped, side)
	for i := range int32(len(g.nodes)) {
		if !hoped.has(i) {
			g.nodes[i].fails[side] = true
		}
	}
}

// endings finds the nodes from which a side can force the game to an end that it wins.
func (g *Graph) endings(r reversed, side board.Side) *attractor {
	return g.attract(r, side, func(n *node) bool { return n.count == 0 && n.wins[side] })
}

// Value is what a move leads to.
type Value struct {
	// Winner is Neutral in a draw.
	Winner board.Side
	// Plies counts the moves to the end of a won game, this one included, if the winner hurries and the loser delays.
	// It is zero if the win needs the rule on perpetual check.
	Plies int
}

// Exhaust reaches every position, and returns the value of each move. It is false if it is stopped first.
// Where an oracle knows a position, the game counts as ended.
func (g *Graph) Exhaust() ([]Value, bool) {
	for n := int32(0); int(n) < len(g.nodes); n++ {
		if n%256 == 0 && g.mustStop() {
			return nil, false
		}
		g.expand(n)
	}
	r, values := g.reverse(), make([]Value, g.nodes[0].count)
	for i := range values {
		values[i].Winner = board.Neutral
	}
	for side := board.White; side <= board.Black; side++ {
		won := g.endings(r, side)
		for i, child := range g.children(0) {
			if won.has(child) {
				values[i] = Value{side, int(won.distance[child]) + 1}
			}
		}
		g.addPerpetualChecks(won, side)
		for i, child := range g.children(0) {
			if won.has(child) {
				values[i].Winner = side
			}
		}
	}
	return values, true
}
