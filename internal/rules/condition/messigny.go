package condition

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

func init() {
	define(Definition{
		Names: Names{"MessignyChess", "MessignySchach", "EchecsMessigny"},
		About: "Instead of moving, a unit may change places with an enemy of its own kind. " +
			"Neither of the two may take part in such an exchange on the next move. " +
			"Kings are included unless RexExclusive follows.",
		Variants: rex, Examples: []string{"", "RexExclusive"}, OneSided: true, Caption: captionWithout("RexInclusive"),
		Setup: setUpMessigny,
	})
}

func changePlaces(g *fairy.Game) bool {
	g.Exchange(g.Played.From(), g.Played.To(), board.ExchangeOfUnits)
	return true
}

func exchangePartner(_ *fairy.Game, m fairy.Move) (from, to board.Square) { return m.To(), m.From() }

func setUpMessigny(r fairy.Rules, c Stated) error {
	exchange, kingsToo := r.Manner(changePlaces), c.RexInclusive(true)
	r.Lengths[exchange] = func(*fairy.Game, board.Side, fairy.Move) int { return 0 }
	resting := func(g *fairy.Game) (squares board.Set) {
		if g.Played.Manner() == exchange {
			return squares.With(g.Played.From()).With(g.Played.To())
		}
		return squares
	}
	r.Amend(fairy.ExtraMoves, func(
		g *fairy.Game, side board.Side, from board.Square, kind board.Kind, moves []fairy.Move, _ int,
	) []fairy.Move {
		barred := resting(g)
		if barred.Has(from) || !kingsToo && from == g.King(side) {
			return moves
		}
		for to := range g.Men(side.Other()).Minus(barred).Without(from).All() {
			if g.Unit(to).Kind == kind {
				moves = append(moves, fairy.Quiet(from, to).In(exchange))
			}
		}
		return moves
	})
	r.Shorten(fairy.Shortcuts{Partner: exchangePartner})
	r.DeclareExchanges()
	r.Recall(func(g *fairy.Game) uint64 {
		if squares := resting(g); !squares.IsEmpty() {
			return uint64(squares.First())<<8 | uint64(squares.Last())
		}
		return 0
	})
	return nil
}
