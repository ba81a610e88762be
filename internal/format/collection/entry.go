// Package collection reads and writes files of many problems: Olive's, Popeye's, PGN and EPD.
//
// Olive's fields are the common form. What another format has no place for travels in it as a carried field.
package collection

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/crash"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// Entry is one problem of a collection, with what its author says of it.
type Entry struct {
	// Number counts the entries of the file from 1, and Line is where this one starts.
	Number, Line int
	// Problem is nil if the entry cannot be solved, and Refusal then says why.
	Problem *problem.Problem
	Refusal *problem.Refusal
	// Fields is nil if the entry could not be read at all.
	Fields Fields
	// Lost names what stands in the file, but in none of the fields.
	Lost []string
	// IsMovetext says that the solution is written by the standard of PGN.
	IsMovetext bool

	format *Format
	// text is the entry as it stands in the file, and above and below are the notes outside it.
	text         string
	above, below []string
}

// addNotes keeps free text from around the entry in its fields.
func (e *Entry) addNotes(above, below []string) {
	e.above, e.below = append(e.above, above...), append(e.below, below...)
	if e.Fields != nil && len(above)+len(below) > 0 {
		e.Fields.Set(notesField, slices.Concat(above, e.Fields.List(notesField), below))
	}
}

// Format is a kind of file.
type Format struct {
	Name       string
	Extensions []string
	// begins matches a line that shows the first entry to have begun, and bound is a line that ends an entry.
	begins func() *regexp.Regexp
	bound  string
	// split yields the texts of the entries. Only Popeye's reader does that itself.
	split func(lines) lines
	// decode returns the fields for which the format has a place, and those that it carries.
	// It names with Fields.lose what neither holds. The line of a Refusal counts from the start of the text.
	decode func(c *codec, text string) (own, carried Fields, err error)
	encode func(c *codec, own, carried Fields) string
}

type lines = iter.Seq2[charset.Line, error]

// codec reads or writes one file in a format.
type codec struct {
	*Format
	player Player
	// stipulation is that of the entries that state none.
	stipulation string
	last        followed
	shown       shown
	replayed    *replayed
	parsed      parsed
	// lastLine is the last main line that was played, after its position, and lastResult is how it ends.
	lastLine, lastResult string
}

// Formats lists them all.
var Formats = []*Format{Olive, Popeye, PGN, EPD}

// Called returns the format with that name or extension, or nil.
func Called(name string) *Format {
	name = strings.ToLower(strings.TrimPrefix(name, "."))
	if i := slices.IndexFunc(Formats, func(f *Format) bool {
		return f.Name == name || slices.Contains(f.Extensions, name)
	}); i >= 0 {
		return Formats[i]
	}
	return nil
}

var (
	oliveStart = lazy.Regexp(`(?im)^(?:---|(?:algebraic|authors):\s*(?:$|[\[{#]))`)
	pgnStart   = lazy.Regexp(`(?m)^\s*\[\w+\s+"`)
	pgnBegins  = lazy.Regexp(`^\s*(?:\[\s*\w+\s+"|1\.\s*(?:\.\.\s*)?[a-hKQRBN][a-h1-8x])`)
	epdStart   = lazy.Regexp(`(?im)^\s*(?:[1-8pnbrqk]+/){7}[1-8pnbrqk]+ [wb] \S+ \S+ .*\w+ .*;`)
)

// guess tells the format by the beginning of a file.
func guess(in *bufio.Reader) *Format {
	head, _ := in.Peek(in.Size())
	var text strings.Builder
	for line := range charset.NewDecoder(bytes.NewReader(head)).Lines() {
		text.WriteString(unquotedLine(line.Text) + "\n")
	}
	switch start := text.String(); {
	case pgnStart().MatchString(start):
		return PGN
	case oliveStart().MatchString(start) && strings.Contains(strings.ToLower(start), "algebraic"):
		return Olive
	case epdStart().MatchString(start):
		return EPD
	}
	return Popeye
}

// Read yields the entries of a file one at a time. The format follows from the extension, or else from the text.
// An entry that is at fault has a Refusal. An error ends the file.
func Read(r io.Reader, name string, player Player) iter.Seq2[*Entry, error] {
	return ReadWith(r, name, player, "")
}

