package condition

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

func init() {
	define(Definition{
		Names: Names{"GridChess", "Gitterschach", "Grille"},
		About: "A grid parts the board into cells of two by two squares, " +
			"and a unit moves and checks only from one cell into another. " +
			"VerticalShift moves the grid by a rank, HorizontalShift by a file and DiagonalShift by both. " +
			"Orthogonal is followed by one word of the files and ranks after which a line runs; " +
			"the usual grid is bdf246. " +
			"Irregular is followed by the cells, each a word of squares; the other squares make one more cell. " +
			"GridLine adds lines that a move may cross or touch instead: " +
			"Ha24 runs from the lower left corner of a2 along four files, and Vc61 up one rank from that of c6.",
		Variants: []Variant{
			{Names: Names{"VerticalShift", "VertikalVerschieben", "VerticalDecalage"}},
			{Names: Names{"HorizontalShift", "HorizontalVerschieben", "HorizontalDecalage"}},
			{Names: Names{"DiagonalShift", "DiagonalVerschieben", "DiagonalDecalage"}},
			{Names{"Orthogonal", "Orthogonal", "Orthogonale"}, readFullLines},
			{Names{"Irregular", "Unregelmaessig", "Irreguliere"}, readCells},
			{Names{"GridLine", "GitterLinie", "LigneGrille"}, readGridLines},
		},
		Examples: []string{
			"", "DiagonalShift", "Orthogonal ce37", "Irregular a1a2b1b2c3 d4d5e4e5f6 GridLine Ha66 Vg15",
		},
		OneSided: true,
		Draw:     func(c Stated, s *Sketch) { gridOf(&c.Condition, s.Geometry).draw(s) },
		Setup: func(r fairy.Rules, c Stated) error {
			gridOf(&c.Condition, r.Geometry).confine(r)
			return nil
		},
		Caption: func(c Stated, t Text) []string {
			c.Variants = nil
			return captionUnless(idContactGridChess)(c, t)
		},
	})
}

// readFullLines gives a file as its number from 1, and a rank as the negative of that.
func readFullLines(in Input, a *problem.Arguments) error {
	for _, c := range strings.ToLower(in.Peek()) {
		switch file, rank := int(c-'a')+1, int(c-'0'); {
		case 1 <= file && file <= in.Geometry().Files:
			a.Numbers = append(a.Numbers, file)
		case 1 <= rank && rank <= min(9, in.Geometry().Ranks):
			a.Numbers = append(a.Numbers, -rank)
		default:
			return errors.New("needs a word of files and ranks, such as bdf246")
		}
	}
	if a.Numbers == nil {
		return errors.New("needs a word of files and ranks, such as bdf246")
	}
	in.Skip()
	return nil
}

// readCells gives with each square the number of its cell.
func readCells(in Input, a *problem.Arguments) error {
	for cell := 1; ; cell++ {
		squares := in.Squares()
		if squares == nil {
			return nil
		}
		a.Squares, a.Numbers = append(a.Squares, squares...), append(a.Numbers,
			slices.Repeat([]int{cell}, len(squares))...)
	}
}

// readGridLines gives with each square the length of the line from its corner, negative if that runs upwards.
func readGridLines(in Input, a *problem.Arguments) error {
	for word := strings.ToLower(in.Peek()); len(word) >= 4 &&
		(word[0] == 'h' || word[0] == 'v'); word = strings.ToLower(in.Peek()) {
		sq, rest := in.Geometry().CutSquare(word[1 : len(word)-1])
		length, err := strconv.Atoi(word[len(word)-1:])
		if sq == board.NoSquare || rest != "" || err != nil || length == 0 {
			break
		}
		in.Skip()
		if word[0] == 'v' {
			length = -length
		}
		a.Squares, a.Numbers = append(a.Squares, sq), append(a.Numbers, length)
	}
	if a.Squares == nil {
		return errors.New("needs lines such as Ha24 or Vc61")
	}
	return nil
}

