package api

import (
	"context"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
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
	Text    string `json:"text"`
	Board   string `json:"board"`
	Count   string `json:"count"`
	Credits string `json:"credits"`
	// Question stays the same while only spaces, credits and remarks change, so that a search can go on.
	Question string `json:"question"`
	// Intention changes with the written solution, and with all else that a test is told of the author's aim.
	Intention string `json:"intention"`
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

func (*Service) read(_ context.Context, r typed) (reading, error) {
	if _, err := fen.Parse(r.Text); err == nil {
		r.Text = "FEN " + strings.TrimSpace(r.Text) + "\n"
	}
	d := popeye.ReadDraft(r.Text)
	units := condition.Dressed(d.Conditions, &d.Diagram)
	out := reading{Text: r.Text, Count: diagram.Count(units), More: d.More, Caption: []string{},
		Notes: append([]string{}, d.Notes...)}
	out.Question = questionOf(r.Text, d.Language)
	out.Intention = intentionOf(r.Text)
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

func questionOf(text string, lang problem.Language) string {
	var question strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(text, "\r", "\n")) {
		words := strings.Fields(line)
		if len(words) > 0 && !slices.Contains(proseCommands, popeye.CommandCalled(lang, words[0])) {
			question.WriteString(strings.Join(words, " ") + "\n")
		}
	}
	return question.String()
}

// proseCommands take the rest of their line, which has no effect on the solution.
var proseCommands = []string{"Author", "Origin", "Award", "Title", "Remark"}

// whole returns the problem of a text that has no fault.
func (r typed) whole() (*problem.Problem, error) {
	d := popeye.ReadDraft(r.Text)
	if d.Fault != nil {
		return nil, d.Fault
	}
	return d.Problem, nil
}