// ReadWith is Read with a stipulation for the entries of PGN, EPD and Olive that state none.
func ReadWith(r io.Reader, name string, player Player, stipulation string) iter.Seq2[*Entry, error] {
	in := bufio.NewReaderSize(r, 16<<10)
	f := Called(filepath.Ext(name))
	if f == nil || f == Popeye {
		f = guess(in)
	}
	return func(yield func(*Entry, error) bool) {
		number := 0
		for e, err := range (&codec{Format: f, player: player, stipulation: stipulation}).entries(in) {
			number++
			if err == nil {
				e.Number = number
			}
			if !yield(e, err) || err != nil {
				return
			}
		}
		if number == 0 {
			yield(nil, errors.New("the file holds no problem"))
		}
	}
}

// entries holds each entry back until the next has been read, as the notes that follow the last belong to it.
func (c *codec) entries(in io.Reader) iter.Seq2[*Entry, error] {
	return func(yield func(*Entry, error) bool) {
		fr := &frame{format: c.Format}
		var last *Entry
		var failure error
		for e, err := range c.entriesIn(fr, in) {
			failure = err
			if err != nil {
				break
			}
			if c.Format == Popeye && last != nil && last.Fields != nil {
				last.addNotes(nil, fr.notes)
				fr.notes = nil
			}
			if last != nil && !yield(last, nil) {
				return
			}
			e.addNotes(fr.notes, nil)
			last, fr.notes = e, nil
		}
		if last != nil {
			last.addNotes(nil, fr.notes)
		}
		if (last == nil || yield(last, nil)) && failure != nil {
			yield(nil, failure)
		}
	}
}

func (c *codec) entriesIn(fr *frame, in io.Reader) iter.Seq2[*Entry, error] {
	if c.Format == Popeye {
		return c.popeyeEntries(in, fr.note)
	}
	return func(yield func(*Entry, error) bool) {
		for text, err := range c.split(fr.noting(fr.inside(charset.NewDecoder(in).Lines()))) {
			if err != nil {
				yield(nil, err)
				return
			}
			e := &Entry{Line: text.Number}
			if fault := crash.Catch(func() { e = c.entry(text) }); fault != nil {
				e.Refusal = &problem.Refusal{Line: e.Line, Cause: fault.Error()}
			}
			if !yield(e, nil) {
				return
			}
		}
	}
}

func (c *codec) entry(text charset.Line) *Entry {
	own, carried, err := c.decode(c, text.Text)
	e := &Entry{Line: text.Number, Lost: own.List(lostField), format: c.Format, text: text.Text}
	readings := own.List(readingField)
	delete(own, lostField)
	delete(own, readingField)
	e.Fields = c.merge(own, carried, text.Text)
	e.IsMovetext = c.Format == PGN && e.Fields.Text("solution") == own.Text("solution")
	if c.Format == Olive && e.Fields != nil && e.Fields.Text("stipulation") == "" && c.stipulation != "" {
		stipulation, note := c.demand(nil, nil)
		e.Fields.Set("stipulation", stipulation)
		readings = append(readings, note)
	}
	line := e.Line
	if refusal, ok := errors.AsType[*problem.Refusal](err); ok && e.Fields == nil {
		line += max(refusal.Line-1, 0)
	}
	if err == nil || carried != nil {
		e.Problem, err = e.Fields.Problem()
	}
	if err != nil {
		e.Refusal = &problem.Refusal{Line: line, Cause: causeOf(err)}
	} else {
		e.Problem.Line, e.Problem.Notes = e.Line, append(readings, e.Problem.Notes...)
	}
	return e
}

func causeOf(err error) string {
	if refusal, ok := errors.AsType[*problem.Refusal](err); ok {
		return refusal.Cause
	}
	return err.Error()
}

// sections yields the lines from each that starts an entry up to the next, if they hold more than comments.
func sections(all lines, starts, isComment func(line string) bool) lines {
	return func(yield func(charset.Line, error) bool) {
		var text strings.Builder
		first := 0
		for line, err := range all {
			if err == nil && text.Len() > popeye.MaxProblemSize {
				err = fmt.Errorf("line %d: the entry is too long: the limit is %d bytes", first, popeye.MaxProblemSize)
			}
			if err != nil {
				yield(line, err)
				return
			}
			if starts(line.Text) && first > 0 {
				if !yield(charset.Line{Number: first, Text: text.String()}, nil) {
					return
				}
				first = 0
				text.Reset()
			}
			if first == 0 && !isComment(line.Text) {
				first = line.Number
			}
			if first > 0 {
				text.WriteString(line.Text)
				text.WriteByte('\n')
			}
		}
		if first > 0 {
			yield(charset.Line{Number: first, Text: text.String()}, nil)
		}
	}
}
