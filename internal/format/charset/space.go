package charset

import (
	"strings"
	"unicode"
)

// FixedSpace is the non-breaking space.
const FixedSpace = "\u00a0"

// PlainSpaces replaces the non-breaking spaces of a text, unless it is in quotes.
func PlainSpaces(text string) string {
	if strings.HasPrefix(text, `"`) {
		return text
	}
	return strings.ReplaceAll(text, FixedSpace, " ")
}

// IsInvisible holds for the characters that a reader of text drops, or takes for a plain space or a line end.
func IsInvisible(c rune) bool {
	return c != ' ' && c != '\n' && (unicode.IsSpace(c) || unicode.In(c, unicode.Cc, unicode.Cf))
}

// OneLine puts single spaces between the words of a text, and none around them.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
