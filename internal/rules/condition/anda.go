package condition

import (
	"errors"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

func init() {
	const change = " becomes neutral, or if it is neutral takes the colour of the side that has moved it."
	anda := func(names Names, attribute board.Attributes, occasion string) {
		define(
			Definition{Names: names, About: "A unit other than a king that " +
				occasion + change, Setup: giveAllButKings(attribute)},
			Definition{
				Names: names,
				About: "A unit with this attribute that " + occasion + change + " Royal units do not change.",
				When:  withAttribute(attribute), Examples: []string{
					"White " + names.English() + " R@ Neutral " + names.English() + " S@",
				},
				Setup: func(r fairy.Rules, _ Stated) error { return setUpAnda(r, attribute) },
			})
	}
	anda(same("Anda"), board.Anda, "gives check itself by moving")
	anda(Names{"AndaInverse", "AndaInvers", "AndaInverse"}, board.AndaInverse, "moves without giving check itself")
}

func setUpAnda(r fairy.Rules, attribute board.Attributes) error {
	handOut(r.RuleSet, attribute)
	for _, unit := range r.Start.Units() {
		if unit.Has(board.Anda) && unit.Has(board.AndaInverse) {
			return errors.New("no unit can be both Anda and AndaInverse")
		}
	}
	onArrivalOf(r, attribute, fairy.Anda, func(g *fairy.Game) bool {
		side, at := g.Played.Side, g.Walker()
		// The capture of a king is tried only to tell check.
		if at == board.NoSquare || g.Unit(at).IsRoyal() || g.Played.Captured.IsRoyal() {
			return true
		}
		u, king := g.Unit(at), g.King(side.Other())
		checks := king != board.NoSquare && u.Is(side) && g.Sees(side, at, king, board.NoKind, fairy.Threat) &&
			g.InCheck(side.Other())
		switch {
		case checks != (attribute == board.Anda):
		case u.Side == board.Neutral:
			g.Alter(at, u.For(side), "[={colour}{marks}")
		default:
			g.Alter(at, u.For(board.Neutral), "[={marks}")
		}
		return true
	})
	r.ForwardOnly()
	r.DeclareMover(fairy.Anda, func(t fairy.Step, to func(fairy.Node)) {
		to(t.Node)
		if !t.IsRoyal() {
			to(fairy.Node{Unit: t.For(board.Neutral), Square: t.Square})
		}
	})
	return nil
}
