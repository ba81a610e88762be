package manual

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
)

// Word is a condition or a variant, with what a form needs to ask for it.
type Word struct {
	Name    string `json:"name"`
	Printed string `json:"printed"`
	// Takes is squares, pieces, numbers, unit, array or words, if anything may follow the name.
	Takes    string `json:"takes,omitempty"`
	Required bool   `json:"required,omitempty"`
	// Group is shared by variants that exclude each other.
	Group string `json:"group,omitempty"`
}

// Offer is a condition that a form offers.
type Offer struct {
	Word
	Spellings []string `json:"spellings"`
	// Summary is one sentence of the rule.
	Summary    string   `json:"summary"`
	Paragraphs []string `json:"paragraphs"`
	Variants   []Word   `json:"variants"`
	// OneSided has the forms for White alone and for Black alone, if there are any.
	OneSided []Word `json:"oneSided,omitempty"`
}

var variantGroups = map[string]string{
	"Kings":                  "RexInclusive RexExclusive",
	"Calvet or Cheylan":      "Calvet Cheylan",
	"Type":                   "TypeA TypeB TypeC TypeD Type1 Type2 Type3",
	"Square":                 circeSquares,
	"Then":                   "Diametral VerticalMirror Frischauf",
	"As what":                "Clone Chameleon Einstein ReversalEinstein",
	"When":                   "Parrain ContraParrain LastMove WaitCapture",
	"If the square is taken": "Strict Relaxed Assassin Parachute Volcanic",
	"Shift":                  "VerticalShift HorizontalShift DiagonalShift",
	"Pawn":                   "PionPropre PionAdvers PionNeutre",
	"Side":                   "White Black",
}

const circeSquares = "File Rank Diagram Symmetry VerticalSymmetry HorizontalSymmetry Antipodes CaptureSquare PWC " +
	"Equipollents Take&Make Super Cage"

// Offers lists the conditions by name.
func Offers() (all []Offer) {
	for _, e := range listed(conditions) {
		o := Offer{Word: Word{Name: e.name, Printed: e.name, Takes: "array"}, Spellings: e.spellings[:]}
		about := e.about
		if d := definitionOf(e.name); d != nil {
			o.Word, about = wordOf(e.name, d.Takes), d.About
			if base, _, _ := strings.Cut(d.Means, " "); base != "" {
				about = e.about + " " + definitionOf(base).About
			}
			if d.OneSided {
				o.OneSided = []Word{wordOf("White"+e.name, d.Takes), wordOf("Black"+e.name, d.Takes)}
			}
		}
		o.Variants, o.Paragraphs = variantWords(e.variants), strings.Split(about, "\n\n")
		o.Summary = summaryOf(o.Paragraphs)
		all = append(all, o)
	}
	return all
}

// summaryOf is the first sentence of a rule. For a short name of one variant it is the sentence on that variant.
func summaryOf(paragraphs []string) string {
	summary, _, _ := strings.Cut(paragraphs[0], ". ")
	if words := strings.Fields(strings.TrimPrefix(summary, "Short for ")); len(words) == 2 {
		for _, paragraph := range paragraphs[1:] {
			_, text, _ := strings.Cut(paragraph, ": ")
			for sentence := range strings.SplitSeq(text, ". ") {
				if strings.HasPrefix(strings.TrimPrefix(sentence, "With "), words[1]+" ") {
					return strings.TrimSuffix(sentence, ".") + "."
				}
			}
		}
	}
	return strings.TrimSuffix(summary, ".") + "."
}

func definitionOf(name string) *condition.Definition {
	for _, d := range condition.Catalogue() {
		if d.When == nil && d.English() == name {
			return d
		}
	}
	return nil
}

func variantWords(variants []condition.Variant) []Word {
	words := []Word{}
	for _, v := range variants {
		words = append(words, wordOf(v.English(), v.Takes))
	}
	for group, names := range variantGroups {
		var members []*Word
		for i := range words {
			if slices.Contains(strings.Fields(names), words[i].Name) {
				members = append(members, &words[i])
			}
		}
		for _, member := range members {
			if len(members) > 1 {
				member.Group = group
			}
		}
	}
	return words
}

// wordOf finds what a name takes by letting it read an empty input.
func wordOf(name string, read condition.Reader) Word {
	w := Word{Name: name, Printed: condition.Printed(name)}
	if read != nil {
		in := new(emptyInput)
		w.Required = read(in, new(problem.Arguments)) != nil
		w.Takes = in.asked
	}
	return w
}

// emptyInput notes the sort of word that it is asked for.
type emptyInput struct{ asked string }

func (*emptyInput) Geometry() board.Geometry   { return board.Orthodox }
func (*emptyInput) Word([]condition.Names) int { return -1 }
func (*emptyInput) Skip()                      {}

func (in *emptyInput) Squares() []board.Square {
	in.asked = "squares"
	return nil
}

func (in *emptyInput) Kind() board.Kind {
	in.asked = "pieces"
	return board.NoKind
}

func (in *emptyInput) Number() (int, bool) {
	in.asked = "numbers"
	return 0, false
}

func (in *emptyInput) Units() ([]board.Placed, error) {
	in.asked = "unit"
	return nil, nil
}

func (in *emptyInput) Peek() string {
	in.asked = "words"
	return ""
}
