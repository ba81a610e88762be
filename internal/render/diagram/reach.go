package diagram

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/render/vector"
)

// ReachPage returns the scene with the squares that a man reaches. A dot is a move that may capture, a ring one
// that may not, and a cross one that must.
func (s *Scene) ReachPage(title string, cell float64, quiet, captures board.Set) vector.Page {
	b := s.Board()
	var marks vector.Items
	for _, c := range b.Cells {
		switch moves, takes := quiet.Has(c.Square), captures.Has(c.Square); {
		case moves && takes:
			marks.Add(vector.Shape{Path: vector.Circle(c.Centre, 0.24), Fill: s.Marks})
		case moves:
			marks.Add(vector.Shape{Path: vector.Circle(c.Centre, 0.22), Ink: s.Marks, Pen: 0.11})
		case takes:
			marks.Add(vector.Shape{Path: cross(0.22).Map(c.Centre.Plus), Ink: s.Marks, Pen: 0.13})
		}
	}
	page := s.Page(title, cell)
	page.Add(marks.Placed(b.Bounds().Grown(thickPen).Min.Times(-1), 1).Placed(point{}, cell)...)
	return page
}
