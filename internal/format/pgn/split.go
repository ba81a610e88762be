package pgn

import (
	"cmp"
	"strings"
)

// Splitter finds where games begin in a file that is read line by line, and too large to hold. It goes by tags alone.
type Splitter struct {
	names                          map[string]bool
	inMoves, inComment, afterEmpty bool
}

// Begins reports whether the next line of the file begins a game other than the first.
func (s *Splitter) Begins(line string) (begins bool) {
	line = strings.TrimSpace(line)
	if beginsWithTag(line) && (!s.inComment || s.afterEmpty) {
		name, _, _ := strings.Cut(line, `"`)
		begins = s.names != nil && (s.inMoves || s.names[name])
		if begins || s.names == nil {
			s.names = map[string]bool{}
		}
		s.names[name], s.inMoves, s.inComment = true, false, false
		for beginsWithTag(line) {
			_, length := scanTag(line)
			line = strings.TrimSpace(line[cmp.Or(length, len(line)):])
		}
		s.afterEmpty = false
	} else {
		s.afterEmpty = line == ""
	}
	s.pass(line)
	return begins
}

// pass follows the comments of a line of movetext.
func (s *Splitter) pass(line string) {
	for _, c := range line {
		switch {
		case s.inComment:
			s.inComment = c != '}'
		case c == ';' || c == '%':
			return
		case c == '{':
			s.inComment = true
		case c != ' ':
			s.inMoves = true
		}
	}
}
