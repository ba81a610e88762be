package notation

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// Place is a square, of which the file or the rank may be left unsaid. They count from 1.
type Place struct{ File, Rank int }

// IsSquare reports whether both file and rank are said.
func (p Place) IsSquare() bool { return p.File > 0 && p.Rank > 0 }

// Has reports whether a square agrees with all that is said.
func (p Place) Has(g board.Geometry, sq board.Square) bool {
	if sq == board.NoSquare {
		return p == Place{}
	}
	return (p.File == 0 || p.File == g.File(sq)+1) && (p.Rank == 0 || p.Rank == g.Rank(sq)+1)
}

func (p Place) String() string {
	switch {
	case p.IsSquare():
		return fmt.Sprintf("%c%d", 'a'+p.File-1, p.Rank)
	case p.File > 0:
		return fmt.Sprintf("the %c-file", 'a'+p.File-1)
	}
	return fmt.Sprintf("rank %d", p.Rank)
}

// Manner is the sort of a move.
type Manner uint8

// The manners.
const (
	Unreadable Manner = iota
	Walk
	Castling
	Drop
	Swap
	// Random is any move of a unit, as K~.
	Random
	// Other is a move that only its squares or its game's spelling can tell.
	Other
)

// Written is what a text says of a move. Its letters are not yet taken for men.
type Written struct {
	Signs
	// Bare is the text without its signs.
	Bare   string
	Manner Manner
	Wing   board.Wing
	// Head stands before the first square: the unit, and perhaps the file or the rank that it leaves.
	Head string
	// Path has the squares in their order. The last lacks its rank in exd, and its file too in RxP.
	Path []Stop
	// A unit may enter on the Gate, as in Seirawan chess, and a victim be put back.
	Victim, Promotion, Enters string
	Gate, PutBack             Place
	// Note is the end of the text, where it tells of other fairy effects.
	Note string
	// Takes says that there is a capture sign. Star says that it is the one that may also mean a drop.
	Takes, Star bool
	// Terse says that the move is written by squares alone, and so owes no signs.
	Terse bool
}

// Stop is a square in a text.
type Stop struct {
	Place
	// rest is all that follows it.
	rest string
}

// To returns the last square.
func (w *Written) To() Place {
	if len(w.Path) == 0 {
		return Place{}
	}
	return w.Path[len(w.Path)-1].Place
}

// isFile stops before x, which is the sign of a capture.
func isFile(c byte) bool { return c >= 'a' && c <= 'w' }

func beginsWithSquare(text string) bool {
	return len(text) > 1 && isFile(text[0]) && charset.IsDigit(text[1]) && text[1] != '0'
}

// cutPlace reads a file, a rank, both or neither.
func cutPlace(text string) (p Place, rest string) {
	if text != "" && isFile(text[0]) {
		p.File, text = int(text[0]-'a')+1, text[1:]
	}
	for text != "" && charset.IsDigit(text[0]) && p.Rank < 10 && (p.Rank > 0 || text[0] != '0') {
		p.Rank, text = 10*p.Rank+int(text[0]-'0'), text[1:]
	}
	return p, text
}

// cutUnit reads what may be the name of a unit: a few small letters for its marks, and then its capitals.
func cutUnit(text string) (name, rest string) {
	const mostMarks, mostCapitals = 4, 2
	end := 0
	for end < min(len(text), mostMarks) && isFile(text[end]) {
		end++
	}
	marks := end
	for range mostCapitals {
		c, size := utf8.DecodeRuneInString(text[end:])
		if !unicode.IsUpper(c) && c != 'п' && (c < '♔' || c > '♙') {
			break
		}
		end += size
	}
	if end == marks {
		return "", text
	}
	// The Russian king has a small letter.
	if text[end-1] == 'K' && strings.HasPrefix(text[end:], "p") && !beginsWithSquare(text[end:]) {
		end++
	}
	return text[:end], text[end:]
}

// Scan takes a move apart. Even of a text that is Unreadable it gives the signs.
func Scan(text string) Written {
	bare, signs := CutSigns(text)
	w := Written{Signs: signs, Bare: latin(bare)}
	change := LeadingChange(w.Bare)
	text = w.Bare[len(change):] + change
	if strings.HasPrefix(text, "(") && strings.ContainsAny(text, "@*") {
		text = strings.TrimSuffix(text[1:], ")")
	}
	if !w.scanCastling(text) && !w.scanWalk(text) {
		return Written{Signs: signs, Bare: w.Bare}
	}
	return w
}

