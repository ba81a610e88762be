package popeye

import (
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
)

// Outline knows where each part of a draft stands in its text, so that a form can rewrite that part alone.
// It gives and takes English words, whatever the language of the text.
//
// Each part has a file outline_*.go. All of them change the text through outline_revision.go.
type Outline struct {
	*Draft
	// IsNatch says that the text is in the format of Natch and Euclide, which has no such parts.
	IsNatch bool

	// parser has read the whole problem, but has not judged it.
	parser *parser
	// commands are those before the twins. What could not be read is among them, without a name.
	commands    []passage
	options     []statedOption
	conditions  []statedCondition
	twins       []statedTwin
	twinRemarks []passage
	// choice is the condition that is being read.
	choice *Choice
}

// ReadOutline reads the first problem of a text. After a command that is at fault it goes on with the next line.
func ReadOutline(text string) *Outline {
	return outlineOf(ReadDraft(text), text)
}

func outlineOf(d *Draft, text string) *Outline {
	r := NewReader(strings.NewReader(text))
	o := &Outline{Draft: d, IsNatch: r.startsAsNatch()}
	p := parserAtFirstCommand(text, o.Language)
	o.parser = p
	for t := p.in.peek(); !p.atEnd(t) && !p.beginsReply(t); t = p.in.peek() {
		p.outline = o
		o.readCommand(p.in.take())
	}
	return o
}

func (o *Outline) readCommand(t token) {
	p := o.parser
	from, twins, word := p.in.offset-t.length(), len(p.Twins), p.commandOf(t)
	afterWord := p.in.place
	err := p.command(t)
	// A new board makes the parser start again.
	if p.in.offset <= from {
		o.commands, o.options, o.conditions = nil, nil, nil
		return
	}
	if err != nil {
		o.skipFault(word, afterWord)
	}
	switch here := (passage{word, from, p.in.offset}); {
	case len(p.Twins) > twins:
		o.twins = append(o.twins, statedTwin{here, err != nil})
	case twins > 0:
		o.twins[twins-1].to, o.twins[twins-1].faulty = here.to, true
	case word != "Twin" && word != "zeroposition":
		o.commands = append(o.commands, here)
	}
}

// skipFault goes to the end of what belongs to a command that is at fault.
func (o *Outline) skipFault(word string, afterWord place) {
	p := o.parser
	if word != "Stipulation" && word != "SStipulation" || len(p.Twins) > 0 {
		p.in.span(func(c rune) bool { return c != '\n' })
		return
	}
	// The parser may have taken the next command for the missing goal.
	p.in.place = afterWord
	for !p.in.endsLine() && (len(p.in.peek().text) < 3 || p.commandOf(p.in.peek()) == "") {
		if p.in.take().text == "" {
			return
		}
	}
}

func (t token) length() int { return utf8.RuneCountInString(t.typed) }

// typed returns the words of a passage on one line.
func (o *Outline) typed(from, to int) string { return charset.OneLine(string(o.text[from:to])) }

// argumentsOf returns the words of a command after its first.
func (o *Outline) argumentsOf(c passage) string {
	_, rest, _ := strings.Cut(o.typed(c.from, c.to), " ")
	return rest
}

func (o *Outline) commandsCalled(names ...string) []passage {
	return slices.DeleteFunc(slices.Clone(o.commands), func(c passage) bool {
		return !slices.Contains(names, c.command)
	})
}

// creditsAndRemarks lists those of the problem and of its twins.
func (o *Outline) creditsAndRemarks() []passage {
	return append(o.commandsCalled(proseCommands...), o.twinRemarks...)
}

// Essence returns the text without its credits, remarks, empty lines and spare spaces.
func (o *Outline) Essence() string {
	var removals []revision
	for _, p := range o.creditsAndRemarks() {
		removals = append(removals, o.removal(p))
	}
	var essence strings.Builder
	for line := range strings.Lines(o.revised(removals...)) {
		if words := strings.Fields(line); len(words) > 0 {
			essence.WriteString(strings.Join(words, " ") + "\n")
		}
	}
	return essence.String()
}

// Cleared returns the text of an empty board under the same rules and stipulation. The credits, remarks and twins
// go with the position, and so do the options that say what has moved.
func (o *Outline) Cleared() (string, error) {
	for _, name := range []string{"NoCastling", "EnPassant", exclusiveCastling} {
		o = ReadOutline(o.WithoutOption(name))
	}
	var lines []string
	if hasOpeningWord(string(o.text[:o.parser.start.offset])) {
		lines = append(lines, openingWords[0][o.Language])
	}
	for _, c := range o.commandsCalled(
		"Game", "Board", "Define", "Stipulation", "SStipulation", "Play", "Test", "Option", "Condition",
	) {
		lines = append(lines, string(o.text[c.from:c.to]))
	}
	text := strings.Join(append(lines, o.afterProblem()), "\n")
	if o.game == nil {
		return text, nil
	}
	return ReadDraft(text).WithUnits(o.emptyBoard())
}

// afterProblem returns the closing word, and all that follows it.
func (o *Outline) afterProblem() string {
	return strings.TrimLeft(string(o.text[o.parser.in.offset:]), " \t\n")
}

// hasOpeningWord reports whether the text before a first command ends with BeginProblem.
func hasOpeningWord(before string) bool {
	words := strings.Fields(before)
	return len(words) > 0 && keyword(problem.English, words[len(words)-1]) == "BeginProblem"
}

// trial returns a parser of a few words, which knows the board and the pieces of the problem.
func (o *Outline) trial(words string, lang problem.Language) *parser {
	p := newParser(&scanner{place: place{line: 1, inLine: true}, kept: []rune(words), err: io.EOF}, lang)
	p.Diagram.Geometry, p.OwnPieces = o.Diagram.Geometry, slices.Clone(o.parser.OwnPieces)
	p.Game, p.game = o.parser.Game, o.parser.game
	p.outline = &Outline{Draft: &Draft{Problem: p.Problem, text: p.in.kept}, parser: p}
	return p
}

// finished returns the cause of a fault in a trial, or refuses a word that the trial has left over.
func (p *parser) finished(err error) error {
	if t := p.in.peek(); err == nil && t.text != "" {
		err = refuse(t, "%s does not belong here", t)
	}
	return withoutLine(err)
}

// oneLine keeps a field from reaching beyond its line, or from hiding anything.
func oneLine(field string) string {
	return charset.OneLine(strings.Map(func(c rune) rune {
		if charset.IsInvisible(c) {
			return ' '
		}
		return c
	}, field))
}
