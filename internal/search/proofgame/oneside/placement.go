package oneside

import (
	"cmp"
	"math"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// A placement of one group occurs with very many of the other. So it is kept, with its moves and what it needs.

// partGraph holds what one goroutine has met of a part.
type partGraph struct {
	*part
	placements map[game.Key]*placement
	stances    map[stanceKey]*stance
	// counts holds the number of stances by the moves that they have left.
	counts []int
}

func newPartGraph(p *part) *partGraph {
	return &partGraph{
		part: p, placements: map[game.Key]*placement{}, stances: map[stanceKey]*stance{},
		counts: make([]int, p.moves+1),
	}
}

// placement is a group as a node of a partGraph.
type placement struct {
	// The group alone needs from least to most moves.
	least, most int
	key         game.Key
	done        bool
	// steps holds the strides after which the group may finish in fewer moves than listedFor, the likeliest first.
	steps     []step
	listedFor int
	// lost holds the placement after the loss of each unit that may be captured where it stands, once listed.
	lost []*placement
	group
}

// step is a stride from a placement.
type step struct {
	clear uint64
	*stride
	// to is nil until it is needed.
	to *placement
	// least is a lower bound on the moves that the group then needs.
	least int16
	unit  uint8
}

// These are about the sizes in bytes, with the entries in the maps.
const placementBytes, stepBytes = 256, 32

func (w *search) placementOf(g *partGraph, s group) *placement {
	key := g.keyOf(&s)
	v := g.placements[key]
	if v == nil {
		v = &placement{group: s, key: key, done: g.isDone(&s), most: math.MaxInt}
		if !w.isFull() {
			g.placements[key] = v
			w.bytes += placementBytes
		}
	}
	return v
}

// placementsOf returns a side's groups, of which the first holds the units on some squares.
func (w *search) placementsOf(g *partGraph, units []node, first uint64, d *division) [2]*placement {
	groups := g.groupsOf(units, first, d)
	return [2]*placement{w.placementOf(g, groups[0]), w.placementOf(g, groups[1])}
}

// finishes is playsAlone for a placement.
func (w *search) finishes(g *partGraph, v *placement, left int) bool {
	switch {
	case left < v.least || left >= v.most:
		return left >= v.most
	case !w.playsAlone(g.part, &v.group, left):
		v.least = max(left+1, w.facts.Lookup(v.key).Refuted)
		return false
	case !w.gaveUp():
		v.most = left
	}
	return true
}

// needsOf is needs for a placement.
func (w *search) needsOf(g *partGraph, v *placement, limit int) int {
	for v.least <= limit {
		if w.finishes(g, v, v.least) {
			break
		}
	}
	return v.least
}

// stepsOf returns at least the strides with which a group may finish in so many moves.
func (w *search) stepsOf(g *partGraph, v *placement, left int) []step {
	if left <= v.listedFor {
		return v.steps
	}
	var m lagrangian
	var room [128]step
	steps := room[:0]
	if w.lowerBound(g.part, &v.group, left, &m) <= left {
		g.anyStride(&v.group, &m, left-1, func(j int, st *stride, least int) bool {
			steps = append(steps, step{clear: st.clear, stride: st, least: int16(least), unit: uint8(j)})
			return false
		})
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(a.least, b.least) })
	w.bytes += int64(len(steps)-len(v.steps)) * stepBytes
	v.steps, v.listedFor = slices.Clone(steps), left
	return v.steps
}

// lossesOf returns the placements after the loss of a unit.
func (w *search) lossesOf(g *partGraph, v *placement) []*placement {
	if v.lost == nil && v.losses != 0 {
		v.lost = []*placement{}
		g.anyLoss(&v.group, func(next group) bool {
			v.lost = append(v.lost, w.placementOf(g, next))
			return false
		})
	}
	return v.lost
}

// take returns the groups after a step of one, which then has so many moves left.
// It is false if the step is impossible, or the moves are too few.
func (w *search) take(g *partGraph, groups [2]*placement, i int, s *step, left int) (_ [2]*placement, ok bool) {
	if s.rook != noNode {
		return w.castle(g, groups, i, s)
	}
	to := s.to
	if to == nil {
		to = w.placementOf(g, g.after(&groups[i].group, int(s.unit), s.stride))
		to.least = max(to.least, int(s.least))
		if !w.isFull() {
			s.to = to
		}
	}
	ok = w.finishes(g, to, left)
	groups[i], s.least = to, int16(to.least)
	return groups, ok
}

// castle moves the king of one group, and the rook of either.
func (w *search) castle(g *partGraph, groups [2]*placement, i int, s *step) (_ [2]*placement, ok bool) {
	for j, v := range groups {
		if rook := v.find(s.rook); rook >= 0 {
			next := [2]group{groups[0].group, groups[1].group}
			next[i] = g.after(&next[i], int(s.unit), s.stride)
			g.shift(&next[j], rook, s.rookTo)
			return [2]*placement{w.placementOf(g, next[0]), w.placementOf(g, next[1])}, true
		}
	}
	return groups, false
}

func keyOfSide(groups [2]*placement) game.Key {
	return game.KeyOfAll(groups[0].key.Hi, groups[0].key.Lo).With(groups[1].key)
}

// plays reports whether both groups together can finish their part within so many moves.
func (w *search) plays(g *partGraph, groups [2]*placement, left int) bool {
	if groups[0].done && groups[1].done {
		return true
	}
	needs := [2]int{w.needsOf(g, groups[0], left-groups[1].least)}
	needs[1] = w.needsOf(g, groups[1], left-needs[0])
	return needs[0]+needs[1] <= left && w.suffice(keyOfSide(groups), left, func() int {
		if w.goesOn(g, groups, 0, left, needs[1]) || w.goesOn(g, groups, 1, left, needs[0]) {
			return left
		}
		return left + 1
	})
}

// goesOn tries the losses and strides of one group, while the other needs so many moves.
func (w *search) goesOn(g *partGraph, groups [2]*placement, i, left, reserved int) bool {
	for _, after := range w.lossesOf(g, groups[i]) {
		next := groups
		next[i] = after
		if w.plays(g, next, left) {
			return true
		}
	}
	steps, barred := w.stepsOf(g, groups[i], left-reserved), groups[i^1].occupied
	for j := range steps {
		s := &steps[j]
		if s.clear&barred != 0 || int(s.least) >= left-reserved {
			continue
		}
		if next, ok := w.take(g, groups, i, s, left-1-reserved); ok && w.plays(g, next, left-1) {
			return true
		}
	}
	return false
}
