package deduce

import (
	"fmt"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// findOrigins keeps for each unit the men that have a route to its square, and leave a different man for every other
// unit, with no more captures by pawns than there are victims.
func (a *analysis) findOrigins(side board.Side) string {
	var t costTable
	var squares [menPerSide]board.Square
	units, free := 0, a.freeMen(side)
	for sq := range bitboard.Squares(a.Side(side) &^ a.fixed) {
		squares[units] = sq
		if !a.priceOrigins(sq, free, &t.costs[units]) {
			return a.noRoute(sq)
		}
		units++
	}
	// The other rows stand for the missing men. The king is not among them, since only it can be the king.
	t.rows, t.columns = free.count(), free
	for row := range t.rows {
		for man := range free.all {
			if row < units && !a.origins[squares[row]].has(man) {
				t.costs[row][man] = never
			}
		}
	}
	captures, victims := t.solve(), a.victims(side.Other())
	if captures >= never {
		return a.tooFewOrigins(side)
	}
	if captures > victims {
		const format = "%s's pawns need more captures (%d) than they can have found victims (%d)"
		return fmt.Sprintf(format, side, captures, victims)
	}
	t.findDetours()
	for row, sq := range squares[:units] {
		a.origins[sq] = t.columnsWithin(row, victims-captures)
	}
	a.sides[side].mayBeMissing = 0
	if units < t.rows {
		a.sides[side].mayBeMissing = t.columnsWithin(units, victims-captures)
	}
	return ""
}

// freeMen returns the men that are not fixed.
func (a *analysis) freeMen(side board.Side) men {
	free := ^men(0)
	for sq := range bitboard.Squares(a.fixed & a.Side(side)) {
		free &^= 1 << (int(sq) ^ 56*int(side))
	}
	return free
}

// priceOrigins notes the captures with which each man becomes a unit, and reports whether any can.
func (a *analysis) priceOrigins(sq board.Square, free men, costs *[menPerSide]int) bool {
	unit := a.At(sq)
	r, targets := &a.sides[unit.Side].routes, a.pawnTargets(unit, sq)
	a.origins[sq] &= free
	for man := range a.origins[sq].all {
		switch {
		case man >= firstPawn:
			costs[man] = r.capturesTo(man, targets)
		case a.array[man] != unit.Kind || r.officers[man]&bitboard.Of(sq) == 0:
			costs[man] = never
		}
		if costs[man] == never {
			a.origins[sq] &^= 1 << man
		}
	}
	return a.origins[sq] != 0
}

// victims counts the missing men of a side, but for the officers that are surely gone and that no pawn can have met.
func (a *analysis) victims(side board.Side) int {
	enemy := side.Other()
	var reached uint64
	for man := range (a.freeMen(enemy) &^ allOfficers).all {
		reached |= a.sides[enemy].pawnRegion(man)
	}
	attacked, victims := a.pawnCaptures(enemy, reached), a.sides[side].missing
	for man := range (a.freeMen(side) & allOfficers).all {
		region := a.sides[side].officers[man]
		if region&attacked == 0 && region&a.Of(side, a.array[man]) == 0 {
			victims--
		}
	}
	return victims
}

func (a *analysis) noRoute(sq board.Square) string {
	switch a.At(sq).Kind {
	case board.King:
		return a.describe(sq) + " has no route from home past the units that never moved and their checks"
	case board.Pawn:
		return a.describe(sq) + " has no route from a free home square with the captures that it can have made"
	}
	return a.describe(sq) + " has no route from home or from a promotion, past the pawns and the units that never moved"
}

// tooFewOrigins names a group of units that have fewer origins than members. By Hall's theorem there is one.
func (a *analysis) tooFewOrigins(side board.Side) string {
	units := a.Side(side) &^ a.fixed
	for sq := range bitboard.Squares(units) {
		if !a.haveDistinctOrigins(units &^ bitboard.Of(sq)) {
			units &^= bitboard.Of(sq)
		}
	}
	var homes uint64
	for sq := range bitboard.Squares(units) {
		for man := range a.origins[sq].all {
			homes |= bitboard.Of(homeOf(side, man))
		}
	}
	const format = "%s's units on %s can have come only from %s, which is one home too few"
	return fmt.Sprintf(format, side, names(units), names(homes))
}

func (a *analysis) haveDistinctOrigins(units uint64) bool {
	var m matching
	for sq := range bitboard.Squares(units) {
		if !m.add(a.origins[sq]) {
			return false
		}
	}
	return true
}
