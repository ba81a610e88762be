package theme

import (
	"cmp"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// Allumwandlung is shown by promotions to all four pieces, in any lines and twins.
const Allumwandlung = "allumwandlung"

func init() { define(Theme{Name: Allumwandlung, InProblem: allumwandlung}) }

func allumwandlung(f *Finder, twins []*Twin) {
	var first [board.King]*problem.Node
	for _, l := range thematicLines(twins...) {
		for _, c := range l.careers.all {
			if c.promotion != nil && c.promotedTo < board.King {
				first[c.promotedTo] = cmp.Or(first[c.promotedTo], c.promotion)
			}
		}
	}
	if promotions := first[board.Knight:]; !slices.Contains(promotions, nil) {
		f.Add(Allumwandlung, "%s", f.list(promotions...))
	}
}
