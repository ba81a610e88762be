package popeye

import (
	"fmt"
	"iter"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/problem"
)

// readConditions reads Chess960 and refuses other conditions. It takes options too, because Olive
// sends those that it does not know on the Condition line.
func (p *parser) readConditions(c *problem.Conditions) error {
	p.list = "condition"
	p.listWords = []iter.Seq[string]{fairyConditions.in(p.Language), optionWords.in(p.Language), ownOptionWords.in(p.Language)}
	for {
		t := p.in.peek()
		found, option := expansions(fairyConditions.in(p.Language), t.text), p.optionCalled(t.text)
		var err error
		switch {
		case len(found) == 1 && found[0] == "Chess960":
			err = p.readChess960(p.in.take(), c)
		case len(found) == 1 && found[0] == lastCapture[p.Language]:
			err = p.skipLastCapture(p.in.take())
		case len(found) == 1:
			err = refuseUnsupported(p.in.take(), "condition", found[0])
		case len(found) > 1 || option == "" || keyword(p.Language, t.text) != "":
			return nil
		case len(p.Twins) > 0:
			err = refuse(p.in.take(), "the option %s holds for all twins, and must come before the first", t)
		default:
			err = p.readOption(p.in.take(), option)
		}
		if err != nil {
			return err
		}
	}
}

var lastCapture = [...]string{"LastCapture", "LetzterSchlag", "DernierePrise"}

// skipLastCapture passes over the unit last captured, which only a rebirth would need.
func (p *parser) skipLastCapture(command token) error {
	p.note("%s has no effect without a fairy condition", lastCapture[p.Language])
	list, words := p.list, p.listWords
	defer func() { p.list, p.listWords = list, words }()
	return p.readPieces(command, func(token, board.Square, board.Piece) {})
}

// readChess960 reads the array that may follow the condition, as letters or as a number.
func (p *parser) readChess960(name token, c *problem.Conditions) error {
	if strings.EqualFold(name.text, "Chess") && p.in.peek().text == "960" {
		p.in.take()
	}
	c.Chess960 = true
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
	if p.in.take(); c.Array != nil && *c.Array != number {
		return refuse(t, "%s contradicts the array %s", t, ArrayText(*c.Array))
	}
	c.Array = &number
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

// ArrayText spells a Chess960 array as players do in every language, such as NRBQKBNR.
func ArrayText(number int) string { return spellArray(number, fenLetters) }

// ConditionTexts names the conditions as they stand under a diagram.
func ConditionTexts(c problem.Conditions) []string {
	switch {
	case !c.Chess960:
		return nil
	case c.Array == nil:
		return []string{"Chess960"}
	}
	// The number comes first, so that no script takes this for the line above a solution.
	return []string{fmt.Sprintf("Chess960 %d (%s)", *c.Array, ArrayText(*c.Array))}
}

func isChess960(part problem.Part) bool { return part.Conditions.Chess960 }
