package score

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// sort is what an item of a score is.
type sort uint8

const (
	aWord sort = iota
	aNumber
	// aGap is a row of dots that follows no number.
	aGap
	aResult
	aTag
	// aNote is all that stands in a pair of brackets.
	aNote
	aSemicolon
	// aFlaw has for its text what is wrong with the brackets or quotes.
	aFlaw
)

// item is a piece of a score. Comments and annotation marks yield none.
type item struct {
	sort
	line int
	text string
	// value is that of a tag.
	value string
	// A number is dotted if it is that of the second move of a pair, as in 33...Kd6.
	number int
	dotted bool
	note   []item
}

const deepestNote = 100

var (
	tagLine  = lazy.Regexp(`^\[[ \t]*(\w+)[ \t]+"((?:[^\\\n]|\\.)*?)"[ \t]*\]`)
	tagStart = lazy.Regexp(`^\[\w+ "`)
	escaped  = lazy.Regexp(`\\(["\\])`)
	// A word takes in the brackets of h8(Q) and Qxd5(e6).
	word     = lazy.Regexp(`^[^\s\pZ,;{}()\[\]](?:[^\s\pZ,;{}()\[\]]|[(\[](?:` + aMan + `|\+?` + aMan + `?[@>-]?` + aSquare + `)[)\]])*`)
	numbered = lazy.Regexp(`^(\d{1,6})(?:([.…]+)|$|` + aMan + `|[a-w])`)
	pull     = lazy.Regexp(`/[a-w]`)
	onlyMark = lazy.Regexp(`^(?:\$\d+|[-!?=±∓⩲⩱∞□./]+|\+/?[-=]|[-=]/?\+)$`)

	resultWords = map[string]string{
		"1-0": "1-0", "1:0": "1-0", "0-1": "0-1", "0:1": "0-1", "1/2-1/2": "1/2-1/2", "½-½": "1/2-1/2", "½:½": "1/2-1/2",
		"1/2": "1/2-1/2", "½": "1/2-1/2", unfinished: unfinished,
	}
	// signWords are the signs that may stand apart from their move.
	signWords = map[string]string{
		"mate": " mate", "mates": " mate", "checkmate": " mate", "#": "#", "ch": "+", "check": "+", "+": "+", "++": "+", "e.p": " e.p.", "ep": " e.p.",
	}
)

// cutter parts a text into items.
type cutter struct {
	rest string
	line int
	// pgn is set by a tag. Outside brackets a semicolon then always begins a comment.
	pgn bool
}

func (c *cutter) skip(bytes int) {
	c.line += strings.Count(c.rest[:bytes], "\n")
	c.rest = c.rest[bytes:]
}

func (c *cutter) restOfLine() string {
	line, _, _ := strings.Cut(c.rest, "\n")
	return line
}

// items reads to the end of the text, or of the bracket that is open. A tag ends all brackets, so that a flaw spoils one game only.
func (c *cutter) items(depth int) (all []item, closed bool) {
	flaw := func(line int, text string) { all = append(all, item{sort: aFlaw, line: line, text: text}) }
	for c.rest != "" {
		next, size := utf8.DecodeRuneInString(c.rest)
		switch line := c.line; {
		case unicode.IsSpace(next) || unicode.In(next, unicode.Z) || next == ',':
			c.skip(size)
		case next == '{':
			end := strings.IndexByte(c.rest, '}')
			if end < 0 {
				flaw(line, "this { is not closed")
			}
			c.skip(max(end, 0) + 1)
		case next == '%' || next == ';' && (c.pgn && depth == 0 || c.beginsComment(depth)):
			c.skip(len(c.restOfLine()))
		case next == ';':
			all = append(all, item{sort: aSemicolon, line: line})
			c.skip(1)
		case tagLine().MatchString(c.rest):
			if depth > 0 {
				return all, false
			}
			f := tagLine().FindStringSubmatch(c.rest)
			all, c.pgn = append(all, item{sort: aTag, line: line, text: f[1], value: escaped().ReplaceAllString(f[2], "$1")}), true
			c.skip(len(f[0]))
		case depth == 0 && tagStart().MatchString(c.rest):
			all = append(all, item{sort: aTag, line: line})
			c.skip(len(c.restOfLine()))
		case (next == '(' || next == '[') && depth < deepestNote:
			c.skip(1)
			if note, closed := c.items(depth + 1); closed {
				all = append(all, item{sort: aNote, line: line, note: note})
			} else {
				flaw(line, "this "+string(next)+" is not closed")
			}
		case (next == ')' || next == ']') && depth > 0:
			c.skip(1)
			return all, true
		case strings.ContainsRune("()[]}", next):
			flaw(line, "this "+string(next)+" has no partner")
			c.skip(1)
		default:
			text := word().FindString(c.rest)
			all = appendWord(all, line, text)
			c.skip(len(text))
		}
	}
	return all, false
}

