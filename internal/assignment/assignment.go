// Package assignment finds the cheapest way to give each square of a diagram a unit of its own.
package assignment

import (
	"math"
	"math/bits"
)

// Matrix holds what it costs to fill each of some squares (the rows) with each of some units.
type Matrix struct {
	Rows, Columns int
	Cost          [64][64]uint8
	// These describe the assignment last found. A holder is one more than the row of a column, or zero.
	prices, columnPrices [64]int32
	holders              [64]uint8
}

// Far is the cost of a square that a unit cannot reach. No route on a board of 64 is that long.
const Far = 63

// Price returns what a row is worth in the assignment last found: each column does best, net of prices, with its own
// row.
func (m *Matrix) Price(row int) int { return int(m.prices[row]) }

// RowOf returns the row that a column has in the assignment last found, or -1 if it is left over.
func (m *Matrix) RowOf(column int) int { return int(m.holders[column]) - 1 }

// Impossible is the cost of an assignment that needs an entry of Far.
const Impossible = 1 << 12

// Cheapest returns the least cost of giving each row a column of its own, or Impossible. It is the Hungarian method
// in the form of Jonker and Volgenant: most rows just take their cheapest column, and each of the others enters along
// a shortest augmenting path.
func (m *Matrix) Cheapest() int {
	if m.Rows > m.Columns {
		return Impossible
	}
	m.holders, m.columnPrices = [64]uint8{}, [64]int32{}
	total, waiting := 0, uint64(0)
	for i := range m.Rows {
		// A column that is held ranks after a free one of the same cost.
		best := math.MaxInt
		for j, cost := range m.Cost[i][:m.Columns] {
			best = min(best, int(cost)<<7|min(1, int(m.holders[j&63]))<<6|j)
		}
		cost, held, column := best>>7, best&64 != 0, best&63
		if cost >= Far {
			return Impossible
		}
		total, m.prices[i] = total+cost, int32(cost)
		if held {
			waiting |= 1 << i
		} else {
			m.holders[column] = uint8(i + 1)
		}
	}
	for ; waiting != 0 && total < Impossible; waiting &= waiting - 1 {
		total += m.enter(bits.TrailingZeros64(waiting))
	}
	return min(total, Impossible)
}

// enter gives a row a column, and returns what that costs beyond the row's price. It is Dijkstra's algorithm.
func (m *Matrix) enter(entering int) int {
	var distance [64]int32
	// previous holds one more than the column from which each is reached, or zero for the entering row.
	var previous [64]uint8
	for j := range m.Columns {
		distance[j&63] = Impossible
	}
	all := ^uint64(0) >> (64 - m.Columns)
	open, column, length := all, -1, int32(0)
	for row := entering; row >= 0; row = m.RowOf(column) {
		costs, base, nearest := &m.Cost[row&63], length-m.prices[row&63], int32(math.MaxInt32)
		for left := open; left != 0; left &= left - 1 {
			j := bits.TrailingZeros64(left) & 63
			if way := base + int32(costs[j]) - m.columnPrices[j]; way < distance[j] && costs[j] < Far {
				distance[j], previous[j] = way, uint8(column+1)
			}
			nearest = min(nearest, distance[j]<<7|min(1, int32(m.holders[j]))<<6|int32(j))
		}
		length, column = nearest>>7, int(nearest&63)
		if length >= Impossible {
			return Impossible
		}
		open &^= 1 << column
	}
	m.prices[entering] += length
	for passed := all &^ open &^ (1 << column); passed != 0; passed &= passed - 1 {
		j := bits.TrailingZeros64(passed)
		m.prices[m.RowOf(j)] += length - distance[j]
		m.columnPrices[j] -= length - distance[j]
	}
	for previous[column] != 0 {
		from := int(previous[column]) - 1
		m.holders[column], column = m.holders[from], from
	}
	m.holders[column] = uint8(entering + 1)
	return int(length)
}
