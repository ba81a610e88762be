package diagram

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/render/vector"
)

// album is the pages of a collection under way.
type album struct {
	paper point
	pages []vector.Page
	// y is how far down the last page is filled.
	y float64
}

const margin, gutter = 18.0, 8.0

// Album sets numbered plates in rows, and their solutions at the end in two columns.
func Album(plates []*Plate, paper point, cell float64) []vector.Page {
	a, width := &album{paper: paper}, paper.X-2*margin
	a.turn()
	var row []block
	used := -gutter
	for _, p := range plates {
		b := p.set(cell, width)
		used += gutter + b.size.X
		if used > width && row != nil {
			a.setRow(row)
			row, used = nil, b.size.X
		}
		row = append(row, b)
	}
	a.setRow(row)
	if slices.ContainsFunc(plates, func(p *Plate) bool { return p.Solution != nil }) {
		a.setSolutions(plates)
	}
	return a.numbered()
}

// Pairs sets plates two in a row, for comparing them.
func Pairs(plates []*Plate, paper point, cell float64) []vector.Page {
	a, room := &album{paper: paper}, (paper.X-2*margin-gutter)/2
	a.turn()
	for pair := range slices.Chunk(plates, 2) {
		a.setRow([]block{pair[0].set(cell, room), pair[1].set(cell, room)})
	}
	return a.numbered()
}

func (a *album) numbered() []vector.Page {
	for i := range a.pages {
		a.pages[i].Add(vector.Text{Text: strconv.Itoa(i + 1), At: xy(a.paper.X/2,
			a.paper.Y-margin/2), Font: vector.Font{Size: 3}, Align: vector.Centred, Fill: vector.Black})
	}
	return a.pages
}

func (a *album) turn() {
	a.pages, a.y = append(a.pages, vector.Page{Size: a.paper, Title: "Diagrams"}), margin
}

func (a *album) put(items vector.Items, at point) {
	a.pages[len(a.pages)-1].Add(items.Placed(at, 1)...)
}

// setRow lines up the tops of the boards. A row that is taller than a page is reduced.
func (a *album) setRow(row []block) {
	var above, below, widest float64
	for _, b := range row {
		above, below, widest = max(above, b.heading), max(below, b.size.Y-b.heading), max(widest, b.size.X)
	}
	if a.y+above+below > a.paper.Y-margin && a.y > margin {
		a.turn()
	}
	// A short last row keeps the columns of a full one.
	width := a.paper.X - 2*margin
	places := max(float64(len(row)), math.Floor((width+gutter)/(widest+gutter)))
	spare, scale := width-(places-float64(len(row)))*widest, min(1, (a.paper.Y-2*margin)/(above+below))
	for _, b := range row {
		spare -= b.size.X
	}
	x := margin
	if places == 1 {
		x += spare / 2
	}
	for _, b := range row {
		a.put(b.Placed(point{}, scale), xy(x, a.y+(above-b.heading)*scale))
		x += b.size.X + spare/max(1, places-1)
	}
	a.y += above + below + gutter
}

func (a *album) setSolutions(plates []*Plate) {
	font, bold := vector.Font{Size: 3.1}, vector.Font{Size: 3.1, Bold: true}
	width, column := (a.paper.X-2*margin-gutter)/2, 0.0
	a.turn()
	// A paragraph goes line by line. A heading needs room for some lines after it.
	write := func(font vector.Font, indent float64, text string) {
		for _, line := range font.Wrap(text, width-indent) {
			lines := 1.0
			if font.Bold {
				lines = 3 // a heading stays with its text
			}
			if a.y+lines*leading*font.Size > a.paper.Y-margin {
				if a.y, column = margin, 1-column; column == 0 {
					a.turn()
				}
			}
			b := block{size: xy(width, 0)}
			b.write(font, vector.Left, indent, line)
			a.put(b.Items, xy(margin+column*(width+gutter), a.y))
			a.y += b.size.Y
		}
	}
	write(vector.Font{Size: 4.5, Bold: true}, 0, "Solutions")
	for _, p := range plates {
		if p.Solution == nil {
			continue
		}
		a.y += font.Size * 0.7
		write(bold, 0, p.Number+" "+strings.Join(p.Authors, " & "))
		for _, line := range p.Solution {
			write(font, min(width/3, float64(len(line)-len(strings.TrimLeft(line, " ")))*font.Size/2), line)
		}
	}
}
