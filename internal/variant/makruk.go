package variant

import (
	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy/walk"
)

// shortPawn has no double step.
var shortPawn = pawn.walking(walk.Betza("fmWfcF"))

func init() {
	define(Definition{
		Name: "makruk", Title: "Makruk", Aliases: []string{"thai", "ouk-chatrang", "cambodian"},
		About: "Thai chess. The met steps diagonally, and the khon diagonally or straight forward. A pawn has no double step, " +
			"and becomes a met on its sixth rank. There is no castling.",
		Start: "rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w - -",
		Men: []Man{
			king, rook, knight, {Letter: "S", Name: "khon", Walk: walk.Betza("FfW"), Value: 260},
			{Letter: "M", Name: "met", Walk: walk.Betza("F"), Value: 170}, shortPawn,
		},
		Setup: func(p *Preset) error {
			p.NoCastling, p.Promotees = true, p.Kinds("M")
			for side := board.White; side <= board.Black; side++ {
				p.PromotionSquares[side] = p.Where(func(sq board.Square) bool { return (p.Rank(sq)-p.HomeRank(side))*side.Forward() >= 5 })
			}
			return nil
		},
	})
}
