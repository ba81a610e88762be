package api

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/movetext"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/parallel"
	"github.com/kelpie-chess/kelpie/internal/poll"
)

// entryTexts are entries of a collection. The page holds each as Popeye's text, which carries all its fields.
type entryTexts struct {
	Texts []string `json:"texts"`
	// Packed is the same list in JSON and gzip, by which a large collection fits into a request.
	Packed []byte `json:"packed,omitempty"`
}

func (r entryTexts) all() (texts []string, err error) {
	if r.Packed == nil {
		return r.Texts, nil
	}
	list, err := unpack(r.Packed)
	if err == nil {
		err = json.Unmarshal(list, &texts)
	}
	return texts, err
}

func unpack(packed []byte) ([]byte, error) {
	const mostBytes = 256 << 20
	in, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	content, err := io.ReadAll(io.LimitReader(in, mostBytes+1))
	if len(content) > mostBytes {
		return nil, fmt.Errorf("the collection is too large: the limit is %d MB", mostBytes>>20)
	}
	return content, err
}

// entriesOf reads the text of an entry, into which someone may have typed several problems. There is at least one.
func entriesOf(text string) (entries []*collection.Entry) {
	for e, err := range collection.Read(strings.NewReader(text), "", movetext.Player{}) {
		if err != nil {
			e = &collection.Entry{Refusal: &problem.Refusal{Line: 1, Cause: err.Error()}}
		}
		if unread := e.Fields.Unread(); unread != nil {
			e.Refusal = &problem.Refusal{Line: 1, Cause: unread.Cause}
		}
		entries = append(entries, e)
	}
	keepBoardEmpty(entries[0], text)
	return entries
}

// keepBoardEmpty gives an entry without pieces the empty board that its composer sees. In a file it has the game array.
func keepBoardEmpty(e *collection.Entry, text string) {
	const unitsInArray = 16
	if e.Problem == nil || e.Problem.Diagram.Count(board.White) != unitsInArray {
		return
	}
	if draft := popeye.ReadDraft(text); draft.Fault != nil && draft.Diagram.IsEmpty() {
		e.Problem, e.Refusal = nil, draft.Fault
		delete(e.Fields, "algebraic")
	}
}

func entryOf(text string) *collection.Entry { return entriesOf(text)[0] }

type saveRequest struct {
	entryTexts
	Format string `json:"format"`
}

type saved struct {
	File
	// Lost names what the format cannot hold.
	Lost []string `json:"lost"`
}

func save(ctx context.Context, r saveRequest) (saved, error) {
	var out bytes.Buffer
	w := &collection.Writer{Out: &out, Format: collection.Called(r.Format), Player: movetext.Player{}}
	if w.Format == nil {
		return saved{}, errors.New("the format is olive, popeye, pgn or epd")
	}
	texts, err := r.all()
	if err != nil {
		return saved{}, err
	}
	lost, number := []string{}, 0
	prepare := func(text string) preparedText { return prepareText(w, text) }
	for _, result := range parallel.Map(slices.Values(texts), prepare) {
		number++
		if err := errors.Join(result.Crash, result.Value.fault, poll.Err(ctx)); err != nil {
			return saved{}, fmt.Errorf("problem %d: %w", number, err)
		}
		for _, prepared := range result.Value.entries {
			changes, err := w.Put(prepared)
			if err != nil {
				return saved{}, fmt.Errorf("problem %d: %w", number, errors.Unwrap(err))
			}
			for _, what := range changes {
				lost = append(lost, fmt.Sprintf("problem %d: %s", number, what))
			}
		}
	}
	err = w.Close()
	name := "collection." + append(w.Format.Extensions, w.Format.Name)[0]
	return saved{File{name, out.Bytes()}, lost}, err
}

// preparedText holds the problems of one text in the format of a file.
type preparedText struct {
	entries []collection.Prepared
	fault   error
}

func prepareText(w *collection.Writer, text string) (p preparedText) {
	for _, e := range entriesOf(text) {
		e.Fields = e.Kept()
		if e.Fields == nil {
			return preparedText{fault: e.Refusal}
		}
		p.entries = append(p.entries, w.Prepare(e))
	}
	return p
}
