package deduce

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// parity is the set of remainders that a number of moves can leave when it is halved.
type parity uint8

const (
	even parity = 1 << iota
	odd
	either = even | odd
)

// plus returns the parity of a sum.
func (p parity) plus(other parity) (sum parity) {
	if p&other != 0 {
		sum |= even
	}
	if p&(other>>1|other<<1) != 0 {
		sum |= odd
	}
	return sum
}

// tempo holds the squares that each original officer can reach in an even and in an odd number of moves.
type tempo [2][files][2]uint64

// find reports whether the parity can decide anything. It cannot if a side may have castled, which moves two men at
// once, or if a king can have lost a tempo.
func (t *tempo) find(a *analysis) bool {
	king, _ := a.array.CastlingFiles(board.KingSide)
	for side := range bothSides {
		for _, c := range a.sides[side].castlings {
			if c.isPossible {
				return false
			}
		}
		if reached := a.reachByParity(side, king); reached[0]&reached[1] != 0 {
			return false
		}
	}
	for side := range bothSides {
		for man := range files {
			t[side][man] = a.reachByParity(side, man)
		}
	}
	return true
}

func (a *analysis) reachByParity(side board.Side, man int) (reached [2]uint64) {
	unit := board.Piece{Side: side, Kind: a.array[man]}
	for fresh, moves := bitboard.Of(homeOf(side, man)), 0; fresh != 0; moves ^= 1 {
		reached[moves] |= fresh
		fresh = a.step(unit, fresh) &^ reached[moves^1]
	}
	return reached
}

// pawnParity is that of a pawn's moves to one of some squares. It has a move for each rank, unless it had room for a
// double step before its captures. After a promotion nothing is known.
func pawnParity(side board.Side, man int, ends uint64) (moves parity) {
	for sq := range bitboard.Squares(ends) {
		ranks, shift := bitboard.RankOf(sq, side)-1, int(sq%files)-(man-firstPawn)
		if bitboard.RankOf(sq, side) == 7 || max(shift, -shift) <= ranks-2 {
			return either
		}
		moves |= even << (ranks % 2)
	}
	return moves
}

// fitsTempo reports whether the men who meet the claims can have made a number of moves that fits the side to move.
// That number is even if White is to move, and odd otherwise.
func (q *inquiry) fitsTempo(moves parity) bool {
	if !q.hasTempo {
		return true
	}
	for side := range bothSides {
		// A pawn that no claim accounts for may have been captured after any number of moves.
		if q.freeMen(side)&^allOfficers&^q.rolls[side].pawns != 0 {
			return true
		}
		moves = moves.plus(q.officersParity(side, 0, q.freeMen(side)&allOfficers))
	}
	q.wrongTempo = true
	return moves&(even<<q.ToMove) != 0
}

// officersParity tries all ways in which the free officers can meet the claims from one on.
func (q *inquiry) officersParity(side board.Side, next int, free men) (moves parity) {
	for next < q.count && (q.claims[next].side != side || q.claims[next].metBy != allOfficers) {
		next++
	}
	if next == q.count {
		// The others were captured anywhere.
		for man := range free.all {
			if q.tempo[side][man][1] != 0 {
				return either
			}
		}
		return even
	}
	c := &q.claims[next]
	for man := range (c.candidates & free).all {
		for remainder, reached := range q.tempo[side][man] {
			if reached&c.squares != 0 && moves != either {
				moves |= q.officersParity(side, next+1, free&^(1<<man)).plus(even << remainder)
			}
		}
	}
	return moves
}
