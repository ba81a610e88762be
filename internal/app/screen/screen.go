// Package screen draws boards for the app's page, and names the moves that can be made on them.
package screen

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
)

// Cell is the size of a cell in a drawing for the page, which scales it.
const Cell = 10

// Board draws a scene as SVG, from Black's side if it is turned.
func Board(s *diagram.Scene, turned bool) string {
	s.Palette, s.Names, s.Turned = diagram.Wood, true, turned
	return s.Page("The board", Cell).SVG()
}

// Picture is a board with the count of its units.
type Picture struct {
	Board string `json:"board"`
	Count string `json:"count"`
}

// Diagram draws a position that a problem states.
func Diagram(p *problem.Problem, c problem.Conditions, units *board.Diagram, turned bool) Picture {
	return After(p, c, condition.Dressed(p.Conditions, units), nil, turned)
}

// After draws a position with the effects of the move that has led to it.
func After(p *problem.Problem, c problem.Conditions, units *board.Diagram, last []board.Effect, turned bool) Picture {
	scene := diagram.OfProblem(p, c, units)
	showEffects(scene, last)
	return Picture{Board(scene, turned), diagram.Count(units)}
}

// showEffects draws what has moved with an arrow, and all else that has happened with a ring.
func showEffects(scene *diagram.Scene, effects []board.Effect) {
	for _, e := range effects {
		switch e.Action {
		case board.Moved, board.Exchanged:
			scene.Lit = append(scene.Lit, e.From, e.To)
			scene.Arrows = append(scene.Arrows, diagram.Arrow{From: e.From, To: e.To})
		case board.Added, board.Changed, board.Transferred:
			scene.Marked = append(scene.Marked, e.To)
		case board.Removed:
			scene.Lit = append(scene.Lit, e.From)
		}
	}
}

// Move is a legal move that the page offers. One that puts a unit on the board has no From, and a pass no To either.
type Move struct {
	// Spelling names the move in a request, and Text is what the user reads.
	Spelling string `json:"spelling"`
	Text     string `json:"text"`
	From     string `json:"from"`
	To       string `json:"to"`
	// AfterPass says that the opponent leaves out his move before it, as in a threat and in set play.
	AfterPass bool `json:"afterPass,omitempty"`
}

// SetSquares names the squares on which the user begins and ends the move. Either may be NoSquare.
func (m *Move) SetSquares(g board.Geometry, from, to board.Square) {
	if from != board.NoSquare {
		m.From = g.Name(from)
	}
	if to != board.NoSquare {
		m.To = g.Name(to)
	}
}

// Squares returns where a move begins and ends. A unit that is put on the board comes from NoSquare.
func Squares(m *board.Move) (from, to board.Square) {
	if m.From == m.To && !m.IsCapture() && !m.Castles {
		return board.NoSquare, m.To
	}
	return m.From, m.To
}
