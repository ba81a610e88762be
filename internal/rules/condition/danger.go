package condition

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

func init() {
	define(
		Definition{
			Names: Names{"DangerCirce", "GefahrenCirce", "CirceDanger"},
			About: "A unit that the enemy observes may also go straight to its Circe square of rebirth, " +
				"and capture or check there. Kings are included.",
			OneSided: true, Setup: setUpDangerCirce,
		},
		Definition{
			Names: same("Immobilio"),
			About: "A unit is paralysed while its Circe square of rebirth is occupied, even by itself: " +
				"it cannot move, capture or check. " +
				"Kings are included. If piece letters follow, the rule binds only those kinds.",
			Takes: anyKinds, Examples: []string{"", "R S"}, OneSided: true, Setup: setUpImmobilio,
			Caption: func(c Stated, t Text) []string { return []string{t.Word(c.Name)} },
		},
		Definition{
			Names: Names{"PowerTransfer", "KraftTransfer", "TransfertPouvoir"},
			About: "A unit whose Circe square of rebirth holds another unit, of either colour, " +
				"moves, captures and checks by that one's walk instead of its own. " +
				"Kings are exempt unless RexInclusive follows.",
			Variants: rex, Examples: []string{"", "RexInclusive"}, OneSided: true,
			Caption: captionWithout("RexExclusive"), Setup: setUpPowerTransfer, Does: lendsDistantWalks,
		})
}

func setUpDangerCirce(r fairy.Rules, _ Stated) error {
	h := plainHomes(r.RuleSet)
	r.Amend(fairy.AlteredMoves, func(
		g *fairy.Game, side board.Side, from board.Square, _ board.Kind, moves []fairy.Move, start int,
	) []fairy.Move {
		home := h.square(g.Unit(from), side, from)
		flight := fairy.Quiet(from, home)
		if home != from && g.Men(side.Other()).Has(home) {
			flight = fairy.Capture(from, home, home)
		} else if !g.IsVacant(home) {
			return moves
		}
		if g.Observed(side.Other(), from, fairy.Guard) && !slices.Contains(moves[start:], flight) {
			return append(moves, flight)
		}
		return moves
	})
	home := func(side board.Side, kind board.Kind, from board.Square) board.Set {
		return board.SetOf(h.square(fairy.Unit{Kind: kind}, side, from)).Without(from)
	}
	r.DeclareLeaps(func(p fairy.Node) board.Set { return home(p.Side, p.Kind, p.Square) })
	r.Shorten(fairy.Shortcuts{Leap: h.square})
	r.Circular()
	r.SeeWithin(fairy.Sight{Also: home}, fairy.AlteredMoves, func(next fairy.Seer) fairy.Seer {
		return func(g *fairy.Game, l fairy.Look) bool {
			return next(g, l) || l.Level == fairy.Check && l.Target == h.square(g.Unit(l.From), l.By, l.From) &&
				g.Observed(l.By.Other(), l.From, fairy.Guard) && g.Admits(l, fairy.Capture(l.From, l.Target, l.Target))
		}
	})
	return nil
}

func setUpImmobilio(r fairy.Rules, c Stated) error {
	h := plainHomes(r.RuleSet)
	r.Paralyse(fairy.Guard, func(g *fairy.Game, side board.Side, sq board.Square) bool {
		u := g.Unit(sq)
		return (c.Kinds == nil || slices.Contains(c.Kinds, u.Kind)) && g.Occupied().Has(h.square(u, side, sq))
	})
	return nil
}

func setUpPowerTransfer(r fairy.Rules, c Stated) error {
	r.DeclareBorrowing(func(fairy.Node) bool { return true })
	r.DeclareUnsteady()
	h, kingsToo := plainHomes(r.RuleSet), c.RexInclusive(false)
	lendFrom(r, fairy.Check, fairy.DistantWalks,
		func(g *fairy.Game, side board.Side, sq board.Square, own board.Kind) board.Kind {
			u := g.Unit(sq).As(own)
			if home := h.square(u, side, sq); g.Units().Has(home) && (kingsToo || !u.IsRoyal()) {
				return g.Unit(home).Kind
			}
			return own
		})
	return nil
}
