package condition

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy"
	"github.com/kelpie-chess/kelpie/internal/fairy/walk"
)

func init() {
	define(Definition{
		Names:    same("Pawn hunters"),
		About:    "A hunter that goes forward as a pawn may be captured en passant after a double step. It does not promote.",
		When:     func(b *fairy.Book) bool { return pawnHunters(b) != nil },
		Examples: []string{"White P/R@@ Black BP/G@"},
		Setup: func(r fairy.Rules, _ Stated) error {
			kinds := pawnHunters(r.Book)
			r.Record(fairy.Barring, func(g *fairy.Game) {
				if p := &g.Played; p.Manner() == fairy.LongStep && p.At == p.To() && slices.Contains(kinds, p.Unit.Kind) {
					g.OfferEnPassant(p.Start(), p.To())
				}
			})
			return nil
		},
	})
}

func pawnHunters(b *fairy.Book) (kinds []board.Kind) {
	for i, p := range b.OwnPieces {
		if walk.IsPawn(p.Away) {
			kinds = append(kinds, board.FirstOwn+board.Kind(i))
		}
	}
	return kinds
}
