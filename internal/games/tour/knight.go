package tour

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// knight is one thread's depth-first walk.
type knight struct {
	*plan
	path []Cell
	// By cell: its number or 0, how many unvisited cells are a leap away, and whether the tour may end there.
	number, exits []int
	mayEnd        []bool
	// lines is nil unless the numbers matter.
	lines *lineTally
	// The walk follows route as far as that goes, and calls arrive whenever it has visited goal cells.
	route  []Cell
	goal   int
	arrive func()
	halt   *poll.Flag
	nodes  uint64
}

const maxLeaps = 24

func newKnight(p *plan) *knight {
	n := p.Board.Size()
	k := &knight{plan: p, number: make([]int, n), exits: make([]int, n), mayEnd: make([]bool,
		n), goal: n, halt: new(poll.Flag)}
	for c, leaps := range p.leaps {
		k.exits[c] = len(leaps)
	}
	if p.Properties&numerical != 0 && !p.Plain {
		k.lines = newLineTally(p)
	}
	return k
}

// run walks all ways that begin with the cells of a task, or else with those of the request.
func (k *knight) run(path task.Path) {
	k.route = slices.Clone(k.From)
	if path != nil {
		k.route = k.route[:0]
		for _, c := range path {
			k.route = append(k.route, Cell(c))
		}
	}
	for _, start := range k.starts {
		if len(k.route) > 0 && k.route[0] != start {
			continue
		}
		for c := range k.mayEnd {
			k.mayEnd[c] = k.Properties&Closed == 0 && k.colour[c]^k.colour[start] != len(k.mayEnd)&1
		}
		for _, c := range k.leaps[start] {
			k.mayEnd[c] = k.mayEnd[c] || k.Properties&Closed != 0
		}
		k.visit(start, noCell, k.spared)
	}
}

// visit goes on to c. If end is a cell, the tour must end there. The motions move no cell visited before.
func (k *knight) visit(c, end Cell, motions []motion) {
	if len(motions) > 1 {
		// An image of this way has been walked already.
		if slices.ContainsFunc(motions, func(m motion) bool { return m[c] < c }) {
			return
		}
		motions = fixing(motions, c)
	}
	if k.lines != nil && !k.lines.enter(len(k.path)+1, c) {
		return
	}
	k.nodes++
	k.path = append(k.path, c)
	k.number[c] = len(k.path)
	for _, next := range k.leaps[c] {
		k.exits[next]--
	}
	if len(k.path) == k.goal {
		k.arrive()
	} else if !k.halt.Load() {
		k.leave(c, end, motions)
	}
	for _, next := range k.leaps[c] {
		k.exits[next]++
	}
	if k.lines != nil {
		k.lines.withdraw(len(k.path), c)
	}
	k.number[c], k.path = 0, k.path[:len(k.path)-1]
}

// turn orders the moves: first to the cell with the fewest exits, as Warnsdorff has it, then outwards.
func (p *plan) turn(c Cell, exits int) int { return exits<<32 | p.rank[c]<<16 | int(c) }

// leave tries the moves from c.
func (k *knight) leave(c, end Cell, motions []motion) {
	var turns [maxLeaps]int
	count := 0
	for _, next := range k.leaps[c] {
		if k.number[next] == 0 {
			i, turn := count, k.turn(next, k.exits[next])
			for ; i > 0 && turns[i-1] > turn; i-- {
				turns[i] = turns[i-1]
			}
			turns[i] = turn
			count++
		}
	}
	prunes := !k.Plain && len(k.path)+1 < len(k.number)
	// A closed tour needs a last cell next to its first.
	if prunes && k.Properties&Closed != 0 && k.exits[k.path[0]] == 0 {
		return
	}
	for i, turn := range turns[:count] {
		next, last, ok := Cell(uint16(turn)), end, true
		if prunes {
			last, ok = k.endWithout(turns[:count], i, end)
		}
		if ok && (len(k.path) >= len(k.route) || next == k.route[len(k.path)]) {
			k.visit(next, last, motions)
		}
	}
}

// endWithout looks at the cells that the knight passes over by taking the chosen move. One with no exit is
// lost. One with a single exit can be entered but not left, so the tour must end there.
func (k *knight) endWithout(turns []int, chosen int, end Cell) (last Cell, ok bool) {
	for i, turn := range turns {
		switch c, exits := Cell(uint16(turn)), turn>>32; {
		case exits > 1:
			return end, end != Cell(uint16(turns[chosen]))
		case i == chosen:
		case exits == 0 || !k.mayEnd[c] || end != noCell && end != c:
			return noCell, false
		default:
			end = c
		}
	}
	return end, end != Cell(uint16(turns[chosen]))
}

// isWanted judges a finished tour by the definitions, whatever the prunings have seen.
func (k *knight) isWanted() bool {
	if k.Properties&Closed != 0 && !slices.Contains(k.leaps[k.path[0]], k.path[len(k.path)-1]) {
		return false
	}
	return Tour{k.Board, k.path}.Lacks(k.Properties&numerical) == nil && (!k.sifts || k.isFirst())
}
