package condition

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

func init() {
	define(Definition{
		Names: Names{"Wormholes", "Wurmloecher", "TrousDeVer"},
		About: "A unit that moves to one of the squares that follow goes on at once to any other of them that is " +
			"empty. If there is none, it can neither move nor check there. " +
			"It may come out where it set out only if it has captured or promoted. A pawn promotes at either end, " +
			"and one that stands on a wormhole on its first rank may step off it.",
		Takes: someSquares, Examples: []string{"@ @ @ e8"}, OneSided: true,
		Setup: func(r fairy.Rules, c Stated) error {
			wormholes := board.SetOf(c.Squares...)
			r.Unstuck = r.Unstuck.Union(wormholes)
			r.Bar(fairy.Threat, func(g *fairy.Game, _ board.Side, m fairy.Move) bool {
				return wormholes.Has(m.To()) && !wormholes.Has(m.From()) && !wormholes.Without(m.To()).Meets(g.Vacant())
			})
			r.OnMove(fairy.Wormholes, func(g *fairy.Game) bool { return tunnel(g, wormholes) })
			if len(c.All.Fairy) == 1 {
				declareWormholes(r, wormholes)
			}
			return nil
		},
	})
}

func declareWormholes(r fairy.Rules, wormholes board.Set) {
	r.DeclareMover(fairy.Wormholes, func(t fairy.Step, to func(fairy.Node)) {
		to(t.Node)
		if !wormholes.Has(t.Square) {
			return
		}
		for exit := range wormholes.All() {
			to(fairy.Node{Unit: t.Unit, Square: exit})
		}
	})
	r.DeclareUnsteady()
}

func tunnel(g *fairy.Game, wormholes board.Set) bool {
	p := &g.Played
	if p.At != p.To() || !wormholes.Has(p.At) {
		return true
	}
	exits := wormholes.Common(g.Vacant())
	changesKind := func(d fairy.EffectRecord) bool {
		return d.Action == board.Changed && d.To == p.At && d.Old.Kind != d.New.Kind
	}
	if p.Captured.IsEmpty() && !slices.ContainsFunc(g.EffectRecords(), changesKind) {
		exits = exits.Without(p.From())
	}
	exit := g.ChooseSquare(exits)
	if exit == board.NoSquare {
		return false
	}
	g.Transfer(p.At, exit, g.Unit(p.At), board.Transfer)
	return g.Promote(p.Side, exit)
}
