package variant

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// Travel tells the bound of proof games how men get to their squares, besides by their walks, by promotion and by
// castling. It may allow too much, but must leave nothing out. A turn captures one man at most.
type Travel struct {
	// Shifts gives the squares to which a man may be taken without walking. A pawn may promote afterwards.
	Shifts func(fairy.Node) board.Set
	// Tariffs are the ways to charge for walks and shifts. Without any, a walk costs a turn.
	Tariffs []Tariff
	// Shoots says that a capture takes a turn in which no man moves.
	Shoots bool

	// Reserves lists the kinds that may come from beside the board, and Waiting counts the most that still can.
	Reserves []board.Kind
	Waiting  func(g *fairy.Game, side board.Side, kind board.Kind) int
	// Gated says that they enter on the first rank along with a move. Otherwise a turn drops one anywhere.
	Gated bool
}

// Tariff prices what the men of a side do. No turn of that side does more than Own is worth, and no turn of its
// opponent more than Other.
type Tariff struct{ Walk, Shift, Own, Other int }
