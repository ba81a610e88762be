package api

import (
	"context"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
)

func init() { offer("read", (*Service).read) }

// typed is a problem in Popeye's language, and the side from which it is seen.
type typed struct {
	Text   string `json:"text"`
	Turned bool   `json:"turned"`
}

type reading struct {
	// Text differs from that of the request if it was edited, or was a bare FEN.
	Text string `json:"text"`
	picture
	// PositionA is the start of a game from A to B.
	PositionA *picture `json:"positionA,omitempty"`
	Credits   string   `json:"credits"`
	// Question stays the same while only spaces, credits and remarks change, so that a search can go on.
	Question string `json:"question"`
	// Intention changes with the written solution, and with all else that a test is told of the author's aim.
	Intention string `json:"intention"`
	// Game is empty in chess.
	Game    string   `json:"game"`
	Caption []string `json:"caption"`
	// Printed is the caption as the page shows it.
	Printed []string `json:"printed"`
	Notes   []string `json:"notes"`
	More    bool     `json:"more"`
	Fault   *mistake `json:"fault,omitempty"`
	// Fairies are the English letters of the fairy pieces that the problem has or defines.
	Fairies []string       `json:"fairies"`
	Fields  []carriedField `json:"fields"`
}

type picture struct {
	Board string `json:"board"`
	Count string `json:"count"`
}

// carriedField is one that some lines of remarks hold.
type carriedField struct {
	Name      string `json:"name"`
	Value     string `json:"value"`
	FirstLine int    `json:"firstLine"`
	LastLine  int    `json:"lastLine"`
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

func (*Service) read(_ context.Context, r typed) (reading, error) {
	r.Text = withFENCommand(r.Text)
	outline := popeye.ReadOutline(r.Text)
	d := outline.Draft
	out := reading{Text: r.Text, More: d.More, Caption: []string{}, Notes: append([]string{}, d.Notes...),
		Question: outline.Essence(), Intention: intentionOf(r.Text), Fairies: fairiesOf(d), Fields: []carriedField{}}
	out.picture = pictureOf(d.Problem, condition.InPositionB(d.Conditions), &d.Diagram, r.Turned)
	if d.Start != nil {
		out.PositionA = new(pictureOf(d.Problem, d.Conditions, d.Start, r.Turned))
	}
	if d.Game != nil {
		out.Game = d.Game.Name
	}
	out.Credits = strings.Join(slices.Concat(d.Credits.Authors, d.Credits.Origins, d.Credits.Titles), "; ")
	for _, f := range collection.CarriedIn(r.Text) {
		out.Fields = append(out.Fields, carriedField{f.Name, f.Value, f.FirstLine, f.LastLine})
		if f.GivesPlay() {
			out.Question += f.Name + ": " + f.Value + "\n"
		}
	}
	if d.Stipulation != nil {
		out.Caption = []string{d.Stipulation.Text}
	}
	if d.Fault != nil {
		out.Fault = &mistake{d.Fault.Line, d.Fault.Word, forPage(d.Fault.Cause)}
	} else {
		out.Caption = append(out.Caption, diagram.PlateOf(d.Problem).Caption...)
	}
	out.Printed = each(out.Caption, withArrows)
	return out, nil
}

// withFENCommand makes Popeye's text of a bare FEN.
func withFENCommand(text string) string {
	if _, err := fen.Parse(text); err != nil {
		return text
	}
	return "FEN " + strings.TrimSpace(text) + "\n"
}

func pictureOf(p *problem.Problem, c problem.Conditions, units *board.Diagram, turned bool) picture {
	units = condition.Dressed(p.Conditions, units)
	return picture{onScreen(diagram.OfProblem(p, c, units), turned), diagram.Count(units)}
}

// whole returns the problem of a text that has no fault.
func (r typed) whole() (*problem.Problem, error) {
	d := popeye.ReadDraft(r.Text)
	if d.Fault != nil {
		return nil, d.Fault
	}
	return d.Problem, nil
}
