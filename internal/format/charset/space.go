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
	isPlain := c >= ' ' && c <= '~' || c == '\n'
	return !isPlain && (unicode.IsSpace(c) || unicode.In(c, unicode.Cc, unicode.Cf))
}

// OneLine puts single spaces between the words of a text, and none around them.
func OneLine(text string) string {
	var line strings.Builder
	line.Grow(len(text))
	for word := range strings.FieldsSeq(text) {
		if line.Len() > 0 {
			line.WriteByte(' ')
		}
		line.WriteString(word)
	}
	return line.String()
}
