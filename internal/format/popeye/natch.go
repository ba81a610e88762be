package popeye

import (
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
)

// A file for Natch or Euclide has a Forsyth line for each game, and under it a line with the number
// of half-moves. All other lines are comments.

// natchLookahead is how many characters of comment may stand before the first game.
const natchLookahead = 1 << 16

// natchAlphabets run from pawn to king: English twice, German, French and Italian.
var natchAlphabets = []string{fenLetters, "PSBRQK", "BSLTDK", "PCFTDR", "PCATDR"}

// natchConditions are other rules that such files ask for, beyond those that Popeye names alike.
var natchConditions = strings.Fields(`Alfils Amazons Bichromatic Camels Chinese Cylinder Empresses Glasgow
	Grasshoppers Grid Knighted Monochromatic Nightriders Princesses StrategyConditions Zebras`)

// takeLine reads the words of the next line that has any.
func (s *scanner) takeLine() (words []token) {
	for t := s.take(); t.text != ""; t = s.take() {
		words = append(words, t)
		if s.endsLine() {
			break
		}
	}
	return words
}

func isPlacement(t token) bool {
	return strings.Count(t.text, "/") >= 5 && !strings.ContainsFunc(t.text, func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '/' && c != '?'
	})
}

// isCommand reports whether t spells one of the commands, in any language, with at least so many letters.
func isCommand(t token, letters int, commands ...string) bool {
	return len(t.text) >= letters && slices.ContainsFunc(languages[:], func(lang problem.Language) bool {
		return slices.Contains(commands, keyword(lang, t.text))
	})
}

// startsAsNatch reports whether a game comes before any word that marks the input as Popeye's.
func (r *Reader) startsAsNatch() bool {
	defer func(start place) { r.in.place = start }(r.in.place)
	for r.in.offset < natchLookahead {
		t := r.in.take()
		switch {
		case t.text == "", isCommand(t, 4, "Stipulation", "SStipulation"),
			t.startsLine && isCommand(t, 3, "BeginProblem", "Forsyth", "Stipulation"):
			return false
		case t.startsLine && isPlacement(t):
			r.in.restOfLine()
			next := r.in.peek().text
			return next != "" && charset.IsDigit(next[0])
		}
	}
	return false
}

// natchProblem reads the next game. Its error is io.EOF at the end, and where Popeye's input begins.
func (r *Reader) natchProblem() (*problem.Problem, error) {
	var refusal error
	for {
		r.in.forget()
		if t := r.in.peek(); t.text == "" || isCommand(t, len("BeginProblem"), "BeginProblem") {
			if refusal != nil {
				return nil, refusal
			}
			return nil, io.EOF
		}
		line := r.in.takeLine()
		if isPlacement(line[0]) {
			p, err := r.natchGame(line[0])
			if refusal != nil {
				return nil, refusal
			}
			return p, err
		}
		if refusal == nil {
			refusal = refuseNatchRules(line)
		}
	}
}

// natchGame reads the length under a placement, and the comments that follow it without a gap.
func (r *Reader) natchGame(placement token) (*problem.Problem, error) {
	if next := r.in.peek().text; next == "" || !charset.IsDigit(next[0]) {
		return nil, refuse(placement, "the position %s needs a line under it with the number of half-moves", placement)
	}
	line := r.in.takeLine()
	p, err := newNatchGame(placement, line)
	for last := line[0].line; ; last++ {
		if t := r.in.peek(); t.text == "" || t.line > last+1 || isPlacement(t) ||
			isCommand(t, len("BeginProblem"), "BeginProblem") {
			break
		}
		if refusal := refuseNatchRules(r.in.takeLine()); err == nil && refusal != nil {
			p, err = nil, refusal
		}
	}
	return p, err
}

