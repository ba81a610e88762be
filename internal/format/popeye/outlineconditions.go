package popeye

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
)

// Choice is a condition or one of its variants, in English. Its JSON is a public format.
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
	if c.twin = len(p.Twins); c.twin > 0 {
		c.change = len(p.Twins[c.twin-1].Changes)
	}
	o.conditions, o.choice = append(o.conditions, c), nil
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

// spellChoice writes a condition in a language, so that it is read as just that one.
func (o *Outline) spellChoice(c Choice, lang problem.Language) (string, error) {
	words, err := o.choiceWords(c, lang)
	if err != nil {
		return "", err
	}
	all, err := o.readChoices(words, lang)
	if err == nil && (len(all) != 1 || len(all[0].Variants) != len(c.Variants)) {
		err = fmt.Errorf("%s cannot be written in this way", condition.Printed(c.Name))
	}
	return words, err
}

func (o *Outline) choiceWords(c Choice, lang problem.Language) (string, error) {
	if c.Name == "Chess960" {
		p := o.trial(oneLine(c.Arguments), problem.English)
		if err := p.finished(p.readChess960(token{}, &p.Conditions)); err != nil || p.Conditions.Array == nil {
			return c.Name, err
		}
		return c.Name + " " + spellArray(*p.Conditions.Array, orthodoxLetters[lang]), nil
	}
	d := o.trial("", problem.English).definitionOf(c.Name)
	if d == nil {
		return "", fmt.Errorf("no condition is called %q", c.Name)
	}
	words, err := o.withArguments(d.Names, d.Takes, c.Arguments, lang)
	for _, v := range c.Variants {
		i := slices.IndexFunc(variantsOf(d), func(known condition.Variant) bool { return known.English() == v.Name })
		if i < 0 {
			return "", fmt.Errorf("%s has no variant %q", c.Name, v.Name)
		}
		more, fault := o.withArguments(variantsOf(d)[i].Names, variantsOf(d)[i].Takes, v.Arguments, lang)
		words, err = words+" "+more, errors.Join(err, fault)
	}
	return words, err
}

// withArguments writes a name and its arguments, which must be no more than it takes.
func (o *Outline) withArguments(
	names condition.Names, read condition.Reader, typed string, lang problem.Language,
) (string, error) {
	var a problem.Arguments
	var err error
	typed = oneLine(typed)
	p := o.trial(typed, problem.English)
	if read != nil {
		err = read(parameters{p, token{text: names.English(), typed: names.English()}}, &a)
	}
	if t := p.in.peek(); err == nil && t.text != "" {
		err = fmt.Errorf("cannot take %s", t)
	}
	if err != nil {
		return "", fmt.Errorf("%s %w", condition.Printed(names.English()), withoutLine(err))
	}
	return strings.TrimSpace(names[lang] + " " + argumentsText(NotationOf(p.Problem, lang), a, typed)), nil
}

// SpellChoices writes conditions as they follow one command Condition.
func (o *Outline) SpellChoices(chosen []Choice, lang problem.Language) (string, error) {
	words := make([]string, len(chosen))
	for i, c := range chosen {
		var err error
		if words[i], err = o.spellChoice(c, lang); err != nil {
			return "", err
		}
	}
	// After Circe, Take&Make would be read as its variant. Before it, it is a condition.
	for range words {
		text := strings.Join(words, ", ")
		if read, err := o.readChoices(text, lang); err != nil || len(read) == len(chosen) {
			return text, err
		}
		words = append(words[1:], words[0])
	}
	if len(chosen) == 0 {
		return "", nil
	}
	return "", errors.New("one of these conditions would be read as a variant of another")
}

// WithChoices returns the text with other conditions for the diagram. Those that stay keep their words.
func (o *Outline) WithChoices(chosen []Choice) (string, error) {
	stated := slices.DeleteFunc(slices.Clone(o.conditions), func(c statedCondition) bool { return c.twin > 0 })
	if text, err := o.withChoices(stated, chosen); err != nil || len(ReadOutline(text).Choices()) == len(chosen) {
		return text, err
	}
	// Two neighbours have run together, so each condition gets a command of its own.
	bare, _ := o.withChoices(stated, nil) // there is nothing to spell
	return ReadOutline(bare).withChoices(nil, chosen)
}

func (o *Outline) withChoices(stated []statedCondition, chosen []Choice) (string, error) {
	stated = slices.Clone(stated)
	take := func(fits func(statedCondition) bool) (p passage, found bool) {
		i := slices.IndexFunc(stated, fits)
		if i < 0 {
			return p, false
		}
		p = stated[i].passage
		stated = slices.Delete(stated, i, i+1)
		return p, true
	}
	var changed []Choice
	for _, c := range chosen {
		if _, stays := take(func(s statedCondition) bool { return s.choice.equals(c) }); !stays {
			changed = append(changed, c)
		}
	}
	var all []revision
	var lines []string
	for _, c := range changed {
		words, err := o.spellChoice(c, o.Language)
		if err != nil {
			return "", err
		}
		if p, found := take(func(s statedCondition) bool { return s.choice.Name == c.Name }); found {
			all = append(all, revision{p.from, p.to, words})
		} else {
			lines = append(lines, commandWords.spell(o.Language, "Condition")+" "+words)
		}
	}
	var leaving []passage
	for _, s := range stated {
		leaving = append(leaving, s.passage)
	}
	return o.revisedAndExtended(append(all, o.withoutItems(leaving)...), lines), nil
}

// revisedAndExtended makes revisions, and then adds commands that bear on the play.
func (o *Outline) revisedAndExtended(all []revision, lines []string) string {
	if len(lines) == 0 {
		return o.revised(all...)
	}
	if len(all) > 0 {
		o = ReadOutline(o.revised(all...))
	}
	return o.revised(o.linesAt(o.endOfPlay(), lines...))
}
