package fairy

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// On the orthodox board all pawns, and all line pieces, take a step in one direction at once. No two of them arrive
// on the same square in the same direction, so the arrivals count the moves.

// hasOrthodoxWalks reports whether the board and the walks of the six kinds of chess are orthodox.
func (b *RuleSet) hasOrthodoxWalks(side board.Side) bool {
	for kind := board.Pawn; kind <= board.King; kind++ {
		if b.Walks[kind][side] != nil {
			return false
		}
	}
	return b.Geometry == board.Orthodox
}

// orthodoxMen holds units of the side to move by kind. All others are under NoKind.
type orthodoxMen [board.King + 1]uint64

// sortOrthodox sorts some units of the side to move. It counts among the others those with special attributes, the
// pawns on the first rank, those about to promote and those that may capture en passant.
func (g *Game) sortOrthodox(of *orthodoxMen, men, crossed uint64) {
	side := g.toMove & 1
	special := g.sides[side].specialAttributes()
	for ; men != 0; men &= men - 1 {
		u := &g.cells[bitboard.Lowest(men)&63]
		kind := u.Kind
		if kind > board.King || u.Has(special) {
			kind = board.NoKind
		}
		of[kind] |= men & -men
	}
	edges, promotions := bitboard.Rank1|bitboard.Rank8, g.promotesOn[side][board.Pawn].Bits()
	unusual := edges | bitboard.Ahead(edges|bitboard.Beside(crossed|promotions)|promotions, side^1)
	of[board.NoKind] |= of[board.Pawn] & unusual
	of[board.Pawn] &^= unusual
}

// countOrthodox counts the moves of the sorted men to the wanted squares, and returns all squares that they could go
// to. It fails if a double step promotes.
func (g *Game) countOrthodox(of *orthodoxMen, wanted uint64) (count int, reached uint64, ok bool) {
	side, occupied := g.toMove&1, g.occupied.Bits()
	wanted &^= g.men[side].Bits()

	ahead, prey := bitboard.Ahead(of[board.Pawn], side), g.men[side^1].Bits()
	steps, left, right := ahead&^occupied, ahead&^bitboard.FileA>>1&prey, ahead&^bitboard.FileH<<1&prey
	thirdRank := bitboard.Ahead(bitboard.Ahead(bitboard.Rank1|bitboard.Rank8, side), side)
	// A double step crosses an empty square, so no single step ends where it does.
	steps |= bitboard.Ahead(steps&thirdRank, side) &^ occupied
	if steps&g.promotesOn[side][board.Pawn].Bits() != 0 {
		return 0, 0, false
	}

	rooks, bishops := of[board.Rook]|of[board.Queen], of[board.Bishop]|of[board.Queen]
	count, reached = bitboard.CountSlides(rooks, bishops, occupied, wanted)
	count += bits.OnesCount64(steps&wanted) + bits.OnesCount64(left&wanted) + bits.OnesCount64(right&wanted)
	reached |= steps | left | right

	for leapers := of[board.Knight] | of[board.King]; leapers != 0; leapers &= leapers - 1 {
		from := bitboard.First(leapers)
		leaps := g.tables[side][g.Unit(from).Kind].Fans[from].QuietLeaps().Bits()
		count, reached = count+bits.OnesCount64(leaps&wanted), reached|leaps
	}
	return count, reached, true
}
