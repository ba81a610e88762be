package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

const headingUnit = `(\pL{0,3}?)([a-z]\d\d?)\b`

var (
	// unitChange has a word or a sign, a unit and its square, and perhaps an arrow, a second unit and its square.
	unitChange = lazy.Regexp(`(?:((?i:remove|add|move|exchange)\b|[-+]) *|\b)` + headingUnit +
		`(?: *(<[-=]*>|↔|[-=]+>?|>|to\b) *` + headingUnit + `)?`)
	// wholeChange is a stipulation, a rotation, a mirror or a shift.
	wholeChange = lazy.Regexp(`(?i)[a-z-]*[#=]\d+|rotate *\d+|(?:mirror|shift) *[a-z]\d+ *[-<=>]+ *[a-z]\d+`)
	languages   = []problem.Language{problem.English, problem.German, problem.French}
)

// checkHeadings compares the words after a twin's label with the twin. A change that is left out claims nothing.
func (t *test) checkHeadings() {
	for _, heading := range t.intent.Headings {
		if heading.Twin != cmp.Or(t.part.Label, "a") {
			continue
		}
		rest := t.withoutOwnWords(heading.Text)
		isWrong := wholeChange().MatchString(rest)
		for _, fields := range unitChange().FindAllStringSubmatch(rest, -1) {
			isWrong = isWrong || !t.hasChange(fields[1:])
		}
		switch rest = unitChange().ReplaceAllString(rest, " "); {
		case isWrong:
			twin := popeye.TwinText(popeye.NotationOf(t.problem, problem.English), t.part)
			twin = cmp.Or(strings.Join(strings.Fields(twin), " "), "the diagram")
			t.report(Misprint, fmt.Sprintf("twin %s) is %s, and not as on %s", heading.Twin, twin, heading))
			t.mark(Mark{Span: heading.Span, Cause: fmt.Sprintf("twin %s) is %s", heading.Twin, twin)})
		case !intention.IsRemark(rest):
			t.report(Unread, "not understood on "+heading.String())
			t.mark(Mark{Span: heading.Span, Cause: notUnderstood})
		}
	}
}

// withoutOwnWords drops from a heading all that the solver itself would write for the twin.
func (t *test) withoutOwnWords(heading string) string {
	own := []string{t.part.Stipulation.Text}
	for _, lang := range languages {
		n := popeye.NotationOf(t.problem, lang)
		for _, n := range []popeye.Notation{n, n.InPrint()} {
			own = append(own, strings.Split(strings.ReplaceAll(popeye.TwinText(n, t.part), "\n", "  "), "  ")...)
			own = append(own, n.Conditions(t.part.Conditions)...)
		}
	}
	for i := range own {
		own[i] = intention.Squeezed(own[i])
		// Some databases have lost the heads of their arrows.
		own = append(own, strings.NewReplacer("<", "", ">", "").Replace(own[i]))
	}
	if t.part.Continued {
		own = append(own, fmt.Sprintf("=%c)", t.part.Label[0]-1))
	}
	var kept []string
	for words := strings.Fields(heading); len(words) > 0; {
		// The longest run of words wins, since one condition's name may begin another's.
		const longestRun = 40
		run := min(len(words), longestRun)
		for run > 0 && !slices.Contains(own, intention.Squeezed(strings.Join(words[:run], " "))) {
			run--
		}
		if run == 0 || len(kept) > 0 && strings.Trim(kept[len(kept)-1], "-") == "" {
			kept, run = append(kept, words[0]), 1
		}
		words = words[run:]
	}
	return strings.Join(kept, " ")
}

// hasChange reports whether the twin has a change that unitChange has matched.
func (t *test) hasChange(fields []string) bool {
	verb, name, square, arrow := strings.ToLower(fields[0]), fields[1], fields[2], fields[3]
	otherName, otherSquare := fields[4], fields[5]
	d := &t.part.Diagram
	leaves := func(name, square string) bool {
		return slices.ContainsFunc(t.part.Changes, func(c problem.Change) bool {
			return c.Kind == problem.RemoveUnit && d.Name(c.From) == square && t.namesUnit(name, c.Unit) ||
				c.Kind <= problem.AddUnit && c.Kind != problem.ExchangeUnits && d.Name(c.To) == square &&
					!c.Displaced.IsEmpty() && t.namesUnit(name, c.Displaced)
		})
	}
	isPair := func(c problem.Change) bool {
		return d.Name(c.From) == square && d.Name(c.To) == otherSquare && t.namesUnit(name, c.Unit)
	}
	switch {
	case arrow == "" && (verb == "-" || verb == "remove"):
		return leaves(name, square)
	case arrow == "":
		return slices.ContainsFunc(t.part.Changes, func(c problem.Change) bool {
			return c.Kind <= problem.AddUnit && d.Name(c.To) == square && t.namesUnit(name, c.Unit)
		})
	case arrow[0] == '<' || arrow == "↔" || verb == "exchange":
		return slices.ContainsFunc(t.part.Changes, func(c problem.Change) bool {
			back := problem.Change{From: c.To, To: c.From, Unit: c.Displaced}
			return c.Kind == problem.ExchangeUnits &&
				(isPair(c) && t.namesUnit(otherName, c.Displaced) || isPair(back) && t.namesUnit(otherName, c.Unit))
		})
	}
	return slices.ContainsFunc(t.part.Changes, func(c problem.Change) bool {
		return c.Kind == problem.MoveUnit && isPair(c) && t.namesUnit(otherName, c.Unit) ||
			c.Kind == problem.AddUnit && d.Name(c.To) == otherSquare && leaves(name, square) &&
				t.namesUnit(cmp.Or(otherName, name), c.Unit)
	})
}

// namesUnit reports whether letters such as bK, in any language, fit a unit. The colour or all may be left out.
func (t *test) namesUnit(name string, unit board.Piece) bool {
	colours := map[board.Side][]string{board.White: {"w", "б"}, board.Black: {"b", "s", "z", "ч"}, board.Neutral: {"n"}}
	return name == "" || slices.ContainsFunc(notation.LetterSets, func(set *notation.LetterSet) bool {
		colour, ok := strings.CutSuffix(strings.ToLower(name), strings.ToLower(t.In(set).Letters(unit.Kind)))
		return ok && (colour == "" || slices.Contains(colours[unit.Side], colour))
	})
}
