package bound

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/assignment"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// The bound in this file is the assignment bound for named games, on a board of any size. It loses nothing, because
// each square of the diagram is filled by a man of its own, who is now on the board or beside it, and who gets there
// along the edges of the move graph or as the game's variant.Travel says.

// travelling adds that bound to the one that a game has. Its moves are whole turns.
type travelling struct {
	game.BoundedTarget
	*itinerary
	engine *fairy.Game
	matrix assignment.Matrix
}

// WithTravel returns g with the bound. It must be a view of the general engine that has a diagram to reach.
func WithTravel(g game.BoundedTarget, travel *variant.Travel, diagram *board.Diagram) game.Game {
	engine := fairy.Within(g)
	plan := newItinerary(engine, travel, diagram)
	if plan == nil {
		return g
	}
	return &travelling{BoundedTarget: g, itinerary: plan, engine: engine}
}

func (t *travelling) Clone() game.Game {
	g := t.BoundedTarget.Clone().(game.BoundedTarget)
	return &travelling{BoundedTarget: g, itinerary: t.itinerary, engine: fairy.Within(g)}
}

func (t *travelling) Unwrap() game.Game { return t.BoundedTarget }

// Steady implements game.Adaptive.
func (t *travelling) Steady() game.Bounder { return game.SteadyOf(t.BoundedTarget) }

// MayArrive implements game.Bounder.
func (t *travelling) MayArrive(turns [2]int) bool {
	// The side that has just moved is the likelier to have strayed.
	last := t.ToMove().Other()
	return t.isInTime(last, turns) && t.isInTime(last.Other(), turns) && t.BoundedTarget.MayArrive(turns)
}

func (t *travelling) isInTime(side board.Side, turns [2]int) bool {
	own, other := turns[side], turns[side.Other()]
	captures := max(0, t.engine.Men(side.Other()).Count()-t.mostMen[side.Other()])
	if captures > own {
		return false
	}
	if t.Shoots {
		own -= captures
	}
	var unitRoom, targetRoom [board.MaxSquares]board.Square
	units, targets := t.unsettled(side, unitRoom[:0], targetRoom[:0])
	for i, tariff := range t.tariffs {
		if t.needs(side, t.prices[i], units, targets) > tariff.Own*own+tariff.Other*other {
			return false
		}
	}
	return true
}

// unsettled appends the squares of a side's men and those of its diagram, but for each man who stands where his kind
// is wanted. If another took his place, the two could exchange the rest of their paths.
func (t *travelling) unsettled(side board.Side, units, targets []board.Square) (_, _ []board.Square) {
	wanted := t.targets[side]
	for sq := range t.engine.Men(side).All() {
		if wanted.Has(sq) && t.diagram.At(sq).Kind == t.engine.Unit(sq).Kind {
			wanted = wanted.Without(sq)
		} else {
			units = append(units, sq)
		}
	}
	return units, slices.AppendSeq(targets, wanted.All())
}

// needs returns the least price of filling the targets. It is zero if there are more men than a matrix holds.
func (t *travelling) needs(side board.Side, prices []priceList, units, targets []board.Square) int {
	m := &t.matrix
	if max(len(units), len(targets)) > len(m.Cost) {
		return 0
	}
	m.Rows, m.Columns = len(targets), len(units)
	for column, sq := range units {
		sort := t.graph.Sort(t.engine.Unit(sq))
		for row, target := range targets {
			m.Cost[row][column] = prices[target].fromBoard[sort][sq]
		}
	}
	for i, kind := range t.Reserves {
		for range min(len(targets), t.Waiting(t.engine, side, kind)) {
			if m.Columns == len(m.Cost) {
				return 0
			}
			for row, target := range targets {
				m.Cost[row][m.Columns] = prices[target].fromReserve[i]
			}
			m.Columns++
		}
	}
	return m.Cheapest()
}
