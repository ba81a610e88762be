package api

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/app/screen"
	"github.com/kelpie-chess/kelpie/internal/app/wording"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/parallel"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
)

func cards(r entryTexts) (described[card], error) { return describeEntries(r, cardOf) }

func searchWords(r entryTexts) (described[string], error) {
	return describeEntries(r, func(text string) string { return wordsOf(entryOf(text).Fields) })
}

// described has an item for each text of the request.
type described[Item any] struct {
	Items []Item `json:"items"`
}

func describeEntries[Item any](r entryTexts, describe func(string) Item) (out described[Item], err error) {
	texts, err := r.all()
	out.Items = []Item{}
	for _, result := range parallel.Map(slices.Values(texts), describe) {
		if result.Crash != nil {
			return out, result.Crash
		}
		out.Items = append(out.Items, result.Value)
	}
	return out, err
}

// wordsOf joins what a search looks through.
func wordsOf(f collection.Fields) string {
	c := f.Credits()
	return strings.Join(slices.Concat(c.Authors, c.Origins, c.Awards, c.Titles, []string{f.Text("stipulation")},
		f.List("options"), f.List("keywords")), " ")
}

func faultOf(e *collection.Entry) string {
	if check.CanTest(e) {
		return ""
	}
	return wording.ForPage(e.Refusal.Cause)
}

// card is an entry as the view of a collection shows it.
type card struct {
	Authors []string `json:"authors,omitempty"`
	// Heading holds the source, the award and the title.
	Heading     []string `json:"heading,omitempty"`
	Board       string   `json:"board,omitempty"`
	Stipulation string   `json:"stipulation"`
	Count       string   `json:"count,omitempty"`
	Caption     []string `json:"caption,omitempty"`
	Keywords    []string `json:"keywords,omitempty"`
	Comments    []string `json:"comments,omitempty"`
	Solution    string   `json:"solution,omitempty"`
	// Fault says why the problem cannot be solved.
	Fault string `json:"fault,omitempty"`
	// Problems counts those in the text, of which the card shows the first.
	Problems int `json:"problems"`
	// Unread is the entry as it stood in its file, if it could not be read at all.
	Unread *splitRequest `json:"unread,omitempty"`
}

func cardOf(text string) card {
	entries := entriesOf(text)
	e, credits := entries[0], entries[0].Fields.Credits()
	c := card{
		Heading: slices.Concat(credits.Origins, credits.Awards, credits.Titles), Problems: len(entries),
		Stipulation: e.Fields.Text("stipulation"), Solution: strings.TrimSpace(e.Fields.Text("solution")),
		Keywords: e.Fields.List("keywords"), Comments: e.Fields.List("comments"), Fault: faultOf(e),
	}
	for _, name := range credits.Authors {
		c.Authors = append(c.Authors, problem.GivenNameFirst(name))
	}
	if unread := e.Fields.Unread(); unread != nil {
		c.Unread = &splitRequest{unread.Text, unread.Format.Name}
		return c
	}
	p := e.Problem
	switch position := e.Fields.Text("fen"); {
	case p == nil && position != "" && e.Fields["algebraic"] == nil:
		p = popeye.ReadDraft("FEN " + position).Problem
	case p == nil:
		p = popeye.ReadDraft(text).Problem
	default:
		c.Stipulation, c.Caption = p.Stipulation.Text, wording.Each(diagram.PlateOf(p).Caption, popeye.WithArrows)
	}
	units := condition.Dressed(p.Conditions, &p.Diagram)
	scene := diagram.OfProblem(p, condition.InPositionB(p.Conditions), units)
	scene.Palette = diagram.Wood
	c.Board, c.Count = scene.Page("The diagram", screen.Cell).SVG(), diagram.Count(units)
	return c
}
