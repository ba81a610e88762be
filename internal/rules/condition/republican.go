package condition

import (
	"cmp"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

func init() {
	define(Definition{
		Names: Names{"RepublicanChess", "RepublikanerSchach", "EchecsRepublicains"},
		About: "The diagram needs no kings. After its move a side may put the enemy king, if there is none, " +
			"on any empty square where it is then mated. " +
			"With Type1 that ends the game. With Type2, the default, the mated side may answer by placing the " +
			"other king in the same way.",
		Variants: types("12"), Examples: []string{"", "Type1"}, Setup: setUpRepublic, Does: asksMateMidMove,
		Caption: func(c Stated, t Text) []string {
			return []string{t.Word(c.Name) + "    " + t.Word(c.LastOf("Type2", "Type1"))}
		},
	})
}

func setUpRepublic(r fairy.Rules, c Stated) error {
	r.KingsMayLack = true
	once, placed, testing := c.LastOf("Type2", "Type1") == "Type1", r.Slots(1), r.Inquiries(1)
	r.OnMoveUnless(testing, fairy.NewUnits, func(g *fairy.Game) bool {
		side := g.Played.Side.Other()
		// The capture of a king is tried only to tell check.
		if g.King(side) != board.NoSquare || g.Played.Captured.IsRoyal() || g.IsDuring(testing) || g.Get(placed) != 0 {
			return true
		}
		king := g.NewUnit(side, board.King)
		mates := func(sq board.Square) bool {
			if !g.IsVacant(sq) {
				return false
			}
			g.Suppose()
			g.Put(sq, king)
			mated := g.During(testing, func() bool { return !g.InCheck(side.Other()) && isMated(g) })
			g.Undo()
			return mated
		}
		sq, ok := g.ChooseRareSquare(mates, func() board.Set { return g.MatingNets(side) })
		if sq == board.NoSquare {
			return ok
		}
		g.Add(sq, king, board.Addition)
		if once {
			g.Set(placed, 1)
		}
		return true
	})
	return cmp.Or(
		excludes(r, c, "it needs a royal king to place", deposesKings),
		excludes(r, c, "the check to a placed king would change the position that mates it", idMasand))
}
