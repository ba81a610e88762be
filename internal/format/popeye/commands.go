package popeye

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// parser reads one problem in one language. A command reads words for as long as they are its own,
// so line ends matter to free text only. No method reads the word that ends the problem.
type parser struct {
	*problem.Problem
	in *scanner

	// list names the kind of list that the last command read, and listWords are the keywords that
	// could have continued it. They explain a word that turns out to be no command either.
	list      string
	listWords []iter.Seq[string]

	// clash is the first square given two units. It is reported last: some conditions allow that,
	// and are the better reason to refuse.
	clash error

	// What follows can be judged only when the stipulation and the conditions are known.
	stipulationWord, enPassantWord, noCastlingWord token
	hasForsyth                                     bool
	fen                                            *fenFields
	firstToMove                                    *board.Side
	claims                                         []claim

	// named lists the units that twins name.
	named []namedUnits
	// arrayWord has set up the game array, in position A or B if there are two.
	arrayWord          token
	arrayInA, arrayInB bool

	boardWord, gameWord token
	// game is nil in chess.
	game *variant.Definition
	// start is where the problem begins, and blank what was known of it there.
	start place
	blank problem.Problem

	// unopened says that the input has no BeginProblem, as Jacobi's need not.
	unopened bool
	// assumedArray says that the game array stands where the text gives no units.
	assumedArray bool
	// startImitators counts the imitators of position A.
	startImitators int

	// outline is told where each option and condition stands. It is nil unless the text is to be changed.
	outline *Outline
}

func newParser(in *scanner, lang problem.Language) *parser {
	return &parser{in: in, Problem: &problem.Problem{Language: lang, Diagram: board.Diagram{Geometry: board.Orthodox}}}
}

// keyword returns the English name of the command or bound of a problem that text stands for, or "".
func keyword(lang problem.Language, text string) string {
	// Most words in a collection are moves or units, which have a digit. No keyword has one.
	if hasDigit(text) {
		return ""
	}
	// FEN has no abbreviation, so that F still means what it does in Popeye.
	if strings.EqualFold(strings.TrimSuffix(text, ":"), "FEN") {
		return "FEN"
	}
	for _, words := range []vocabulary{commandWords, closingWords, twinStartWords} {
		if words.has(lang, text) {
			return words.find(lang, text)
		}
	}
	if _, ok := openingLanguage(text); ok && len(text) >= 3 {
		return "BeginProblem"
	}
	return ownCommandWords.findOwn(lang, text)
}

func hasDigit(text string) bool {
	for i := range len(text) {
		if charset.IsDigit(text[i]) {
			return true
		}
	}
	return false
}

func endsProblem(keyword string) bool {
	return keyword == "EndProblem" || keyword == "NextProblem" || keyword == "BeginProblem"
}

// atEnd reports whether t, the next word, is past the problem.
func (p *parser) atEnd(t token) bool { return t.text == "" || endsProblem(keyword(p.Language, t.text)) }

func (p *parser) read() error {
	p.start, p.blank = p.in.place, *p.Problem
	for t := p.in.peek(); !p.atEnd(t) && !p.beginsReply(t); t = p.in.peek() {
		if err := p.command(p.in.take()); err != nil {
			return err
		}
	}
	return p.check()
}

// beginsReply reports whether t, the next word, begins a reply to a quoted problem. A long line that a
// mail program has broken is not quoted either, but is no prose.
func (p *parser) beginsReply(t token) bool {
	if !t.startsLine || t.quotes >= p.in.quotes {
		return false
	}
	defer func(start place) { p.in.place = start }(p.in.place)
	return isProse(p.in.takeLine()) && p.in.peek().quotes < p.in.quotes
}

// commandOf is keyword for a word that is to be a command, where a label begins a twin.
func (p *parser) commandOf(t token) string {
	if strings.HasSuffix(t.text, ")") && twinLabel().MatchString(t.text) {
		return "Twin"
	}
	return keyword(p.Language, t.text)
}

