package beam

import (
	"math/bits"
	"slices"
)

// matching is a cheapest assignment with its dual values, from which that of a like placement soon follows.
type matching struct {
	placement placement
	units     [maxRows]node
	// rowOf goes by column, and is -1 for a free one.
	rowOf, columnOf     [maxRows]int8
	rowDual, columnDual [maxRows]int16
}

// match solves the assignment afresh.
func (e *estimator) match(m *matching, p *placement) {
	*m = matching{placement: *p}
	row := 0
	for sq, sort := range p {
		if sort != 0 && row < e.size {
			m.units[row] = nodeOf(sort, sq)
			row++
		}
	}
	for column := range m.rowOf {
		m.rowOf[column] = -1
	}
	for row := range e.size {
		e.augment(m, row)
	}
}

// update changes a matching to that of another placement.
func (e *estimator) update(m *matching, p *placement) {
	changed := m.placement.differences(p)
	m.placement = *p
	var freed uint64
	for row, n := range m.units[:e.size] {
		if n != 0 && changed>>n.square()&1 != 0 {
			m.units[row] = 0
			freed |= 1 << row
		}
	}
	unused := freed
	for ; changed != 0; changed &= changed - 1 {
		sq := bits.TrailingZeros64(changed)
		if p[sq] == 0 {
			continue
		}
		row := bits.TrailingZeros64(unused)
		if unused == 0 {
			row = slices.Index(m.units[:e.size], 0)
		}
		if row >= 0 {
			m.units[row] = nodeOf(p[sq], sq)
			freed |= 1 << row
			unused &= unused - 1
		}
	}
	for rows := freed; rows != 0; rows &= rows - 1 {
		m.rowOf[m.columnOf[bits.TrailingZeros64(rows)]] = -1
	}
	for ; freed != 0; freed &= freed - 1 {
		e.augment(m, bits.TrailingZeros64(freed))
	}
}

// augment assigns a free row along a shortest augmenting path. It is one step of the Hungarian method.
// A step shared with package assignment, whose costs are narrower and can be missing, is over a tenth slower here.
func (e *estimator) augment(m *matching, start int) {
	const endless = 1 << 14
	var distance [maxRows]int16
	var via [maxRows]int8
	for column := range distance {
		distance[column] = endless
	}
	all := uint64(1)<<e.size - 1
	open, row, column, reached := all, start, 0, int16(0)
	m.rowDual[start] = 0
	for row >= 0 {
		prices, base, least := &e.prices[m.units[row]], reached-m.rowDual[row], int32(2*endless+2)
		for rest := open; rest != 0; rest &= rest - 1 {
			c := bits.TrailingZeros64(rest)
			if d := base + prices[c] - m.columnDual[c]; d < distance[c] {
				distance[c], via[c] = d, int8(row)
			}
			// Among equals a free column ends the search soonest.
			if rank := 2*int32(distance[c]) + int32(m.rowOf[c]>>7); rank < least {
				least, column = rank, c
			}
		}
		open &^= 1 << column
		reached, row = distance[column], int(m.rowOf[column])
	}
	for closed := all &^ open &^ (1 << column); closed != 0; closed &= closed - 1 {
		c := bits.TrailingZeros64(closed)
		m.columnDual[c] -= reached - distance[c]
		m.rowDual[m.rowOf[c]] += reached - distance[c]
	}
	m.rowDual[start] = reached
	for row != start {
		row = int(via[column])
		m.rowOf[column], m.columnOf[row], column = int8(row), int8(column), int(m.columnOf[row])
	}
}
