package variant

import (
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

func init() {
	courier := bishop
	courier.Name = "courier"
	define(Definition{
		Name: "courier", Title: "The Courier Game", Aliases: []string{"courier-spiel"}, Even: true,
		About: "On 12 files, after the customary first moves. The alfil leaps two squares diagonally, " +
			"the fers steps one diagonally and the wazir " +
			"one orthogonally. The man moves as a king, and the courier as a bishop. A pawn has no double step, " +
			"and becomes a fers. There is no castling.",
		Defaults: []string{
			"A stalemated king loses. So does a bare one, unless his next move bares the other, which draws.",
		},
		Start: "rnebmk1wbenr/1ppppp1pppp1/6f5/p5p4p/P5P4P/6F5/1PPPPP1PPPP1/RNEBMK1WBENR w - -",
		HowMenMove: map[string]string{
			"M": "It steps one square in any direction, and is not royal.",
			"E": "It leaps exactly two squares diagonally, over any man.",
			"F": fersMove,
			"W": "It steps one square along a rank or file.",
			"P": shortPawnMove,
		},
		Men: []Man{
			king, rook, courier, knight, {Letter: "M", Name: "man", Walk: piece.Betza("WF"), Value: 280},
			{Letter: "E", Name: "alfil", Walk: piece.Betza("A"), Value: 110},
			{Letter: "F", Name: "fers", Walk: piece.Betza("F"), Value: 150},
			{Letter: "W", Name: "wazir", Walk: piece.Betza("W"), Value: 150}, shortPawn,
		},
		Setup: func(p *Preset) error {
			p.NoCastling, p.Promotees = true, p.Kinds("F")
			p.Opening.Travel = &Travel{}
			p.stuckLoses("stalemate")
			p.EndWhen(func(g *fairy.Game) (game.Result, bool) {
				bare := g.Men(g.ToMove().Other()).Rest().IsEmpty()
				if bare && g.Men(g.ToMove()).Rest().IsEmpty() {
					return game.Draw("two bare kings"), true
				}
				return game.Result{Winner: g.ToMove(), Reason: "bare king"}, bare
			})
			return nil
		},
	})
}
