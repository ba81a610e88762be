package theme

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

func init() {
	defineFlightKey("flight-giving-key", func(given, taken int) bool { return given > taken })
	defineFlightKey("2-flights-giving-key", func(given, taken int) bool { return given-taken == 2 })
	defineFlightKey("3+-flights-giving-key", func(given, taken int) bool { return given-taken >= 3 })
	defineFlightKey("flight-giving-and-taking-key", func(given, taken int) bool { return given > 0 && taken > 0 })
	defineFlightKey("flight-taking-key", func(given, taken int) bool { return given < taken })
	defineKey("checking-key", func(f *Finder, p *Phase) string {
		if !p.First.Check {
			return ""
		}
		return f.Spell(p.First)
	})
	defineKey("active-sacrifice", (*Finder).sacrifice)
}

// defineKey defines a theme by a function that gives the moves that show it in a solution, or nothing.
// A first move that ends the play is no key.
func defineKey(name string, shows func(*Finder, *Phase) string) {
	define(Theme{Name: name, InTwin: func(f *Finder, t *Twin) {
		for _, p := range t.Solutions() {
			if p.First.Goals != nil {
				continue
			}
			if moves := shows(f, p); moves != "" {
				f.Add(name, "%s", moves)
			}
		}
	}})
}

func defineFlightKey(name string, fits func(given, taken int) bool) {
	defineKey(name, func(f *Finder, p *Phase) string {
		before, after := flights(p.Begin(), p.Hero.Other()), flights(p.After(), p.Hero.Other())
		given, taken := after.Minus(before), before.Minus(after)
		if !fits(given.Count(), taken.Count()) {
			return ""
		}
		return f.Spell(p.First) + f.squaresAfter(" gives", given) + f.squaresAfter(" takes", taken)
	})
}

// squaresAfter is empty if there are no squares.
func (f *Finder) squaresAfter(verb string, squares board.Set) string {
	var names []string
	for sq := range squares.All() {
		names = append(names, f.Name(sq))
	}
	if names == nil {
		return ""
	}
	return verb + " " + strings.Join(names, ", ")
}

// sacrifice shows the variations in which the unit that has made the key is captured.
// A key that takes an officer is an exchange, unless the queen makes it.
func (f *Finder) sacrifice(p *Phase) string {
	key := p.First
	captures := slices.DeleteFunc(slices.Clone(p.Defences), func(d *problem.Node) bool {
		return d.Captured.IsEmpty() || d.CapturedOn != key.To
	})
	if len(captures) == 0 || takesOfficer(key) && key.Piece.Kind != board.Queen {
		return ""
	}
	return f.Spell(key) + " " + f.list(captures...)
}
