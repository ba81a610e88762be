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
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/lazy"
	"github.com/kelpie-chess/kelpie/internal/problem"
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
}

// Format is a kind of file.
type Format struct {
	Name       string
	Extensions []string
	// split yields the texts of the entries. Only Popeye's reader does that itself.
	split func(iter.Seq2[charset.Line, error]) iter.Seq2[charset.Line, error]
	// decode returns the fields for which the format has a place, and those that it carries.
	decode func(text string) (own, carried Fields, err error)
	encode func(own, carried Fields) string
}

// Formats lists them all.
var Formats = []*Format{Olive, Popeye, PGN, EPD}

// Called returns the format with that name or extension, or nil.
func Called(name string) *Format {
	name = strings.ToLower(strings.TrimPrefix(name, "."))
	if i := slices.IndexFunc(Formats, func(f *Format) bool { return f.Name == name || slices.Contains(f.Extensions, name) }); i >= 0 {
		return Formats[i]
	}
	return nil
}

var (
	oliveStart = lazy.Regexp(`(?im)^(?:---|(?:algebraic|authors):\s*(?:$|[\[{]))`)
	pgnStart   = lazy.Regexp(`(?m)^\s*\[\w+\s+"`)
	epdStart   = lazy.Regexp(`(?im)^\s*(?:[1-8pnbrqk]+/){7}[1-8pnbrqk]+ [wb] \S+ \S+ .*\w+ .*;`)
)

// guess tells the format by the beginning of a file.
func guess(in *bufio.Reader) *Format {
	head, _ := in.Peek(4096)
	var text strings.Builder
	for line := range charset.NewDecoder(bytes.NewReader(head)).Lines() {
		text.WriteString(line.Text + "\n")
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
func Read(r io.Reader, name string) iter.Seq2[*Entry, error] {
	in := bufio.NewReader(r)
	f := Called(filepath.Ext(name))
	if f == nil || f == Popeye {
		f = guess(in)
	}
	return func(yield func(*Entry, error) bool) {
		number := 0
		for e, err := range f.entries(in) {
			if number++; err == nil {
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

func (f *Format) entries(in io.Reader) iter.Seq2[*Entry, error] {
	if f == Popeye {
		return popeyeEntries(in)
	}
	return func(yield func(*Entry, error) bool) {
		for text, err := range f.split(charset.NewDecoder(in).Lines()) {
			if err != nil {
				yield(nil, err)
				return
			}
			own, carried, err := f.decode(text.Text)
			e := &Entry{Line: text.Number, Fields: f.merge(own, carried)}
			if err == nil || carried != nil {
				e.Problem, err = e.Fields.Problem()
			}
			if err != nil {
				e.Refusal = &problem.Refusal{Line: e.Line, Cause: causeOf(err)}
			} else {
				e.Problem.Line = e.Line
			}
			if !yield(e, nil) {
				return
			}
		}
	}
}

func causeOf(err error) string {
	if refusal, ok := errors.AsType[*problem.Refusal](err); ok {
		return refusal.Cause
	}
	return err.Error()
}

// held returns what is left of some fields when the format carries none.
func (f *Format) held(all Fields) Fields {
	own, _, _ := f.decode(f.encode(all, nil))
	return own
}

// merge lets the carried fields overrule the others, except those that someone has since edited. A null takes one away.
func (f *Format) merge(own, carried Fields) Fields {
	if carried == nil {
		return own
	}
	all := Fields{}
	maps.Copy(all, own)
	maps.Copy(all, carried)
	maps.DeleteFunc(all, func(name string, _ any) bool { value, ok := carried[name]; return ok && value == nil })
	held := f.held(all)
	for name, value := range own {
		if name != typedField && !same(name, value, held[name]) {
			all[name] = value
		}
	}
	return all
}

// Text writes an entry so that reading it gives the same fields.
func (f *Format) Text(all Fields) string {
	held, carried := f.held(all), Fields{}
	for _, fields := range []Fields{all, held} {
		for name := range fields {
			if !same(name, all[name], held[name]) {
				carried[name] = all[name]
			}
		}
	}
	return f.encode(all, carried)
}

// Writer writes the entries of one file.
type Writer struct {
	Out    io.Writer
	Format *Format
	// open says that Popeye's closing word is still owed.
	open bool
}

// Write adds an entry.
func (w *Writer) Write(all Fields) error {
	text := w.Format.Text(all)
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

// sections yields the lines from each that starts an entry up to the next, if they hold more than comments.
func sections(lines iter.Seq2[charset.Line, error], starts func(line string) bool, isComment *regexp.Regexp) iter.Seq2[charset.Line, error] {
	return func(yield func(charset.Line, error) bool) {
		var text strings.Builder
		first := 0
		for line, err := range lines {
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
			if first == 0 && !isComment.MatchString(line.Text) {
				first = line.Number
			}
			if first > 0 {
				text.WriteString(line.Text + "\n")
			}
		}
		if first > 0 {
			yield(charset.Line{Number: first, Text: text.String()}, nil)
		}
	}
}
