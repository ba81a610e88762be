package pgn

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kelpie-chess/kelpie/internal/format/charset"
)

// Vocabulary tells moves from other words, which matters only where a text does not keep to the standard.
type Vocabulary struct {
	IsMove func(word string) bool
	// IsProse is true of a word that cannot stand among moves.
	IsProse func(word string) bool
}

// Shapes takes for a move any word that names a square, or castles.
var Shapes = Vocabulary{
	IsMove:  func(word string) bool { return moveShape().MatchString(word) },
	IsProse: func(word string) bool { return !moveShape().MatchString(word) },
}

// Read yields the games of a text whose lines end in \n, in time linear in its length. A fault spoils one game only.
// A game ends at the tags of the next, or at a number or a move after its result.
func Read(text string, v Vocabulary) iter.Seq[*Game] {
	return func(yield func(*Game) bool) {
		r := &reader{Vocabulary: v, text: text, line: 1}
		for r.at < len(text) {
			g := r.next()
			isEmpty := g.Tags == nil && g.Fault == nil && !r.begun
			if !isEmpty && !yield(g) {
				return
			}
		}
	}
}

type reader struct {
	Vocabulary
	text     string
	at, line int
	// tagged is set by the first tag. Outside brackets a semicolon then always begins a comment.
	tagged bool

	game *Game
	// begun says that the game has more than tags and remarks, and ended that it has its result.
	begun, ended bool
	names        map[string]bool
	movetext     strings.Builder
}

func (r *reader) rest() string { return r.text[r.at:] }

func (r *reader) skip(bytes int) string {
	text := r.rest()[:bytes]
	r.at, r.line = r.at+bytes, r.line+strings.Count(text, "\n")
	return text
}

// take is skip for what belongs to the movetext.
func (r *reader) take(bytes int) { r.movetext.WriteString(r.skip(bytes)) }

func (r *reader) next() *Game {
	g := &Game{Start: r.at}
	r.game, r.begun, r.ended, r.names = g, false, false, map[string]bool{}
	r.movetext.Reset()
	if r.at == 0 {
		if title := r.skip(r.titleLength()); strings.TrimSpace(title) != "" {
			g.Moves = append(g.Moves, r.comment(1, title))
		}
	}
	g.Moves, _ = r.elements(g.Moves, 0)
	if r.at-g.Start > MaxSize {
		r.refuse("the game is too long: the limit is %d bytes", MaxSize)
	}
	if g.Fault != nil {
		g.Moves = nil
		r.skipGame()
	}
	g.Tags, g.End, g.Movetext = g.Tags.joined(), r.at, charset.OneLine(r.movetext.String())
	return g
}

func (r *reader) refuse(format string, args ...any) {
	if r.game.Fault == nil {
		r.game.Fault = &Fault{r.line, fmt.Sprintf(format, args...)}
	}
	r.noteLine()
}

func (r *reader) noteLine() {
	if r.game.Line == 0 {
		r.game.Line = r.line
	}
}

// skipGame goes to the tags of the next game or, in a text that has no tags, past the next result.
func (r *reader) skipGame() {
	inTags := !r.begun
	for line := range strings.Lines(r.rest()) {
		if beginsWithTag(line) && !inTags {
			return
		}
		inTags = inTags && (beginsWithTag(line) || r.at > 0 && r.text[r.at-1] != '\n')
		words := strings.Fields(r.skip(len(line)))
		if len(words) > 0 && ResultOf(words[len(words)-1]) != "" {
			return
		}
	}
}

// elements reads to the end of the game, or of the bracket that is open. A tag ends all brackets.
func (r *reader) elements(all []Element, depth int) (_ []Element, closed bool) {
	for r.at < len(r.text) && r.game.Fault == nil && r.at-r.game.Start <= MaxSize {
		next, size := utf8.DecodeRuneInString(r.rest())
		switch line := r.line; {
		case unicode.IsSpace(next) || unicode.In(next, unicode.Z) || next == ',':
			r.take(size)
		case next == '{':
			all = append(all, r.braces())
		case next == '%' || next == ';' && r.beginsComment(depth):
			text, _, _ := strings.Cut(r.rest(), "\n")
			all = append(all, r.comment(line, r.skip(len(text))[1:]))
		case next == '[' && beginsWithTag(r.rest()):
			if r.begun || !r.tag() {
				return all, false
			}
		case (next == ')' || next == ']') && depth > 0:
			r.take(1)
			return all, true
		case strings.ContainsRune(";()[]}", next):
			r.begin()
			all = append(all, r.punctuation(next, depth))
		default:
			var ok bool
			if all, ok = r.word(all, depth); !ok {
				return all, false
			}
		}
	}
	return all, false
}

func (r *reader) begin() {
	r.begun = true
	r.noteLine()
}

func (r *reader) punctuation(sign rune, depth int) Element {
	line, start := r.line, r.at
	r.take(1)
	switch {
	case sign == ';':
		return Element{Kind: Semicolon, Line: line, Text: ";"}
	case sign != '(' && sign != '[':
		return Element{Kind: Flaw, Line: line, Text: "this " + string(sign) + " has no partner"}
	case depth == MaxNesting:
		r.refuse("the variations are nested too deeply: the limit is %d", MaxNesting)
	}
	inner, closed := r.elements(nil, depth+1)
	if !closed {
		return Element{Kind: Flaw, Line: line, Text: "this " + string(sign) + " is not closed"}
	}
	return Element{Kind: Variation, Line: line, Text: r.text[start+1 : r.at-1], Inner: inner}
}

