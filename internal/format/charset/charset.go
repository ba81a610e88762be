// Package charset reads text as people save and type it.
package charset

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"unicode"
	"unicode/utf8"
)

// Decoder yields the characters of a [Reader], with every line end as \n and without invisible formatting characters.
type Decoder struct {
	in *Reader
	// rest is what has not been read of the present line.
	rest    []byte
	afterCR bool
}

// NewDecoder returns a Decoder of r.
func NewDecoder(r io.Reader) *Decoder { return &Decoder{in: NewReader(r, nil)} }

// fill waits for another line if the present one has been read.
func (d *Decoder) fill() error {
	for len(d.rest) == 0 {
		line, err := d.in.nextLine()
		if err != nil {
			return err
		}
		if d.afterCR {
			line = bytes.TrimPrefix(line, []byte("\n"))
		}
		d.afterCR = bytes.HasSuffix(line, []byte("\r"))
		if d.afterCR || !isASCII(line) {
			line = bytes.Map(decoded, line)
		}
		d.rest = line
	}
	return nil
}

// decoded is negative for a character that is left out.
func decoded(c rune) rune {
	switch {
	case c == '\r', c == '\u0085', c == '\u2028', c == '\u2029':
		return '\n'
	case c >= utf8.RuneSelf && unicode.Is(unicode.Cf, c):
		return -1
	}
	return c
}

func isASCII[Text string | []byte](text Text) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Next returns the next character.
func (d *Decoder) Next() (rune, error) {
	if err := d.fill(); err != nil {
		return 0, err
	}
	c, size := utf8.DecodeRune(d.rest)
	d.rest = d.rest[size:]
	return c, nil
}

// AppendTo adds what has arrived of a line to a text that is shorter than most, and does not make it longer than that.
func (d *Decoder) AppendTo(text []rune, most int) ([]rune, error) {
	if err := d.fill(); err != nil {
		return text, err
	}
	if cap(text)-len(text) < len(d.rest) {
		text = slices.Grow(text, max(len(d.rest), len(text), 1024))
	}
	rest := d.rest
	for len(rest) > 0 && len(text) < most {
		c, size := utf8.DecodeRune(rest)
		text, rest = append(text, c), rest[size:]
	}
	d.rest = rest
	return text, nil
}

// Lines yields each line with its number, and without its end. An error, which comes last, has no text.
func (d *Decoder) Lines() iter.Seq2[Line, error] {
	const longest = 1 << 20
	return func(yield func(Line, error) bool) {
		var text []byte
		for number := 1; ; {
			err := d.fill()
			part, rest, ends := bytes.Cut(d.rest, []byte("\n"))
			text, d.rest = append(text, part...), rest
			switch {
			case err == io.EOF && len(text) > 0:
				yield(Line{number, string(text)}, nil)
				return
			case err == io.EOF:
				return
			case err != nil || len(text) > longest:
				yield(Line{Number: number}, cmp.Or(err, fmt.Errorf("line %d is longer than %d bytes", number, longest)))
				return
			case !ends:
			case !yield(Line{number, string(text)}, nil):
				return
			default:
				number++
				text = text[:0]
			}
		}
	}
}

// Line is one of a text, counted from 1.
type Line struct {
	Number int
	Text   string
}
