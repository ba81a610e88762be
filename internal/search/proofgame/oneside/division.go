package oneside

import (
	"math/bits"
	"slices"
)

// division gives each group its sub-goal.
type division [2]subGoal

// groupsOf returns a side's groups, of which the first holds the units on some squares.
func (p *part) groupsOf(units []node, first uint64, d *division) [2]group {
	return [2]group{p.groupOf(units, first, d[0]), p.groupOf(units, ^first, d[1])}
}

// divisions returns each way to share out a part that the groups can afford, each playing alone from the start.
func (w *search) divisions(p *part) (all []division) {
	whole := p.groupOf(p.start, ^uint64(0), subGoal{p.targets &^ p.walls, p.captures.all(), p.losses.all()})
	if w.lowerBound(p, &whole, p.moves, new(lagrangian)) > p.moves {
		return nil
	}
	x := w.matrix
	var distribute func(end int, targets uint64, d division)
	distribute = func(end int, targets uint64, d division) {
		w.nodes++
		if x.Cheapest() > p.moves {
			return
		}
		if end == x.Rows {
			all = w.distributeCaptures(p, d, all)
			return
		}
		costs := x.Cost[end]
		for i := range d {
			for j, u := range whole.units[:whole.count] {
				x.Cost[end][j] = costs[j]
				if (u.bit()&queenSide == 0) == (i == 0) {
					x.Cost[end][j] = far
				}
			}
			next := d
			next[i].targets |= targets & -targets
			if targets == 0 {
				next[i].losses |= 1 << (end - bits.OnesCount64(whole.targets))
			}
			distribute(end+1, targets&(targets-1), next)
		}
		x.Cost[end] = costs
	}
	distribute(0, whole.targets, division{})
	return all
}

func (w *search) distributeCaptures(p *part, d division, all []division) []division {
	for made := range p.captures.all() + 1 {
		d[0].captures, d[1].captures = made, p.captures.all()&^made
		groups := p.groupsOf(p.start, queenSide, &d)
		// The group with fewer captures goes first, since more capture plans share its facts.
		first, second := &groups[0], &groups[1]
		if bits.OnesCount8(uint8(first.captures)) > bits.OnesCount8(uint8(second.captures)) {
			first, second = second, first
		}
		// The price is quicker to tell than the need.
		var m lagrangian
		reserved := max(w.lowerBound(p, second, p.moves, &m), w.facts.Lookup(p.keyOf(second)).Refuted)
		if needs := w.needs(p, first, p.moves-reserved); needs+reserved <= p.moves &&
			w.playsAlone(p, second, p.moves-needs) {
			all = append(all, d)
		}
	}
	return all
}

// playable keeps the divisions under which the whole side can play. It is false if the search has given up.
func (w *search) playable(g *partGraph, all []division) ([]division, bool) {
	all = slices.DeleteFunc(all, func(d division) bool {
		return !w.plays(g, w.placementsOf(g, g.start, queenSide, &d), g.moves)
	})
	return all, !w.gaveUp()
}

// freeMoves returns the most moves that some division leaves over when each group plays alone.
func (w *search) freeMoves(g *partGraph, all []division) (free int) {
	for i := range all {
		groups := w.placementsOf(g, g.start, queenSide, &all[i])
		free = max(free, g.moves-w.needsOf(g, groups[0], g.moves)-w.needsOf(g, groups[1], g.moves))
	}
	return free
}
