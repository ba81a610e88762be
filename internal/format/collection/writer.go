package collection

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kelpie-chess/kelpie/internal/format/popeye"
)

// AsPopeye writes an entry as a text of its own in Popeye's language, and names what that cannot hold.
func AsPopeye(all Fields) (text string, lost []string) {
	c := &codec{Format: Popeye}
	text, _ = c.written(all)
	if err := Popeye.checkSize(text); err != nil {
		return text, []string{err.Error()}
	}
	return text, c.changes(all, text)
}

// Outline is AsPopeye for the credits and the play alone, and takes far less time.
func Outline(all Fields) string {
	f := maps.Clone(all)
	delete(f, "solution")
	delete(f, "comments")
	return encodePopeye(&codec{Format: Popeye}, f, nil)
}

// checkSize refuses an entry that kelpie could not read again. Reading would end there, and lose those after it too.
func (f *Format) checkSize(text string) error {
	const slack = 100 // for the words and lines between two entries
	size, unit := len(text), "bytes"
	if f == Popeye {
		size, unit = utf8.RuneCountInString(text), "characters"
	}
	if size+slack <= popeye.MaxProblemSize {
		return nil
	}
	return fmt.Errorf("as %s the entry takes %d %s, which is too long to be read again: the limit is %d",
		f.Name, size, unit, popeye.MaxProblemSize-slack)
}

// written returns a text from which the same fields are read, and what the format's own places hold.
func (c *codec) written(all Fields) (text string, held Fields) {
	all = all.shaped()
	if c.Format == Olive {
		return c.encode(c, all, nil), all
	}
	held, carried := c.held(c.encode(c, all, nil)), Fields{}
	for _, name := range namesIn(all, held) {
		if same(name, all[name], held[name]) {
			continue
		}
		carried[name] = all[name]
		if c.Format == Popeye && all[typedField] != nil && slices.Contains(playFields, name) {
			carried[typedField] = all[typedField] // by which merge tells whether the play has been edited
		}
	}
	return c.encode(c, all, carried), held
}

// changes names the fields that would not be read back from a text as they are.
func (c *codec) changes(all Fields, text string) (lost []string) {
	var again []*Entry
	for e, err := range c.entries(strings.NewReader(text)) {
		if err != nil {
			return []string{fmt.Sprintf("the entry cannot be read back from %s: %v", c.Name, err)}
		}
		again = append(again, e)
	}
	if len(again) != 1 || again[0].Fields == nil {
		return []string{"the entry cannot be read back from " + c.Name}
	}
	all = all.shaped()
	for _, name := range namesIn(all, again[0].Fields) {
		if !same(name, all[name], again[0].Fields[name]) {
			lost = append(lost, fmt.Sprintf("%s cannot hold the field %q as it is", c.Name, name))
		}
	}
	return lost
}

// hidden says what other programs will not see of the play, as it stands only in carried fields.
func (f *Format) hidden(all, held Fields) []string {
	const note = "%s has no place for %s, which only kelpie can read back; other programs will see %s"
	switch {
	case f == Popeye || f == Olive:
	case held["algebraic"] == nil && (all["algebraic"] != nil || all[typedField] != nil):
		return []string{fmt.Sprintf(note, f.Name, "this position and its rules", "an empty board or none")}
	case !same("algebraic", all["algebraic"], held["algebraic"]) && all[typedField] != nil:
		return []string{fmt.Sprintf(note, f.Name, "this position", "another board")}
	case len(all.part("twins")) > 0:
		return []string{fmt.Sprintf(note, f.Name, "twins", "only the diagram")}
	}
	return nil
}

// Writer writes the entries of one file.
type Writer struct {
	Out    io.Writer
	Format *Format
	// Player is needed for PGN and EPD.
	Player Player
	// open says that Popeye's closing word is still owed.
	open bool
}

// Write adds an entry, or refuses one that is too long.
func (w *Writer) Write(all Fields) error {
	c := &codec{Format: w.Format, player: w.Player}
	text, _ := c.written(all)
	return w.write(text)
}

// Prepared is an entry in the format of a Writer.
type Prepared struct {
	number int
	text   string
	lost   []string
}

// Prepare converts an entry that was read and not changed. It writes nothing, and may run for several at once.
func (w *Writer) Prepare(e *Entry) Prepared {
	if u := e.Fields.Unread(); u != nil && u.Format == w.Format {
		const note = "kelpie cannot read it, and has written it as it was; other programs may stop at it"
		return Prepared{e.Number, u.asTyped(e.Fields.List(notesField)), []string{note}}
	}
	c := &codec{Format: w.Format, player: w.Player}
	text, held := c.written(e.Fields)
	var lost []string
	if e.format != w.Format {
		lost = c.hidden(e.Fields, held)
	} else if typed := e.asTyped(); typed != "" && c.changes(e.Fields, typed) == nil {
		text = typed
	}
	return Prepared{e.Number, text, slices.Concat(e.Lost, lost, c.changes(e.Fields, text))}
}

// Put writes a prepared entry, and says what is lost of it.
func (w *Writer) Put(p Prepared) (lost []string, err error) {
	if err := w.write(p.text); err != nil {
		return nil, fmt.Errorf("entry %d: %w", p.number, err)
	}
	return p.lost, nil
}

func (w *Writer) write(text string) error {
	if err := w.Format.checkSize(text); err != nil {
		return err
	}
	if w.Format == Popeye {
		text = w.chain(text)
	}
	_, err := io.WriteString(w.Out, text)
	return err
}

// Close ends the file.
func (w *Writer) Close() (err error) {
	if w.open {
		_, err = io.WriteString(w.Out, popeyeEnd)
	}
	return err
}
