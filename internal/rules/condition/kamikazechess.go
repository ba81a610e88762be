package condition

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

func init() {
	define(Definition{
		Names: same("KamikazeChess"),
		About: "A unit that captures leaves the board together with its victim. " +
			"Kings are exempt, and capture as usual. Check is as usual. It cannot be combined with Circe or AntiCirce.",
		Setup: func(r fairy.Rules, c Stated) error {
			r.OnCapture(fairy.Removals, func(g *fairy.Game) bool {
				at := g.Played.At
				if at != board.NoSquare && !g.Unit(at).IsRoyal() {
					g.Remove(at, board.Removal)
				}
				return true
			})
			r.DeclareLosses()
			return excludes(r, c, "neither says whether the capturer is reborn", idCirce, idAntiCirce)
		},
	})
}
