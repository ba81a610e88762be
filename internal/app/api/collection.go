package api

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/compose/movetext"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/parallel"
)

func init() {
	offer("open", (*Service).open)
	offer("save", (*Service).save)
}

// The page holds each entry of a collection as Popeye's text, which carries all its fields.
type opened struct {
	Texts []string `json:"texts"`
	// Lost says why some of the file is not among them, or may be garbled.
	Lost []string `json:"lost"`
}

func (*Service) open(_ context.Context, f File) (opened, error) {
	out := opened{[]string{}, []string{}}
	text := charset.NewReader(bytes.NewReader(f.Content), nil)
	text.Guessed = func(message string) {
		out.Lost = append(out.Lost, message+"; if names look wrong, start kelpie serve with the file and -encoding")
	}
	var failure error
	entries := func(yield func(*collection.Entry) bool) {
		for e, err := range collection.Read(text, f.Name, movetext.Player{}) {
			failure = err
			if err != nil || !yield(e) {
				return
			}
		}
	}
	for _, result := range parallel.Map(entries, asTexts) {
		if result.Crash != nil {
			return out, result.Crash
		}
		out.Texts = append(out.Texts, result.Value.Texts...)
		out.Lost = append(out.Lost, result.Value.Lost...)
	}
	if failure == nil || len(out.Texts) == 0 {
		return out, failure
	}
	out.Lost = append(out.Lost, failure.Error())
	return out, nil
}

// asTexts gives the text of one entry, unless that could not be read.
func asTexts(e *collection.Entry) (out opened) {
	if e.Fields == nil {
		return opened{Lost: []string{e.Refusal.Error()}}
	}
	text, lost := collection.AsPopeye(e.Fields)
	out.Texts = []string{text}
	for _, what := range slices.Concat(e.Lost, lost) {
		out.Lost = append(out.Lost, fmt.Sprintf("line %d: %s", e.Line, what))
	}
	return out
}

func entryOf(text string) *collection.Entry {
	for e, err := range collection.Read(strings.NewReader(text), "", movetext.Player{}) {
		if err == nil {
			return e
		}
	}
	return &collection.Entry{Refusal: &problem.Refusal{Line: 1, Cause: "the text holds no problem"}}
}

type saveRequest struct {
	Texts  []string `json:"texts"`
	Format string   `json:"format"`
}

type saved struct {
	File
	// Lost names what the format cannot hold.
	Lost []string `json:"lost"`
}

func (*Service) save(_ context.Context, r saveRequest) (saved, error) {
	var out bytes.Buffer
	lost := []string{}
	w := collection.Writer{Out: &out, Format: collection.Called(r.Format), Player: movetext.Player{}}
	if w.Format == nil {
		return saved{}, errors.New("the format is olive, popeye, pgn or epd")
	}
	var failure error
	entries := func(yield func(*collection.Entry) bool) {
		for i, text := range r.Texts {
			// Someone may have typed or pasted several problems into one text.
			for e, err := range collection.Read(strings.NewReader(text), "", movetext.Player{}) {
				if err == nil && e.Fields == nil {
					err = e.Refusal
				}
				if err != nil {
					failure = fmt.Errorf("problem %d: %w", i+1, err)
					return
				}
				e.Number = i + 1
				if !yield(e) {
					return
				}
			}
		}
	}
	for e, prepared := range parallel.Map(entries, w.Prepare) {
		if prepared.Crash != nil {
			return saved{}, prepared.Crash
		}
		changes, err := w.Put(prepared.Value)
		if err != nil {
			return saved{}, err
		}
		for _, what := range changes {
			lost = append(lost, fmt.Sprintf("problem %d: %s", e.Number, what))
		}
	}
	if failure != nil {
		return saved{}, failure
	}
	err := w.Close()
	name := "collection." + append(w.Format.Extensions, w.Format.Name)[0]
	return saved{File{name, out.Bytes()}, lost}, err
}
