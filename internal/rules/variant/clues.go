package variant

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// clueWords gives the sign for each word of a clue. The empty ones only make a sentence of it.
var clueWords = map[string]string{
	"pawn": "P", "animal": "A", "human": "H", "castles": "O", "castling": "O",
	"takes": "x", "captures": "x", "x": "x", "×": "x", "becomes": "=", "promotes": "=",
	"check": "+", "checks": "+", "ch": "+", "mate": "#", "mates": "#", "checkmate": "#",
	"draw": "=", "draws": "=", "stalemate": "=", "moves": "", "to": "", "and": "", "with": "", "gives": "",
}

// cluePart is a part of a word, which needs no space around it in PawnxAnimal+.
var cluePart = lazy.Regexp(`(?i)pawn|animal|human|×`)

// IsClueWord reports whether a word belongs to a clue that is written out.
func IsClueWord(word string) bool {
	_, known := clueWords[strings.ToLower(strings.TrimRight(word, ",;."))]
	return known
}

// Clues parts a text into the clues of Pawn-Animal-Human, and writes each in signs. Moves may be numbered.
// What is no clue is passed on as it is.
func Clues(text string) (clues []string) {
	for _, phrase := range strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune("/,;.", c) }) {
		signs := slices.DeleteFunc(strings.Fields(phrase), func(word string) bool { return inSigns(word) == "" })
		for i, word := range signs {
			sign, last := inSigns(word), len(clues)-1
			// After = a class is that of the promotee, unless the = has ended a clue such as HxA=.
			continues := i > 0 && (strings.HasSuffix(clues[last], "x") || inSigns(signs[i-1]) == "=")
			if last >= 0 && (continues || strings.ContainsAny(sign[:1], "x=+#")) {
				clues[last] += sign
			} else {
				clues = append(clues, sign)
			}
		}
	}
	return clues
}

func inSigns(word string) string {
	if sign, known := clueWords[strings.ToLower(word)]; known {
		return sign
	}
	signOf := func(part string) string { return clueWords[strings.ToLower(part)] }
	return cluePart().ReplaceAllStringFunc(strings.TrimLeft(word, "0123456789"), signOf)
}
