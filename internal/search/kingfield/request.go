package kingfield

import (
	"iter"
	"math"
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// request asks for the mate positions that a diagram allows within a budget of moves.
// Its sets of squares are bitboards.
type request struct {
	*sharedState
	rules  *fairy.RuleSet
	budget [2]int

	men []man
	// units and kings hold each side's indices into men, as bits.
	units, kings [2]uint64
	// sights goes by sort. So do the rest, which hold by a unit's square where any of its ways attacks, where one does
	// that crosses no square, and where one does that needs hurdles.
	sights               []*piece.Table
	attacks, leaps, hops [][64]uint64
	// walks goes by the sorts of the defender, and by square.
	walks [][]walk
}

// walk holds the ways from one square, which are in the order of their squares of arrival.
type walk struct {
	ways     []piece.Way
	arrivals uint64
	first    [64]uint16
}

func walkOf(ways []piece.Way) walk {
	w := walk{ways: ways}
	for i := len(ways) - 1; i >= 0; i-- {
		w.arrivals |= 1 << ways[i].To
		w.first[ways[i].To] = uint16(i)
	}
	return w
}

// onto gives the ways that arrive on some squares.
func (w *walk) onto(squares uint64) iter.Seq[*piece.Way] {
	return func(yield func(*piece.Way) bool) {
		for rest := squares & w.arrivals; rest != 0; rest &= rest - 1 {
			to := board.Square(bits.TrailingZeros64(rest))
			for i := int(w.first[to&63]); i < len(w.ways) && w.ways[i].To == to; i++ {
				if !yield(&w.ways[i]) {
					return
				}
			}
		}
	}
}

// man is a unit of the diagram, with what it can do. The lists go by its moves, and end when they stop growing.
type man struct {
	node
	side      board.Side
	distances movegraph.Table
	ends      [][]ending
	// squares holds where it can stand, and denies the flights that it could take from the enemy king.
	squares, denies []uint64
}

// ending holds the squares on which a unit can end as one sort.
type ending struct {
	sort    uint8
	squares uint64
}

// prepare works out the tables, given the nodes of each side.
func (r *request) prepare(sides *[2]sideState) {
	for _, table := range []*[][64]uint64{&r.attacks, &r.leaps, &r.hops} {
		*table = make([][64]uint64, len(r.Sorts))
	}
	r.walks = make([][]walk, len(r.Sorts))
	for sort, u := range r.Sorts {
		sight := r.Sights[u.Kind]
		if u.Side == r.defender {
			// His attacks are asked for only where they are those of his walks.
			sight = r.rules.Table(u.Side, u.Kind)
			r.walks[sort] = make([]walk, r.size)
			for from, ways := range sight.From {
				r.walks[sort][from] = walkOf(ways)
			}
		}
		r.sights = append(r.sights, sight)
		r.noteAttacks(sort, sight)
	}
	for side := range sides {
		for i, n := range sides[side].nodes {
			r.units[side] |= 1 << len(r.men)
			if i == sides[side].king {
				r.kings[side] = 1 << len(r.men)
			}
			r.men = append(r.men, r.manOf(n))
		}
	}
}

func (r *request) noteAttacks(sort int, sight *piece.Table) {
	for target, attackers := range sight.Attackers {
		for from := range attackers.All() {
			r.attacks[sort][from] |= 1 << target
			for _, w := range sight.Attacks(from, board.Square(target)) {
				if w.Crossed.IsEmpty() {
					r.leaps[sort][from] |= 1 << target
				}
				if !w.Hurdles.IsEmpty() {
					r.hops[sort][from] |= 1 << target
				}
			}
		}
	}
}

func (r *request) manOf(n node) man {
	u, reach := r.Sorts[n.sort], r.reach(n)
	b := r.budgetOf(u.Side, r.budget)
	m, layers := man{node: n, side: u.Side, distances: reach.tables[b.rebirths]}, reach.layers[b.rebirths]
	for _, layer := range layers[:min(len(layers), b.moves+1)] {
		var ends []ending
		var denies uint64
		for sort, squares := range layer {
			if !squares.IsEmpty() {
				ends = append(ends, ending{uint8(sort), squares.Bits()})
			}
			for sq := range squares.All() {
				denies |= r.attacks[sort][sq]
			}
		}
		squares := layer.Squares().Bits()
		if !r.Captures || u.IsRoyal() {
			denies |= squares
		}
		m.ends, m.squares, m.denies = append(m.ends, ends), append(m.squares, squares), append(m.denies, denies)
	}
	return m
}

// mostCaptures returns how many of the defender's units can leave the board within a budget.
func (s *sharedState) mostCaptures(moves [2]int) int {
	if s.Losses || s.Mixed {
		return math.MaxUint8
	}
	return moves[s.attacker&1]
}