var transfersBeforeCastling = lazy.Regexp(`^((?:\[[^][ ]{1,12}->[a-w]\d\d?\]){1,2})[0O]-[0O]`)

// LeadingChange returns what happens before a move, or is empty: the [b8=R] by which SingleBox promotes a waiting pawn,
// or the [wKg1->e1] by which Anti-Mars Circe brings king or rook home to castle.
func LeadingChange(text string) string {
	if !strings.HasPrefix(text, "[") {
		return ""
	}
	if match := transfersBeforeCastling().FindStringSubmatch(text); match != nil {
		return match[1]
	}
	const longest = len("[b8=Кр]")
	change, move, _ := strings.Cut(text[:min(len(text), longest+1)], "]")
	if len(change) < len("[b8=R") || !beginsWithSquare(change[1:]) || change[3] != '=' ||
		strings.IndexFunc(move, func(c rune) bool { return c > '?' || c == '0' }) != 0 {
		return ""
	}
	return change + "]"
}

func (w *Written) scanCastling(text string) bool {
	noughts := 0
	for ; noughts < 3; noughts++ {
		rest := text
		if noughts > 0 {
			rest = strings.TrimPrefix(text, "-")
		}
		if rest == "" || !strings.Contains("0Oo", rest[:1]) {
			break
		}
		text = rest[1:]
	}
	if noughts < 2 {
		return false
	}
	w.Manner, w.Wing, w.Path = Castling, board.KingSide, []Stop{{rest: text}}
	if noughts == 3 {
		w.Wing = board.QueenSide
	}
	w.Takes = strings.HasPrefix(text, "*") || strings.HasPrefix(text, "x")
	name, rest := cutUnit(strings.TrimLeft(text, "/("))
	gate, rest := cutPlace(strings.TrimPrefix(rest, "@"))
	if name != "" && (rest == "" || rest == ")") {
		w.Enters, w.Gate = name, gate
	} else {
		w.Note = text
	}
	return true
}

// cutLink reads the sign between two parts of a move, and the unit that may stand before the next square.
func (w *Written) cutLink(text string) (rest string, ok bool) {
	if text == "" || !strings.Contains("-x:*~@", text[:1]) {
		return text, beginsWithSquare(text)
	}
	victim, rest := cutUnit(text[1:])
	if !beginsWithSquare(rest) || text[0] == '@' && len(w.Path) > 0 {
		return text, false
	}
	switch text[0] {
	case '~':
		w.Manner = Swap
	case '@':
		w.Manner = Drop
	case 'x', ':', '*':
		w.Takes, w.Star = true, text[0] == '*'
	}
	w.Victim, w.Terse = cmp.Or(w.Victim, victim), false
	return rest, true
}

func (w *Written) scanWalk(text string) bool {
	end := 0
	for end < len(text) && !beginsWithSquare(text[end:]) && strings.IndexByte("-x:*~@=", text[end]) < 0 {
		end++
	}
	w.Manner, w.Head, w.Terse = Walk, text[:end], end == 0
	text = text[end:]
	for rest, ok := w.cutLink(text); ok; rest, ok = w.cutLink(text) {
		var stop Stop
		stop.Place, text = cutPlace(rest)
		stop.rest = text
		w.Path = append(w.Path, stop)
	}
	w.Terse = w.Terse && len(w.Path) > 1
	switch {
	case text == "~" && w.Manner == Walk && len(w.Path) <= 1:
		w.Manner = Random
		return w.Head != "" || w.Path != nil
	case w.Path == nil:
		return w.scanVictim(text) || w.scanFiles()
	}
	w.scanEnd(text)
	return w.Manner != Swap || len(w.Path) == 2
}

// scanVictim reads the rest of a capture that names no square, such as RxP or PxR=Q.
func (w *Written) scanVictim(text string) bool {
	if w.Head == "" || text == "" || text[0] != 'x' && text[0] != ':' {
		return false
	}
	victim, rest := cutUnit(text[1:])
	if promotion, end := cutPromotion(rest); victim == "" || isFile(victim[0]) || end != "" ||
		promotion != strings.ToUpper(promotion) {
		return false
	}
	w.Victim, w.Takes, w.Path = victim, true, []Stop{{rest: rest}}
	w.scanEnd(rest)
	return true
}

