package proofnumber

import (
	"maps"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// At a third repetition a side loses if it has checked with every move since the first, and its opponent has not. That
// depends on the path, but who wins does not. Call endless play won if from some time on the defender always checks,
// while the attacker does not. This is a parity game, so one of them has a strategy that looks only at the position.
// It makes every cycle a good one for him, and so wins the game that ends at the third repetition too.

// addPerpetualChecks adds to the nodes that a side wins those in which only perpetual check could save its opponent.
// Their distances give just an order: the side wins by always choosing the least.
func (g *Graph) addPerpetualChecks(won *attractor, side board.Side) {
	for g.perpetualCheckLoses {
		region := g.checkingRegion(won, side)
		distances := g.distancesToQuiet(won, side, region)
		for len(distances) < len(region) {
			region = slices.Sorted(maps.Keys(distances))
			distances = g.distancesToQuiet(won, side, region)
		}
		if len(region) == 0 {
			return
		}
		slices.SortStableFunc(region, func(a, b int32) int { return int(distances[a] - distances[b]) })
		base := won.beyond()
		for _, n := range region {
			won.add(n, base+distances[n])
		}
		won.least = won.beyond()
		won.spread()
	}
}

// checkingRegion lists the nodes not yet won in which the side is in check, or its opponent must check or lose.
func (g *Graph) checkingRegion(won *attractor, side board.Side) (region []int32) {
	escapes := func(child int32) bool { return !won.has(child) && !g.nodes[child].inCheck }
	for i := range int32(len(g.nodes)) {
		n := &g.nodes[i]
		if won.has(i) || !n.expanded || n.count == 0 {
			continue
		}
		if n.toMove == side && n.inCheck || n.toMove != side && !slices.ContainsFunc(g.children(i), escapes) {
			region = append(region, i)
		}
	}
	return region
}

// distancesToQuiet is a step of solving a Büchi game. It returns the nodes of the region from which the side can force
// play, within it, to a node that follows a move of its own without check, and whose moves all stay within it or lose.
func (g *Graph) distancesToQuiet(won *attractor, side board.Side, region []int32) map[int32]int32 {
	lacking, distances := make(map[int32]int32, len(region)), map[int32]int32{}
	for _, n := range region {
		lacking[n] = 1
	}
	leaves := func(child int32) bool { return !won.has(child) && lacking[child] == 0 }
	var queue []int32
	for _, i := range region {
		if n := &g.nodes[i]; n.toMove != side {
			lacking[i] = won.lacking[i]
			if !n.inCheck && !slices.ContainsFunc(g.children(i), leaves) {
				distances[i], queue = 0, append(queue, i)
			}
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, parent := range won.parentsOf(queue[i]) {
			if _, reached := distances[parent]; reached || lacking[parent] == 0 {
				continue
			}
			lacking[parent]--
			if lacking[parent] == 0 {
				distances[parent], queue = distances[queue[i]]+1, append(queue, parent)
			}
		}
	}
	return distances
}
