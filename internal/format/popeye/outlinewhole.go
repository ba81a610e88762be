package popeye

import (
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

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
	for _, name := range []string{"NoCastling", "EnPassant", "CastlingMutuallyExclusive"} {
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
