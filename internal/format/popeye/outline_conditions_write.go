package popeye

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
)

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
		words += " " + more
		err = errors.Join(err, fault)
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

// WithChoices returns the text with other conditions for the diagram. Those that stay keep their words and places.
func (o *Outline) WithChoices(chosen []Choice) (string, error) {
	if text, err := o.withChoices(chosen); err != nil || len(ReadOutline(text).Choices()) == len(chosen) {
		return text, err
	}
	// Two neighbours have run together.
	return ReadOutline(o.withConditionsApart()).withChoices(chosen)
}

// withConditionsApart gives each condition of the diagram a command of its own.
func (o *Outline) withConditionsApart() string {
	var all []revision
	for _, command := range o.commandsCalled("Condition") {
		for _, c := range o.conditions {
			if c.from > command.from && c.from < command.to && strings.Contains(o.typed(command.from, c.from), " ") {
				gap := strings.TrimRight(string(o.text[:c.from]), " \t\n,;&")
				all = append(all, revision{len([]rune(gap)), c.from, "\n" + o.conditionLine("")})
			}
		}
	}
	return o.revised(all...)
}

func (o *Outline) conditionLine(words string) string {
	return commandWords.spell(o.Language, "Condition") + " " + words
}

func (o *Outline) withChoices(chosen []Choice) (string, error) {
	stated := slices.DeleteFunc(slices.Clone(o.conditions), func(c statedCondition) bool { return c.twin > 0 })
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
	type addition struct{ name, words string }
	var added []addition
	for _, c := range changed {
		words, err := o.spellChoice(c, o.Language)
		if err != nil {
			return "", err
		}
		if p, found := take(func(s statedCondition) bool { return s.choice.Name == c.Name }); found {
			all = append(all, revision{p.from, p.to, words})
		} else {
			added = append(added, addition{c.Name, words})
		}
	}
	var leaving []passage
	for _, s := range stated {
		leaving = append(leaving, s.passage)
	}
	text := o.revised(append(all, o.withoutItems(leaving)...)...)
	for _, c := range added {
		o = ReadOutline(text)
		text = o.revised(o.linesAt(o.placeForCondition(c.name), o.conditionLine(c.words)))
	}
	return text, nil
}

// placeForCondition is the end of the play, except for the two conditions whose place has a meaning.
func (o *Outline) placeForCondition(name string) int {
	lastStep := o.placesOfOption("EnPassant")
	lacksImitator := condition.Imitator.In(o.Conditions) == nil
	for _, c := range o.commands {
		// A pawn's last step may lead through a wormhole, and the first imitators of a=>b are those of position A.
		hasLastStep := lastStep != nil && lastStep[0].from < c.to
		endsPositionA := o.Start != nil && c.from == o.tailA
		if name == "Wormholes" && hasLastStep || name == "Imitator" && lacksImitator && endsPositionA {
			return c.from
		}
	}
	return o.endOfPlay()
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
