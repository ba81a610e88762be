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
	"github.com/kelpie-chess/kelpie/internal/solve"
)

func init() {
	offer("open", (*Service).open)
	offer("load", (*Service).load)
	offer("split", (*Service).split)
}

// converted is an entry of a file as the page holds it. It has no text if only a loss is to be told.
type converted struct {
	Text string `json:"text"`
	// Words are what a search looks through.
	Words string `json:"words"`
	// Lost says why some of the file is not in the text.
	Lost []string `json:"lost,omitempty"`
	// Fault says why the entry cannot be tested.
	Fault string `json:"fault,omitempty"`
	// Unstated says that the entry has a position, but no stipulation.
	Unstated bool `json:"unstated,omitempty"`
}

func convertEntry(e *collection.Entry) converted {
	fields := e.Kept()
	if fields == nil {
		return converted{Lost: []string{e.Refusal.Error()}}
	}
	text, lost := collection.AsPopeye(fields)
	c := converted{Text: text, Words: wordsOf(fields), Fault: faultOf(e)}
	c.Unstated = fields["stipulation"] == nil && (fields["fen"] != nil || fields["algebraic"] != nil)
	for _, what := range slices.Concat(e.Lost, lost) {
		c.Lost = append(c.Lost, fmt.Sprintf("line %d: %s", e.Line, what))
	}
	return c
}

// convertFile passes on the entries of a file in their order. An error ends the file early.
func convertFile(
	ctx context.Context, text io.Reader, name, stipulation string, take func(*collection.Entry, converted),
) (failure error) {
	entries := func(yield func(*collection.Entry) bool) {
		for e, err := range collection.ReadWith(text, name, movetext.Player{}, stipulation) {
			failure = cmp.Or(err, ctx.Err())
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

func (*Service) open(ctx context.Context, f File) (opened, error) {
	out := opened{[]string{}, []string{}}
	text := charset.NewReader(bytes.NewReader(f.Content), nil)
	text.Guessed = func(message string) {
		out.Lost = append(out.Lost, message+"; if names look wrong, start kelpie serve with the file and -encoding")
	}
	failure := convertFile(ctx, text, f.Name, "", func(e *collection.Entry, c converted) {
		if e.Fields == nil {
			out.Lost = append(out.Lost, e.Refusal.Error())
			return
		}
		out.Texts, out.Lost = append(out.Texts, c.Text), append(out.Lost, c.Lost...)
	})
	if failure == nil || len(out.Texts) == 0 {
		return out, failure
	}
	out.Lost = append(out.Lost, failure.Error())
	return out, nil
}

type loadRequest struct {
	Name string `json:"name"`
	// Packed is the file in gzip.
	Packed   []byte `json:"packed"`
	Encoding string `json:"encoding"`
	// Stipulation is for the entries that state none.
	Stipulation string `json:"stipulation"`
}

// loading has either a job, or the code pages among which the user must first choose.
type loading struct {
	ticket
	CodePages []codePage `json:"codePages,omitempty"`
}

// load is open as a job, so that the first entries of a large file can be shown at once. It keeps the entries that
// cannot be read, and refuses a file that has no problem at all.
func (s *Service) load(_ context.Context, r loadRequest) (loading, error) {
	content, err := unpack(r.Packed)
	if err != nil {
		return loading{}, err
	}
	text, choices, err := decodeFile(content, r.Encoding)
	if err != nil || choices != nil {
		return loading{CodePages: choices}, err
	}
	started, err := s.start(nil, func(ctx context.Context, j *job, _ *solve.Solver) error {
		return tellEntries(ctx, j, text, r)
	})
	return loading{ticket: started}, err
}

var errNoProblem = errors.New("kelpie finds no position of a problem in it")

func tellEntries(ctx context.Context, j *job, text []byte, r loadRequest) error {
	lines := bytes.Count(text, []byte("\n"))
	// Entries are held back until one of them shows that the file is a collection.
	var held []any
	isCollection := false
	failure := convertFile(ctx, bytes.NewReader(text), r.Name, r.Stipulation, func(e *collection.Entry, c converted) {
		held, isCollection = append(held, c), isCollection || e.IsProblem()
		if isCollection {
			j.tell(func(n *news) { n.Items, n.Done, n.Tasks = append(n.Items, held...), e.Line, lines })
			held = nil
		}
	})
	switch {
	case ctx.Err() != nil:
		return errors.New("the reading was stopped")
	case !isCollection:
		return errNoProblem
	case failure != nil:
		rest := converted{Lost: []string{"the rest of the file is missing: " + failure.Error()}}
		j.tell(func(n *news) { n.Items = append(n.Items, rest) })
	}
	return nil
}

type splitRequest struct {
	Text string `json:"text"`
	// Format is empty for Popeye's language.
	Format string `json:"format"`
}

// split gives a text for each problem in one. A single problem in Popeye's language stays as it was typed.
func (*Service) split(ctx context.Context, r splitRequest) (opened, error) {
	out := opened{[]string{}, []string{}}
	var refusal error
	hasProblem := false
	failure := convertFile(ctx, strings.NewReader(r.Text), "."+r.Format, "", func(e *collection.Entry, c converted) {
		if e.Fields == nil {
			refusal = errors.New(e.Refusal.Cause)
		}
		hasProblem = hasProblem || e.IsProblem()
		out.Texts, out.Lost = append(out.Texts, c.Text), append(out.Lost, c.Lost...)
	})
	switch {
	case !hasProblem:
		return out, errNoProblem
	case len(out.Texts) == 1 && r.Format == "" && failure == nil:
		return opened{[]string{r.Text}, []string{}}, nil
	}
	return out, cmp.Or(failure, refusal)
}
