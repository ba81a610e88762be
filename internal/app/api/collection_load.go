package api

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/compose/movetext"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/parallel"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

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

// preview is enough of an entry to draw it and to search for it.
type preview struct {
	// Outline is a text with the credits and the play.
	Outline string `json:"outline"`
	// Words are what a search looks through.
	Words string `json:"words"`
	// Fault says why the entry cannot be tested.
	Fault string `json:"fault,omitempty"`
	// Unstated says that the entry has a position, but no stipulation.
	Unstated bool `json:"unstated,omitempty"`
}

// load is open as a job. It keeps the entries that cannot be read, and refuses a file that has no problem at all.
// It tells a preview of each entry, and then the whole text of each, which takes ten times as long.
func (s *Service) load(r loadRequest) (loading, error) {
	content, err := unpack(r.Packed)
	if err != nil {
		return loading{}, err
	}
	text, choices, err := decodeFile(content, r.Encoding)
	if err != nil || choices != nil {
		return loading{CodePages: choices}, err
	}
	started, err := s.start(func(ctx context.Context, j *job, _ *solve.Solver) error {
		entries, err := r.tellPreviews(ctx, j, text)
		if err != nil {
			return err
		}
		return tellTexts(ctx, j, entries)
	})
	return loading{ticket: started}, err
}

var errReadingStopped = errors.New("the reading was stopped")

func (r loadRequest) tellPreviews(ctx context.Context, j *job, text []byte) (entries []*collection.Entry, err error) {
	// Items are held back until an entry shows that the file is a collection.
	var held []any
	isCollection := false
	for e, err := range collection.ReadWith(bytes.NewReader(text), r.Name, movetext.Player{}, r.Stipulation) {
		switch {
		case poll.Err(ctx) != nil:
			return nil, errReadingStopped
		case err != nil:
			held = append(held, converted{Lost: []string{"the rest of the file is missing: " + err.Error()}})
		default:
			entries = append(entries, e)
			isCollection = isCollection || e.IsProblem()
			held = appendPreview(held, e)
			e.Problem = nil // it takes much room, and the fields say all
		}
		if isCollection {
			j.tell(func(n *news) { n.Items = append(n.Items, held...) })
			held = nil
		}
	}
	if !isCollection {
		return nil, errNoProblem
	}
	return entries, nil
}

func appendPreview(items []any, e *collection.Entry) []any {
	f := e.Kept()
	if f == nil {
		return items
	}
	isUnstated := f["stipulation"] == nil && (f["fen"] != nil || f["algebraic"] != nil)
	return append(items, preview{collection.Outline(f), wordsOf(f), faultOf(e), isUnstated})
}

func tellTexts(ctx context.Context, j *job, entries []*collection.Entry) error {
	for _, result := range parallel.Map(slices.Values(entries), convertEntry) {
		if result.Crash != nil || poll.Err(ctx) != nil {
			return cmp.Or(result.Crash, errReadingStopped)
		}
		j.tell(func(n *news) {
			n.Items = append(n.Items, result.Value)
			n.Done, n.Tasks = n.Done+1, len(entries)
		})
	}
	return nil
}
