// Package charset reads text as people save and type it.
package charset

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

// Decoder yields the characters of UTF-8, UTF-16 or Windows-1252 text, with every line end as \n
// and without invisible formatting characters. It never waits for more than the next character.
type Decoder struct {
	in      *bufio.Reader
	started bool
	afterCR bool
}

// NewDecoder returns a Decoder of r.
func NewDecoder(r io.Reader) *Decoder { return &Decoder{in: bufio.NewReader(r)} }

// Next returns the next character.
func (d *Decoder) Next() (rune, error) {
	if !d.started {
		d.started = true
		if err := d.detectUTF16(); err != nil {
			return 0, err
		}
	}
	for {
		c, err := d.decode()
		if err != nil {
			return 0, err
		}
		afterCR := d.afterCR
		d.afterCR = c == '\r'
		switch {
		case c == '\n' && afterCR, c >= utf8.RuneSelf && unicode.Is(unicode.Cf, c):
		case c == '\r', c == '\u0085', c == '\u2028', c == '\u2029':
			return '\n', nil
		default:
			return c, nil
		}
	}
}

// Lines yields each line with its number, and without its end. An error, which comes last, has no text.
func (d *Decoder) Lines() iter.Seq2[Line, error] {
	const longest = 1 << 20
	return func(yield func(Line, error) bool) {
		var text strings.Builder
		for number := 1; ; {
			c, err := d.Next()
			switch {
			case err == io.EOF && text.Len() > 0:
				yield(Line{number, text.String()}, nil)
				return
			case err == io.EOF:
				return
			case err != nil || text.Len() > longest:
				yield(Line{Number: number}, cmp.Or(err, fmt.Errorf("line %d is longer than %d bytes", number, longest)))
				return
			case c != '\n':
				text.WriteRune(c)
			case !yield(Line{number, text.String()}, nil):
				return
			default:
				number++
				text.Reset()
			}
		}
	}
}

// Line is one of a text, counted from 1.
type Line struct {
	Number int
	Text   string
}

// detectUTF16 looks for a byte-order mark, or for the zero byte of a Latin letter.
func (d *Decoder) detectUTF16() error {
	start, err := d.in.Peek(2)
	order := utf16.LittleEndian
	switch {
	case err == io.EOF:
		return nil
	case err != nil:
		return err
	case string(start) == "\xfe\xff", start[0] == 0:
		order = utf16.BigEndian
	case string(start) != "\xff\xfe" && start[1] != 0:
		return nil
	}
	d.in = bufio.NewReader(utf16.UTF16(order, utf16.IgnoreBOM).NewDecoder().Reader(d.in))
	return nil
}

// decode takes each byte that is not UTF-8 for Windows-1252, so files joined from both kinds work too.
func (d *Decoder) decode() (rune, error) {
	// In Windows-1252 the end of Weiß and a no-break space happen to be valid UTF-8.
	const sharpSAndSpace = '\u07e0'
	c, size, err := d.in.ReadRune()
	if err != nil || c != sharpSAndSpace && (c != utf8.RuneError || size > 1) {
		return c, err
	}
	if err = d.in.UnreadRune(); err != nil {
		return 0, err
	}
	b, err := d.in.ReadByte()
	return charmap.Windows1252.DecodeByte(b), err
}

// Plain respells a word as a typewriter would: h‡2 as h#2, Weiß as Weiss, énoncé as enonce.
func Plain(word string) string {
	if !strings.ContainsFunc(word, func(c rune) bool { return c >= utf8.RuneSelf }) {
		return word
	}
	var plain strings.Builder
	// Decomposition would turn this mate sign into a stalemate sign and a stroke.
	for _, c := range norm.NFD.String(strings.ReplaceAll(norm.NFC.String(word), "≠", "#")) {
		plain.WriteString(plainSign(c))
	}
	return plain.String()
}

func plainSign(c rune) string {
	switch c {
	case '‡', '♯':
		return "#"
	case '†':
		return "+"
	case '×':
		return "x"
	case '∗':
		return "*"
	case '−':
		return "-"
	case '→', '⟶':
		return "->"
	case '⇒', '⟹':
		return "=>"
	case '↔', '⟷':
		return "<-->"
	case '½':
		return ".5"
	case '“', '”', '„':
		return `"`
	case 'ß', 'ẞ':
		return "ss"
	case '\u0308': // umlaut
		return "e"
	case '\u0300', '\u0301', '\u0302', '\u0327', '\ufe0e', '\ufe0f': // French accents; emoji styles
		return ""
	}
	switch {
	case c >= '！' && c <= '～':
		return string(c - '！' + '!')
	case unicode.Is(unicode.Pd, c):
		return "-"
	}
	return string(c)
}
