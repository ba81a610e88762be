package api

import (
	"errors"
	"fmt"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
)

// edited is a problem, and which of its positions is meant.
type edited struct {
	typed
	// InA means the start of a game from A to B. Otherwise it is the diagram.
	InA bool `json:"inA"`
}

func (r edited) draft() *popeye.Draft {
	d := popeye.ReadDraft(popeye.WithFENCommand(r.Text))
	if r.InA && d.Start != nil {
		return d.PositionA()
	}
	return d
}

type editRequest struct {
	edited
	// The unit on From goes to To, or leaves the board. Without From, Man is put on To.
	From string `json:"from"`
	To   string `json:"to"`
	Man  man    `json:"man"`
	// Clear takes off the men. ClearAll also takes away the credits, remarks and twins.
	Clear     bool   `json:"clear"`
	ClearAll  bool   `json:"clearAll"`
	Array     bool   `json:"array"`
	Transform string `json:"transform"`
	Condition string `json:"condition"`
}

func edit(r editRequest) (_ reading, err error) {
	switch d := r.draft(); {
	case r.Condition != "":
		r.Text = withCondition(d, r.Condition)
	case r.Clear:
		r.Text, err = r.withUnits(d, &board.Diagram{Geometry: d.Diagram.Geometry})
	case r.ClearAll:
		r.Text, err = popeye.ReadOutline(popeye.WithFENCommand(r.Text)).Cleared()
	case r.Array:
		r.Text, err = d.WithArray()
	case r.Transform != "":
		r.Text, err = r.transformed(d)
	default:
		r.Text, err = r.withOneUnit(d)
	}
	if err != nil {
		return reading{}, err
	}
	return read(r.typed)
}

// withOneUnit moves, removes or adds a unit.
func (r editRequest) withOneUnit(d *popeye.Draft) (string, error) {
	units := d.Diagram
	from, _ := units.CutSquare(r.From)
	to, _ := units.CutSquare(r.To)
	unit, known := d.Unit(sides[r.Man.Side], r.Man.Letters, r.Man.Attributes)
	switch {
	case from != board.NoSquare && units.At(from).IsEmpty():
		return r.Text, nil
	case from != board.NoSquare:
		unit = units.At(from)
		units.Put(from, board.Piece{})
	case to == board.NoSquare:
		return "", fmt.Errorf("%q is no square of the board", r.To)
	case !known:
		return "", fmt.Errorf("no piece has the letters %q", r.Man.Letters)
	}
	if to != board.NoSquare {
		units.Put(to, unit)
	}
	return r.withUnits(d, &units)
}

// withUnits refuses a text from which other units would be read, as one in the form of another program may be.
func (r edited) withUnits(d *popeye.Draft, units *board.Diagram) (_ string, err error) {
	r.Text, err = d.WithUnits(units)
	if err != nil {
		return "", err
	}
	again := r.draft().Diagram
	differs := func(sq board.Square) bool { return again.At(sq).IsEmpty() != units.At(sq).IsEmpty() }
	if again.Geometry != units.Geometry || !units.Where(differs).IsEmpty() {
		return "", errors.New("the board cannot make that change to this text; make it in the text")
	}
	return r.Text, nil
}

// transformations are named as they look, from whichever side the board is seen.
var transformations = map[string]problem.Change{
	"rotate-left":  {Kind: problem.Transform, Symmetry: problem.Rotate90},
	"rotate-right": {Kind: problem.Transform, Symmetry: problem.Rotate270},
	"mirror-files": {Kind: problem.Transform, Symmetry: problem.MirrorA1H1},
	"mirror-ranks": {Kind: problem.Transform, Symmetry: problem.MirrorA1A8},
	"swap-colours": {Kind: problem.SwapColours},
}

var shifts = map[string][2]int{"left": {-1, 0}, "right": {1, 0}, "up": {0, 1}, "down": {0, -1}}

// transformed changes the position as a twin would.
func (r editRequest) transformed(d *popeye.Draft) (string, error) {
	change, known := transformations[r.Transform]
	if step, isShift := shifts[r.Transform]; isShift {
		change = problem.Change{Kind: problem.Shift, From: d.Diagram.Square(1, 1)}
		change.To = d.Diagram.Square(1+step[0], 1+step[1])
		if r.Turned {
			change.From, change.To = change.To, change.From
		}
	} else if !known {
		return "", fmt.Errorf("%q is no transformation", r.Transform)
	}
	twinned := problem.Problem{Diagram: d.Diagram, Twins: []problem.Twin{{Changes: []problem.Change{change}}}}
	parts, err := twinned.Parts()
	if twin, ok := errors.AsType[*problem.TwinError](err); ok {
		return "", twin.Err
	}
	return r.withUnits(d, &parts[1].Diagram)
}

// withCondition leaves a condition as it was typed if it lacks a parameter, so that the page shows the fault there.
// So it does on another board, or with pieces of one's own, where the words may mean something else.
func withCondition(d *popeye.Draft, words string) string {
	c, err := popeye.ParseConditions(words)
	if err != nil || c.IsEmpty() || d.Diagram.Geometry != board.Orthodox || d.OwnPieces != nil || d.Game != nil {
		return d.WithConditionWords(words)
	}
	return d.WithConditions(c)
}

type pasteRequest struct {
	edited
	Pasted string `json:"pasted"`
	// Line is what stands before the cursor on its line, if the paste is into the text.
	Line string `json:"line"`
}

type pasteAnswer struct {
	reading
	// IsPosition says that what was pasted has become the position. Otherwise the text is as it was.
	IsPosition bool `json:"isPosition"`
}

// paste takes a FEN or Forsyth notation for the position, and keeps the rest of the problem.
func paste(r pasteRequest) (out pasteAnswer, err error) {
	d := r.draft()
	text, err := d.WithPosition(r.Pasted)
	out.IsPosition = !errors.Is(err, popeye.ErrNoPosition) && !d.AwaitsText(r.Line)
	if out.IsPosition && err != nil {
		return out, err
	}
	if out.IsPosition {
		r.Text = text
	}
	out.reading, err = read(r.typed)
	return out, err
}
