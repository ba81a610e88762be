package captureplan

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// stock is what a side can still lose, and what it has yet to promote to.
//
// A missing pawn that the diagram does not need as an officer is spare. Either it is taken as a pawn, or it promotes,
// and then one more officer can be taken. Which officer that is, and when, is left open, and that loses no game.
type stock struct {
	spare int8
	// free counts the spare pawns and the missing officers that can have been taken anywhere.
	free int8
	// confined has a bit for each of the other missing officers that is not taken yet.
	confined uint8
	// bishops counts the promotions that are still needed on dark and on light squares.
	bishops [2]int8
	// owed has the files on which a promotion is still needed, since a bishop stands there that cannot have moved.
	owed uint8
}

func (s *stock) units() int { return int(s.free) + bits.OnesCount8(s.confined) }

// losePawn reports whether there was a pawn to lose.
func (s *stock) losePawn() bool {
	s.spare--
	s.free--
	return s.spare >= 0 && s.free >= 0
}

// covers reports whether every plan that is possible with the other stock is possible with this one.
func (s *stock) covers(other *stock) bool {
	return s.spare >= other.spare && s.free >= other.free && other.confined&^s.confined == 0 &&
		s.bishops[0] <= other.bishops[0] && s.bishops[1] <= other.bishops[1] && s.owed&^other.owed == 0
}

type stocks [2]stock

func (s *stocks) covers(other *stocks) bool { return s[0].covers(&other[0]) && s[1].covers(&other[1]) }

// promote notes a promotion, which serves for a bishop if one is needed and could leave the square.
func (g *goal) promote(s *stocks, side board.Side, file int) {
	own, sq := &s[side], square(file, lastRank(side))
	own.owed &^= 1 << file
	if g.gated&bitboard.Of(sq) == 0 && own.bishops[colourOf(sq)] > 0 {
		own.bishops[colourOf(sq)]--
	}
}
