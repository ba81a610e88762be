package variant

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/variant/tictactoe"
)

func init() {
	define(Definition{
		Name: "tic-tac-toe", Title: "Tic-tac-toe", Surface: Unchequered, Aliases: []string{"noughts-and-crosses"},
		About: "The players mark empty cells in turn, and three in a row, column or diagonal win. White is O, " +
			"Black is X, and a1 is at the " +
			"bottom left. A move is written as its cell. In a proof game either player may have begun, " +
			"and the diagram gives the length.",
		Defaults: []string{"O begins, unless the position says b."},
		Options: []Option{{
			Name: "experts", Values: usuallyOff,
			About: "Each move keeps the value of the game. From the empty board, " +
				"no position then offers either player a forced win. A proof game has it on.",
		}},
		Start: "3/3/3 w", Checkless: true, EitherStarts: true, Fills: true,
		HowMenMove: map[string]string{
			"O": "It is put on any empty cell, and never moves.",
		},
		Men:  []Man{{Letter: "O", BlackLetter: "X", Name: "mark", Kind: tictactoe.Mark, Value: 100}},
		Open: openTicTacToe,
	})
}

func openTicTacToe(o *Opening) (game.Game, error) {
	within := game.Find[*tictactoe.Game]
	o.Spell = func(g game.Game, _ string) string { return g.Geometry().Name(g.Last().To) }
	o.Forbids = func(g game.Game, _, to board.Square) string { return within(g).Forbids(to) }
	o.Evaluate = func(g game.Game) int { return 1000 * within(g).Value() }
	return tictactoe.New(&o.Position.Setup, o.Position.Options.On("experts"))
}
