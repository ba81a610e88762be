package variant

import (
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// The names of the two games that take conditions and fairy pieces, and the option that names an array.
const (
	Chess       = "chess"
	Chess960    = "chess960"
	ArrayOption = "array"
)

// IsChess reports whether the game is chess or Chess960, with any conditions and fairy pieces.
func (d *Definition) IsChess() bool { return d.Name == Chess || d.Name == Chess960 }

// IsOrthodox reports whether it is chess or Chess960 without them.
func (d *Definition) IsOrthodox() bool {
	return d.IsChess() && d.Conditions.Fairy == nil && len(d.Pieces) == 0
}

func init() {
	define(Definition{
		Name: Chess, Title: "Chess", Aliases: []string{"orthodox", "standard", "normal"}, Even: true,
		About: "Orthodox chess. A game is drawn at the third repetition, but not by the fifty-move rule.",
	}, Definition{
		Name: Chess960, Title: "Chess960", Aliases: []string{"fischerandom", "fischer-random", "frc"}, Even: true,
		About: "R. J. Fischer, 1996. The officers start from one of 960 arrays. " +
			"A castling ends on the same squares as in chess.",
		Defaults: []string{"Without an array or a FEN, kelpie play draws an array by lot, " +
			"kelpie perft counts from all, and all else begins from the orthodox one."},
		Options: []Option{{
			Name: ArrayOption, Values: usuallyNone,
			About: "The start array, as RNBQKBNR or by its number from 0 to 959.",
		}},
		Conditions: problem.Conditions{Chess960: true},
	}, Definition{
		Name: "van-zuylen", Title: "Van Zuylen's game", Even: true,
		About: "P. J. van Zuylen van Nyevelt, 1792. Each side has only its king, queen's rook, " +
			"king's knight and pawns.",
		Defaults: []string{"Long castling is allowed."},
		Start:    "r3k1n1/pppppppp/8/8/8/8/PPPPPPPP/R3K1N1 w Qq -",
	})
}
