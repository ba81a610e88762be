package charset

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Called returns the encoding with a name such as windows-1250, cp1251, koi8-r or utf-16le.
func Called(name string) (encoding.Encoding, error) {
	e, err := lookUp(name)
	if err != nil {
		return nil, fmt.Errorf("no encoding is called %q; try windows-1250, windows-1251 or windows-1252", name)
	}
	return e, nil
}

// Reader gives any text as UTF-8. It goes line by line, so that a pipe may stay open, and files may be joined.
type Reader struct {
	// Guessed, if set, is told of the first line that is taken for Windows-1252 though no code page was named.
	Guessed func(message string)

	source   io.Reader
	codePage encoding.Encoding
	lines    *bufio.Scanner
	// rest is what has not been read of the present line, and last is the byte before that line.
	rest []byte
	last byte
	line int
}

// NewReader returns a Reader of UTF-8, UTF-16 or a code page. A nil code page stands for Windows-1252.
func NewReader(r io.Reader, codePage encoding.Encoding) *Reader {
	return &Reader{source: r, codePage: codePage, line: 1}
}

func (r *Reader) Read(into []byte) (n int, err error) {
	for len(r.rest) == 0 && err == nil {
		r.rest, err = r.nextLine()
	}
	n = copy(into, r.rest)
	r.rest = r.rest[n:]
	return n, err
}

// nextLine returns a line with its end, or a part of a very long one. The next call overwrites it.
func (r *Reader) nextLine() ([]byte, error) {
	if r.lines == nil {
		r.lines = bufio.NewScanner(fromUTF16(r.source))
		r.lines.Split(splitLines)
	}
	if !r.lines.Scan() {
		return nil, cmp.Or(r.lines.Err(), io.EOF)
	}
	return r.decode(r.lines.Bytes())
}

func (r *Reader) decode(line []byte) (text []byte, err error) {
	// In Windows-1252 the end of Weiß and a no-break space happen to be valid UTF-8.
	const sharpSAndSpace = "\xdf\xa0"
	text = line
	if !utf8.Valid(line) || bytes.Contains(line, []byte(sharpSAndSpace)) {
		if r.codePage == nil && r.Guessed != nil {
			r.Guessed(fmt.Sprintf("line %d is not UTF-8, so the text is read as Windows-1252", r.line))
		}
		if r.codePage == nil {
			r.codePage = charmap.Windows1252
		}
		text, err = r.codePage.NewDecoder().Bytes(line)
	}
	end := line[len(line)-1]
	if end == '\r' || end == '\n' && (len(line) > 1 || r.last != '\r') {
		r.line++
	}
	r.last = end
	return text, err
}

// fromUTF16 decodes by the byte-order mark. Without one, UTF-16 shows by the zero byte of its first letter.
func fromUTF16(r io.Reader) io.Reader {
	in, unmarked := bufio.NewReaderSize(r, 2), encoding.Nop
	switch start, _ := in.Peek(2); bytes.IndexByte(start, 0) {
	case 0:
		unmarked = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case 1:
		unmarked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	}
	return transform.NewReader(in, unicode.BOMOverride(unmarked.NewDecoder()))
}

// splitLines keeps the line ends. It cuts a very long line between two characters.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n") + 1
	switch {
	case end > 0:
	case atEOF && len(data) > 0:
		end = len(data)
	case len(data) >= bufio.MaxScanTokenSize:
		_, last := utf8.DecodeLastRune(data)
		end = len(data) - last
		for end > len(data)-utf8.UTFMax && !utf8.RuneStart(data[end]) {
			end--
		}
	default:
		return 0, nil, nil
	}
	return end, data[:end], nil
}
