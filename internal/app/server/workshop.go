package server

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kelpie-chess/kelpie/internal/compose/movetext"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/repair"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/parallel"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// The page holds each entry of a collection as Popeye's text, which carries all its fields.
type opened struct {
	Texts []string `json:"texts"`
	// Lost says why some of the file is not among them, or may be garbled.
	Lost []string `json:"lost"`
}

func open(_ context.Context, f File) (opened, error) {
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

func save(_ context.Context, r saveRequest) (saved, error) {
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

type checkRequest struct {
	Texts []string `json:"texts"`
	limit
}

// check tells the rows of each entry, in order.
func (s *Server) check(_ context.Context, r checkRequest) (ticket, error) {
	return s.start(nil, func(ctx context.Context, j *job, solver *solve.Solver) error {
		column := check.Column{Solver: *solver}
		column.Solver.MaxTime, column.Solver.Progress = cmp.Or(r.within(solver.MaxTime), time.Minute), nil
		entries := func(yield func(check.Tested) bool) {
			for i, text := range r.Texts {
				e := entryOf(text)
				e.Number = i + 1
				if !yield(check.Tested{Entry: e}) {
					return
				}
			}
		}
		for tested := range column.Test(ctx, entries) {
			j.tell(func(n *news) {
				n.Items = append(n.Items, tested.Rows(s.Program))
				n.Stage, n.Done, n.Tasks = "testing", len(n.Items), len(r.Texts)
			})
		}
		return nil
	})
}

type repairRequest struct {
	typed
	// Line replaces the solution in the text.
	Line string `json:"line"`
}

type version struct {
	Changes string `json:"changes"`
	Text    string `json:"text"`
	Board   string `json:"board"`
	// Place is its rank by economy, from 0, among the versions so far.
	Place int `json:"place"`
}

const mostVersions = 60

func (s *Server) repair(_ context.Context, r repairRequest) (ticket, error) {
	e := entryOf(r.Text)
	if e.Problem == nil {
		return ticket{}, e.Refusal
	}
	check.Intend(e.Fields, r.Line)
	return s.start(nil, func(ctx context.Context, j *job, solver *solve.Solver) error {
		solver.Progress = nil
		search := repair.Search{Checker: check.Checker{Solver: solver}}
		j.tell(func(n *news) { n.Stage = "searching for versions" })
		results, err := search.Begin(ctx, e.Problem, check.IntentOfEntry(e))
		switch {
		case err != nil:
			return err
		case repair.NeedsNone(results):
			return errors.New("the problem is sound, so there is nothing to repair")
		case !search.HasIntention():
			return errors.New("give the intended play, for every twin")
		}
		var found []*repair.Version
		search.Found = func(v *repair.Version) bool {
			item := version{Changes: v.String(), Board: onScreen(changed(e.Problem, v.Problem), r.Turned)}
			item.Text, _ = collection.AsPopeye(v.Fields(context.WithoutCancel(ctx), e.Fields))
			for _, other := range found {
				if repair.ByEconomy(other, v) <= 0 {
					item.Place++
				}
			}
			found = append(found, v)
			j.tell(func(n *news) { n.Items, n.Found = append(n.Items, item), len(found) })
			return len(found) < mostVersions
		}
		search.Run(ctx)
		j.tell(func(n *news) { n.Stage = search.Summary(false) })
		return nil
	})
}

// changed rings the squares on which a version differs.
func changed(original, version *problem.Problem) *diagram.Scene {
	scene := diagram.OfProblem(version, version.Conditions, &version.Diagram)
	for sq := range board.Square(version.Diagram.Size()) {
		if version.Diagram.At(sq) != original.Diagram.At(sq) {
			scene.Marked = append(scene.Marked, sq)
		}
	}
	return scene
}
