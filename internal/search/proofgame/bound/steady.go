package bound

import "github.com/kelpie-chess/kelpie/internal/chess/game"

// Checkpoints store the tasks of a search, and those depend on which first moves are cut. So tasks are made by a bound
// that stays the same from release to release, and every sharper one prunes only within them.

// steadyBound is a Bounder with another test for MayArrive.
type steadyBound struct {
	game.Bounder
	mayArrive func(moves [2]int) bool
}

func (s steadyBound) MayArrive(moves [2]int) bool { return s.mayArrive(moves) }

// Steady implements game.Adaptive.
func (c *Fairy) Steady() game.Bounder {
	switch c.steady {
	case nil:
		return steadyBound{c, func([2]int) bool { return true }}
	case c.fairyTarget:
		return steadyBound{c, c.mayAssign}
	}
	steady := &Fairy{Tuned: c.Tuned, fairyTarget: c.steady}
	return steadyBound{steady, steady.mayAssign}
}

// Steady implements game.Adaptive.
func (d *Borrowing) Steady() game.Bounder {
	if d.relaxed.unsteady || d.steady != d.fairyTarget {
		return d.Fairy.Steady()
	}
	return steadyBound{d, func(moves [2]int) bool { return d.mayAssign(moves) && d.hasDonors(moves) }}
}
