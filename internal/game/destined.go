package game

import "github.com/kelpie-chess/kelpie/internal/board"

// Destined is a Game that is to end in a given diagram.
type Destined interface {
	Game
	// Arrived reports whether play may end here.
	Arrived() bool
}

// Aimed is a Destined with a bound.
type Aimed interface {
	Destined
	Bounder
}

// Shows reports whether the units of g stand as in the diagram, which may leave some undefined.
func Shows(g Game, d *board.Diagram) bool {
	for sq := range board.Square(d.Size()) {
		if !d.At(sq).Admits(g.At(sq)) {
			return false
		}
	}
	return true
}

type destined struct {
	Game
	diagram *board.Diagram
}

// Destine gives g a diagram to reach. It hides the capabilities of g, which serve other goals.
func Destine(g Game, d *board.Diagram) Destined { return &destined{g, d} }

func (g *destined) Clone() Game { return &destined{g.Game.Clone(), g.diagram} }

func (g *destined) Unwrap() Game { return g.Game }

func (g *destined) Arrived() bool { return Shows(g.Game, g.diagram) }
