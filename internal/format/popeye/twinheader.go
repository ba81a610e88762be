package popeye

import (
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
)

// twinHeader returns the remarks of a twin and the line that names it, or "" if there are no twins.
func twinHeader(n Notation, part *problem.Part) string {
	if part.Label == "" {
		return ""
	}
	label, text := part.Label+") ", TwinText(n, part)
	if part.Continued {
		label = "+" + label
	}
	if text != "" {
		text += "  "
	}
	return remarkLines(part.Remarks) + "\n" + label + text + "\n"
}

// TwinText describes the changes of a twin as its header does, such as "wRa1-->a2  -bPb3".
func TwinText(n Notation, part *problem.Part) string {
	g := part.Diagram.Geometry
	unitOn := func(unit board.Piece, sq board.Square) string {
		if unit.Side == board.AnySide {
			return uncolouredSign + g.Name(sq)
		}
		return string(n.AppendUnit(nil, spoken(unit, implied(part.Conditions)))) + g.Name(sq)
	}
	// A unit that is removed and replaced shows as its replacement alone, without a sign.
	var lastAdded [board.MaxSquares]int
	var emptied [board.MaxSquares]bool
	for i, c := range part.Changes {
		if c.Kind == problem.AddUnit {
			lastAdded[c.To] = i
		}
	}
	var items []string
	remove := func(i int, unit board.Piece, sq board.Square) {
		emptied[sq] = true
		if lastAdded[sq] <= i {
			items = append(items, "-"+unitOn(unit, sq))
		}
	}
	for i, c := range part.Changes {
		switch c.Kind {
		case problem.RemoveUnit:
			remove(i, c.Unit, c.From)
		case problem.MoveUnit:
			if !c.Displaced.IsEmpty() {
				remove(i, c.Displaced, c.To)
			}
			items = append(items, unitOn(c.Unit, c.From)+"-->"+g.Name(c.To))
		case problem.ExchangeUnits:
			items = append(items, unitOn(c.Unit, c.From)+"<-->"+unitOn(c.Displaced, c.To))
		case problem.AddUnit:
			sign := "+"
			if emptied[c.To] || !c.Displaced.IsEmpty() {
				sign = ""
			}
			items = append(items, sign+unitOn(c.Unit, c.To))
		default:
			items = append(items, wholeChangeText(n, &c))
		}
	}
	return strings.Join(items, "  ")
}

// wholeChangeText describes a change that concerns no single unit.
func wholeChangeText(n Notation, c *problem.Change) string {
	lang, g := n.Language, n.Geometry
	switch c.Kind {
	case problem.Substitute:
		return n.Letters(c.Old) + " ==> " + n.Letters(c.New)
	case problem.Transform:
		if c.Symmetry < problem.MirrorA1H1 {
			return changeWords.spell(lang, "rotate") + " " + symmetriesOf(g)[c.Symmetry]
		}
		return changeWords.spell(lang, "mirror") + " " + symmetriesOf(g)[c.Symmetry]
	case problem.Shift:
		return changeWords.spell(lang, "shift") + " " + g.Name(c.From) + " ==> " + g.Name(c.To)
	case problem.SwapColours:
		return changeWords.spell(lang, "PolishType")
	case problem.NewConditions:
		return strings.Join(n.Conditions(c.Conditions), "\n   ")
	default:
		return stipulationText(lang, c.Stipulation)
	}
}

// TwinHeading is TwinText after the label, on one line.
func TwinHeading(n Notation, part *problem.Part) string {
	heading := part.Label + ") " + TwinText(n, part)
	if part.Continued {
		heading = "+" + heading
	}
	return charset.OneLine(heading)
}
