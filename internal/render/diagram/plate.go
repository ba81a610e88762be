package diagram

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/render/vector"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
)

// Plate is a diagram as a magazine prints it, with its heading and its caption.
type Plate struct {
	// Scenes are two in a game from A to B.
	Scenes []*Scene
	// Number and Authors are set in bold, above the Heading.
	Number           string
	Authors, Heading []string
	// Stipulation and Count stand under the corners of the board, above the Caption.
	Stipulation, Count string
	Caption            []string
	// Solution is for the end of a collection.
	Solution []string
}

// PlateOf describes a problem.
func PlateOf(p *problem.Problem) *Plate {
	d, n, c := condition.Dressed(p.Conditions, &p.Diagram), popeye.NotationOf(p, p.Language), &p.Credits
	plate := &Plate{Heading: slices.Concat(c.Origins, c.Awards,
		c.Titles), Stipulation: p.Stipulation.Text, Count: Count(d), Caption: popeye.Caption(p)}
	if p.Start != nil {
		plate.Scenes = []*Scene{OfProblem(p, p.Conditions, condition.Dressed(p.Conditions, p.Start))}
	}
	plate.Scenes = append(plate.Scenes, OfProblem(p, condition.InPositionB(p.Conditions), d))
	for _, name := range c.Authors {
		plate.Authors = append(plate.Authors, problem.GivenNameFirst(name))
	}
	if p.Game == nil {
		plate.Caption = append(plate.Caption, legend(p, n, d)...)
	}
	parts, _ := p.Parts()
	for i := range parts {
		if parts[i].Changes != nil {
			plate.Caption = append(plate.Caption, popeye.TwinHeading(n.InPrint(), &parts[i]))
		}
	}
	return plate
}

// Count gives the units of each side, and any others.
func Count(d *board.Diagram) string {
	var counts [board.Neutral + 1]int
	for _, unit := range d.Units() {
		if unit.Kind != board.Hole {
			counts[unit.Side]++
		}
	}
	text := fmt.Sprintf("(%d+%d", counts[board.White], counts[board.Black])
	if others := counts[board.Neutral] + counts[board.AnySide]; others > 0 {
		text += fmt.Sprintf("+%d", others)
	}
	return text + ")"
}

// legend names each fairy kind with its squares.
func legend(p *problem.Problem, n popeye.Notation, d *board.Diagram) (lines []string) {
	var squares [board.Hole][]string
	for sq, unit := range d.Units() {
		if unit.Kind.IsFairy() && unit.Kind != board.Hole {
			squares[unit.Kind] = append(squares[unit.Kind], d.Name(sq))
		}
	}
	for kind, list := range squares {
		if list != nil {
			name := []rune(cmp.Or(p.PrintedNames[board.Kind(kind)], n.KindName(board.Kind(kind))))
			lines = append(lines, strings.ToUpper(string(name[:1]))+string(name[1:])+" "+strings.Join(list, ", "))
		}
	}
	return lines
}

// Title names the plate in one line.
func (p *Plate) Title() string {
	return strings.Join(slices.DeleteFunc(slices.Concat(p.Authors, p.Heading, []string{p.Stipulation}),
		func(text string) bool { return text == "" }), ", ")
}

// block is something that is set, in millimetres. Its board begins so far below its top.
type block struct {
	vector.Items
	size    point
	heading float64
}

// leading is the distance of lines, for a size of 1.
const leading = 1.3

// write adds lines at the bottom of a block.
func (b *block) write(font vector.Font, align vector.Align, indent float64, text string) {
	for _, line := range font.Wrap(text, b.size.X-indent) {
		b.size.Y += leading * font.Size
		b.Add(vector.Text{Text: line, At: xy(indent+(b.size.X-indent)*float64(align),
			b.size.Y-0.3*font.Size), Font: font, Align: align, Fill: vector.Black})
	}
}

// set lays the plate out with type that suits its cells. A board that is wider than the room is reduced.
func (p *Plate) set(cell, room float64) block {
	var boards vector.Items
	var extent point
	for i, s := range p.Scenes {
		if i > 0 {
			boards.Add(vector.Shape{Fill: vector.Black, Path: vector.Polygon(xy(0.3, -0.25), xy(0.75, 0),
				xy(0.3, 0.25)).Map(xy(extent.X, extent.Y/2).Plus)})
			extent.X++
		}
		items, size := s.Draw()
		boards.Add(items.Placed(xy(extent.X, 0), 1)...)
		extent = xy(extent.X+size.X, max(extent.Y, size.Y))
	}
	font, scale := vector.Font{Size: 0.5 * cell}, min(cell, room/extent.X)
	b := block{size: xy(min(room, max(extent.X, 6)*cell), 0)}
	b.write(vector.Font{Size: font.Size, Bold: true}, vector.Centred, 0, p.Number+" "+strings.Join(p.Authors, " & "))
	for _, line := range p.Heading {
		b.write(font, vector.Centred, 0, line)
	}
	b.heading = b.size.Y + 0.15*cell
	b.Add(boards.Placed(xy((b.size.X-extent.X*scale)/2, b.heading), scale)...)
	b.size.Y = b.heading + extent.Y*scale + 0.1*cell
	below := b.size.Y
	b.write(font, vector.Right, 0, p.Count)
	if font.Width(p.Stipulation+"  "+p.Count) < b.size.X && p.Stipulation != "" {
		b.size.Y = below
	}
	for _, line := range append([]string{p.Stipulation}, p.Caption...) {
		b.write(font, vector.Left, 0, line)
	}
	return b
}

// Page returns the plate alone, with a narrow margin.
func (p *Plate) Page(cell float64) vector.Page {
	b, margin := p.set(cell, 100*cell), xy(cell/2, cell/2)
	return vector.Page{Size: b.size.Plus(margin.Times(2)), Title: p.Title(), Items: b.Placed(margin, 1)}
}
