package condition

import (
	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy"
)

func init() {
	define(Definition{
		Names: same("MultiCaptures"),
		About: "A unit can be captured, and a king checked, only while at least two enemies attack it. " +
			"If White or Black follows, the rule binds only the captures and checks of that side.",
		Variants: []Variant{{Names: Names{"White", "Weiss", "Blancs"}}, {Names: Names{"Black", "Schwarz", "Noirs"}}},
		Examples: []string{"", "White", "Black"},
		Caption: func(c Stated, t Text) []string {
			if side := c.LastOf("", "White", "Black"); side != "" {
				return []string{t.Word(c.Name) + " " + side} // Popeye does not translate it
			}
			return []string{t.Word(c.Name)}
		},
		Setup: setUpMultiCaptures,
	})
}

func setUpMultiCaptures(r fairy.Rules, c Stated) error {
	switch c.LastOf("", "White", "Black") {
	case "White":
		r = r.For(board.White)
	case "Black":
		r = r.For(board.Black)
	}
	capturesAlone := r.Inquiries(1).Unnested(func(g *fairy.Game, side board.Side, m fairy.Move) bool {
		return !g.AnotherCaptures(side, m)
	})
	r.Forbid(func(g *fairy.Game, side board.Side, m fairy.Move) bool {
		return m.Captures() && capturesAlone(g, side, m)
	})
	r.Limit(fairy.Check, r.Inquiries(1).Unnested(func(g *fairy.Game, side board.Side, m fairy.Move) bool {
		return !g.AnotherObserves(side, m, fairy.Check)
	}))
	return nil
}
