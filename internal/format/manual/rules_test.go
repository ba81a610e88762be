package manual

import (
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

func TestTheParserAcceptsEachListedRule(t *testing.T) {
	for _, r := range Rules() {
		word := r.Spellings[problem.English]
		var accepted bool
		switch r.Kind {
		case "attribute":
			d := popeye.ReadDraft("Pieces White " + word + " Ra1 Stipulation #1")
			rook := d.Diagram.At(d.Diagram.Square(0, 0))
			accepted = d.Fault == nil && slices.Contains(popeye.AttributeNames(rook), word)
		case "piece":
			accepted = popeye.ReadDraft("Pieces White "+word+"d4 Stipulation #1").Fault == nil
		case "condition":
			read, _ := popeye.ReadOutline("").ReadChoices(word) // it may lack its arguments
			accepted = len(read) == 1 && read[0].Name == word
		case "game":
			accepted = r.Name == "chess" || r.Name == "chess960" || popeye.ReadDraft("Game "+r.Name).Game != nil
		}
		if !accepted {
			t.Errorf("the %s %s is not accepted", r.Kind, r.Name)
		}
	}
}

func TestEachAcceptedRuleIsListed(t *testing.T) {
	rules := Rules()
	demand := func(kind, name string) {
		if !slices.ContainsFunc(rules, func(r Rule) bool { return r.Kind == kind && r.Name == name && r.About != "" }) {
			t.Errorf("the %s %s is not listed", kind, name)
		}
	}
	for _, names := range notation.AttributeWords {
		demand("attribute", names[problem.English])
	}
	for kind := board.FirstFairy; kind < piece.Kinds; kind++ {
		demand("piece", piece.Name(kind))
	}
	for _, d := range condition.Catalogue() {
		if d.When == nil && !d.IsOwn() {
			demand("condition", d.English())
		}
	}
}

func TestEachOfferedVariantCanBeWrittenInEachLanguage(t *testing.T) {
	samples := map[string][]string{
		"": {""}, "squares": {"a1", "a1 h8"}, "pieces": {"S"}, "numbers": {"2"}, "unit": {"White Sa1"},
		"array": {"SRBQKBSR"}, "words": {"2", "Ha24"},
	}
	grouped, o := map[string]bool{}, popeye.ReadOutline("")
	for _, offer := range Offers() {
		for _, v := range append(offer.Variants, Word{}) {
			grouped[v.Name] = grouped[v.Name] || v.Group != ""
			for _, lang := range []problem.Language{problem.English, problem.German, problem.French} {
				if !canBeWritten(o, offer.Word, v, samples, lang) {
					t.Errorf("%s %s cannot be written in language %d", offer.Name, v.Name, lang)
				}
			}
		}
	}
	for _, names := range variantGroups {
		for name := range strings.FieldsSeq(names) {
			if !grouped[name] {
				t.Errorf("no condition has %s in a group", name)
			}
		}
	}
}

func canBeWritten(o *popeye.Outline, name, variant Word, samples map[string][]string, lang problem.Language) bool {
	for _, arguments := range samples[name.Takes] {
		for _, more := range samples[variant.Takes] {
			c := popeye.Choice{Name: name.Name, Arguments: arguments}
			if variant.Name != "" {
				c.Variants = []popeye.Choice{{Name: variant.Name, Arguments: more}}
			}
			if _, err := o.SpellChoices([]popeye.Choice{c}, lang); err == nil {
				return true
			}
		}
	}
	return false
}
