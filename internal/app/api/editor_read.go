package api

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/app/screen"
	"github.com/kelpie-chess/kelpie/internal/app/wording"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
)

// typed is a problem in Popeye's language, and the side from which it is seen.
type typed struct {
	Text   string `json:"text"`
	Turned bool   `json:"turned"`
}

// whole returns the problem of a text that has no fault.
func (r typed) whole() (*problem.Problem, error) {
	p, fault := popeye.ReadWhole(r.Text)
	if fault != nil {
		return nil, fault
	}
	return p, nil
}

type reading struct {
	// Text differs from that of the request if it was edited, or was a bare FEN.
	Text string `json:"text"`
	screen.Picture
	// PositionA is the start of a game from A to B.
	PositionA *screen.Picture `json:"positionA,omitempty"`
	Credits   string          `json:"credits"`
	// Question stays the same while only spaces, credits and remarks change, so that a search can go on.
	Question string `json:"question"`
	// Intention changes with the written solution, and with all else that a test is told of the author's aim.
	Intention string `json:"intention"`
	// Game is empty in chess.
	Game    string   `json:"game"`
	Caption []string `json:"caption"`
	// Printed is the caption as the page shows it.
	Printed []string       `json:"printed"`
	Notes   []string       `json:"notes"`
	More    bool           `json:"more"`
	Fault   *wording.Fault `json:"fault,omitempty"`
	// Fairies are the English letters of the fairy pieces that the problem has or defines.
	Fairies []string       `json:"fairies"`
	Fields  []carriedField `json:"fields"`
}

// carriedField is one that some lines of remarks hold.
type carriedField struct {
	Name      string `json:"name"`
	Value     string `json:"value"`
	FirstLine int    `json:"firstLine"`
	LastLine  int    `json:"lastLine"`
}

func read(r typed) (reading, error) {
	r.Text = popeye.WithFENCommand(r.Text)
	outline := popeye.ReadOutline(r.Text)
	d := outline.Draft
	out := reading{Text: r.Text, More: d.More, Caption: []string{}, Notes: append([]string{}, d.Notes...),
		Question: outline.Essence(), Intention: intentionOf(r.Text), Fairies: fairiesOf(d), Fields: []carriedField{}}
	out.Picture = screen.Diagram(d.Problem, condition.InPositionB(d.Conditions), &d.Diagram, r.Turned)
	if d.Start != nil {
		out.PositionA = new(screen.Diagram(d.Problem, d.Conditions, d.Start, r.Turned))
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
	out.Fault = wording.FaultOf(d)
	if d.Fault == nil {
		out.Caption = append(out.Caption, diagram.PlateOf(d.Problem).Caption...)
	}
	out.Printed = wording.Each(out.Caption, popeye.WithArrows)
	return out, nil
}

// intentionOf sums up all that the remarks of a text tell a test: the written solution, their number, and keywords.
func intentionOf(text string) string {
	fields := entryOf(text).Fields
	intent := check.IntentOf(fields)
	return fmt.Sprintf("%q %q %q %t", fields.Text("solution"), intent.Count, intent.Flaw, intent.Retro)
}

type suggestRequest struct {
	typed
	// Before is the text up to the word that is being typed.
	Before string `json:"before"`
}

// suggest lists the words that may come next, in the language of the whole text.
func suggest(r suggestRequest) ([]popeye.Suggestion, error) {
	return append([]popeye.Suggestion{}, popeye.Suggest(r.Before, popeye.ReadDraft(r.Text).Language)...), nil
}
