package variant

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

func init() {
	straight, aslant, leap, short := piece.Of(board.Rook), piece.Of(board.Bishop), piece.Of(board.Knight),
		piece.Betza("Q2")
	sniper := func(m Man, moves, captures piece.Drawing, value int) Man {
		m.Value = value
		return m.walking(divergent(moves, captures))
	}
	define(Definition{
		Name: "sniper", Title: "Sniper Chess", Even: true,
		About: "Tony Paletta, 1980. The rook captures as a bishop, and the bishop as a rook. " +
			"The queen moves one or two squares, and captures as a knight. " +
			"The knight captures as that queen moves.",
		Defaults: []string{"The capturer moves to its victim's square. The queen's move of two squares does not jump."},
		HowMenMove: map[string]string{
			"Q": "It slides one or two squares along a rank, file or diagonal, but captures by a knight's leap.",
			"R": "It slides along a rank or file, but captures along a diagonal.",
			"B": "It slides along a diagonal, but captures along a rank or file.",
			"N": "It leaps as in chess, but captures by sliding one or two squares along a rank, file or diagonal.",
		},
		Men: []Man{
			king, sniper(queen, short, leap, 400), sniper(rook, straight, aslant, 380),
			sniper(bishop, aslant, straight, 430), sniper(knight, leap, short, 500), pawn,
		},
	})
}
