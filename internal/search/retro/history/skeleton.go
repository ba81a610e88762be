package history

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// class is a kind of officer, where the bishops of each colour are a kind of their own.
type class uint8

const (
	knights class = iota
	rooks
	queens
	lightBishops
	darkBishops
	classes
)

var (
	kindOf  = [classes]board.Kind{board.Knight, board.Rook, board.Queen, board.Bishop, board.Bishop}
	inArray = [classes]int8{2, 2, 1, 1, 1}
)

func classOf(kind board.Kind, sq board.Square) class {
	switch {
	case kind == board.Knight:
		return knights
	case kind == board.Rook:
		return rooks
	case kind == board.Queen:
		return queens
	case bitboard.LightSquares&bit(sq) != 0:
		return lightBishops
	}
	return darkBishops
}

// skeleton is a position of which only the pawns have squares.
type skeleton struct {
	pawns [2]uint64
	// surplus is, by side, how many more officers there are than in the array.
	surplus [2][classes]int8
}

// material counts a side's officers that must be unpromoted, its pawns that can be uncaptured, and all that can be.
func (s *skeleton) material(side board.Side) (promoted, sparePawns, missing int) {
	for _, surplus := range s.surplus[side] {
		promoted += int(max(surplus, 0))
		missing += int(max(-surplus, 0))
	}
	sparePawns = 8 - bits.OnesCount64(s.pawns[side]) - promoted
	return promoted, sparePawns, missing + sparePawns
}

func (s *skeleton) occupied() uint64 { return s.pawns[board.White] | s.pawns[board.Black] }

// stepBack takes the pawn on a square one step back, and before it those of its side that are in the way.
func (s *skeleton) stepBack(pawn uint64) bool {
	side := board.White
	if s.pawns[board.Black]&pawn != 0 {
		side = board.Black
	}
	behind := bitboard.Ahead(pawn, side.Other())
	if pawn&pawnRanks[side] != 0 || behind&s.pawns[side.Other()] != 0 {
		return false
	}
	if behind&s.pawns[side] != 0 && !s.stepBack(behind) {
		return false
	}
	s.pawns[side] ^= pawn | behind
	return true
}

// vacate makes room for a pawn.
func (s *skeleton) vacate(square uint64) bool { return s.occupied()&square == 0 || s.stepBack(square) }

// pass takes the nearest pawn behind an empty square, if it is an enemy of the side, back to beyond that square.
func (s *skeleton) pass(square uint64, side board.Side) bool {
	pawn := square
	for pawn != 0 && pawn&s.occupied() == 0 {
		pawn = bitboard.Ahead(pawn, side.Other())
	}
	if pawn&s.pawns[side.Other()] == 0 {
		return false
	}
	for ; pawn != bitboard.Ahead(square, side); pawn = bitboard.Ahead(pawn, side) {
		if !s.stepBack(pawn) {
			return false
		}
	}
	return true
}

// column is the pawns of a file from White's end: a leading 1, and then a 0 for a white pawn and a 1 for a black one.
type column uint16

// isSorted reports whether no officer is promoted, and no file has more than a white pawn below a black one.
func (s *skeleton) isSorted() bool {
	for _, c := range s.columns() {
		if c > 0b11 && c != 0b101 {
			return false
		}
	}
	white, _, _ := s.material(board.White)
	black, _, _ := s.material(board.Black)
	return white+black == 0
}

func (s *skeleton) columns() [8]column {
	columns := [8]column{1, 1, 1, 1, 1, 1, 1, 1}
	for sq := range bitboard.Indices(s.occupied()) {
		columns[sq%8] = columns[sq%8]<<1 | column(s.pawns[board.Black]>>sq&1)
	}
	return columns
}

// edits is the Levenshtein distance to the column of the array. A capture makes one edit on each of at most two files.
func (c column) edits() int {
	length := bits.Len16(uint16(c)) - 1
	if length < 2 {
		return 2 - length
	}
	all := uint16(1)<<length - 1
	black, white := uint16(c)&all, ^uint16(c)&all
	switch {
	case black != 0 && white > black&-black:
		return length - 2
	case white > 1 || black&(all>>1) != 0:
		return length - 1
	}
	return length
}

