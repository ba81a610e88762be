package condition

import (
	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy"
	"github.com/kelpie-chess/kelpie/internal/fairy/walk"
)

func init() {
	define(Definition{
		Names: same("MultiCaptures"),
		About: "A unit can be captured, and a king checked, only while it is attacked at least twice: by two enemies, or by one along two routes. " +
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
		return !hasTwoRoutes(g, side, m) && !g.AnotherCaptures(side, m)
	})
	r.Forbid(func(g *fairy.Game, side board.Side, m fairy.Move) bool {
		return m.Captures() && capturesAlone(g, side, m)
	})
	r.Limit(fairy.Check, r.Inquiries(1).Unnested(func(g *fairy.Game, side board.Side, m fairy.Move) bool {
		return !hasTwoRoutes(g, side, m) && !g.AnotherObserves(side, m, fairy.Check)
	}))
	return nil
}

// hasTwoRoutes reports whether a unit's own walk leads to its victim in more than one way, as a rose's may.
func hasTwoRoutes(g *fairy.Game, side board.Side, m fairy.Move) bool {
	ways := g.Table(side, g.Unit(m.From()).Kind).Attacks(m.From(), m.Victim())
	if len(ways) < 2 {
		return false
	}
	var first *walk.Way
	for i := range ways {
		switch w := &ways[i]; {
		case !g.IsOpen(w):
		case first == nil:
			first = w
		case w.Crossed != first.Crossed:
			return true
		}
	}
	return false
}
