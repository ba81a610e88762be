package variant

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/variant/checkers"
)

func init() {
	define(Definition{
		Name: "checkers", Title: "Checkers", Aliases: []string{"draughts", "english-draughts"},
		About: "Only the dark squares are used, and a1 is dark. Black starts at the top and plays first. " +
			"A man steps one square " +
			"diagonally forward, and a king backward too. A piece captures by jumping over an enemy next to it, " +
			"to the empty square beyond. " +
			"Capturing is compulsory and goes on while the piece can jump, but any line may be chosen. " +
			"A man that reaches the far rank " +
			"is crowned, and its move ends. A player without a move loses. The position gives the size of the board. " +
			"Moves are written as f6-e5 and d4xf6xh8. In a proof game X and x are pieces that may be men or kings.",
		Defaults: []string{
			"In solving, play that can go on for ever is a draw. In a game, the third repetition is a draw.",
		},
		Options: []Option{{
			Name: "numbers", Values: usuallyOff,
			About: "Moves are written with the dark squares numbered from the top left, so that f6-e5 is 11-15.",
		}},
		Start: "1m1m1m1m/m1m1m1m1/1m1m1m1m/8/8/M1M1M1M1/1M1M1M1M/M1M1M1M1 b", AnyBoard: true, Checkless: true,
		HowMenMove: map[string]string{
			"K": "It steps one square diagonally, forward or backward, and captures by jumps in the same " +
				"directions.",
			"M": "It steps one square diagonally forward, and captures by jumping forward over an enemy next to " +
				"it, to the empty square beyond.",
		},
		Men: []Man{
			{Letter: "K", Name: "king", Kind: checkers.King, Value: checkers.KingValue, Stands: isDark},
			{Letter: "M", Name: "man", Kind: checkers.Man, Value: checkers.ManValue, Stands: isDarkAndUncrowned},
		},
		Open: openCheckers,
	})
}

func openCheckers(o *Opening) (game.Game, error) {
	within := game.Find[*checkers.Game]
	o.Spell = func(g game.Game, _ string) string { return within(g).Spelling() }
	o.Forbids = func(g game.Game, from, to board.Square) string { return within(g).Forbids(from, to) }
	o.Evaluate = func(g game.Game) int { return within(g).Evaluate() }
	o.MayReach = func(g game.Game, d *board.Diagram, moves [2]int) bool { return within(g).MayReach(d, moves) }
	return checkers.New(&o.Position.Setup, o.Position.Options.On("numbers"))
}

func isDark(g board.Geometry, _ board.Side, sq board.Square) bool { return !g.IsLight(sq) }

func isDarkAndUncrowned(g board.Geometry, side board.Side, sq board.Square) bool {
	return isDark(g, side, sq) && g.Rank(sq) != g.HomeRank(side.Other())
}
