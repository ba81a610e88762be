package strategy

import (
	"math/bits"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// conflictGroup is a few units that have been seen to stand in each other's way. The first group of a
// side is the whole of it.
type conflictGroup struct {
	units uint
	inner []int // the largest groups within it
}

// mostGroups is how many a side remembers.
const mostGroups = 64

// A group has so few units, and so few that can use a free move, that it is much cheaper to solve than the whole side.
const largestGroup, mostSpenders = 6, 4

// remember notes the culprits of a refutation, and makes a group of them. Which units a group holds matters to speed
// alone, but king and rook castle together.
func (a *sideState) remember(units uint) {
	a.suspects = units
	if units&a.castlers != 0 {
		units |= a.castlers
	}
	if len(a.groups) == mostGroups || bits.OnesCount(units) > largestGroup {
		return
	}
	isKnown := slices.ContainsFunc(a.groups, func(g conflictGroup) bool { return g.units == units })
	if isKnown || bits.OnesCount(units&a.spenders()) > mostSpenders {
		return
	}
	index := len(a.groups)
	a.groups = append(a.groups, conflictGroup{units: units})
	for i := range index {
		a.nest(i, index)
		a.nest(index, i)
	}
}

// nest lists one group as within another, if it is, and no larger one there holds it.
func (a *sideState) nest(outer, inner int) {
	holds := func(i, j int) bool { return a.groups[j].units&^a.groups[i].units == 0 }
	list := a.groups[outer].inner
	if holds(outer, inner) && !slices.ContainsFunc(list, func(i int) bool { return holds(i, inner) }) {
		a.groups[outer].inner = append(slices.DeleteFunc(list, func(i int) bool { return holds(inner, i) }), inner)
	}
}

// spenders returns the units that could use a free move. A pawn that is past its double step and stays a pawn cannot.
func (a *sideState) spenders() (units uint) {
	for rest := a.mobile; rest != 0; rest &= rest - 1 {
		u := bits.TrailingZeros(rest) % maxUnits
		if st := a.stages[u]; st.kind != board.Pawn || st.next != nil || st.way.Tempo&bitboard.Of(a.at[u]) != 0 {
			units |= 1 << u
		}
	}
	return units
}
