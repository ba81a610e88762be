package popeye

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
)

// The words with which a problem is typed in English. They cover what Olive's files can hold: no other board,
// named game, piece of one's own, first position or constraint.

// UnitWord returns a unit as in a list of pieces, as Ka1 or Royal Gb2.
func UnitWord(n Notation, unit board.Piece, sq board.Square) string {
	return strings.Join(append(AttributeNames(unit), n.Letters(unit.Kind)+n.Name(sq)), " ")
}

// ConditionWords returns each condition with its parameters.
func ConditionWords(n Notation, c problem.Conditions) (all []string) {
	if c.Chess960 && c.Array != nil {
		all = append(all, fmt.Sprint("Chess960 ", *c.Array))
	} else if c.Chess960 {
		all = append(all, "Chess960")
	}
	for _, fairy := range c.Fairy {
		all = append(all, conditionText(n, fairy))
	}
	return all
}

// conditionText is the first wording that reads as the same condition, or else the caption.
func conditionText(n Notation, c problem.Condition) string {
	alone := problem.Conditions{Fairy: []problem.Condition{c}}
	caption := charset.OneLine(strings.Join(n.Conditions(alone), " "))
	// A caption has a slash between the two limits of BGL.
	wordings := []string{caption, strings.ReplaceAll(caption, "/", " "), inFull(n, c)}
	for _, text := range append(wordings, byShortNames(n, c)...) {
		read, err := parseConditions(text, n.Language)
		if err == nil && reflect.DeepEqual(read.Spelt(), alone.Spelt()) {
			return text
		}
	}
	return caption
}

func inFull(n Notation, c problem.Condition) string {
	words := appendArguments([]string{n.Word(c.Name)}, n, c.Arguments)
	for _, v := range c.Variants {
		words = append(words, n.Word(v.Word))
		if grid := condition.GridWords(v, n.Geometry); grid != nil {
			words = append(words, grid...)
		} else {
			words = appendArguments(words, n, v.Arguments)
		}
	}
	return strings.Join(words, " ")
}

// byShortNames returns wordings to try, since a name such as AprilChess implies variants that cannot be typed.
func byShortNames(n Notation, c problem.Condition) (all []string) {
	for _, d := range condition.Catalogue() {
		if strings.HasPrefix(d.Means, c.Name+" ") {
			words := []string{d.Names[n.Language]}
			for _, v := range c.Variants {
				if !v.Implied {
					words = append(words, n.Word(v.Word))
				}
				words = appendArguments(words, n, v.Arguments)
			}
			all = append(all, strings.Join(words, " "))
		}
	}
	return all
}

func appendArguments(words []string, n Notation, a problem.Arguments) []string {
	for _, number := range a.Numbers {
		words = append(words, strconv.Itoa(number))
	}
	for _, kind := range a.Kinds {
		words = append(words, n.Letters(kind))
	}
	for _, u := range a.Units {
		words = append(words, unitWords(n, u.Piece, u.Square))
	}
	if a.Squares != nil {
		words = append(words, squareList(n, a.Squares...))
	}
	return words
}

func squareList(n Notation, squares ...board.Square) (list string) {
	for _, sq := range squares {
		list += n.Name(sq)
	}
	return list
}

// OptionWords returns each option of a problem with its parameters.
func OptionWords(p *problem.Problem) (all []string) {
	n, o := NotationOf(p, problem.English), &p.Options
	for _, names := range slices.Concat(optionWords, ownOptionWords) {
		if on := switchCalled(o, names[problem.English]); on != nil && *on {
			all = append(all, names[problem.English])
		}
	}
	add := func(on bool, words ...any) {
		if on {
			all = append(all, strings.TrimSpace(fmt.Sprintln(words...)))
		}
	}
	add(o.PostKeyPlay, "PostKeyPlay")
	add(o.Refutations > 0, "Defence", o.Refutations)
	add(o.Beeps > 0, "Beep", o.Beeps)
	add(o.NextLengths > 0, "NextLength", o.NextLengths)
	add(o.AddPieces > 0, "AddPieces", o.AddPieces)
	add(o.RetroDepth > 0, "RetroDepth", o.RetroDepth)
	add(o.MaxRetractions > 0, "MaxRetractions", o.MaxRetractions)
	add(o.MaxSolutions > 0, "MaxSolutions", o.MaxSolutions)
	add(o.MaxTime > 0, "MaxTime", int(o.MaxTime.Seconds()))
	add(o.NoCastling != nil, "NoCastling", squareList(n, o.NoCastling...))
	add(o.MaxThreat != nil, "Threat", *cmp.Or(o.MaxThreat, new(int)))
	add(o.MaxFlights != nil, "MaxFlightsquares", *cmp.Or(o.MaxFlights, new(int)))
	if t := o.NonTrivial; t != nil {
		add(true, "NonTrivial", t.Extra, t.Length)
	}
	if step := o.EnPassant; step != nil {
		add(true, "EnPassant", stepWord(n, *step))
	}
	for i := range 4 {
		add(o.ExclusiveCastling[i/2][i%2], "CastlingMutuallyExclusive",
			squareList(n, corner(n.Geometry, board.White, i/2), corner(n.Geometry, board.Black, i%2)))
	}
	s := p.Stipulation
	first := s.Starter
	if s.Play.Form == problem.Pass {
		first = first.Other()
	}
	if s.Study != problem.NoStudy {
		add(s.Play.Form == problem.Pass, "FirstToMove Black")
	} else if usual, err := s.Demand.Stipulation(n.Geometry); err == nil {
		add(usual.Starter != s.Starter, "FirstToMove", first)
	}
	return all
}

// IsOption reports whether a text begins with an option, not a condition.
func IsOption(text string) bool {
	word, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	p := newParser(nil, problem.English)
	return len(p.conditionsCalled(word)) != 1 && p.optionCalled(word) != ""
}

// TwinWords returns what follows the word Twin.
func TwinWords(n Notation, t *problem.Twin) string {
	var words []string
	if t.Continued {
		words = append(words, "Continued")
	}
	for _, c := range t.Changes {
		words = append(words, changeText(n, &c))
	}
	return strings.Join(words, " ")
}

func changeText(n Notation, c *problem.Change) string {
	switch c.Kind {
	case problem.MoveUnit:
		return "Move " + n.Name(c.From) + " " + n.Name(c.To)
	case problem.ExchangeUnits:
		return "Exchange " + n.Name(c.From) + " " + n.Name(c.To)
	case problem.AddUnit:
		return "Add " + c.Unit.Side.String() + " " + UnitWord(n, c.Unit, c.To)
	case problem.RemoveUnit:
		return "Remove " + n.Name(c.From)
	case problem.Substitute:
		return "Substitute " + n.Letters(c.Old) + " " + n.Letters(c.New)
	case problem.Shift:
		return "Shift " + n.Name(c.From) + " " + n.Name(c.To)
	case problem.NewConditions:
		return "Condition " + strings.Join(ConditionWords(n, c.Conditions), " ")
	case problem.NewStipulation:
		return "Stipulation " + c.Stipulation.Text
	}
	return wholeChangeText(n, c)
}
