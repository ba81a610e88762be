package deduce

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// The directions of a pawn's moves. A double step counts as two single ones, and a pawn that is captured en passant
// as captured on the square that it crossed.
const (
	towardsFileA = iota
	straight
	towardsFileH
	directions
)

const (
	maxPawnCaptures = 6
	// never is the number of captures for what no number of them can do.
	never = 1000
)

// advance moves pawns one rank on.
func advance(side board.Side, direction int, squares uint64) uint64 {
	switch direction {
	case towardsFileA:
		squares = squares &^ bitboard.FileA >> 1
	case towardsFileH:
		squares = squares &^ bitboard.FileH << 1
	}
	return bitboard.Ahead(squares, side)
}

// retreat undoes advance.
func retreat(side board.Side, direction int, squares uint64) uint64 {
	return advance(side.Other(), towardsFileH-direction, squares)
}

// pawnStep returns the squares to which pawns can have moved in one direction.
func (a *analysis) pawnStep(side board.Side, direction int, from uint64) uint64 {
	s := &a.sides[side]
	return advance(side, direction, from&^s.deadEnds[board.Pawn]&^a.fixed) &^ a.fixed &^ s.pawnBarred[direction]
}

// pawnCaptures returns the squares on which pawns can have captured.
func (a *analysis) pawnCaptures(side board.Side, from uint64) uint64 {
	return a.pawnStep(side, towardsFileA, from) | a.pawnStep(side, towardsFileH, from)
}

func (a *analysis) findPawnRoutes(side board.Side, file int) {
	reached := bitboard.Of(homeOf(side, firstPawn+file))
	var earlier uint64
	for captures := range maxPawnCaptures + 1 {
		for fresh := reached &^ earlier; fresh != 0; reached |= fresh {
			fresh = a.pawnStep(side, straight, fresh) &^ reached
		}
		a.sides[side].pawns[file][captures] = reached
		if captures < a.sides[side.Other()].missing {
			earlier, reached = reached, reached|a.pawnCaptures(side, reached&^earlier)
		}
	}
}

// pawnRegion returns the squares that a pawn can have reached.
func (r *routes) pawnRegion(man int) uint64 { return r.pawns[man-firstPawn][maxPawnCaptures] }

// capturesTo returns the fewest with which a pawn gets to one of some squares.
func (r *routes) capturesTo(man int, targets uint64) int {
	if r.pawnRegion(man)&targets == 0 {
		return never
	}
	captures := 0
	for r.pawns[man-firstPawn][captures]&targets == 0 {
		captures++
	}
	return captures
}

// captureSquares returns those on which a pawn can have captured on its way to one of some squares.
func (a *analysis) captureSquares(side board.Side, man int, targets uint64) uint64 {
	s := &a.sides[side]
	region := s.pawnRegion(man)
	way := targets & region
	for fresh := way; fresh != 0; way |= fresh {
		var sources uint64
		for direction := range directions {
			sources |= retreat(side, direction, fresh&^s.pawnBarred[direction])
		}
		fresh = sources & region &^ s.deadEnds[board.Pawn] &^ way
	}
	return a.pawnCaptures(side, way) & way
}

// pawnTargets returns the squares on which a pawn's route can have ended, if it is now the given unit.
func (a *analysis) pawnTargets(unit board.Piece, sq board.Square) uint64 {
	switch unit.Kind {
	case board.Pawn:
		return bitboard.Of(sq) &^ rank(unit.Side, 7)
	case board.King:
		return 0
	}
	return a.promotionSquares(unit.Side, unit.Kind, bitboard.Of(sq))
}