// GridWords returns the words that follow a variant of the grid, and nil for any other variant.
func GridWords(v problem.Variant, g board.Geometry) (words []string) {
	for i, number := range v.Numbers {
		switch {
		case v.Word == "Orthogonal":
			line := strconv.Itoa(-number)
			if number > 0 {
				line = string(rune('a' + number - 1))
			}
			words = []string{strings.Join(words, "") + line}
		case v.Word == "Irregular" && number > len(words):
			words = append(words, g.Name(v.Squares[i]))
		case v.Word == "Irregular":
			words[number-1] += g.Name(v.Squares[i])
		case v.Word == "GridLine" && number > 0:
			words = append(words, "H"+g.Name(v.Squares[i])+strconv.Itoa(number))
		case v.Word == "GridLine":
			words = append(words, "V"+g.Name(v.Squares[i])+strconv.Itoa(-number))
		}
	}
	return words
}

type grid struct {
	board.Geometry
	cells [board.MaxSquares]int
	lines [][2]point
	shape string
}

// A point is measured in half squares from the outer corner of a1.
type point struct{ x, y int }

// gridOf returns the grid that a condition describes. Each variant but GridLine replaces what came before it.
func gridOf(c *problem.Condition, geometry board.Geometry) *grid {
	g := &grid{Geometry: geometry}
	g.pave(0, 0)
	for _, v := range c.Variants {
		g.shape = v.Word
		switch v.Word {
		case "VerticalShift":
			g.pave(0, 1)
		case "HorizontalShift":
			g.pave(1, 0)
		case "DiagonalShift":
			g.pave(1, 1)
		case "Orthogonal":
			g.number(func(file, rank int) (across, up int) {
				for _, n := range v.Numbers {
					across, up = across+merit(0 < n && n <= file), up+merit(0 < -n && -n <= rank)
				}
				return across, up
			})
		case "Irregular":
			g.number(func(int, int) (int, int) { return 0, 0 })
			for i, sq := range v.Squares {
				g.cells[sq] = v.Numbers[i]
			}
		case "GridLine":
			g.shape = "Irregular"
			for i, sq := range v.Squares {
				start, length := point{2 * g.File(sq), 2 * g.Rank(sq)}, 2*v.Numbers[i]
				g.lines = append(g.lines, [2]point{start, {start.x + max(0, length), start.y + max(0, -length)}})
			}
		}
	}
	return g
}

// pave lays cells of two by two, shifted by so many files and ranks.
func (g *grid) pave(files, ranks int) {
	g.number(func(file, rank int) (int, int) { return (file + files) / 2, (rank + ranks) / 2 })
}

// number makes a grid of full lines, given the column and row of the cell for each square.
func (g *grid) number(place func(file, rank int) (across, up int)) {
	last, _ := place(g.Files-1, 0)
	for sq := range board.Square(g.Size()) {
		across, up := place(g.File(sq), g.Rank(sq))
		g.cells[sq] = across + up*(last+1)
	}
	g.lines = nil
}

// divides reports whether the grid runs between two squares.
func (g *grid) divides(a, b board.Square) bool {
	centre := func(sq board.Square) point { return point{2*g.File(sq) + 1, 2*g.Rank(sq) + 1} }
	return g.cells[a] != g.cells[b] || a != b && slices.ContainsFunc(g.lines, func(line [2]point) bool {
		path := [2]point{centre(a), centre(b)}
		return straddles(path, line) && straddles(line, path)
	})
}

// straddles reports whether a stretch has no two ends on the same side of a line.
func straddles(stretch, line [2]point) bool {
	side := func(p point) int {
		return (line[1].x-line[0].x)*(p.y-line[0].y) - (line[1].y-line[0].y)*(p.x-line[0].x)
	}
	return side(stretch[0])*side(stretch[1]) <= 0
}

// beyond returns the squares that the grid parts from one.
func (g *grid) beyond(from board.Square) board.Set {
	return g.Where(func(to board.Square) bool { return g.divides(from, to) })
}

func (g *grid) draw(s *Sketch) { s.Divides, s.Cells, s.Shape = g.divides, g.cells[:], g.shape }

func (g *grid) confine(r fairy.Rules) { r.Confine(g.beyond) }
