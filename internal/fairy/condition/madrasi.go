package condition

import (
	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy"
)

func init() {
	define(Definition{
		Names:    same("Madrasi"),
		About:    "A unit that is observed by an enemy of its own kind is paralysed: it cannot move, capture or check, but still paralyses. Kings are exempt unless RexInclusive follows.",
		Variants: rex, Examples: []string{"", "RexInclusive"}, OneSided: true, Caption: captionWithout("RexExclusive"),
		Setup: func(r fairy.Rules, c Stated) error {
			r.Paralyse(fairy.Guard, facesItsLike(c.RexInclusive(false)))
			return nil
		},
	})
}

// facesItsLike tests whether a unit is observed by an enemy with the same walk.
func facesItsLike(kingsToo bool) fairy.UnitTest {
	return func(g *fairy.Game, side board.Side, sq board.Square) bool {
		u := g.Unit(sq)
		return (kingsToo || !u.IsRoyal()) && g.ObservedLike(side.Other(), sq, u.Kind, fairy.Line)
	}
}
