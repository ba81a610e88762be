package dead

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// lacksMaterial reports whether the winner's units can mate the loser's king nowhere on the board.
func lacksMaterial(winner, loser *orthodox.Units) bool {
	switch {
	case winner.Pawns|winner.Straight != 0:
		return false
	case winner.Knights|winner.Diagonal == 0:
		return true
	case loser.Pawns|loser.Knights != 0:
		return false
	case winner.Knights != 0:
		// A lone knight needs a block on its side of the king, and a queen there would capture it.
		return winner.Diagonal == 0 && bits.OnesCount64(winner.Knights) == 1 && loser.Diagonal == loser.Straight
	}
	// Bishops of one colour need a block on the other colour, next to the line of check. A rook or queen there would
	// capture the bishop or interpose.
	bishops := winner.Diagonal | loser.Diagonal&^loser.Straight
	return bishops&bitboard.LightSquares == 0 || bishops&^bitboard.LightSquares == 0
}
