package collection

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/format/olive"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// unreadField holds an entry that could not be read at all, so that it is not lost.
const unreadField = "unread"

// Unread is such an entry, as it stood in its file.
type Unread struct {
	Format      *Format
	Text, Cause string
}

// Kept returns the fields of an entry. If it could not be read they hold its text, and without one they are nil.
func (e *Entry) Kept() Fields {
	if e.Fields != nil || e.text == "" {
		return e.Fields
	}
	f := Fields{}
	f.Set(unreadField, Fields{"format": e.format.Name, "text": e.text, "cause": e.Refusal.Cause})
	f.Set(notesField, slices.Concat(e.above, e.below))
	return f
}

// Unread returns what Kept has put into the fields, or nil.
func (f Fields) Unread() *Unread {
	part := f.part(unreadField)
	format := Called(part.Text("format"))
	if format == nil || format == Popeye || f["algebraic"] != nil {
		return nil
	}
	return &Unread{format, part.Text("text"), part.Text("cause")}
}

// asTyped writes the entry below its notes.
func (u *Unread) asTyped(notes []string) string {
	text := strings.TrimRight(u.Text, "\n") + "\n"
	switch u.Format {
	case PGN:
		return commandLines("; ", notes...) + text + "\n"
	case Olive:
		if !strings.HasPrefix(text, olive.Bound) {
			return olive.Bound + "\n" + commandLines("# ", notes...) + text
		}
	}
	return commandLines("# ", notes...) + text
}

var positionKey = lazy.Regexp(`(?i)algebraic|\[\s*FEN\s`)

// IsProblem reports whether an entry shows a position or a stipulation, be it at fault. A letter or a game does not.
func (e *Entry) IsProblem() bool {
	switch {
	case e.Problem != nil, e.Fields["algebraic"] != nil, strings.Contains(e.Fields.Text("fen"), "/"):
		return true
	case e.Fields == nil:
		return positionKey().MatchString(e.text)
	case e.Fields[typedField] == nil:
		return e.Fields.Unread() != nil
	}
	draft := popeye.ReadDraft(e.Fields.Text(typedField))
	return !draft.Diagram.IsEmpty() || draft.Stipulation != nil || e.Fields.Unread() != nil
}
