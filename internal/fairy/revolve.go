package fairy

import "github.com/kelpie-chess/kelpie/internal/board"

// Revolve takes whatever stands on some squares to their images, which are the same squares in another
// order. That is no move of the units: it leaves no deed, and castling rights stay with the home squares.
func (g *Game) Revolve(squares board.Set, images *[board.MaxSquares]board.Square) {
	start, moving := len(g.changes), g.occupied.Common(squares)
	for sq := range moving.All() {
		g.Put(sq, Unit{})
	}
	for i := range moving.Count() {
		lifted := g.changes[start+i]
		g.Put(images[lifted.sq], lifted.old)
	}
	if squares.Has(g.Played.At) {
		g.Played.At = images[g.Played.At]
	}
	if squares.Has(g.stepper) {
		g.stepper = images[g.stepper]
	}
	if g.stepper != board.NoSquare && squares == g.everywhere {
		g.crossed = [2]board.Square{images[g.crossed[0]], images[g.crossed[1]]}
	}
}
