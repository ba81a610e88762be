package theme

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// flights returns the squares to which a side's king could step, were it that side's turn.
func flights(g game.Game, side board.Side) (squares board.Set) {
	if g.ToMove() != side {
		g.Idle()
		defer g.Undo()
	}
	for _, m := range game.Describe(g, g.Moves(nil)) {
		if isRoyal(m.Piece) && !m.Castles {
			squares = squares.With(m.To)
		}
	}
	return squares
}

func isRoyal(p board.Piece) bool { return p.Kind == board.King || p.Attributes&board.Royal != 0 }
