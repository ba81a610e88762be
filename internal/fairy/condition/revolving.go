package condition

import (
	"errors"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy"
)

func init() {
	define(Definition{
		Names: same("ActuatedRevolvingBoard"), OneSided: true, Examples: []string{"", "Circe"},
		About: "After each move all that stands on the board makes a quarter turn clockwise. Pawns still run up and down the board. Check is judged after the turn.",
		Setup: func(r fairy.Rules, _ Stated) error {
			if r.Files != r.Ranks {
				return errors.New("only a square board can turn")
			}
			r.TurnBoard(quarterTurn(r.Geometry))
			return nil
		},
	}, Definition{
		Names: same("ActuatedRevolvingCentre"), OneSided: true,
		About: "After a move from or to one of the four central squares, what stands on them makes a quarter turn clockwise. Check is judged after the turn.",
		Setup: func(r fairy.Rules, _ Stated) error {
			if r.Files%2 != 0 || r.Ranks%2 != 0 {
				return errors.New("this board has no four central squares")
			}
			corner := r.Square(r.Files/2-1, r.Ranks/2-1)
			ring := []board.Square{corner, r.Step(corner, 0, 1), r.Step(corner, 1, 1), r.Step(corner, 1, 0)}
			centre, images := board.SetOf(ring...), new([board.MaxSquares]board.Square)
			for i, sq := range ring {
				images[sq] = ring[(i+1)%len(ring)]
			}
			r.OnMove(fairy.Revolving, func(g *fairy.Game) bool {
				if centre.Has(g.Played.From()) || centre.Has(g.Played.To()) {
					g.Revolve(centre, images)
				}
				return true
			})
			return nil
		},
	})
}

// quarterTurn returns where each square of a square board goes when it turns clockwise.
func quarterTurn(g board.Geometry) *[board.MaxSquares]board.Square {
	images := new([board.MaxSquares]board.Square)
	for sq := range board.Square(g.Size()) {
		images[sq] = g.Square(g.Rank(sq), g.Files-1-g.File(sq))
	}
	return images
}