// NamesOnlyVictim reports whether the text is a capture such as RxP.
func (w *Written) NamesOnlyVictim() bool { return w.Victim != "" && w.To() == Place{} }

// scanFiles reads a pawn's capture without a rank, such as ed or exd.
func (w *Written) scanFiles() bool {
	if len(w.Bare) < 2 {
		return false
	}
	from, rest := w.Bare[0], w.Bare[1:]
	if strings.IndexByte("x:*", rest[0]) >= 0 {
		rest = rest[1:]
	}
	if rest == "" || !isFile(from) || !isFile(rest[0]) || from+1 != rest[0] && from-1 != rest[0] {
		return false
	}
	w.Head, w.Takes, w.Path = w.Bare[:1], true, []Stop{{Place{File: int(rest[0]-'a') + 1}, rest[1:]}}
	w.scanEnd(rest[1:])
	// Many words begin with two such letters.
	return w.Note == "" && (w.Promotion == "" || w.Promotion != strings.ToLower(w.Promotion))
}

// scanEnd reads what follows the last square.
func (w *Written) scanEnd(text string) {
	if rest, ok := strings.CutPrefix(text, ":"); ok {
		w.Takes, text = true, rest
	}
	w.Promotion, text = cutPromotion(text)
	if rest, ok := strings.CutPrefix(text, "/"); ok {
		if name, rest := cutUnit(rest); name != "" {
			w.Enters = name
			w.Gate, text = cutPlace(rest)
		}
	}
	w.Note = text
	if text == "" || strings.IndexByte("@([", text[0]) < 0 {
		return
	}
	_, rest := cutUnit(strings.TrimPrefix(text[1:], "+"))
	if place, rest := cutPlace(strings.TrimLeft(rest, "@>-")); place.IsSquare() && len(rest) <= len(")") {
		w.PutBack = place
	}
}

// cutPromotion reads Q, =Q, (Q) or q. The name of a fairy piece may have digits after the sign.
func cutPromotion(text string) (name, rest string) {
	if name, rest = cutUnit(strings.TrimPrefix(text, "(")); name != "" && text[0] == '(' {
		if rest, ok := strings.CutPrefix(rest, ")"); ok {
			return name, rest
		}
		return "", text
	}
	unsigned := strings.TrimPrefix(text, "=")
	name, rest = cutUnit(unsigned)
	if unsigned != text || name != "" {
		rest = strings.TrimLeft(rest, "0123456789")
	}
	if rest == unsigned && rest != "" && isFile(rest[0]) &&
		(len(rest) == 1 || strings.IndexByte("/@([", rest[1]) >= 0) {
		rest = rest[1:]
	}
	if rest == unsigned {
		return "", text
	}
	return unsigned[:len(unsigned)-len(rest)], rest
}

// IsMove tells the moves of a game's score from the words of a comment.
func IsMove(text string) bool {
	if IsXiangqiMove(text) {
		return true
	}
	w := Scan(text)
	if w.Manner == Unreadable {
		return w.Bare == "pass" || numbersIn(withoutCarets(w.Bare)) != nil ||
			Scan(withoutCarets(strings.ToLower(w.Bare))).isPath()
	}
	if strings.Contains(w.Note, "^") {
		return Scan(withoutCarets(w.Bare)).isPath()
	}
	_, origin := cutUnit(w.Head)
	_, rest := cutPlace(origin)
	return rest == "" && (w.Note == "" || w.PutBack.IsSquare() || w.Note[0] == '[')
}

// withoutCarets gives the jumps of checkers, as d4^f6^h8, the usual sign of a capture.
func withoutCarets(text string) string { return strings.ReplaceAll(text, "^", "x") }

// isPath reports whether the text has nothing but squares.
func (w Written) isPath() bool {
	return w.Manner == Walk && w.Head == "" && w.Victim == "" && w.Path[len(w.Path)-1].rest == ""
}

// numbersIn reads a move between numbered squares, such as 11-15, or gives nil.
func numbersIn(text string) (numbers []int) {
	for {
		p, rest := cutPlace(text)
		numbers = append(numbers, p.Rank)
		switch {
		case p.File != 0 || p.Rank == 0:
			return nil
		case rest == "" && len(numbers) > 1:
			return numbers
		case rest == "" || strings.IndexByte("-x:", rest[0]) < 0:
			return nil
		}
		text = rest[1:]
	}
}