const editCost = 4

// columnCosts rates each column, by whether White and whether Black may unpromote on it. An unpromotion costs 1.
var columnCosts = func() (costs [2][2][128]uint8) {
	for i := range 4 * 128 {
		white, black, c := i/256, i/128%2, column(max(i%128, 1))
		least := editCost * c.edits()
		for whites := range 2*white + 1 {
			for blacks := range 2*black + 1 {
				// The black pawns come first, so they turn the leading 1 into a run of them.
				longer := c << whites
				longer |= (1<<blacks - 1) << bits.Len16(uint16(longer))
				least = min(least, editCost*longer.edits()+whites+blacks)
			}
		}
		costs[white][black][c] = uint8(least)
	}
	return costs
}()

// pawnCaptures estimates the captures that have brought a side's pawns from different homes, if any can have.
func pawnCaptures(pawns uint64, side board.Side) (captures int, possible bool) {
	if side == board.Black {
		pawns = bits.ReverseBytes64(pawns)
	}
	free, away := ^uint8(pawns>>8), pawns&^pawnRanks[board.White]
	var onFile [8]int
	// leftEnds counts, in four bits for each file, the pawns whose possible homes end there, by their right end.
	var leftEnds [8]uint32
	for sq := range bitboard.Indices(away) {
		file, reach := int(sq%8), int(sq/8)-1
		onFile[file]++
		leftEnds[min(file+reach, 7)] += 1 << (4 * max(file-reach, 0))
	}
	untaken := uint(free)
	for right, ends := range leftEnds {
		for ends != 0 {
			left := bits.TrailingZeros32(ends) / 4
			ends -= 1 << (4 * left)
			home := bits.TrailingZeros(untaken >> left << left)
			if home > right {
				return 0, false
			}
			untaken &^= 1 << home
		}
	}
	var homes [8]int
	for i, file := 0, free; file != 0; i, file = i+1, file&(file-1) {
		homes[i] = bits.TrailingZeros8(file)
	}
	// The pawns keep their order. least[k] is the cost of those so far, if at most k homes have been passed over.
	var least [9]int
	spare, placed := bits.OnesCount(untaken), 0
	for file, count := range onFile {
		for range count {
			for k := 0; k <= spare; k++ {
				least[k] += max(file-homes[placed+k], homes[placed+k]-file)
				if k > 0 {
					least[k] = min(least[k], least[k-1])
				}
			}
			placed++
		}
	}
	return least[spare], true
}

// estimate rates how far the skeleton is from the array. It fails if too few units can be uncaptured.
func (s *skeleton) estimate() (cost int, possible bool) {
	var promoted, missing [2]int
	for side := board.White; side <= board.Black; side++ {
		var sparePawns int
		promoted[side], sparePawns, missing[side] = s.material(side)
		if sparePawns < 0 {
			return 0, false
		}
		// Bishops can unpromote on only half of the files, so they should not be left until last.
		bishops := max(s.surplus[side][lightBishops], 0) + max(s.surplus[side][darkBishops], 0)
		cost += 3*promoted[side] + 3*int(bishops)
	}
	costs := &columnCosts[min(promoted[board.White], 1)][min(promoted[board.Black], 1)]
	captures, made := missing[board.White]+missing[board.Black], 0
	for _, c := range s.columns() {
		cost += int(costs[c])
		// Each capture that this file still needs can also serve the next.
		made = max(int(columnCosts[1][1][c])/editCost-made, 0)
		captures -= made
	}
	if captures < 0 {
		return 0, false
	}
	for side := board.White; side <= board.Black; side++ {
		needed, possible := pawnCaptures(s.pawns[side], side)
		if !possible || needed > missing[side.Other()] {
			return 0, false
		}
		cost += 3 * needed
	}
	return cost, true
}
