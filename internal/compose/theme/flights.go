package theme

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// flights returns the squares to which a side's king could step, were it that side's turn.
func flights(g game.Game, side board.Side) (squares board.Set) {
	if g.ToMove() != side {
		g.Idle()
		defer g.Undo()
	}
	for _, m := range game.Describe(g, g.Moves(nil)) {
		if piece.IsRoyal(m.Piece) && !m.Castles {
			squares = squares.With(m.To)
		}
	}
	return squares
}
