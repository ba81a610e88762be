// Package theme finds themes in the play of a problem, and gives the moves that show them. Each theme, or family of
// themes, is a file that calls define.
package theme

import (
	"maps"
	"slices"
)

// Theme says how one theme is found. It has at least one of the three functions, which call Finder.Add, unless it is
// found in passing while a line is played.
type Theme struct {
	// Name is YACPDB's keyword, in lower case with hyphens.
	Name string
	// InLine looks at one line of a solution.
	InLine func(*Finder, *Line)
	// InTwin looks at all the play of one twin.
	InTwin func(*Finder, *Twin)
	// InProblem compares the solutions of all twins.
	InProblem func(*Finder, []*Twin)
}

var themes = map[string]Theme{}

func define(all ...Theme) {
	for _, t := range all {
		themes[t.Name] = t
	}
}

// Names lists the themes in alphabetical order.
func Names() []string { return slices.Sorted(maps.Keys(themes)) }

// Finding is a theme with what shows it.
type Finding struct {
	Theme string `json:"theme"`
	Moves string `json:"moves"`
}
