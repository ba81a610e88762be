package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/manual"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/render/vector"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

type aboutAnswer struct {
	Program string        `json:"program"`
	Rules   []manual.Rule `json:"rules"`
	Given   *File         `json:"given,omitempty"`
}

func (s *Server) about(context.Context, struct{}) (aboutAnswer, error) {
	return aboutAnswer{s.Program, manual.Rules(), s.Given}, nil
}

// typed is a problem in Popeye's language, and the side from which it is seen.
type typed struct {
	Text   string `json:"text"`
	Turned bool   `json:"turned"`
}

type reading struct {
	// Text differs from that of the request if it was edited, or was a bare FEN.
	Text    string `json:"text"`
	Board   string `json:"board"`
	Count   string `json:"count"`
	Credits string `json:"credits"`
	// Game is empty in chess.
	Game    string   `json:"game"`
	Caption []string `json:"caption"`
	Notes   []string `json:"notes"`
	More    bool     `json:"more"`
	Fault   *mistake `json:"fault,omitempty"`
}

type mistake struct {
	Line  int    `json:"line"`
	Word  string `json:"word"`
	Cause string `json:"cause"`
}

// screenCell is the size of a cell in a drawing for the page, which scales it.
const screenCell = 10

func onScreen(s *diagram.Scene, turned bool) string {
	s.Palette, s.Names, s.Turned = diagram.Wood, true, turned
	return s.Page("The board", screenCell).SVG()
}

func read(_ context.Context, r typed) (reading, error) {
	if _, err := fen.Parse(r.Text); err == nil {
		r.Text = "FEN " + strings.TrimSpace(r.Text) + "\n"
	}
	d := popeye.ReadDraft(r.Text)
	units := condition.Dressed(d.Conditions, &d.Diagram)
	out := reading{Text: r.Text, Count: diagram.Count(units), More: d.More, Caption: []string{},
		Notes: append([]string{}, d.Notes...)}
	out.Board = onScreen(diagram.OfProblem(d.Problem, condition.InPositionB(d.Conditions), units), r.Turned)
	if d.Game != nil {
		out.Game = d.Game.Name
	}
	out.Credits = strings.Join(slices.Concat(d.Credits.Authors, d.Credits.Origins, d.Credits.Titles), "; ")
	if d.Fault != nil {
		out.Fault = &mistake{d.Fault.Line, d.Fault.Word, d.Fault.Cause}
	} else {
		out.Caption = append([]string{d.Stipulation.Text}, diagram.PlateOf(d.Problem).Caption...)
	}
	return out, nil
}

// whole returns the problem of a text that has no fault.
func (r typed) whole() (*problem.Problem, error) {
	d := popeye.ReadDraft(r.Text)
	if d.Fault != nil {
		return nil, d.Fault
	}
	return d.Problem, nil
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

func edit(ctx context.Context, r editRequest) (_ reading, err error) {
	d := popeye.ReadDraft(r.Text)
	units := d.Diagram
	from, _ := units.CutSquare(r.From)
	to, _ := units.CutSquare(r.To)
	unit, known := d.Unit(sides[r.Man.Side], r.Man.Letters, r.Man.Attributes)
	switch {
	case r.Condition != "":
		r.Text = withCondition(d, r.Condition)
		return read(ctx, r.typed)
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
	return read(ctx, r.typed)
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

type offer struct {
	man
	Name   string `json:"name"`
	Figure string `json:"figure"`
}

// men lists those that can be put on the board, a row for each side.
func men(_ context.Context, r menRequest) (rows [][]offer, err error) {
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
		row := []offer{}
		for _, name := range letters[:min(len(letters), 16)] {
			if unit, ok := d.Unit(side, name, nil); ok {
				title := sideName(side) + " " + n.KindName(unit.Kind)
				figure := diagram.OfProblem(d.Problem, d.Conditions, &d.Diagram, unit.Kind).Men.Page(title, unit)
				row = append(row, offer{man{Side: sideName(side), Letters: name}, title, figure.SVG()})
			}
		}
		rows = append(rows, row)
	}
	return rows, nil
}

type plateRequest struct {
	typed
	Format string `json:"format"`
}

// drawPlate gives the diagram as a file.
func drawPlate(_ context.Context, r plateRequest) (File, error) {
	p, err := r.whole()
	if err != nil {
		return File{}, err
	}
	if !slices.Contains(vector.Formats, r.Format) {
		return File{}, errors.New("the format is one of " + strings.Join(vector.Formats, ", "))
	}
	var out bytes.Buffer
	err = vector.Write(&out, r.Format, 300, diagram.PlateOf(p).Page(6))
	return File{"diagram." + r.Format, out.Bytes()}, err
}
