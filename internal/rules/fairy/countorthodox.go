package fairy

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// On the orthodox board all pawns, and all line pieces, take a step in one direction at once. No two of them arrive
// on the same square in the same direction, so the arrivals count the moves.

// hasOrthodoxWalks reports whether the board and the walks of the pawns and line pieces are orthodox.
func (b *RuleSet) hasOrthodoxWalks(side board.Side) bool {
	return b.Geometry == board.Orthodox && b.Walks[board.Pawn][side] == nil && b.Walks[board.Bishop][side] == nil &&
		b.Walks[board.Rook][side] == nil && b.Walks[board.Queen][side] == nil
}

// countOrthodox counts the moves to the wanted squares of the pawns and line pieces among some units of the side
// to move. It returns the units that it has counted, and all squares that they could go to.
// It leaves out the pawns on the first rank, those about to promote and those that may capture en passant.
func (g *Game) countOrthodox(men, wanted, crossed uint64) (count int, counted, reached uint64) {
	var of [board.King + 1]uint64
	for ; men != 0; men &= men - 1 {
		if kind := g.Unit(bitboard.First(men)).Kind; kind <= board.King {
			of[kind] |= men & -men
		}
	}
	side, occupied := g.toMove&1, g.occupied.Bits()
	wanted &^= g.men[side].Bits()

	edges := bitboard.Rank1 | bitboard.Rank8
	pawns := of[board.Pawn] &^ edges &^ bitboard.Ahead(edges|bitboard.Beside(crossed), side^1)
	ahead, prey := bitboard.Ahead(pawns, side), g.men[side^1].Bits()
	steps, left, right := ahead&^occupied, ahead&^bitboard.FileA>>1&prey, ahead&^bitboard.FileH<<1&prey
	thirdRank := bitboard.Ahead(bitboard.Ahead(edges, side), side)
	// A double step crosses an empty square, so no single step ends where it does.
	steps |= bitboard.Ahead(steps&thirdRank, side) &^ occupied
	count = bits.OnesCount64(steps&wanted) + bits.OnesCount64(left&wanted) + bits.OnesCount64(right&wanted)
	if (steps|left|right)&g.promotesOn[side][board.Pawn].Bits() != 0 {
		return 0, 0, 0
	}

	rooks, bishops := of[board.Rook]|of[board.Queen], of[board.Bishop]|of[board.Queen]
	slides, attacked := bitboard.CountSlides(rooks, bishops, occupied, wanted)
	return count + slides, pawns | rooks | bishops, steps | left | right | attacked
}
