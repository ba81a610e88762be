package past

import (
	"errors"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
)

// Line holds all that is needed to draw its positions, so that it outlasts its job.
type Line struct {
	// Array is that from which a game of Chess960 starts.
	Array string         `json:"array,omitempty"`
	Start []board.Placed `json:"start"`
	Moves []Move         `json:"moves"`
}

// Move is played or taken back in a Line.
type Move struct {
	// Number is such as "1." or "1...", and is empty for a retraction.
	Number  string         `json:"number"`
	Text    string         `json:"text"`
	Effects []board.Effect `json:"effects"`
}

func (a *analysis) line(start *board.Diagram, steps []problem.Step) *Line {
	line := &Line{Moves: []Move{}}
	for sq, unit := range condition.Dressed(a.problem.Conditions, start).Units() {
		line.Start = append(line.Start, board.Placed{Piece: unit, Square: sq})
	}
	notation := popeye.NotationOf(a.problem, a.problem.Language)
	for i, step := range steps {
		move := Move{Text: notation.Step(&step), Effects: step.AllEffects()}
		if step.Retracted {
			move.Effects = board.Reversed(move.Effects)
		} else {
			move.Number = problem.PlyNumber(1 + i + int(steps[0].Side))
		}
		line.Moves = append(line.Moves, move)
	}
	return line
}

// game is a line from the start of the game. The array counts only if the problem is in Chess960 and names none.
func (a *analysis) game(array int, steps []problem.Step) *Line {
	c := a.problem.Conditions
	if c.Chess960 && c.Array == nil {
		c.Array = &array
	}
	start, _ := compile.GameRules(c).GameArray()
	line := a.line(start, steps)
	if c.Chess960 {
		line.Array = compile.ArrayText(*c.Array)
	}
	return line
}

// ErrOffTheBoard refuses a line that was made for another board.
var ErrOffTheBoard = errors.New("the line does not fit the board")

// End returns the units after all moves, and the effects of the last.
func (l *Line) End(g board.Geometry) (units *board.Diagram, last []board.Effect, err error) {
	isOff := func(sq board.Square) bool { return sq != board.NoSquare && int(sq) >= g.Size() }
	units = &board.Diagram{Geometry: g}
	for _, unit := range l.Start {
		if isOff(unit.Square) || unit.Square == board.NoSquare {
			return nil, nil, ErrOffTheBoard
		}
		units.Put(unit.Square, unit.Piece)
	}
	for _, move := range l.Moves {
		last = move.Effects
		if slices.ContainsFunc(last, func(e board.Effect) bool { return isOff(e.From) || isOff(e.To) }) {
			return nil, nil, ErrOffTheBoard
		}
		units.Apply(last)
	}
	return units, last, nil
}
