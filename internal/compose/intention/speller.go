package intention

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
)

// Speller reads the moves of a problem as leniently as authors write them.
type Speller struct{ *notation.Reader }

// SpellerOf returns the speller for a text in a language.
func SpellerOf(p *problem.Problem, lang problem.Language) Speller {
	others := []*notation.LetterSet{notation.English, notation.German}
	return Speller{&notation.Reader{Style: notation.StyleOf(p, lang), Others: others, AnyCase: true}}
}

func fairiesIn(part *problem.Part) (kinds []board.Kind) {
	for _, unit := range part.Diagram.Units() {
		if unit.Kind.IsFairy() && !slices.Contains(kinds, unit.Kind) {
			kinds = append(kinds, unit.Kind)
		}
	}
	return kinds
}

func isFairy(part *problem.Part) bool {
	return part.Conditions.Fairy != nil || !compile.AllOrthodox(&part.Diagram)
}

// nativeSpeller knows only the letters of the problem's own language.
func nativeSpeller(p *problem.Problem, part *problem.Part) Speller {
	s := SpellerOf(p, p.Language)
	s.Fairies, s.Others = fairiesIn(part), nil
	return s
}

// spellerFor returns the speller with the letters that explain most of a text.
func spellerFor(p *problem.Problem, part *problem.Part, text Text) Speller {
	s := SpellerOf(p, problem.English)
	s.Fairies = fairiesIn(part)
	var moves []string
	for _, firsts := range text.Twins {
		each(firsts, func(n *Node) { moves = append(moves, n.Texts...) })
	}
	moves = slices.DeleteFunc(slices.DeleteFunc(moves, isRoleExchange), hasTwoCapitals)
	for i := range moves {
		moves[i] = strings.ReplaceAll(moves[i], "[I", "[") // the imitator has that letter in every language
	}
	// Other letters are tried only where a text mixes them, or a wrong B would pass for a German pawn.
	s.Others = nil
	if slices.ContainsFunc(moves, func(move string) bool { return strings.ContainsFunc(move, isForeign) }) {
		s.GuessLetters(moves)
		// Where only Dutch letters occur, P is its knight, since a pawn's letter is seldom written.
		if hasInitial(moves, "P") && hasInitial(moves, "DTL") && !hasInitial(moves, "ABCFNQRS") {
			s.Style = s.In(notation.LettersCalled("dutch"))
		}
		s.Others = []*notation.LetterSet{notation.English, notation.German}
		if s.Set != nil && s.Set.Men[5] == "R" {
			s.Others = nil
		}
	}
	if s.Set == nil && p.Game == nil && !isFairy(part) && hasInitial(moves, "N") && !hasInitial(moves, "S") {
		s.Style = s.In(notation.Standard)
	}
	// A text with no other letter than K and P does not tell its language. P is a knight where no pawn has the move.
	if hasInitial(moves, "P") && !hasInitial(moves, "ABCDFLNQRST") {
		s.Others = append(s.Others, notation.LettersCalled("dutch"))
	}
	return s
}

func hasInitial(moves []string, letters string) bool {
	return slices.ContainsFunc(moves, func(move string) bool { return strings.IndexAny(move, letters) == 0 })
}

// hasTwoCapitals reports whether two stand together, as in a fairy piece or in RA6. They tell nothing of the language.
func hasTwoCapitals(move string) bool {
	before := ' '
	for _, c := range move {
		if unicode.IsUpper(c) && unicode.IsUpper(before) {
			return true
		}
		before = c
	}
	return false
}

func isForeign(c rune) bool {
	return c > '~' || c >= 'A' && c <= 'Z' && !strings.ContainsRune("KQRBSNPO", c)
}

// Respell writes a legal move to take the place of a text: in the same letters, and long only if the text is.
func Respell(text string, legal *notation.Position, step *problem.Step) string {
	m := legal.Find(&step.Move)
	if m == nil || len(notation.Scan(text).Path) > 1 {
		return legal.Step(step)
	}
	return legal.Short(m) + notation.CloseSigns(step)
}

// Spell writes a line in Popeye's notation, in English.
func (s Speller) Spell(line ...*problem.Node) string {
	var words []string
	english := s.Style
	english.Language, english.Set = problem.English, nil
	for i, m := range line {
		number := m.Number()
		if i > 0 && m.Ply%2 == 0 && line[i-1].Ply == m.Ply-1 {
			number = ""
		}
		words = append(words, number+english.Step(&m.Step))
	}
	return strings.Join(words, " ")
}
