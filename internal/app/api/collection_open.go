package api

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/compose/movetext"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/parallel"
	"github.com/kelpie-chess/kelpie/internal/poll"
)

// converted is an entry of a file as the page holds it. It has no text if only a loss is to be told.
type converted struct {
	Text string `json:"text,omitempty"`
	// Lost says why some of the file is not in the text.
	Lost []string `json:"lost,omitempty"`
}

func convertEntry(e *collection.Entry) converted {
	fields := e.Kept()
	if fields == nil {
		return converted{Lost: []string{e.Refusal.Error()}}
	}
	text, lost := collection.AsPopeye(fields)
	c := converted{Text: text}
	for _, what := range slices.Concat(e.Lost, lost) {
		c.Lost = append(c.Lost, fmt.Sprintf("line %d: %s", e.Line, what))
	}
	return c
}

// convertFile passes on the entries of a file in their order. An error ends the file early.
func convertFile(
	ctx context.Context, text io.Reader, name string, take func(*collection.Entry, converted),
) (failure error) {
	entries := func(yield func(*collection.Entry) bool) {
		for e, err := range collection.Read(text, name, movetext.Player{}) {
			failure = cmp.Or(err, poll.Err(ctx))
			if failure != nil || !yield(e) {
				return
			}
		}
	}
	for e, result := range parallel.Map(entries, convertEntry) {
		if result.Crash != nil {
			return result.Crash
		}
		take(e, result.Value)
	}
	return failure
}

type opened struct {
	Texts []string `json:"texts"`
	// Lost says why some of the file is not among them, or may be garbled.
	Lost []string `json:"lost"`
}

func (o *opened) add(c converted) {
	o.Texts = append(o.Texts, c.Text)
	o.Lost = append(o.Lost, c.Lost...)
}

func open(ctx context.Context, f File) (opened, error) {
	out := opened{[]string{}, []string{}}
	text := charset.NewReader(bytes.NewReader(f.Content), nil)
	text.Guessed = func(message string) {
		out.Lost = append(out.Lost, message+"; if names look wrong, start kelpie serve with the file and -encoding")
	}
	failure := convertFile(ctx, text, f.Name, func(e *collection.Entry, c converted) {
		if e.Fields == nil {
			out.Lost = append(out.Lost, e.Refusal.Error())
			return
		}
		out.add(c)
	})
	if failure == nil || len(out.Texts) == 0 {
		return out, failure
	}
	out.Lost = append(out.Lost, failure.Error())
	return out, nil
}

var errNoProblem = errors.New("kelpie finds no position of a problem in it")

type splitRequest struct {
	Text string `json:"text"`
	// Format is empty for Popeye's language.
	Format string `json:"format"`
}

// split gives a text for each problem in one. A single problem in Popeye's language stays as it was typed.
func split(ctx context.Context, r splitRequest) (opened, error) {
	out := opened{[]string{}, []string{}}
	var refusal error
	hasProblem := false
	failure := convertFile(ctx, strings.NewReader(r.Text), "."+r.Format, func(e *collection.Entry, c converted) {
		if e.Fields == nil {
			refusal = errors.New(e.Refusal.Cause)
		}
		hasProblem = hasProblem || e.IsProblem()
		out.add(c)
	})
	switch {
	case !hasProblem:
		return out, errNoProblem
	case len(out.Texts) == 1 && r.Format == "" && failure == nil:
		return opened{[]string{r.Text}, []string{}}, nil
	}
	return out, cmp.Or(failure, refusal)
}
