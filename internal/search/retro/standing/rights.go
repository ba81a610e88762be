package standing

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

// Castling is a king and a rook that stand where an array has them.
type Castling struct {
	Side  board.Side
	Wing  board.Wing
	Units uint64
}

// Castlings returns those that a diagram shows.
func (j *Judge) Castlings(p *unmove.Position) (all []Castling) {
	for side := board.White; side <= board.Black; side++ {
		home := [...]uint64{bitboard.Rank1, bitboard.Rank8}[side]
		if p.Of(side, board.King)&home == 0 {
			continue
		}
		for rook := range bitboard.Squares(p.Of(side, board.Rook) & home) {
			c, unmoved := Castling{side, board.QueenSide, p.Of(side, board.King) | bitboard.Of(rook)}, *p
			if rook > p.King(side) {
				c.Wing = board.KingSide
			}
			unmoved.Unmoved = c.Units
			if slices.ContainsFunc(j.arrays, func(a unmove.Array) bool { return a.Fits(&unmoved) }) {
				all = append(all, c)
			}
		}
	}
	return all
}

// Steppers returns the pawns that stand beside a pawn of the side to move, as if after a double step.
func Steppers(p *unmove.Position) (pawns uint64) {
	side := p.ToMove.Other()
	fourth := [...]uint64{bitboard.Rank1 << 24, bitboard.Rank8 >> 24}[side]
	captors := p.Of(p.ToMove, board.Pawn) & fourth
	for pawn := range bitboard.Squares(p.Of(side, board.Pawn) & fourth & (captors<<1 | captors>>1)) {
		crossed := board.Square(int(pawn) - 8*side.Forward())
		home := board.Square(int(pawn) - 16*side.Forward())
		if p.Occupied()&(bitboard.Of(crossed)|bitboard.Of(home)) == 0 {
			pawns |= bitboard.Of(pawn)
		}
	}
	return pawns
}

// IsDoubleStep reports whether a move is the double step of one of some pawns.
func IsDoubleStep(m board.Move, pawns uint64) bool {
	return m.Piece.Kind == board.Pawn && pawns&bitboard.Of(m.To) != 0 &&
		int(m.To)-int(m.From) == 16*m.Piece.Side.Forward()
}