func newNatchGame(placement token, line []token) (*problem.Problem, error) {
	plies, ok := numberIn(line[0].text, 1)
	if !ok || plies > problem.MaxLength || len(line) > 1 && isDecimal(line[1]) {
		return nil, refuse(line[0], "the length must be a whole number of half-moves from 1 to %d", problem.MaxLength)
	}
	for _, t := range line[1:] {
		if len(t.text) > 1 && (t.text[0] == '+' || t.text[0] == '-' && t.text[1] != '-') {
			return nil, refuse(t, "Euclide's constraint %s is not supported; use the command Constraint", t)
		}
		if isRuleName(t) {
			return nil, refuseNatchRule(t)
		}
	}
	diagram, err := natchDiagram(placement)
	if err != nil {
		return nil, err
	}
	s, err := problem.ExactGame("PG", plies).Stipulation(board.Orthodox)
	return &problem.Problem{Diagram: diagram, Stipulation: s, Line: placement.line}, err
}

// refuseNatchRules refuses a line that asks for other rules, since as a comment it would be ignored.
func refuseNatchRules(line []token) error {
	first := line[0]
	switch {
	case len(line) > 1 && isCommand(first, len("Condition"), "Condition"):
		return refuseNatchRule(line[1])
	case isRuleName(first) && (len(line) == 1 || isRuleName(line[1]) || strings.HasSuffix(first.text, ":")):
		return refuseNatchRule(first)
	case len(line) > 1 && isCommand(first, 4, "Stipulation", "SStipulation") && !strings.HasSuffix(first.text, ":"),
		isCommand(first, len("Constraint"), "Constraints") && len(line) > 1 &&
			strings.ContainsAny(line[1].text, "12345678"):
		return refuse(first,
			"the command %s has no place in a file for Natch or Euclide; start the problem with BeginProblem", first)
	}
	return nil
}

func isRuleName(t token) bool {
	names := slices.Clone(natchConditions)
	for _, lang := range languages {
		names = slices.AppendSeq(names, conditionWords(lang, false))
	}
	word := strings.TrimSuffix(t.text, ":")
	return slices.ContainsFunc(names, func(name string) bool {
		return strings.EqualFold(name, word) || strings.EqualFold(name, word+"Chess")
	})
}

func refuseNatchRule(t token) error {
	return refuse(t, "the condition %s is not supported in a file for Natch or Euclide",
		shorten(strings.TrimSuffix(t.text, ":")))
}

// natchDiagram reads a placement in the one language in which it has a king on each side.
func natchDiagram(t token) (board.Diagram, error) {
	var readings []board.Diagram
	var fault error
	for _, letters := range natchAlphabets {
		if strings.ContainsFunc(strings.ToUpper(t.text), func(c rune) bool {
			return unicode.IsLetter(c) && !strings.ContainsRune(letters+undefinedLetter, c)
		}) {
			continue
		}
		p := newParser(nil, problem.English)
		passed, err := p.placeForsyth(t, t.text, letters)
		switch d := &p.Diagram; {
		case err != nil:
			fault = err
		case passed != d.Size():
			fault = refuse(t, "the position %s has %d squares, not %d", t, passed, d.Size())
		case !hasUndefined(d) && !hasKings(d):
			fault = refuse(t, "the position %s needs one king on each side", t)
		case !slices.Contains(readings, *d):
			readings = append(readings, *d)
		}
	}
	switch {
	case len(readings) == 1:
		return readings[0], nil
	case len(readings) > 1:
		fault = refuse(t, "the letters of %s have two meanings; give it after BeginProblem and Forsyth, "+
			"which settle the language", t)
	case fault == nil:
		fault = refuse(t, "the letters of %s fit no language; from pawn to king they are one of %s", t,
			strings.Join(natchAlphabets, ", "))
	}
	return board.Diagram{}, fault
}

func hasKings(d *board.Diagram) bool {
	return len(d.Find(board.Piece{Side: board.White, Kind: board.King})) == 1 &&
		len(d.Find(board.Piece{Side: board.Black, Kind: board.King})) == 1
}
