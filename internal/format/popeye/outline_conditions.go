package popeye

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
)

// Choice is a condition or one of its variants, in English.
type Choice struct {
	Name string `json:"name"`
	// Arguments are the squares, piece letters or numbers that follow the name.
	Arguments string   `json:"arguments,omitempty"`
	Variants  []Choice `json:"variants,omitempty"`
}

func (c Choice) equals(other Choice) bool {
	return c.Name == other.Name && c.Arguments == other.Arguments &&
		slices.EqualFunc(c.Variants, other.Variants, Choice.equals)
}

type statedCondition struct {
	passage
	choice *Choice
	// twin counts from 1, and change says which of its changes has the condition.
	twin, change int
}

// beginChoice returns the record of the condition whose name has just been read.
func (p *parser) beginChoice(name string) *Choice {
	choice := &Choice{Name: name}
	if p.outline != nil {
		p.outline.choice = choice
	}
	return choice
}

// noteCondition records the condition that began with the word t after an offset, if one did.
func (p *parser) noteCondition(before int, t token) {
	o := p.outline
	if o == nil || o.choice == nil {
		return
	}
	c := statedCondition{passage: passage{"", before + len([]rune(t.gap)), p.in.offset}, choice: o.choice}
	c.twin = len(p.Twins)
	if c.twin > 0 {
		c.change = len(p.Twins[c.twin-1].Changes)
	}
	o.conditions = append(o.conditions, c)
	o.choice = nil
}

// traced returns a definition that records for the outline what it reads.
func (p *parser) traced(d *condition.Definition) *condition.Definition {
	if p.outline == nil {
		return d
	}
	choice, traced := p.beginChoice(d.English()), *d
	recording := func(read condition.Reader, record func(arguments string)) condition.Reader {
		return func(in condition.Input, a *problem.Arguments) (err error) {
			from := p.in.offset
			if read != nil {
				err = read(in, a)
			}
			record(argumentsText(NotationOf(p.Problem, problem.English), *a, p.outline.typed(from, p.in.offset)))
			return err
		}
	}
	traced.Takes = recording(d.Takes, func(arguments string) { choice.Arguments = arguments })
	traced.Variants = slices.Clone(variantsOf(d))
	for i, v := range traced.Variants {
		traced.Variants[i].Takes = recording(v.Takes, func(arguments string) {
			choice.Variants = append(choice.Variants, Choice{Name: v.English(), Arguments: arguments})
		})
	}
	return &traced
}

// argumentsText translates pieces and colours. All other arguments are the same in each language.
func argumentsText(n Notation, a problem.Arguments, typed string) string {
	var words []string
	for _, kind := range a.Kinds {
		words = append(words, n.Letters(kind))
	}
	for _, u := range a.Units {
		words = append(words, unitWords(n, u.Piece, u.Square))
	}
	if words == nil {
		return typed
	}
	return strings.Join(words, " ")
}

// Choices returns the conditions of the diagram.
func (o *Outline) Choices() []Choice { return o.choicesOf(0, 0) }

func (o *Outline) choicesOf(twin, change int) []Choice {
	all := []Choice{}
	for _, c := range o.conditions {
		if c.twin == twin && c.change == change {
			all = append(all, *c.choice)
		}
	}
	return all
}

// readChoices reads the words that would follow the command Condition.
func (o *Outline) readChoices(words string, lang problem.Language) ([]Choice, error) {
	p := o.trial(words, lang)
	err := p.finished(p.readConditions(&p.Conditions))
	if err == nil && p.outline.options != nil {
		err = fmt.Errorf("%s is an option, and no condition", p.outline.options[0].name)
	}
	return p.outline.Choices(), err
}

// ReadChoices takes apart the English words that would follow the command Condition.
func (o *Outline) ReadChoices(words string) ([]Choice, error) {
	return o.readChoices(oneLine(words), problem.English)
}
