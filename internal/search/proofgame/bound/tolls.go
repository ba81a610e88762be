package bound

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
)

// The assignment bound lets each unit make all the captures that are left, and under rules such as Take&Make each is a
// short cut. The bound in this file is a Lagrangian relaxation of their total. Each capture pays a toll, and the side
// is given that toll for each unit that it may capture. That loses nothing, because no game pays more than is given.

// mayPayTolls is false only if the units last read need more than so many moves.
func (c *Fairy) mayPayTolls(t terms, moves int) bool {
	if !c.tolls || t.captures == 0 {
		return true
	}
	spare := c.spare(t.side)
	for t.toll = 1; t.toll <= mostToll; t.toll++ {
		if c.needs(t) > moves+t.toll*spare {
			return false
		}
	}
	return true
}

// tolledTo returns the least sum of moves and tolls with which each node fills a square of the diagram.
func (f *fairyTarget) tolledTo(target board.Square, t terms) movegraph.Table {
	free := t
	free.toll, free.captures = 0, 0
	least := slices.Clone(f.to(target, free).table)
	for free.captures = 1; free.captures <= t.captures; free.captures++ {
		for sort, row := range f.to(target, free).table {
			for sq, moves := range row {
				if moves < far {
					least[sort][sq] = min(least[sort][sq], moves+uint8(t.toll*free.captures), far-1)
				}
			}
		}
	}
	return least
}
