package api

import (
	"context"
	"fmt"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

func init() {
	offer("edit", (*Service).edit)
	offer("men", (*Service).men)
}

// man is a unit as the page names it. One without letters is none.
type man struct {
	Side       string   `json:"side"`
	Letters    string   `json:"letters"`
	Attributes []string `json:"attributes,omitempty"`
}

var sides = map[string]board.Side{"white": board.White, "black": board.Black, "neutral": board.Neutral}

func sideName(side board.Side) string { return strings.ToLower(side.String()) }

type editRequest struct {
	typed
	// The unit on From goes to To, or leaves the board. Without From, Man is put on To.
	From      string `json:"from"`
	To        string `json:"to"`
	Man       man    `json:"man"`
	Clear     bool   `json:"clear"`
	Condition string `json:"condition"`
}

func (s *Service) edit(ctx context.Context, r editRequest) (_ reading, err error) {
	d := popeye.ReadDraft(r.Text)
	units := d.Diagram
	from, _ := units.CutSquare(r.From)
	to, _ := units.CutSquare(r.To)
	unit, known := d.Unit(sides[r.Man.Side], r.Man.Letters, r.Man.Attributes)
	switch {
	case r.Condition != "":
		r.Text = withCondition(d, r.Condition)
		return s.read(ctx, r.typed)
	case r.Clear:
		units, to = board.Diagram{Geometry: units.Geometry}, board.NoSquare
	case from != board.NoSquare:
		unit = units.At(from)
		units.Put(from, board.Piece{})
	case to == board.NoSquare:
		return reading{}, fmt.Errorf("%q is no square of the board", r.To)
	case !known:
		return reading{}, fmt.Errorf("no piece has the letters %q", r.Man.Letters)
	}
	if to != board.NoSquare {
		units.Put(to, unit)
	}
	if r.Text, err = d.WithUnits(&units); err != nil {
		return reading{}, err
	}
	return s.read(ctx, r.typed)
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

type menRequest struct {
	typed
	// Fairy gives the letters of one more piece.
	Fairy string `json:"fairy"`
}

type figure struct {
	man
	Name   string `json:"name"`
	Figure string `json:"figure"`
}

// men lists those that can be put on the board, a row for each side.
func (*Service) men(_ context.Context, r menRequest) (rows [][]figure, err error) {
	d := popeye.ReadDraft(r.Text)
	letters, colours, n := strings.Fields("K Q R B S P "+r.Fairy),
		[]board.Side{board.White, board.Black, board.Neutral}, popeye.NotationOf(d.Problem, problem.English)
	if d.Game != nil {
		game, err := variant.Called(d.Game.Name)
		if err != nil {
			return nil, err
		}
		letters, colours = strings.Split(game.Dialect().Letters[board.White][:len(game.Men)], ""), colours[:2]
	}
	for _, side := range colours {
		row := []figure{}
		for _, name := range letters[:min(len(letters), 16)] {
			if unit, ok := d.Unit(side, name, nil); ok {
				title := sideName(side) + " " + n.KindName(unit.Kind)
				drawing := diagram.OfProblem(d.Problem, d.Conditions, &d.Diagram, unit.Kind).Men.Page(title, unit)
				row = append(row, figure{man{Side: sideName(side), Letters: name}, title, drawing.SVG()})
			}
		}
		rows = append(rows, row)
	}
	return rows, nil
}
