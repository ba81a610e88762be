package oneside

import (
	"math/bits"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/assignment"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// captureSquares lists the squares on which a side loses units, in ascending order.
type captureSquares []board.Square

func (g captureSquares) bits() (set uint64) {
	for _, sq := range g {
		set |= 1 << sq
	}
	return set
}

// allLossSquares returns each list of squares to which a side can bring its spare units.
// It is false if more than so many lists have to be tried.
func (s *graphs) allLossSquares(side board.Side, mostTrials int) (all []captureSquares, ok bool) {
	victims := s.anyVictims()
	walls, reached := s.walls(victims)
	c, enemy := &s.sides[side], &s.sides[side.Other()]
	var exposed uint64
	for p, moves := range reached[side.Other()] {
		for _, st := range enemy.strides[p] {
			if int(moves) < enemy.moves && st.isOpen(walls, ^uint64(0)) {
				exposed |= st.victim
			}
		}
	}
	m := &assignment.Matrix{Columns: len(c.start)}
	var filling, losing [64][mostUnits]uint8
	for j, start := range c.start {
		for sq := range filling {
			filling[sq][j], losing[sq][j] = far, far
		}
		distances, _ := c.distancesFrom([]node{start}, walls, victims[side])
		for p, moves := range distances {
			if c.isRight(node(p)) {
				filling[p&63][j] = min(filling[p&63][j], moves)
			}
			if !c.royal[p>>6] {
				losing[p&63][j] = min(losing[p&63][j], moves)
			}
		}
	}
	for left := c.targets; left != 0; left &= left - 1 {
		copy(m.Cost[m.Rows][:], filling[bits.TrailingZeros64(left)][:])
		m.Rows++
	}
	trials := 0
	var extend func(list captureSquares, squares uint64)
	extend = func(list captureSquares, squares uint64) {
		trials++
		if trials > mostTrials || m.Cheapest() > c.moves {
			return
		}
		if len(list) == enemy.captures {
			all = append(all, slices.Clone(list))
			return
		}
		m.Rows++
		for ; squares != 0; squares &= squares - 1 {
			sq := bits.TrailingZeros64(squares)
			copy(m.Cost[m.Rows-1][:], losing[sq][:])
			extend(append(list, board.Square(sq)), squares)
		}
		m.Rows--
	}
	extend(nil, exposed)
	return all, trials <= mostTrials
}
