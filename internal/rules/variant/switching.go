package variant

import (
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

func init() {
	define(Definition{
		Name: "switching", Title: "Switching Chess", Even: true,
		About: "Tony Quintanilla, 2004. In place of a move a player may swap two of his men that are neighbours " +
			"and of different kinds: b8~c8. " +
			"A pawn that is swapped to the last rank promotes. A pawn on its first or second rank has the double step.",
		Defaults: []string{
			"Neighbours may touch diagonally. A swap must leave the king safe, " +
				"and ends the right of both men to castle.",
			"A double step from either rank may be answered en passant.",
		},
		Options: []Option{
			{Name: "no_swap_in_check", Values: usuallyOff, About: "A player who is in check may not swap."},
			{Name: "no_king_swap", Values: usuallyOff, About: "The king may not be swapped."},
		},
		Setup: setUpSwitching,
	})
}

func setUpSwitching(p *Preset) error {
	p.FirstRankSteps = 2
	p.Opening.Travel = &Travel{
		Shifts: func(n fairy.Node) board.Set { return p.Table(n.Side, board.King).Fans[n.Square].Span },
		// A swap shifts two men.
		Tariffs: []Tariff{{Walk: 2, Shift: 1, Own: 2}},
	}
	notInCheck, notTheKing := p.Option().On("no_swap_in_check"), p.Option().On("no_king_swap")
	swap := p.Manner(func(g *fairy.Game) bool {
		m := &g.Played
		g.Exchange(m.From(), m.To(), board.ExchangeOfUnits)
		return g.Promote(m.Side, m.From()) && g.Promote(m.Side, m.To())
	})
	p.List(fairy.ExtraMoves, func(next fairy.Lister) fairy.Lister {
		return func(g *fairy.Game, side board.Side, moves []fairy.Move) []fairy.Move {
			men := g.Men(side)
			moves = next(g, side, moves)
			if notInCheck && g.InCheck(side) {
				return moves
			}
			if notTheKing {
				men = men.Without(g.King(side))
			}
			for ; !men.IsEmpty(); men = men.Rest() {
				a := men.First()
				for b := range g.Table(side, board.King).Fans[a].Span.Common(men).All() {
					if g.Unit(a).Kind != g.Unit(b).Kind {
						moves = append(moves, fairy.Quiet(a, b).In(swap))
					}
				}
			}
			return moves
		}
	})
	p.Spells(func(g *fairy.Game, usual string) string {
		if g.Played.Manner() != swap {
			return usual
		}
		text := p.Name(g.Played.From()) + "~" + p.Name(g.Played.To())
		for _, d := range g.EffectRecords() {
			if d.Action == board.Changed {
				text += strings.ToLower(p.Opening.Man(d.New.Kind).Letter)
			}
		}
		return text
	})
	return nil
}
