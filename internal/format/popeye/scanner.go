package popeye

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/kelpie-chess/kelpie/internal/format/charset"
)

// token is a word of the input. At the end of the input its text is empty.
type token struct {
	text       string // in plain spelling
	typed      string
	line       int
	startsLine bool
	gap        string // the separators before it
	quotes     int    // how many > of a mail stand before it, if it starts a line
}

// isFence reports whether t opens or closes a block of code in Markdown.
func (t token) isFence() bool {
	return t.startsLine && (strings.HasPrefix(t.text, "```") || strings.HasPrefix(t.text, "~~~"))
}

// place is a point in the text that a scanner has kept.
type place struct {
	offset, line int
	inLine       bool // whether a word has been read on this line
}

// scanner splits the input into words. It keeps the text of the current problem, so assigning an
// earlier place reads that text again.
type scanner struct {
	place
	source *charset.Decoder
	kept   []rune
	err    error // why the source gives no more
	// bounded says that a problem is being read, which a fence ends. So does a paragraph with fewer
	// quotes than it has.
	bounded bool
	quotes  int
}

const endOfInput rune = -1

// char returns the character at the current place.
func (s *scanner) char() rune {
	if s.offset < len(s.kept) {
		return s.kept[s.offset]
	}
	return s.charFromSource()
}

func (s *scanner) charFromSource() rune {
	if s.err == nil && len(s.kept) >= MaxProblemSize {
		s.err = fmt.Errorf("line %d: the problem is too long: the limit is %d characters", s.line, MaxProblemSize)
	}
	if s.err == nil {
		s.kept, s.err = s.source.AppendTo(s.kept, MaxProblemSize)
	}
	if s.err != nil {
		return endOfInput
	}
	return s.kept[s.offset]
}

// failure returns the error that cut the input short, if any.
func (s *scanner) failure() error {
	if s.err == io.EOF {
		return nil
	}
	return s.err
}

// forget drops the text before the current place, which voids all earlier places.
func (s *scanner) forget() {
	s.kept, s.offset = s.kept[s.offset:], 0
}

// span reads characters for as long as they pass the test.
func (s *scanner) span(test func(rune) bool) string {
	start := s.offset
	for c := s.char(); c != endOfInput && test(c); c = s.char() {
		s.offset++
		if c == '\n' {
			s.line, s.inLine = s.line+1, false
		}
	}
	return string(s.kept[start:s.offset])
}

func isSeparator(c rune) bool {
	const dosEndOfFile = '\x1a'
	if c > ' ' && c <= '~' {
		return c == ',' || c == ';'
	}
	return unicode.IsSpace(c) || c == '，' || c == '；' || c == dosEndOfFile
}

// take reads the next word.
func (s *scanner) take() token {
	for {
		start := s.place
		line, gap := s.line, s.span(func(c rune) bool { return isSeparator(c) || c == '>' && !s.inLine })
		t := token{gap: gap, line: s.line, startsLine: !s.inLine}
		t.quotes = strings.Count(gap[strings.LastIndex(gap, "\n")+1:], ">")
		if t.typed = s.span(func(c rune) bool { return !isSeparator(c) }); t.typed == "" {
			t.line = line
			return t
		}
		s.inLine = true
		// A stray accent has no plain spelling, and must not pass for the end of the input.
		if t.text = charset.Plain(t.typed); t.text == "" {
			continue
		}
		if s.bounded && (t.isFence() || s.leavesQuotation(t)) {
			s.place = start
			return token{line: line}
		}
		return t
	}
}

// leavesQuotation reports whether t begins a paragraph that is quoted less deeply than the problem.
func (s *scanner) leavesQuotation(t token) bool {
	return t.quotes < s.quotes && strings.Count(t.gap, "\n") > 1
}

// peek returns the next word without reading it.
func (s *scanner) peek() token {
	here := s.place
	t := s.take()
	s.place = here
	return t
}

// restOfLine reads free text.
func (s *scanner) restOfLine() string { return strings.TrimLeft(s.fileName(), " ;.,") }

// fileName reads the rest of the line with any dots at its start. It leaves out what could steer a terminal.
func (s *scanner) fileName() string {
	text := strings.Map(func(c rune) rune {
		switch {
		case unicode.IsSpace(c):
			return ' '
		case unicode.IsControl(c):
			return -1
		}
		return c
	}, s.span(func(c rune) bool { return c != '\n' }))
	return strings.TrimRight(strings.TrimLeft(norm.NFC.String(text), " ;,"), " ")
}

// endsLine reports whether no more words follow on this line. It does not wait for the next one.
func (s *scanner) endsLine() bool {
	here := s.place
	s.span(func(c rune) bool { return c != '\n' && isSeparator(c) })
	c := s.char()
	s.place = here
	return c == '\n' || c == endOfInput
}