func (p *parser) command(t token) error {
	if word := p.commandOf(t); word != "" {
		return p.run(word, t)
	}
	return p.unknown(t)
}

// run reads what follows t, which stands for the command with an English name.
func (p *parser) run(word string, t token) (err error) {
	if len(p.Twins) > 0 && word != "Twin" {
		return refuse(t, "%s must come before the first twin", t)
	}
	p.list, p.listWords = "", nil
	switch word {
	case "Author":
		p.readText(t, &p.Credits.Authors)
	case "Origin":
		p.readText(t, &p.Credits.Origins)
	case "Award":
		p.readText(t, &p.Credits.Awards)
	case "Title":
		p.readText(t, &p.Credits.Titles)
	case "Remark":
		p.readText(t, &p.Remarks)
	case "Protocol":
		if p.Protocol = p.in.fileName(); p.Protocol == "" {
			return refuse(t, "%s needs the name of a file", t)
		}
	case "LaTeX", "LaTeXPieces":
		return p.readLaTeX(t, word)
	case "Game":
		return p.readGame(t)
	case "Stipulation", "SStipulation":
		if p.game != nil && p.game.Clues != "" {
			return p.readClues(t)
		}
		s, err := p.readStipulation(t, word == "SStipulation")
		if err != nil {
			return err
		}
		return p.setStipulation(t, s)
	case "Play", "Test":
		return p.readPlay(t, word)
	case "Constraints":
		return p.readConstraints(t)
	case "Board":
		return p.readBoard(t)
	case "Define":
		return p.readDefinition(t)
	case "Pieces":
		return p.readPieces(t, p.place)
	case "Forsyth", "FEN":
		if p.game != nil {
			return p.readGameFEN(t)
		}
		return p.readForsyth(t, word == "FEN")
	case "InitialGameArray":
		if p.game != nil {
			return refuse(t, "in %s, leave out the position to begin at the start", p.game.Title)
		}
		p.hasForsyth = true
		if p.Diagram.Geometry != board.Orthodox {
			return refuse(t, "%s needs the 8x8 board", t)
		}
		p.arrayWord, p.arrayInA, p.arrayInB = t, p.arrayInA || p.Start == nil, p.Start != nil
		_, err = p.placeForsyth(t, gameArray, fenLetters)
	case "Option":
		return p.readOptions()
	case "Condition":
		return p.readConditions(&p.Conditions)
	default:
		p.ZeroPosition = p.ZeroPosition || word == "zeroposition"
		return p.readTwin(t)
	}
	return err
}

func (p *parser) readText(command token, lines *[]string) {
	if text := p.in.restOfLine(); text != "" {
		*lines = append(*lines, text)
		p.noteSwallowed(command, text)
	}
}

// readLaTeX reads a file name, and lines that give a fairy piece its printed name.
func (p *parser) readLaTeX(command token, word string) error {
	if word == "LaTeX" {
		if p.LaTeX = p.in.fileName(); p.LaTeX == "" {
			return refuse(command, "%s needs the name of a file", command)
		}
	}
	for p.isPieceName(p.in.peek().text) {
		if p.PrintedNames == nil {
			p.PrintedNames = map[board.Kind]string{}
		}
		p.PrintedNames[p.plainKind(p.in.take().text)] = p.in.restOfLine()
	}
	return nil
}

// argument reads the word that must follow a command or option.
func (p *parser) argument(command token, what string) (token, error) {
	// One or two letters are more likely a piece or a colour than an abbreviated end.
	if t := p.in.peek(); t.text == "" || len(t.text) > 2 && p.atEnd(t) {
		return t, refuse(command, "%s needs %s", command, what)
	}
	return p.in.take(), nil
}

func (p *parser) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(p.Notes, note) {
		p.Notes = append(p.Notes, note)
	}
}
