package condition

import (
	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy"
)

func init() {
	define(forEachSide(Names{"WhiteEdgeMover", "WeisserRandzueger", "BlancBordCoup"}, Names{"BlackEdgeMover", "SchwarzerRandzueger", "NoirBordCoup"}, Definition{
		About: "Every move of SIDE must end on the edge of the board, so SIDE checks only a king that stands there.",
		Setup: func(r fairy.Rules, _ Stated) error {
			edge := r.Where(func(sq board.Square) bool {
				return r.Step(sq, -1, -1) == board.NoSquare || r.Step(sq, 1, 1) == board.NoSquare
			})
			r.Confine(func(board.Square) board.Set { return edge })
			return nil
		},
	})...)
}
