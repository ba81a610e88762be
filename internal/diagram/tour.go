package diagram

import (
	"strconv"

	"github.com/kelpie-chess/kelpie/internal/drawing"
	"github.com/kelpie-chess/kelpie/internal/tour"
)

// Tour numbers the cells of a tour. A flat one has its route too, and the layers of a box stand side by side.
func Tour(t tour.Tour, cell float64) drawing.Page {
	var all drawing.Items
	centre := func(c tour.Cell) point {
		p := t.Board.Point(c)
		return xy(p[2]*(t.Board.Files+1)+p[0]+1, t.Board.Ranks-p[1])
	}
	var route []point
	for _, c := range t.Path {
		p, at := t.Board.Point(c), centre(c)
		all.Add(drawing.Shape{Path: drawing.Box{Min: at, Max: at}.Grown(0.5).Path(), Fill: Grey.Shades[(p[0]+p[1]+p[2]+1)%2*2], Ink: drawing.Black, Pen: thinPen})
		route = append(route, at)
	}
	if t.Lacks(tour.Closed) == nil {
		route = append(route, route[0])
	}
	if t.Board.Layers == 1 {
		all.Add(drawing.Shape{Path: drawing.Line(route...), Ink: Wood.Marks, Pen: 0.05})
	}
	for i, c := range t.Path {
		if t.Board.Layers == 1 {
			all.Add(drawing.Shape{Path: drawing.Circle(centre(c), 0.29), Fill: drawing.White, Ink: Wood.Marks, Pen: thinPen})
		}
		all.Add(drawing.Text{Text: strconv.Itoa(i + 1), At: centre(c).Plus(xy(0, 0.115)), Font: drawing.Font{Size: 0.32, Bold: i == 0}, Align: drawing.Centred, Fill: drawing.Black})
	}
	size := xy(t.Board.Layers*(t.Board.Files+1), t.Board.Ranks+1)
	return drawing.Page{Size: size.Times(cell), Title: "A knight's tour of " + t.Board.String(), Items: all.Placed(point{}, cell)}
}
