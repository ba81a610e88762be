package proofgame

import (
	"bytes"
	"math"
	"math/bits"
)

// costMatrix holds what it costs to fill each of some squares (the rows) with each of some units.
type costMatrix struct {
	rows, columns int
	cost          [64][64]uint8
}

// unassignable is the cost of an assignment that needs an entry of far.
const unassignable = 1 << 12

// cheapest returns the least cost of giving each row a column of its own, or unassignable. It is the
// Hungarian method: each row in turn enters along a shortest augmenting path, in rows·columns steps.
func (m *costMatrix) cheapest() int {
	if m.rows > m.columns {
		return unassignable
	}
	// Rows and columns count from 1 here. Column 0 holds the row that is entering.
	var rowPrice, columnPrice, slack [65]int32
	var holder, previous [65]uint8
	// Where units are undefined most squares are filled already. Free pairs need no search, since they
	// agree with prices of zero, and a later path can still part them.
	var waiting uint64
	for i := range m.rows {
		if j := bytes.IndexByte(m.cost[i][:m.columns], 0); j >= 0 && holder[j+1] == 0 {
			holder[j+1] = uint8(i + 1)
		} else {
			waiting |= 1 << i
		}
	}
	for ; waiting != 0; waiting &= waiting - 1 {
		var visited [65]bool
		for j := range m.columns + 1 {
			slack[j] = math.MaxInt32
		}
		holder[0] = uint8(bits.TrailingZeros64(waiting) + 1)
		column := 0
		for holder[column] != 0 {
			visited[column] = true
			i, step, next := holder[column], int32(math.MaxInt32), 0
			for j := 1; j <= m.columns; j++ {
				if visited[j] {
					continue
				}
				cost := int32(m.cost[i-1][j-1])
				if cost >= far {
					cost = unassignable
				}
				if reduced := cost - rowPrice[i] - columnPrice[j]; reduced < slack[j] {
					slack[j], previous[j] = reduced, uint8(column)
				}
				if slack[j] < step {
					step, next = slack[j], j
				}
			}
			for j := range m.columns + 1 {
				if visited[j] {
					rowPrice[holder[j]] += step
					columnPrice[j] -= step
				} else {
					slack[j] -= step
				}
			}
			column = next
		}
		// The price of column 0 has fallen by the cost of all the paths so far.
		if -columnPrice[0] >= unassignable {
			return unassignable
		}
		for ; column != 0; column = int(previous[column]) {
			holder[column] = holder[previous[column]]
		}
	}
	return int(-columnPrice[0])
}
