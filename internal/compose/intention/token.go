package intention

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
)

type kind uint8

const (
	end    kind = iota
	word        // a move or anything else with letters
	number      // that of a move, with its dots
	sign        // such as + or !
	label       // a), II) or 1)
	opener
	closer
	comma
	stop // a semicolon
)

type token struct {
	kind kind
	text string
	line int
	// from and to are its place in the text.
	from, to int
	// ply is what a number stands for.
	ply int
}

// scanner cuts a text into tokens, in one pass. It drops comments, results and full stops.
type scanner struct {
	text            string
	at, line, depth int
	tokens          []token
}

const (
	// passDots is the text of a number whose move is left out, as in 1... ... 2.Kb5.
	passDots  = "..."
	signRunes = "+#!?=±∓⩲⩱∞□⨀%<>"
	digits    = "0123456789"
	// longestEffect bounds the search for the bracket that closes a part of a move.
	longestEffect = 200
	longestMove   = 2000
)

var typography = strings.NewReplacer("…", "...", `\n`, "\n", `\`, " ", `"`, " ", "“", " ", "”", " ", "„", " ", "«", " ",
	"»", " ", "♯", "#", "→", "->", "\r\n", "\n", "\r", "\n")

func plain(text string) string {
	return strings.Map(func(c rune) rune {
		switch {
		case c >= utf8.RuneSelf && unicode.Is(unicode.Cf, c):
			return -1
		case c == '\t' || (c < ' ' || c > '~') && charset.IsInvisible(c):
			return ' '
		}
		return c
	}, notation.Plain(typography.Replace(text)))
}

func scan(text string) []token {
	s := scanner{text: text, line: 1}
	for s.at < len(text) && len(s.tokens) <= maxWords {
		s.next(text[s.at:])
	}
	return s.tokens
}

func (s *scanner) emit(k kind, text string, size int) {
	s.tokens = append(s.tokens, token{kind: k, text: text, line: s.line, from: s.at, to: s.at + size})
	s.at += size
}

func (s *scanner) skip(size int) {
	s.line += strings.Count(s.text[s.at:s.at+size], "\n")
	s.at += size
}

// span returns the length of the beginning of a text that has only certain characters.
func span(text, characters string) int { return len(text) - len(strings.TrimLeft(text, characters)) }

func (s *scanner) next(rest string) {
	switch c := rest[0]; c {
	case ' ', '\n', '|', '\'':
		s.skip(1)
	case '{':
		if size := strings.IndexByte(rest, '}'); size >= 0 {
			s.skip(size + 1)
		} else {
			s.emit(word, rest, len(rest))
		}
	case '.':
		if size := span(rest, "."); size > 1 {
			s.emit(word, "...", size)
		} else {
			s.skip(1)
		}
	case '$':
		size := 1 + span(rest[1:], digits)
		s.emit(sign, glyphs[rest[:size]], size)
	case '(', '[':
		s.bracket(rest)
	case ')', ']':
		s.depth = max(s.depth-1, 0)
		s.emit(closer, rest[:1], 1)
	case ',', '/':
		s.emit(comma, rest[:1], 1)
	case ';':
		s.emit(stop, ";", 1)
	default:
		if !s.result(rest) && !s.number(rest) && !s.label(rest) {
			s.word(rest)
		}
	}
}

func (s *scanner) result(rest string) bool {
	i := slices.IndexFunc(results, func(result string) bool { return strings.HasPrefix(rest, result) })
	if i >= 0 {
		s.skip(len(results[i]))
	}
	return i >= 0
}

// inside returns what stands in the brackets with which a text begins, if that is one word and no move's number.
func inside(text string) (content string, ok bool) {
	text = text[1:min(len(text), longestEffect)]
	size := strings.IndexAny(text, ")]([\n")
	if size <= 0 || text[size] != ')' && text[size] != ']' {
		return "", false
	}
	content = text[:size]
	return content, enPassant(content) == size || isAllowance(content) || !strings.ContainsAny(content, ". ")
}

// isAllowance tells the (2/4.59) that the condition BGL has left to each side.
func isAllowance(text string) bool {
	return span(text, digits+"./-") == len(text) && !strings.HasSuffix(text, ".") && !strings.Contains(text, "-0") &&
		!strings.HasSuffix(text, "--")
}

// isThemeLetter tells the A of 2.Qh5# [A].
func isThemeLetter(text string) bool {
	return unicode.IsLetter(rune(text[0])) && len(text) <= 2 && span(text[1:], digits) == len(text)-1 &&
		(len(text) == 1 || text[0] < 'a')
}

func (s *scanner) bracket(rest string) {
	content, ok := inside(rest)
	switch {
	case notation.LeadingChange(rest) != "":
		s.word(rest)
	case ok && isThemeLetter(content) && rest[0] == '(' && s.beginsLine():
		s.emit(label, content, len(content)+2)
	case ok && (isThemeLetter(content) || span(content, signRunes) == len(content)):
		s.skip(len(content) + 2)
	default:
		s.depth++
		s.emit(opener, rest[:1], 1)
	}
}

func (s *scanner) beginsLine() bool {
	return s.tokens == nil || s.tokens[len(s.tokens)-1].line < s.line
}

