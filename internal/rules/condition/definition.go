// Package condition holds the fairy conditions, and the rules of the attributes and of the pieces
// that a walk alone does not describe. Each is a Definition in the file of its family.
package condition

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// Names is a word in English, German and French.
type Names [3]string

// same is a word that all three languages share.
func same(word string) Names { return Names{word, word, word} }

// English returns the name by which the code knows the word.
func (n Names) English() string { return n[problem.English] }

// Definition is all that kelpie knows of one rule.
type Definition struct {
	Names
	// Printed is the name in magazines, if the function Printed does not derive it.
	Printed string
	// About explains the rule and its parameters in a few sentences, for the manual.
	About string
	// Takes reads the arguments that follow the name. Any of the Variants may follow those.
	Takes    Reader
	Variants []Variant
	// Examples are what may follow the name, with @ for a square. Property tests play each, or the bare name.
	// For a rule with When they are a colour and units instead, such as "White Kamikaze R@".
	Examples []string

	// Means makes this a short name for another condition, with these variants: "Circe Mirror".
	// Its own arguments go to the last of them. It needs none of the fields below. If it has Variants, only
	// those may follow it.
	Means string
	// When makes this no condition, but a rule that holds whenever the test does. It is asked after
	// the conditions are set up.
	When func(*fairy.RuleSet) bool

	// Does says what the condition does, as far as other conditions ask.
	Does Trait

	// Sides are those that the hooks bind, if not both.
	Sides []board.Side
	// OneSided adds forms that bind one side, named WhiteX and BlackX.
	OneSided bool
	// Dress changes the diagram, as it is played and printed.
	Dress func(c Stated, d *board.Diagram)
	// Draw adds to the printed diagram what is no unit.
	Draw func(c Stated, s *Sketch)
	// Setup adds the hooks. Its error says why the rule has no meaning in this problem.
	Setup func(r fairy.Rules, c Stated) error
	// Caption gives the lines under the diagram, if they are not just the name and parameters.
	Caption func(c Stated, t Text) []string

	// twoSided is the condition of which this is a one-sided form that Popeye lacks.
	twoSided *Definition
}

// Variant is a word that may follow a condition.
type Variant struct {
	Names
	Takes Reader
}

// The variants that many conditions share.
var (
	rexInclusive = Variant{Names: Names{"RexInclusive", "RexInklusive", "RexInclusif"}}
	rexExclusive = Variant{Names: Names{"RexExclusive", "RexExklusive", "RexExclusif"}}
	rex          = []Variant{rexInclusive, rexExclusive}
)

// types returns the variants TypeA, Type1 and so on, one for each character.
func types(marks string) (variants []Variant) {
	for _, mark := range marks {
		variants = append(variants, Variant{
			Names: Names{"Type" + string(mark), "Typ" + string(mark), "Type" + string(mark)},
		})
	}
	return variants
}

// Stated is a condition as one problem has it.
type Stated struct {
	problem.Condition
	// All holds this and the other conditions.
	All problem.Conditions
	// inquiries holds those that a family of conditions has in common.
	inquiries map[ID]fairy.Inquiry
	// obligations names, by side, the condition that chooses among its moves.
	obligations map[board.Side]string
}

// LastOf returns the last of the words that is given as a variant, or the first word if none is.
func (c Stated) LastOf(words ...string) string {
	last := words[0]
	for _, v := range c.Variants {
		for _, word := range words {
			if v.Word == word {
				last = word
			}
		}
	}
	return last
}

// RexInclusive reports whether the condition binds kings, given what holds if the input does not say.
func (c Stated) RexInclusive(usually bool) bool {
	if usually {
		return c.LastOf("RexInclusive", "RexExclusive") == "RexInclusive"
	}
	return c.LastOf("RexExclusive", "RexInclusive") == "RexInclusive"
}

// IsOwn reports whether Popeye lacks the name.
func (d *Definition) IsOwn() bool { return d.twoSided != nil }
