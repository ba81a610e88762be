package popeye

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
)

// readConditions reads conditions up to the first word that is none. It takes options too, because
// Olive sends those that it does not know on the Condition line.
func (p *parser) readConditions(c *problem.Conditions) error {
	p.list = "condition"
	p.listWords = []iter.Seq[string]{
		conditionWords(p.Language, false), optionWords.in(p.Language), ownOptionWords.in(p.Language),
	}
	for count := 0; ; count++ {
		t, before := p.in.peek(), p.in.offset
		if count > MaxConditions {
			return refuse(t, "there are too many conditions: the limit is %d", MaxConditions)
		}
		found, option := p.conditionsCalled(t.text), p.optionCalled(t.text)
		var popeyes *condition.Definition
		if len(found) == 1 {
			popeyes = p.definitionOf(found[0])
		}
		isPhrase, err := p.readPhrase(popeyes, c)
		switch {
		case isPhrase:
		case !c.IsEmpty() && !t.startsLine && p.skipFiller():
		case len(found) == 1 && found[0] == "Chess960":
			err = p.readChess960(p.in.take(), c)
		case popeyes != nil:
			err = p.readCondition(p.in.take(), popeyes, c)
		case len(found) == 1:
			err = refuseUnsupported(p.in.take(), "condition", found[0])
		case len(found) > 1 || option == "" || keyword(p.Language, t.text) != "":
			return nil
		case len(p.Twins) > 0 && changeWords.find(p.Language, t.text) != "":
			return nil
		case len(p.Twins) > 0:
			err = refuse(p.in.take(), "the option %s holds for all twins, and must come before the first", t)
		default:
			err = p.readOption(p.in.take(), option)
		}
		p.noteCondition(before, t)
		if err != nil {
			return err
		}
	}
}

// These are conditions that the catalogue lacks: Chess960 is an array and a way to castle, and the other is refused.
var otherConditions = vocabulary{
	{"Chess960", "Chess960", "Chess960"},
	{"PatienceChess", "PatienceSchach", "EchecsPatience"},
}

// conditionWords yields the names of the conditions, or of their one-sided forms that Popeye lacks.
func conditionWords(lang problem.Language, own bool) iter.Seq[string] {
	words := make([]string, 0, len(otherConditions)+len(condition.Catalogue()))
	if !own {
		words = slices.AppendSeq(words, otherConditions.in(lang))
	}
	for _, d := range condition.Catalogue() {
		if d.When == nil && d.IsOwn() == own {
			words = append(words, d.Names[lang])
		}
	}
	return slices.Values(words)
}

// conditionsCalled returns the names that text spells or abbreviates. Those that Popeye lacks count
// only where none of its own fits.
func (p *parser) conditionsCalled(text string) []string {
	found := expansions(conditionWords(p.Language, false), text)
	if found == nil && len(text) > 6 && p.optionCalled(text) == "" {
		return expansions(conditionWords(p.Language, true), text)
	}
	return found
}

// definitionOf returns the condition with that name in the language of the problem, or nil.
func (p *parser) definitionOf(name string) *condition.Definition {
	for _, d := range condition.Catalogue() {
		if d.When == nil && d.Names[p.Language] == name {
			return d
		}
	}
	return nil
}

func (p *parser) readCondition(t token, d *condition.Definition, all *problem.Conditions) error {
	in := parameters{p, t}
	early := in.readEarlyType(d)
	err := p.traced(d).Read(in, all)
	if err == nil && early != "" {
		p.addVariant(all, d, early)
	}
	if _, refused := errors.AsType[*problem.Refusal](err); err != nil && !refused {
		return refuse(t, "%s %v", d.Names[p.Language], err)
	}
	return err
}

// skipFiller reads a word that says nothing after a condition, if one comes next: the & before another, or chess.
func (p *parser) skipFiller() bool {
	start := p.in.place
	t := p.in.take()
	if isConjunction(t.text) || strings.EqualFold(t.text, "Chess") && p.in.peek().text != "960" {
		return true
	}
	p.in.place = start
	return false
}

// readChess960 reads the array that may follow the condition, as letters or as a number.
func (p *parser) readChess960(name token, c *problem.Conditions) error {
	if strings.EqualFold(name.text, "Chess") && p.in.take().text != "960" {
		return refuse(name, "%s alone is no condition", name)
	}
	c.Chess960 = true
	choice := p.beginChoice("Chess960")
	t, own := p.in.peek(), orthodoxLetters[p.Language]
	number, ok := numberIn(t.text, 0)
	switch letters := strings.ToUpper(t.text); {
	case isNumber(t.text):
		if !ok || number >= board.Arrays {
			return refuse(t, "the arrays of Chess960 are numbered from 0 to %d, not %s", board.Arrays-1, t)
		}
	case len(letters) < 6 || strings.Trim(letters, own+fenLetters+"S") != "":
		return nil
	default:
		if number, ok = arrayNumber(letters, own, fenLetters, orthodoxLetters[problem.English]); !ok {
			return refuse(t, "%s is no array of Chess960: it needs the eight officers, "+
				"the bishops on opposite colours and the king between the rooks", t)
		}
	}
	p.in.take()
	if c.Array != nil && *c.Array != number {
		return refuse(t, "%s contradicts the array %s", t, compile.ArrayText(*c.Array))
	}
	c.Array, choice.Arguments = &number, spellArray(number, orthodoxLetters[problem.English])
	return nil
}

// arrayNumber finds the array that text spells in one of the alphabets.
func arrayNumber(text string, alphabets ...string) (number int, ok bool) {
	for number := range board.Arrays {
		for _, letters := range alphabets {
			if spellArray(number, letters) == text {
				return number, true
			}
		}
	}
	return 0, false
}

func spellArray(number int, letters string) string {
	var text []byte
	for _, kind := range board.Array(number) {
		text = append(text, letters[kind-1])
	}
	return string(text)
}

// Conditions names the conditions as they stand under a diagram.
func (n Notation) Conditions(c problem.Conditions) []string {
	lines := condition.Captions(c, captionText{n})
	switch {
	case !c.Chess960:
		return lines
	case c.Array == nil:
		return append(lines, "Chess960")
	}
	// The number comes first, so that no script takes this for the line above a solution.
	return append(lines, fmt.Sprintf("Chess960 %d (%s)", *c.Array, compile.ArrayText(*c.Array)))
}

func isChess960(part problem.Part) bool { return part.Conditions.Chess960 }

// ParseConditions reads the English words that would follow the command Condition.
func ParseConditions(words string) (problem.Conditions, error) {
	return parseConditions(words, problem.English)
}

func parseConditions(words string, lang problem.Language) (problem.Conditions, error) {
	b := NewBuilder()
	b.parser.Language = lang
	b.Conditions(words)
	if b.err != nil {
		return problem.Conditions{}, withoutLine(b.err)
	}
	return b.parser.Conditions, nil
}

// withoutLine returns the cause alone of a fault in words that are no text with lines.
func withoutLine(err error) error {
	if refusal, ok := errors.AsType[*problem.Refusal](err); ok {
		return errors.New(refusal.Cause)
	}
	return err
}

// SetConditions gives a request the conditions that the words name.
func SetConditions(r *compile.Request, words string) (err error) {
	r.Condition = words
	r.Conditions, err = ParseConditions(words)
	return err
}
