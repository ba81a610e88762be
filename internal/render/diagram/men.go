package diagram

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/format/figure"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/render/vector"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// Men draws the units of one problem or game. Each is centred on the origin, and fits a cell.
type Men struct {
	// game is nil in chess.
	game     *variant.Definition
	notation popeye.Notation
	figures  map[board.Kind]figure.Figure
}

// usualFigures are those that diagrams give to the men of other games, by name.
var usualFigures = map[string]figure.Figure{
	"khon": {Base: board.Bishop}, "met": {Base: board.Queen}, "courier": {Base: board.Bishop},
	"unit piece": {Base: board.King},
	"fers":       {Base: board.Queen}, "alfil": {Base: board.Bishop, Turn: figure.Inverted},
	"wazir": {Base: board.Rook, Turn: figure.Inverted}, "man": {Base: board.King, Turn: figure.Inverted},
	"general": {Base: board.King}, "guard": {Base: board.Queen}, "elephant": {Base: board.Bishop},
	"horse":   {Base: board.Knight},
	"chariot": {Base: board.Rook}, "cannon": {Base: board.Rook, Turn: figure.Left}, "soldier": {Base: board.Pawn},
}

// MenOf returns those of a game.
func MenOf(d *variant.Definition) *Men {
	m := &Men{game: d, figures: map[board.Kind]figure.Figure{}}
	for _, man := range d.Men {
		m.figures[man.Kind] = usualFigures[man.Name]
		if man.Kind <= board.King && man.Name == man.Kind.String() {
			m.figures[man.Kind] = figure.Figure{Base: man.Kind}
		}
	}
	return m
}

// Draw returns a unit.
func (m *Men) Draw(unit board.Piece) vector.Items {
	switch {
	case unit.Kind == board.Hole:
		return vector.Items{vector.Shape{Path: vector.Box{}.Grown(0.42).Path(), Fill: vector.RGB(0x404040)}}
	case unit.Kind == board.AnyKind:
		return token(unit.Side, "?")
	case m.game != nil:
		return m.drawMan(unit.Side, m.game.Man(unit.Kind))
	}
	var all vector.Items
	if f := m.figures[unit.Kind]; f.Base != board.NoKind {
		all = chessman(unit.Side, f)
	} else {
		all = token(unit.Side, m.notation.Letters(unit.Kind))
	}
	// A legend says which attributes the dot stands for.
	unit.Attributes &^= board.AliceA | board.AliceB
	if popeye.AttributeNames(unit) != nil {
		all.Add(vector.Shape{
			Path: vector.Circle(xy(0.37, -0.37), 0.07), Fill: vector.Black, Ink: vector.White, Pen: thinPen,
		})
	}
	return all
}

// The first of the symbols for a queen, rook and bishop that are joined with a knight, for each side.
const whiteCompounds, blackCompounds = '\U0001FA4E', '\U0001FA51'

func (m *Men) drawMan(side board.Side, man variant.Man) vector.Items {
	f := m.figures[man.Kind]
	switch name := m.game.Name; {
	case name == "tic-tac-toe" && side == board.White:
		return vector.Items{vector.Shape{Path: vector.Circle(point{}, 0.3), Ink: vector.Black, Pen: 0.08}}
	case name == "tic-tac-toe":
		return vector.Items{vector.Shape{Path: cross(0.28), Ink: vector.Black, Pen: 0.08}}
	case name == "checkers" && man.Name == "king":
		return append(token(side, ""), vector.Shape{Fill: inkOn(side), Path: vector.Polygon(
			xy(-0.2, 0.17), xy(-0.26, -0.14), xy(-0.11, -0.01), xy(0, -0.22), xy(0.11, -0.01), xy(0.26,
				-0.14), xy(0.2, 0.17))})
	case name == "checkers":
		return append(token(side, ""), vector.Shape{Path: vector.Circle(point{}, 0.27), Ink: inkOn(side), Pen: thinPen})
	case name == "othello":
		return token(side, "")
	case name == "jungle":
		strength := slices.IndexFunc(m.game.Men, func(other variant.Man) bool { return other.Kind == man.Kind }) + 1
		return token(side, man.Letter+strconv.Itoa(strength))
	case name == "seirawan" && man.Kind > board.King:
		first := map[board.Side]rune{board.White: whiteCompounds, board.Black: blackCompounds}[side]
		return symbol(first+map[string]rune{"elephant": 1, "hawk": 2}[man.Name], figure.Upright)
	case f.Base == board.NoKind:
		return token(side, man.Letter)
	case m.game.Surface == variant.Points:
		return append(token(board.White, ""), chessman(side, f).Placed(point{}, 0.68)...)
	}
	return chessman(side, f)
}

func chessman(side board.Side, f figure.Figure) vector.Items {
	// Unicode runs from king to pawn.
	king := cmp.Or(map[board.Side]rune{board.White: '♔', board.Black: '♚'}[side], '\U0001FA00')
	return symbol(king+rune(board.King-f.Base), f.Turn)
}

// symbols keeps each that has been drawn, since drawing one takes longer than the rest of a board.
var symbols sync.Map

func symbol(c rune, turn figure.Turn) vector.Items {
	key := [2]int{int(c), int(turn)}
	drawn, known := symbols.Load(key)
	if !known {
		drawn = drawSymbol(c, turn)
		symbols.Store(key, drawn)
	}
	return slices.Clone(drawn.(vector.Items))
}

// drawSymbol sets a glyph on a white silhouette, as it has no ground of its own. Upright ones share a baseline.
func drawSymbol(c rune, turn figure.Turn) vector.Items {
	path, tallest := vector.Symbol(c), vector.Symbol('♔').Bounds()
	centre := path.Bounds().Centre()
	if turn == figure.Upright {
		centre.Y = tallest.Centre().Y
	}
	path = path.Map(func(p point) point {
		return p.Minus(centre).Times(0.84 / tallest.Size().Y).Turned(90 * float64(turn))
	})
	return vector.Items{
		vector.Shape{Path: path.Silhouette(), Fill: vector.White}, vector.Shape{Path: path, Fill: vector.Black},
	}
}

func inkOn(side board.Side) vector.Colour {
	if side == board.Black {
		return vector.White
	}
	return vector.Black
}

// token is a disc with a few letters. They are outlines, so that they need no font.
func token(side board.Side, letters string) vector.Items {
	fill := cmp.Or(map[board.Side]vector.Colour{board.White: vector.White, board.Black: vector.RGB(0x181818)}[side],
		vector.RGB(0xa8a8a8))
	all := vector.Items{vector.Shape{Path: vector.Circle(point{}, 0.42), Fill: fill, Ink: vector.Black, Pen: 0.03}}
	if letters = strings.ToUpper(letters); letters != "" {
		size := min(0.52, 0.58/vector.Font{Size: 1, Bold: true}.Width(letters))
		text := vector.Text{
			Text: letters, At: xy(0, 0.36*size), Font: vector.Font{Size: size, Bold: true}, Align: vector.Centred,
		}
		all.Add(vector.Shape{Path: text.Outline(), Fill: inkOn(side)})
	}
	return all
}
