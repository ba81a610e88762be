package condition

import (
	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy"
)

// revolution returns where the turns of board and centre that follow a move take a square. No deed tells of them.
func revolution(r fairy.Rules, c Stated) func(*fairy.Played, board.Square) board.Square {
	bound := func(name string) [2]bool {
		return [2]bool{c.With(name) || c.With("White"+name), c.With(name) || c.With("Black"+name)}
	}
	turnsBoard, turnsCentre := bound("ActuatedRevolvingBoard"), bound("ActuatedRevolvingCentre")
	ofBoard := quarterTurn(r.Geometry)
	centre, ofCentre := centreTurn(r.Geometry)
	return func(p *fairy.Played, sq board.Square) board.Square {
		if turnsBoard[p.Side&1] {
			sq = ofBoard[sq]
		}
		if turnsCentre[p.Side&1] && centre.Has(sq) && (centre.Has(p.From()) || centre.Has(p.To())) {
			sq = ofCentre[sq]
		}
		return sq
	}
}

// centreTurn returns the four central squares of a board that has them, and where each goes when they turn clockwise.
func centreTurn(g board.Geometry) (board.Set, *[board.MaxSquares]board.Square) {
	images := new([board.MaxSquares]board.Square)
	if g.Files%2 != 0 || g.Ranks%2 != 0 {
		return board.Set{}, images
	}
	corner := g.Square(g.Files/2-1, g.Ranks/2-1)
	ring := []board.Square{corner, g.Step(corner, 0, 1), g.Step(corner, 1, 1), g.Step(corner, 1, 0)}
	for i, sq := range ring {
		images[sq] = ring[(i+1)%len(ring)]
	}
	return board.SetOf(ring...), images
}