// number reads 1. and 1... in all their forms, and the -1. of a retraction.
func (s *scanner) number(rest string) bool {
	start := span(rest[:1], "-")
	size := start + span(rest[start:], digits)
	n, err := strconv.Atoi(rest[start:size])
	dots := rest[size : size+span(rest[size:], ". ")]
	count := strings.Count(dots, ".")
	if err != nil || n < 1 || n > maxNumber || count == 0 {
		return false
	}
	size += len(dots)
	if after := rest[size:]; strings.HasPrefix(after, "-") && !strings.HasPrefix(after, "--") {
		size, count = size+1, 3
	}
	text := rest[:start]
	if start == 0 && count == 2*len(passDots) {
		text = passDots
	}
	s.emit(number, text, size)
	s.tokens[len(s.tokens)-1].ply = 2*(n-1) + min(count-1, 1)
	return true
}

// label reads b), +b), z1), II) and 2).
func (s *scanner) label(rest string) bool {
	const longest = len("+viii)")
	name, _, found := strings.Cut(rest[:min(len(rest), longest)], ")")
	size := len(name) + 1
	name = strings.TrimPrefix(name, "+")
	if !found || name == "" || s.depth > 0 {
		return false
	}
	isLetter := len(name) == 1 && name[0] < utf8.RuneSelf && unicode.IsLetter(rune(name[0]))
	if isLetter || isNumeral(name) || isDigits(strings.TrimPrefix(name, "z")) {
		s.emit(label, name, size)
		return true
	}
	return false
}

func isDigits(text string) bool { return text != "" && span(text, digits) == len(text) }

// enPassant returns the length of the e.p. with which a text begins, or 0.
func enPassant(text string) int {
	for _, form := range [...]string{"e.p.", "e. p.", "e.p", "ep.", "ep", "i.V.", "a.p."} {
		rest, ok := strings.CutPrefix(text, form)
		if next, _ := utf8.DecodeRuneInString(rest); ok && !unicode.IsLetter(next) && !unicode.IsDigit(next) {
			return len(form)
		}
	}
	return 0
}

// word reads up to a space, but takes in all that belongs to a move: its e.p., its promotion and its fairy effects.
func (s *scanner) word(rest string) {
	text := []byte(notation.LeadingChange(rest))
	size, passant := len(text), false
	for size < len(rest) {
		tail := rest[size:]
		gap := span(tail[:1], " ")
		if n := enPassant(tail[gap:]); n > 0 && (size == 0 || gap > 0 || strings.Contains(digits, rest[size-1:size])) {
			size, passant = size+gap+n, true
			continue
		}
		if part, n := partInBrackets(text, tail); n > 0 {
			text, size = append(text, part...), size+n
			passant = passant || strings.Contains(tail[:n], "p.)") || strings.Contains(tail[:n], "ep)")
			continue
		}
		if size > 0 && endsWord(text, tail) {
			break
		}
		text, size = append(text, tail[0]), size+1
	}
	if passant {
		text = append(text, "ep"...)
	}
	if whole := string(text); whole == "ep" || span(whole, signRunes) == len(whole) ||
		passant && span(whole, signRunes) == len(whole)-len("ep") {
		s.emit(sign, whole, size)
	} else {
		s.emit(word, whole, size)
	}
}

func endsWord(word []byte, tail string) bool {
	if tail[0] == '/' {
		// A slash may promote, or be in a hunter's name or a result. Before a whole move it is parallel play.
		next := tail[1 : 1+span(tail[1:min(len(tail), 4)], "ABCDEFGHIJKLMNOPQRSTUVWXYZ")]
		after := tail[1+len(next):]
		goesOn := after != "" && (after[0] >= 'a' && after[0] <= 'z' || strings.Contains(digits+"*", after[:1]))
		isHunter := len(word) > 0 && len(word) <= len("nrRH") && next != "" && goesOn &&
			!strings.ContainsAny(string(word), digits+"~-")
		return !isHunter && !strings.HasPrefix(tail, "/-") && !strings.HasPrefix(tail, "/=")
	}
	// A number may be set close to the sign or the colon before it.
	if size := span(tail[:min(len(tail), 4)], digits); size > 0 && len(word) > 0 &&
		strings.HasPrefix(tail[size:], ".") {
		return strings.IndexByte("+#!?:*", word[len(word)-1]) >= 0
	}
	return strings.IndexByte(" \n.,;()[]{$|", tail[0]) >= 0
}

// partInBrackets returns what the brackets at the start of tail add to a move, and their length if they belong to it.
func partInBrackets(move []byte, tail string) (part string, size int) {
	gap := span(tail[:1], " ")
	if len(move) == 0 || len(move) > longestMove || len(tail) == gap || tail[gap] != '(' && tail[gap] != '[' {
		return "", 0
	}
	content, ok := inside(tail[gap:])
	if !ok {
		return "", 0
	}
	size = gap + len(content) + 2
	isRebirth := len(content) > 2 && (content[0] == '+' || content[0] == '-')
	switch isSquare := tail[gap] == '['; {
	case enPassant(content) > 0, isAllowance(content), span(content, "x:*+") == len(content), isSquare &&
		isThemeLetter(content):
		return "", size
	case isRebirth, gap == 0 && (isSquare || !isMove(content) && content != "~" || notation.Scan(string(move)).Takes):
		return tail[gap:size], size
	}
	return "", 0
}

// isMove reports whether a word has the form of a move, under any rules.
func isMove(text string) bool {
	const longestHead = 7
	w := notation.Scan(strings.TrimPrefix(text, "~"))
	if w.Manner == notation.Unreadable && len(text) > 1 {
		w = notation.Scan(text[:1] + strings.ToLower(text[1:]))
	}
	return w.Manner != notation.Unreadable && utf8.RuneCountInString(w.Head) <= longestHead && text[0] != '{' &&
		text[0] != '+' && text[0] != '-'
}