// beginsComment tells whether a semicolon is followed by a comment, and not by more moves or the rest of a note in words.
func (c *cutter) beginsComment(depth int) bool {
	text := c.restOfLine()[1:]
	if depth > 0 && (!c.pgn || strings.ContainsAny(text, ")]")) {
		return false
	}
	return slices.ContainsFunc(appendWord(nil, 0, word().FindString(strings.TrimSpace(text))), isProse)
}

func appendWord(all []item, line int, text string) []item {
	last := &item{sort: aSemicolon}
	if len(all) > 0 {
		last = &all[len(all)-1]
	}
	plain := typeset.Replace(strings.TrimRight(text, "."))
	dots := strings.ReplaceAll(text, "…", "...")
	if f := numbered().FindStringSubmatch(text); f != nil {
		number, _ := strconv.Atoi(f[1])
		all = append(all, item{sort: aNumber, line: line, text: f[1], number: number, dotted: len(f[2]) > 1})
		return appendWord(all, line, text[len(f[1])+len(f[2]):])
	}
	switch sign := signWords[strings.ToLower(strings.TrimRight(plain, "!?"))]; {
	case strings.HasPrefix(dots, ".."):
		if last.sort == aNumber {
			last.dotted = true
		} else {
			all = append(all, item{sort: aGap, line: line, text: "..."})
		}
		return appendWord(all, line, strings.TrimLeft(text, ".…"))
	case resultWords[plain] != "":
		return append(all, item{sort: aResult, line: line, text: resultWords[plain]})
	case sign != "" && last.sort == aWord:
		last.text += sign
		return all
	case plain == "" || onlyMark().MatchString(plain):
		return all
	}
	// In e4/a6 the second move of a turn follows the stroke.
	if at := pull().FindStringIndex(text); at != nil && at[0] > 0 {
		return appendWord(appendWord(all, line, text[:at[0]]), line, text[at[0]+1:])
	}
	if text = strings.TrimRight(text, "…"); !strings.HasSuffix(text, "e.p.") {
		text = strings.TrimRight(text, ".")
	}
	return append(all, item{line: line, text: text})
}

// games parts the items of a text. A game ends at the tags of the next, or at a number or move after its result.
func games(text string) (all [][]item) {
	items, _ := (&cutter{rest: text, line: 1}).items(0)
	start, begun, ended := 0, false, false
	for i, it := range items {
		repeats := it.sort == aTag && it.text != "" && slices.ContainsFunc(items[start:i], func(t item) bool { return t.text == it.text })
		if it.sort == aTag && (begun || repeats) || ended && (it.sort == aNumber || it.sort == aWord && looksLikeMove(it.text)) {
			all, start, begun, ended = append(all, items[start:i]), i, false, false
		}
		begun, ended = begun || it.sort != aTag, ended || it.sort == aResult
	}
	if start < len(items) {
		all = append(all, items[start:])
	}
	return all
}
