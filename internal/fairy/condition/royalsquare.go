package condition

import (
	"errors"
	"fmt"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy"
	"github.com/kelpie-chess/kelpie/internal/problem"
)

func init() {
	define(forEachSide(
		Names{"WhiteRoyalSquare", "WeissesKoeniglichesFeld", "BlancCaseRoyal"},
		Names{"BlackRoyalSquare", "SchwarzesKoeniglichesFeld", "NoirCaseRoyal"},
		Definition{
			About: "SIDE has no king. The square that follows takes its place: SIDE is in check while that is attacked, whatever stands there.",
			Takes: oneRoyalSquare, Setup: setUpRoyalSquare,
		})...)
}

func oneRoyalSquare(in Input, a *problem.Arguments) error {
	if a.Squares = in.Squares(); len(a.Squares) != 1 {
		return errors.New("needs one square")
	}
	return nil
}

func setUpRoyalSquare(r fairy.Rules, c Stated) error {
	square := c.Squares[len(c.Squares)-1]
	for sq, unit := range r.Start.Units() {
		if u := r.UnitOf(unit, sq); u.IsRoyal() && (u.Side == board.Neutral || r.Binds(u.Side)) {
			return fmt.Errorf("the square takes the place of a king, so there can be none on %s", r.Name(sq))
		}
	}
	r.KingsMayLack = true
	r.Check(fairy.Threatening, func(fairy.SideTest) fairy.SideTest {
		return func(g *fairy.Game, side board.Side) bool { return g.Observed(side.Other(), square, fairy.Check) }
	})
	return nil
}
