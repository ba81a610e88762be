package popeye

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// Change is a step of a twin, with the fields that its kind needs.
type Change struct {
	// Kind is move, exchange, add, remove, substitute, rotate, mirror, shift, PolishType, stipulation or condition.
	Kind string `json:"kind"`
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	// Side, Attributes and Piece are those of an added unit. In a substitution Piece replaces Old.
	Side       string   `json:"side,omitempty"`
	Attributes []string `json:"attributes,omitempty"`
	Piece      string   `json:"piece,omitempty"`
	Old        string   `json:"old,omitempty"`
	// Symmetry is one of Symmetries.
	Symmetry   string   `json:"symmetry,omitempty"`
	Sign       string   `json:"sign,omitempty"`
	Conditions []Choice `json:"conditions,omitempty"`
}

func (o *Outline) changeOf(c problem.Change, conditions []Choice) Change {
	n := NotationOf(o.parser.Problem, problem.English)
	pair := func(kind string) Change { return Change{Kind: kind, From: n.Name(c.From), To: n.Name(c.To)} }
	switch c.Kind {
	case problem.MoveUnit:
		return pair("move")
	case problem.ExchangeUnits:
		return pair("exchange")
	case problem.Shift:
		return pair("shift")
	case problem.AddUnit:
		return Change{Kind: "add", To: n.Name(c.To), Side: c.Unit.Side.String(), Attributes: AttributeNames(c.Unit),
			Piece: n.Letters(c.Unit.Kind)}
	case problem.RemoveUnit:
		return Change{Kind: "remove", From: n.Name(c.From)}
	case problem.Substitute:
		return Change{Kind: "substitute", Old: n.Letters(c.Old), Piece: n.Letters(c.New)}
	case problem.Transform:
		if c.Symmetry < problem.MirrorA1H1 {
			return Change{Kind: "rotate", Symmetry: o.Symmetries()[c.Symmetry]}
		}
		return Change{Kind: "mirror", Symmetry: o.Symmetries()[c.Symmetry]}
	case problem.SwapColours:
		return Change{Kind: "PolishType"}
	case problem.NewStipulation:
		return Change{Kind: "stipulation", Sign: signOf(c.Stipulation)}
	}
	return Change{Kind: "condition", Conditions: conditions}
}

func (o *Outline) changeText(c Change) (string, error) {
	if !slices.Contains(slices.Collect(changeWords.in(problem.English)), c.Kind) {
		return "", fmt.Errorf("no change is called %q", c.Kind)
	}
	word := changeWords.spell(o.Language, c.Kind) + " "
	switch c.Kind {
	case "condition":
		if len(c.Conditions) == 0 {
			return "", errors.New("choose a condition for the twin")
		}
		words, err := o.SpellChoices(c.Conditions, o.Language)
		return word + words, err
	case "stipulation":
		command, words, err := o.spellSign(c.Sign)
		if err != nil {
			return "", err
		}
		return changeWords.spell(o.Language, strings.ToLower(command)) + " " + words, nil
	}
	// The change is read in English, which shows that its fields hold nothing else.
	fields := slices.Concat([]string{c.Side}, c.Attributes, []string{c.Old, c.From, c.Piece + c.To, c.Symmetry})
	p, read := o.trial(oneLine(strings.Join(fields, " ")), problem.English), new(problem.Twin)
	if err := p.finished(p.readChange(token{text: c.Kind, typed: c.Kind}, c.Kind, read)); err != nil {
		return "", err
	}
	if len(read.Changes) != 1 {
		return "", fmt.Errorf("%s needs one square", c.Kind)
	}
	return strings.TrimSpace(word + changeArguments(NotationOf(p.Problem, o.Language), &read.Changes[0])), nil
}

// changeArguments writes what follows the word of a change of the position.
func changeArguments(n Notation, c *problem.Change) string {
	switch c.Kind {
	case problem.MoveUnit, problem.ExchangeUnits, problem.Shift:
		return n.Name(c.From) + " " + n.Name(c.To)
	case problem.AddUnit:
		return unitWords(n, c.Unit, c.To)
	case problem.RemoveUnit:
		return n.Name(c.From)
	case problem.Substitute:
		return n.Letters(c.Old) + " " + n.Letters(c.New)
	case problem.Transform:
		return symmetriesOf(n.Geometry)[c.Symmetry]
	}
	return ""
}

// unitWords writes a unit with its colour and attributes, in the language of the notation.
func unitWords(n Notation, unit board.Piece, sq board.Square) string {
	words := []string{sideName(n.Language, unit.Side)}
	for _, name := range AttributeNames(unit) {
		words = append(words, attributeWords.spell(n.Language, name))
	}
	return strings.Join(append(words, n.Letters(unit.Kind)+n.Name(sq)), " ")
}
