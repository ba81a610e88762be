package variant

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/variant/othello"
)

func init() {
	define(Definition{
		Name: "othello", Title: "Othello", Surface: Unchequered, Aliases: []string{"reversi"},
		About: "Black begins, and a1 is at the top left. A move puts a disc on an empty square, " +
			"so that in some direction an unbroken run of " +
			"enemy discs lies between it and a disc of its own colour. All such runs are turned over. " +
			"A player without a move passes. " +
			"When neither can move, the one with more discs wins. A move is written as its square, or as pass.",
		Defaults: []string{
			"The length of a proof game is the number of discs less four. " +
				"Forced passes are neither counted nor written there.",
			"In perft and in all other problems a pass is a move.",
		},
		Start: "8/8/8/3Wb3/3bW3/8/8/8 b", Checkless: true, CountsMoves: true, Fills: true, TopDown: true,
		HowMenMove: map[string]string{
			"W": "It is put on an empty square from which it turns over at least one enemy disc, and never moves.",
		},
		Men:  []Man{{Letter: "W", BlackLetter: "b", Name: "disc", Kind: othello.Disc, Value: 1}},
		Open: openOthello,
	})
}

func openOthello(o *Opening) (game.Game, error) {
	within := game.Find[*othello.Game]
	o.Spell = func(g game.Game, _ string) string { return within(g).Spelling() }
	o.Forbids = func(g game.Game, _, to board.Square) string { return within(g).Forbids(to) }
	o.Evaluate = func(g game.Game) int { return within(g).Evaluate() }
	o.MayReach = func(g game.Game, d *board.Diagram, moves [2]int) bool { return within(g).MayReach(d, moves) }
	return othello.New(&o.Position.Setup), nil
}
