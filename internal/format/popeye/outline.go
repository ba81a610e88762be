package popeye

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// outline is the first problem of a text, parted into its commands and twins.
type outline struct {
	*parser
	// commands have no name where a word is unknown. One that is at fault takes the rest of its line.
	commands []passage
	// end is where the problem ends.
	end int
}

func outlineOf(text string, lang problem.Language) outline {
	p := parserAtFirstCommand(text, lang)
	o := outline{parser: p}
	for !p.atEnd(p.in.peek()) {
		t := p.in.take()
		from := p.in.offset - len([]rune(t.typed))
		if p.command(t) != nil {
			p.in.span(func(c rune) bool { return c != '\n' })
		}
		if p.in.offset <= from {
			o.commands = nil // a new board makes the parser start again
		} else {
			o.commands = append(o.commands, passage{p.commandOf(t), from, p.in.offset})
		}
	}
	o.end = p.in.offset
	p.in.span(func(rune) bool { return true })
	return o
}

func (o outline) textOf(p passage) string { return string(o.in.kept[p.from:p.to]) }

// Essence returns the text without its credits, remarks, empty lines and spare spaces.
func (d *Draft) Essence() string {
	o := outlineOf(string(d.text), d.Language)
	text := slices.Clone(o.in.kept)
	for _, p := range slices.Backward(o.prose) {
		text = slices.Delete(text, p.from, p.to)
	}
	var essence strings.Builder
	for line := range strings.Lines(string(text)) {
		if words := strings.Fields(line); len(words) > 0 {
			essence.WriteString(strings.Join(words, " ") + "\n")
		}
	}
	return essence.String()
}

// Cleared returns the text of an empty board under the same rules and stipulation.
// The credits, remarks and twins go with the position.
func (d *Draft) Cleared() (string, error) {
	o := outlineOf(string(d.text), d.Language)
	var lines []string
	if hasOpeningWord(string(d.text[:o.start.offset])) {
		lines = append(lines, openingWords[0][d.Language])
	}
	for _, p := range o.commands {
		switch p.command {
		case "Game", "Board", "Define", "Stipulation", "SStipulation", "Play", "Test":
			lines = append(lines, o.textOf(p))
		case "Option", "Condition":
			if words := o.withoutHistory(strings.Fields(o.textOf(p))); len(words) > 1 {
				lines = append(lines, strings.Join(words, " "))
			}
		}
	}
	lines = append(lines, strings.TrimLeft(string(d.text[o.end:]), " \n"))
	text := strings.Join(lines, "\n")
	if d.game == nil {
		return text, nil
	}
	return ReadDraft(text).WithUnits(d.emptyBoard())
}

// hasOpeningWord reports whether the text before a first command ends with BeginProblem.
func hasOpeningWord(before string) bool {
	words := strings.Fields(before)
	return len(words) > 0 && keyword(problem.English, words[len(words)-1]) == "BeginProblem"
}

// withoutHistory drops the options that say what has moved, and their squares.
func (o outline) withoutHistory(words []string) (kept []string) {
	dropping := false
	for _, word := range words {
		_, isSquares := o.squares(word)
		dropping = dropping && isSquares ||
			slices.Contains([]string{"NoCastling", "EnPassant", "CastlingMutuallyExclusive"}, o.optionCalled(word))
		if !dropping {
			kept = append(kept, word)
		}
	}
	return kept
}
