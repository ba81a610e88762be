package condition

import (
	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy"
)

func init() {
	define(Definition{
		Names:    Names{"FrankfurtChess", "FrankfurtSchach", "Francfort"},
		About:    "A unit that captures takes the kind of its victim, and keeps its colour. A king does so too and stays royal, unless RexExclusive follows.",
		Variants: rex, Examples: []string{"", "RexExclusive"}, OneSided: true, Caption: captionWithout("RexInclusive"),
		Setup: func(r fairy.Rules, c Stated) error {
			inherit(r, c.RexInclusive(true), func(victim board.Kind) board.Kind { return victim })
			return nil
		},
	})
}

// inherit gives a capturer the kind that follows from its victim's.
func inherit(r fairy.Rules, kingsToo bool, heir func(victim board.Kind) board.Kind) {
	r.OnCapture(fairy.Inheriting, func(g *fairy.Game) bool {
		if at := g.Played.At; at != board.NoSquare {
			if u, kind := g.Unit(at), heir(g.Played.Captured.Kind); u.Kind != kind && (kingsToo || !u.IsRoyal()) {
				g.Change(at, u.As(kind), board.Promotion)
			}
		}
		return true
	})
}
