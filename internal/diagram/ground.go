package diagram

import (
	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/drawing"
	"github.com/kelpie-chess/kelpie/internal/variant"
)

// Palette has the colours of a board.
type Palette struct {
	// Shades go by Cell.Shade.
	Shades       [3]drawing.Colour
	Lines, Marks drawing.Colour
}

// Grey suits print, and Wood the screen and playing sets.
var (
	Grey = Palette{[3]drawing.Colour{drawing.White, drawing.RGB(0xc4c4c4), drawing.RGB(0xe2e2e2)}, drawing.Black, drawing.RGB(0x303030)}
	Wood = Palette{[3]drawing.Colour{drawing.RGB(0xf0dfbe), drawing.RGB(0xb98d63), drawing.RGB(0xd6b690)}, drawing.RGB(0x4a3520), drawing.RGB(0x0b7285)}
)

const thinPen, thickPen = 0.02, 0.06

// Ground draws the empty board. Terrain may be nil.
func (b *Board) Ground(p Palette, terrain func(board.Geometry, board.Square) variant.Terrain) (all drawing.Items) {
	// One shape for each shade leaves no seams.
	for shade, colour := range p.Shades {
		if cells := b.outline(func(c Cell) bool { return c.Shade == shade }); cells != nil {
			all.Add(drawing.Shape{Path: cells, Fill: colour})
		}
	}
	for _, c := range b.Cells {
		if terrain != nil {
			all.Add(landmark(c, terrain(b.Geometry, c.Square), p)...)
		}
	}
	switch b.Surface {
	case variant.Chequered:
	case variant.Points:
		all.Add(drawing.Shape{Path: b.riverLines(), Ink: p.Lines, Pen: thinPen * 1.5})
	default:
		all.Add(drawing.Shape{Path: b.outline(func(Cell) bool { return true }), Ink: p.Lines, Pen: thinPen})
	}
	if b.Surface <= variant.Points {
		for _, onB := range []bool{false, true} {
			if cells := b.outline(func(c Cell) bool { return c.OnB == onB }); cells != nil {
				all.Add(drawing.Shape{Path: cells.Bounds().Grown(thickPen / 2).Path(), Ink: p.Lines, Pen: thickPen})
			}
		}
	}
	return all
}

func landmark(c Cell, t variant.Terrain, p Palette) drawing.Items {
	around := func(path drawing.Path) drawing.Path { return path.Map(c.Centre.Plus) }
	switch t {
	case variant.Water:
		return drawing.Items{drawing.Shape{Path: c.Outline, Fill: drawing.Faded(drawing.RGB(0x4d9fd6), 0.55)}}
	case variant.Trap:
		return drawing.Items{drawing.Shape{Path: around(cross(0.5)), Ink: p.Lines, Pen: thinPen}}
	case variant.Den:
		return drawing.Items{drawing.Shape{Path: around(drawing.Polygon(xy(0, -0.4), xy(0.4, 0), xy(0, 0.4), xy(-0.4, 0))), Fill: drawing.Faded(p.Lines, 0.5)}}
	}
	return nil
}

func cross(reach float64) drawing.Path {
	return append(drawing.Line(xy(-reach, -reach), xy(reach, reach)), drawing.Line(xy(-reach, reach), xy(reach, -reach))...)
}

// riverLines are those of Xiangqi, which look the same from both sides.
func (b *Board) riverLines() (lines drawing.Path) {
	right, bottom := b.Files-1, b.Ranks-1
	for row := range b.Ranks {
		lines = append(lines, drawing.Line(xy(0, row), xy(right, row))...)
	}
	for column := range b.Files {
		bank := bottom / 2
		if column%right == 0 {
			bank++
		}
		lines = append(append(lines, drawing.Line(xy(column, 0), xy(column, bank))...), drawing.Line(xy(column, bottom/2+1), xy(column, bottom))...)
	}
	for _, row := range []int{1, bottom - 1} {
		lines = append(lines, cross(1).Map(xy(right/2, row).Plus)...)
	}
	return lines
}

// edgeNames draws the letters and numbers.
func (b *Board) edgeNames() drawing.Item {
	names := drawing.Group{Role: "names"}
	for _, n := range b.names {
		names.Add(drawing.Text{Text: n.text, At: n.at.Plus(xy(0, 0.1)), Font: drawing.Font{Size: 0.28}, Align: drawing.Centred, Fill: drawing.Black})
	}
	return names
}
