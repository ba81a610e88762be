package popeye

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
)

const (
	fenLetters = "PNBRQK"
	gameArray  = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
)

// readForsyth reads a position in Forsyth notation, and the other fields if it is a whole FEN.
func (p *parser) readForsyth(command token, fen bool) error {
	t, err := p.argument(command, "a position")
	if err != nil {
		return err
	}
	placement := unquoted(t)
	// A position may be broken at its slashes.
	for range 2 * p.Diagram.Ranks {
		next := p.in.peek()
		broken := strings.HasSuffix(placement, "/") || strings.HasPrefix(next.text, "/")
		if !broken || next.text == "" || keyword(p.Language, next.text) != "" ||
			strings.Count(placement, "/") >= p.Diagram.Ranks {
			break
		}
		placement += unquoted(p.in.take())
	}
	mover, whole := p.fenField(func(field string) bool { return field == "w" || field == "b" })
	passed, err := p.placeForsyth(t, placement, p.forsythLetters(placement, fen, whole))
	switch size := p.Diagram.Size(); {
	case err != nil:
		return err
	case passed > size && !fen && !whole && endsEmpty(placement, passed-size):
		p.note("the Forsyth position has %d empty squares too many at its end", passed-size)
	case passed > size || passed < size && (fen || whole):
		return refuse(t, "the position %s has %d squares, not %d", t, passed, size)
	case passed < size:
		p.note("the Forsyth position ends early, and its last squares are taken to be empty")
	}
	p.hasForsyth = true
	if whole {
		p.readFENFields(board.Side(strings.Index("wb", mover.text)))
	}
	return nil
}

// endsEmpty reports whether the last rank of a placement is a run of empty squares that takes in the surplus.
func endsEmpty(placement string, surplus int) bool {
	run, ok := numberIn(placement[strings.LastIndex(placement, "/")+1:], 1)
	return ok && run > surplus
}

func unquoted(t token) string { return strings.Trim(t.text, `"`) }

// forsythLetters decides between the letters of the language and those of FEN.
func (p *parser) forsythLetters(placement string, fen, whole bool) string {
	own := orthodoxLetters[p.Language]
	usesOnly := func(letters string) bool {
		return !strings.ContainsFunc(strings.ToUpper(placement), func(c rune) bool {
			return unicode.IsLetter(c) && !strings.ContainsRune(letters+undefinedLetter, c)
		})
	}
	switch {
	case fen && usesOnly(orthodoxLetters[problem.English]):
		return orthodoxLetters[problem.English]
	case fen:
		return fenLetters
	case !whole || !usesOnly(fenLetters):
		return own
	case p.Language != problem.English:
		p.note("the position is a whole FEN, so its letters are read as English, with N for the knight")
	case !usesOnly(own):
		p.note("the position is a whole FEN, so N is read as a knight, not as a nightrider")
	}
	return fenLetters
}

// placeForsyth puts the units of a placement into the diagram, and counts its squares. Slashes may be
// left out, and a number may run over several ranks, but every slash must stand at the end of a rank.
func (p *parser) placeForsyth(t token, placement, letters string) (passed int, err error) {
	g, parts := p.Diagram.Geometry, strings.Split(placement, "/")
	for i, part := range parts {
		start := passed
		for part != "" {
			if charset.IsDigit(part[0]) {
				run := int(part[0] - '0')
				if part = part[1:]; part != "" && charset.IsDigit(part[0]) {
					run, part = 10*run+int(part[0]-'0'), part[1:]
				}
				passed += run
				continue
			}
			unit, rest, err := p.cutForsythUnit(t, part, letters)
			if err != nil {
				return 0, err
			}
			if passed < g.Size() {
				p.place(t, g.Square(passed%g.Files, g.Ranks-1-passed/g.Files), unit)
			}
			part, passed = rest, passed+1
		}
		mayEndEarly := i == len(parts)-1 && (i == 0 || passed < g.Size())
		if passed%g.Files != 0 && start < g.Size() && !mayEndEarly {
			return 0, refuse(t, "rank %d of %s has %d squares, not %d", g.Ranks-start/g.Files, t, passed-start, g.Files)
		}
	}
	return passed, nil
}

// cutForsythUnit reads a unit: a letter, or a dot and two, after an optional sign for its colour.
func (p *parser) cutForsythUnit(t token, text, letters string) (unit board.Piece, rest string, err error) {
	if unit, rest, ok := cutFigurine(text); ok {
		return unit, rest, nil
	}
	if rest, ok := strings.CutPrefix(text, uncolouredSign); ok {
		return uncoloured, rest, nil
	}
	sign := text[0]
	if (sign == '+' || sign == '-' || sign == '=') && len(text) > 1 {
		text = text[1:]
	}
	c, size := utf8.DecodeRuneInString(text)
	name, rest := text[:size], text[size:]
	if c == '.' && len(rest) >= 2 {
		c, name, rest = rune(rest[0]), rest[:2], rest[2:]
	}
	if sign == '=' {
		unit.Side = board.Neutral
	} else if sign == '-' || sign != '+' && unicode.IsLower(c) {
		unit.Side = board.Black
	}
	unit.Kind = cmp.Or(kindIn(letters, name), p.definedKind(name))
	switch {
	case unit.Kind != board.NoKind:
	case letters != orthodoxLetters[p.Language]:
		err = refuse(t, "unknown piece %q in %s; the letters of FEN are %s", name, t, fenLetters)
	default:
		unit.Kind, err = p.kindCalled(t, name)
	}
	return unit, rest, err
}
