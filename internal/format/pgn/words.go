package pgn

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/lazy"
)

const (
	aMan    = `[A-Z♔-♟]`
	aSquare = `[a-w][1-9]\d?`
	aLetter = `[^\s\pZ,;{}()\[\]]`
)

var (
	// A word takes in the brackets of h8(Q) and Qxd5(e6).
	word = lazy.Regexp(`^` + aLetter + `(?:[^\s\pZ,;{}()\[\]$]|[(\[](?:` + aMan + `|\+?` + aMan + `?[@>-]?` + aSquare +
		`)[)\]])*`)
	numbered = lazy.Regexp(`^(\d{1,6})(?:([.…]+)|$|` + aMan + `|[a-w])`)
	// stroke parts the moves of a turn, as in e4/a6 and a4/Ra3. H and E enter after it in Seirawan Chess.
	stroke = lazy.Regexp(`.(/)[a-w]|(?:\d=?` + aMan + `?|-O)[+†!?]*(/)` +
		`(?:[O0]-[O0]|[A-DFGI-Z♔-♟](?:[a-w]?\d?[-x:×]?` + aSquare + `|[x:×]` + aMan + `))`)
	onlyMark  = lazy.Regexp(`^(?:\$\d+|[-!?=±∓⩲⩱∞□./]+|\+/?[-=]|[-=]/?\+)$`)
	moveShape = lazy.Regexp(aSquare + `|^[O0]-[O0]`)

	typewriter = strings.NewReplacer("–", "-", "—", "-", "−", "-", "‑", "-", "†", "+", "‡", "#", "≠", "#")
	results    = map[string]string{
		WhiteWins: WhiteWins, "1:0": WhiteWins, BlackWins: BlackWins, "0:1": BlackWins, Unfinished: Unfinished,
		Draw: Draw, "½-½": Draw, "½:½": Draw, "1/2": Draw, "½": Draw,
	}
	nullMoves = []string{"--", "Z0", "0000", "@@@@"}
	// signWords are the signs that may stand apart from their move.
	signWords = map[string]string{
		"mate": " mate", "mates": " mate", "checkmate": " mate", "matt": " mate", "mat": " mate", "#": "#",
		"ch": "+", "check": "+", "+": "+", "++": "+", "e.p": " e.p.", "ep": " e.p.",
	}
)

// ResultOf spells a result as the standard does. It is empty for what is no result.
func ResultOf(text string) string { return results[typewriter.Replace(text)] }

// lastPlayed returns the last element, passing over a few remarks.
func lastPlayed(all []Element) *Element {
	const mostRemarks = 4
	for i := len(all) - 1; i >= max(0, len(all)-1-mostRemarks); i-- {
		if !all[i].IsRemark() {
			return &all[i]
		}
	}
	return &Element{Kind: Semicolon}
}

// signed returns the word that a sign would belong to, or nil. Brackets may stand between, as in Nxb8 (d8) mate.
func signed(all []Element) *Element {
	const mostBetween = 4
	for i := len(all) - 1; i >= max(0, len(all)-1-mostBetween); i-- {
		if all[i].Kind == Word && len(all[i].Text) < MaxWord {
			return &all[i]
		}
		if !all[i].IsRemark() && all[i].Kind != Variation {
			break
		}
	}
	return nil
}

// strokeIn returns the place of the first stroke between two moves, or -1.
func strokeIn(text string) int {
	if !strings.Contains(text, "/") {
		return -1
	}
	at := stroke().FindStringSubmatchIndex(text)
	if at == nil {
		return -1
	}
	return max(at[2], at[4])
}

// appendWord adds the elements of a text without spaces, such as 12...Nf6.
func appendWord(all []Element, line int, text string) []Element {
	if slices.Contains(nullMoves, strings.TrimRight(text, "!?")) {
		return append(all, Element{Kind: NullMove, Line: line, Text: "--"})
	}
	if f := numbered().FindStringSubmatch(text); f != nil {
		number, _ := strconv.Atoi(f[1])
		all = append(all, Element{Kind: Number, Line: line, Text: f[1], Number: number, Dotted: len(f[2]) > 1})
		return appendWord(all, line, text[len(f[1])+len(f[2]):])
	}
	last, plain := lastPlayed(all), typewriter.Replace(strings.TrimRight(text, "."))
	bare := strings.TrimRight(plain, "!?")
	switch sign := signWords[strings.ToLower(bare)]; {
	case strings.HasPrefix(text, "..") || strings.HasPrefix(strings.TrimPrefix(text, "."), "…"):
		if last.Kind == Number {
			last.Dotted = true
		} else {
			all = append(all, Element{Kind: Gap, Line: line, Text: "..."})
		}
		return appendWord(all, line, strings.TrimLeft(text, ".…"))
	case plain == "":
		return all
	case results[plain] != "":
		return append(all, Element{Kind: Result, Line: line, Text: results[plain]})
	case sign != "" && signed(all) != nil:
		signed(all).Text += sign + plain[len(bare):]
		return all
	case onlyMark().MatchString(plain):
		return append(all, Element{Kind: Glyph, Line: line, Text: plain})
	}
	if at := strokeIn(text); at > 0 {
		return appendWord(appendWord(all, line, text[:at]), line, text[at+1:])
	}
	if text = strings.TrimRight(text, "…"); !strings.HasSuffix(text, "e.p.") {
		text = strings.TrimRight(text, ".")
	}
	return append(all, Element{Line: line, Text: text})
}
