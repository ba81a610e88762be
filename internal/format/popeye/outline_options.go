package popeye

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
)

type statedOption struct {
	passage
	name, arguments string
}

// noteOption records an option whose word ended at an offset.
func (p *parser) noteOption(word token, name string, afterWord int) {
	o := p.outline
	if o == nil {
		return
	}
	arguments := o.typed(afterWord, p.in.offset)
	if name == "FirstToMove" && p.firstToMove != nil {
		arguments = p.firstToMove.String()
	}
	o.options = append(o.options, statedOption{passage{"", afterWord - word.length(), p.in.offset}, name, arguments})
}

// OptionNames lists all options in English.
func OptionNames() []string {
	return slices.Collect(slices.Concat(optionWords, ownOptionWords).in(problem.English))
}

// exclusiveCastling is given once for each pair of rooks.
const exclusiveCastling = "CastlingMutuallyExclusive"

// StatedOptions returns the options that the text names, each with the words that follow it.
func (o *Outline) StatedOptions() map[string]string {
	all := map[string]string{}
	for name := range optionMarks {
		if o.signWithout(name) != o.Sign() {
			all[name] = ""
		}
	}
	for _, option := range o.options {
		if option.name == exclusiveCastling || option.name == "NoCastling" {
			option.arguments = strings.TrimSpace(all[option.name] + " " + option.arguments)
		}
		all[option.name] = option.arguments
	}
	return all
}

// WithoutOption returns the text without an option.
func (o *Outline) WithoutOption(name string) string {
	text := o.revised(o.withoutItems(o.placesOfOption(name))...)
	if sign := o.signWithout(name); sign != o.Sign() {
		text, _ = ReadOutline(text).WithSign(sign) // it has been read with the mark
	}
	return text
}

func (o *Outline) placesOfOption(name string) (all []passage) {
	for _, option := range o.options {
		if option.name == name {
			all = append(all, option.passage)
		}
	}
	return all
}

// WithOption returns the text with an option, or with other arguments for it.
func (o *Outline) WithOption(name, arguments string) (string, error) {
	words, err := o.spellOption(name, oneLine(arguments))
	if err != nil {
		return "", err
	}
	line := commandWords.spell(o.Language, "Option") + " " + words
	if name == "EnPassant" && condition.Wormholes.In(o.Conditions) != nil {
		// The step is read with the wormholes that stand before it.
		return o.revisedAndExtended(o.withoutItems(o.placesOfOption(name)), []string{line}), nil
	}
	if old := o.placesOfOption(name); old != nil {
		return o.revised(append(o.withoutItems(old[1:]), revision{old[0].from, old[0].to, words})...), nil
	}
	for _, c := range slices.Backward(o.commandsCalled("Option")) {
		if slices.ContainsFunc(o.options, func(last statedOption) bool { return last.to == c.to }) && o.isSound(c) {
			return o.revised(revision{c.to, c.to, " " + words}), nil
		}
	}
	return o.revisedAndExtended(nil, []string{line}), nil
}

// isSound reports whether a list of options has no fault, which would hide what is added to it.
func (o *Outline) isSound(c passage) bool {
	p := o.trial(o.argumentsOf(c), o.Language)
	return p.finished(p.readOptions()) == nil
}

func (o *Outline) spellOption(name, arguments string) (string, error) {
	if !slices.Contains(OptionNames(), name) {
		return "", fmt.Errorf("no option is called %q", name)
	}
	uses := []string{arguments}
	if name == exclusiveCastling && arguments != "" {
		uses = strings.Fields(arguments)
	}
	for i, use := range uses {
		p := o.trial(use, problem.English)
		p.Conditions = o.Conditions
		if err := p.finished(p.readOption(token{text: name, typed: name}, name)); err != nil {
			return "", err
		}
		if p.firstToMove != nil {
			use = sideName(o.Language, *p.firstToMove)
		}
		uses[i] = strings.TrimSpace(slices.Concat(optionWords, ownOptionWords).spell(o.Language, name) + " " + use)
	}
	return strings.Join(uses, " "), nil
}
