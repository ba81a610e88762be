package kingfield

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
)

// node is a unit of a sort on a square.
type node struct {
	sort   uint8
	square board.Square
}

// Rebirths are counted up to many, which stands for any number.
const many = 2

// reach says where one node can get to.
type reach struct {
	// layers goes by the most rebirths that a path may take.
	layers [many + 1]movegraph.Layers
	// squares is the same for all sorts together.
	squares [many + 1][]board.Set
	effects []atomic.Pointer[effects]
	// tables is layers in another form, on a board of up to 64 squares.
	tables [many + 1]movegraph.Table
}

// effects is what a unit on one node can come to do about a king on one square.
type effects struct {
	// denials leaves out those that another dominates.
	denials []denial
	// batteries goes by moves.
	batteries []board.Set
}

// denial is a part of the field that a unit can deny to the king, with what that costs.
type denial struct {
	mask            mask
	moves, rebirths uint8
}

// within returns the element for so many moves of a list that ends when it stops growing.
func within[T any](list []T, moves int) T { return list[min(moves, len(list)-1)] }

func (s *sharedState) reach(n node) *reach {
	slot := &s.reaches[n.sort][n.square]
	if known := slot.Load(); known != nil {
		return known
	}
	r := &reach{effects: make([]atomic.Pointer[effects], s.size)}
	start := make(movegraph.Nodes, len(s.Sorts))
	start[n.sort] = board.SetOf(n.square)
	for rebirths := range r.layers {
		if rebirths > 0 && !s.reborn[s.Sorts[n.sort].Side] {
			r.layers[rebirths], r.squares[rebirths], r.tables[rebirths] = r.layers[0], r.squares[0], r.tables[0]
			continue
		}
		metric := movegraph.Metric{Paid: movegraph.OwnMove | movegraph.OwnCapture, Free: movegraph.Escorting}
		if rebirths > 0 {
			metric.Free |= movegraph.BeingTaken
		}
		if rebirths == 1 {
			metric.Limited, metric.Fewer = movegraph.BeingTaken, r.layers[0]
		}
		r.layers[rebirths] = s.Distances(start, metric)
		if s.size <= 64 {
			r.tables[rebirths] = r.layers[rebirths].Table(math.MaxUint8)
		}
		for _, nodes := range r.layers[rebirths] {
			r.squares[rebirths] = append(r.squares[rebirths], nodes.Squares())
		}
	}
	slot.Store(r)
	return r
}

func (s *sharedState) effects(n node, king board.Square) *effects {
	r := s.reach(n)
	if known := r.effects[king].Load(); known != nil {
		return known
	}
	e, levels := new(effects), 1
	if s.reborn[s.Sorts[n.sort].Side] {
		levels = many + 1
	}
	for rebirths := range levels {
		var targets board.Set
		e.batteries = e.batteries[:0]
		for moves, layer := range r.layers[rebirths] {
			for sort := range layer {
				for squares := r.layers[rebirths].Exactly(moves, sort); !squares.IsEmpty(); squares = squares.Rest() {
					if m := s.denies[sort][king][squares.First()] &^ s.free[king]; m != 0 {
						e.add(denial{m, uint8(min(moves, 255)), uint8(rebirths)})
					}
					if s.batteries[sort] != nil {
						targets = targets.Union(s.batteries[sort][king][squares.First()])
					}
				}
			}
			e.batteries = append(e.batteries, targets)
		}
	}
	r.effects[king].Store(e)
	return e
}

func (e *effects) add(d denial) {
	if !slices.ContainsFunc(e.denials, func(old denial) bool { return old.dominates(d) }) {
		e.denials = append(slices.DeleteFunc(e.denials, d.dominates), d)
	}
}

func (d denial) dominates(other denial) bool {
	return other.mask&^d.mask == 0 && d.moves <= other.moves && d.rebirths <= other.rebirths
}
