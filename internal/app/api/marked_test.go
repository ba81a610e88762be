package api

import (
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

const morphy = "Pieces White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7b7\nStipulation #2\n"

func TestMisprintsAreMarkedAtTheirPlace(t *testing.T) {
	for solution, want := range map[string]string{
		"1.Ra6! bxa6 2.b7#":                     "",
		"1.Ra6! bxa6 2.b8# 1...Bc7 2.Rxa7#":     "1.Ra6! bxa6 2.[b8#|b7#] 1...Bc7 2.Rxa7#",
		"1.Ra6! Bc7/Bc6/Bd6 2.Rxa7#":            "1.Ra6! Bc7/[Bc6|Bd6 or Bc7]/Bd6 2.Rxa7#",
		"1.Ra6! bxa6 2.b6-b8 #":                 "1.Ra6! bxa6 2.[b6-b8 #|b6-b7#]",
		"1.Ta6! Lc7 2.Tb7#":                     "1.Ta6! Lc7 2.[Tb7#|Txa7#]",
		"1.Ra6! Bc7/Bd6+/Be5 2.Rxa7#":           "1.Ra6! Bc7/[Bd6+|Bd6]/Be5 2.Rxa7#",
		"1.Ra6! Bc7 2.Rxa7#/Ra5":                "1.Ra6! Bc7 2.Rxa7#/[Ra5|Rxa7#]",
		"1.Ra6! B~ 2.Ra5":                       "1.Ra6! B~ 2.[Ra5|Rxa7#]",
		"1.Rb7!":                                "1.[Rb7!|]",
		"1.Ra6! bxa6 2.b7# frobnicate the rook": "1.Ra6! bxa6 2.b7# [frobnicate the rook|]",
	} {
		e := entryOf("Remark Solution: " + solution + "\n" + morphy)
		checker := check.Checker{Solver: &solve.Solver{Threads: 1, Memory: 16 << 20}}
		var got strings.Builder
		for _, p := range markSolution(e, checker.Check(t.Context(), e.Problem, check.IntentOfEntry(e))) {
			if p.Cause != "" {
				p.Text = "[" + p.Text + "|" + p.Meant + "]"
			}
			got.WriteString(p.Text)
		}
		if got.String() != want {
			t.Errorf("%s is marked as %s", solution, &got)
		}
	}
}
