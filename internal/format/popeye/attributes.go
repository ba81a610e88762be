package popeye

import (
	"slices"
	"unicode"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/problem"
)

// attributeWords may stand between a colour and its pieces. They are in the order of board's attributes.
var attributeWords = vocabulary{
	{"Royal", "Koeniglich", "Royale"},
	{"Kamikaze", "Kamikaze", "Kamikaze"},
	{"Paralysing", "Paralysierend", "Paralysante"},
	{"Chameleon", "Chamaeleon", "Cameleon"},
	{"Jigger", "Jigger", "Jigger"},
	{"Volage", "Volage", "Volage"},
	{"Functionary", "Beamtet", "Fonctionnaire"},
	{"HalfNeutral", "HalbNeutral", "DemiNeutre"},
	{"HurdleColourChanging", "SprungbockFarbeWechselnd", "CouleurEchangeantSautoir"},
	{"Protean", "Proteisch", "Protee"},
	{"Magic", "Magisch", "Magique"},
	{"Uncapturable", "Unschlagbar", "Imprenable"},
	{"Patrol", "Patrouille", "Patrouille"},
	{"Frischauf", "Frischauf", "Frischauf"},
	{"Bul", "Bul", "Bul"},
	{"Dob", "Dob", "Dob"},
	{"Anda", "Anda", "Anda"},
	{"AndaInverse", "AndaInvers", "AndaInverse"},
	{"AliceA", "AliceA", "AliceA"},
	{"AliceB", "AliceB", "AliceB"},
}

// attributeCalled returns the attribute that text spells or abbreviates, or none.
func attributeCalled(lang problem.Language, text string) board.Attributes {
	english := attributeWords.find(lang, text)
	if i := slices.IndexFunc(attributeWords, func(names [3]string) bool { return names[problem.English] == english }); i >= 0 {
		return 1 << i
	}
	return 0
}

// appendMarks appends the capitals of each attribute's name, in lower case. Alice's boards have none.
func appendMarks(out []byte, lang problem.Language, attributes board.Attributes) []byte {
	for i, names := range attributeWords {
		if (attributes &^ (board.AliceA | board.AliceB)).Has(1 << i) {
			for _, c := range names[lang] {
				if unicode.IsUpper(c) {
					out = append(out, byte(unicode.ToLower(c)))
				}
			}
		}
	}
	return out
}