// word reads one, unless it begins the next game.
func (r *reader) word(all []Element, depth int) (_ []Element, ok bool) {
	text := word().FindString(r.window())
	if len(text) > MaxWord {
		r.begin()
		r.refuse("a word is too long: the limit is %d bytes", MaxWord)
		return all, false
	}
	before := len(all)
	all = appendWord(all, r.line, text)
	added := all[before:]
	if depth == 0 && r.ended && slices.ContainsFunc(added, r.isPlay) {
		return all[:before], false
	}
	if len(added) > 0 && added[0].Kind != Glyph {
		r.begin()
	}
	if depth == 0 && len(added) == 1 && added[0].Kind == Result {
		r.skip(len(text))
	} else {
		r.take(len(text))
	}
	r.ended = r.ended || depth == 0 && slices.ContainsFunc(added, func(e Element) bool { return e.Kind == Result })
	return all, true
}

func (r *reader) isPlay(e Element) bool {
	return e.Kind == Number || e.Kind == Word && r.IsMove(e.Text)
}

// window returns enough of the text to hold the longest word, and to tell a longer one.
func (r *reader) window() string { return r.text[r.at:min(len(r.text), r.at+2*MaxWord)] }

// tag reads one, unless the game has it already, for it then begins the next.
func (r *reader) tag() bool {
	r.noteLine()
	t, length := scanTag(r.text[r.at:min(len(r.text), r.at+MaxSize)])
	switch {
	case length == 0:
		r.refuse(`a tag is written as [Name "value"], in one line of at most %d bytes`, MaxSize)
		r.skip(1)
	case r.names[t.Name]:
		return false
	case len(r.game.Tags) == MaxTags:
		r.refuse("the game has too many tags: the limit is %d", MaxTags)
	default:
		r.names[t.Name], r.tagged = true, true
		r.game.Tags = append(r.game.Tags, Tag{t.Name, unescape.Replace(t.Value)})
		r.skip(length)
	}
	return true
}

// comment makes one of a text that had no braces.
func (r *reader) comment(line int, text string) Element {
	r.movetext.WriteString(" {" + withoutBraces.Replace(charset.OneLine(text)) + "} ")
	return Element{Kind: Comment, Line: line, Text: text}
}

// braces reads a comment. An empty line and a tag end one that is not closed, so that it swallows no other game.
func (r *reader) braces() Element {
	e, length := Element{Kind: Comment, Line: r.line}, 0
	for rest := r.rest(); ; {
		i := strings.IndexAny(rest[length:], "}\n")
		if i < 0 {
			length = len(rest)
			break
		}
		isEmpty := strings.TrimSpace(rest[length:length+i]) == ""
		length += i + 1
		if rest[length-1] == '}' {
			e.Text = rest[1 : length-1]
			r.take(length)
			return e
		}
		if isEmpty && beginsWithTag(rest[length:]) {
			break
		}
	}
	r.begin()
	r.take(length)
	return Element{Kind: Flaw, Line: e.Line, Text: "this { is not closed"}
}

// beginsComment tells whether a semicolon is followed by a comment, and not by more moves or the rest of a note.
func (r *reader) beginsComment(depth int) bool {
	text, _, _ := strings.Cut(r.window()[1:], "\n")
	switch {
	case depth == 0 && (r.tagged || !r.begun):
		return true
	case depth > 0 && (!r.tagged || strings.Count(text, ")")+strings.Count(text, "]") >
		strings.Count(text, "(")+strings.Count(text, "[")):
		return false
	}
	first := appendWord(nil, 0, word().FindString(strings.TrimSpace(text)))
	return slices.ContainsFunc(first, func(e Element) bool { return e.Kind == Word && r.IsProse(e.Text) })
}

// titleLength measures the lines above the first game. Above tags they may name moves, but not begin with one.
func (r *reader) titleLength() int {
	length, namesMove := 0, false
	for line := range strings.Lines(r.text[:min(len(r.text), MaxSize)]) {
		if beginsWithTag(line) {
			return length
		}
		begins, names := r.movesIn(line)
		if begins && namesMove {
			return 0
		}
		if begins || strings.HasPrefix(strings.TrimSpace(line), "{") {
			return length
		}
		length, namesMove = length+len(line), namesMove || names
	}
	return 0
}

// movesIn tells whether a line begins as a score does, and whether it names a move anywhere.
func (r *reader) movesIn(line string) (begins, names bool) {
	if line = strings.TrimSpace(line); line == "" || line[0] == '%' || line[0] == ';' {
		return false, false
	}
	first := true
	for text := range strings.FieldsFuncSeq(line, func(c rune) bool {
		return unicode.IsSpace(c) || strings.ContainsRune(",;(){}[]", c)
	}) {
		for _, e := range appendWord(nil, 0, text[:min(len(text), MaxWord)]) {
			isMove := e.Kind == Word && r.IsMove(e.Text)
			if first && (isMove || e.Kind == Result) {
				return true, true
			}
			if isMove && strings.ContainsAny(e.Text, "123456789") && !strings.HasPrefix(e.Text, "1") {
				return false, true
			}
			first = first && e.Kind != Word
		}
	}
	return false, false
}
