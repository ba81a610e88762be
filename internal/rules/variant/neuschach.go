package variant

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

func init() {
	define(Definition{
		Name: "neu-schach", Title: "Neu-Schach",
		About: "Walter Merckenschlager, 1946. Two boards side by side count as one. " +
			"There is check only while both kings are on the same half. " +
			"A bare king may not cross to the other.",
		Defaults: []string{
			"The men start on the files a to h. Castling is orthodox, and pawns promote on all 16 files.",
			"Check is judged after the move, so a king may escape it, or give it, by crossing. " +
				"The checking man may stand on either half.",
			"A king is never captured. Kings on different halves may touch.",
		},
		Start: "rnbqkbnr8/pppppppp8/16/16/16/16/PPPPPPPP8/RNBQKBNR8 w KQkq -", Setup: setUpNeuSchach,
	})
}

func setUpNeuSchach(p *Preset) error {
	p.Opening.Travel = &Travel{}
	apart := func(a, b board.Square) bool { return p.File(a)/board.Orthodox.Files != p.File(b)/board.Orthodox.Files }
	p.Limit(fairy.Check, func(g *fairy.Game, side board.Side, m fairy.Move) bool {
		return apart(g.King(side), m.Victim())
	})
	p.Rule(func(g *fairy.Game, side board.Side, m fairy.Move) string {
		switch {
		case m.Victim() == g.King(side.Other()):
			return "a king is never captured"
		case g.Men(side).Rest().IsEmpty() && apart(m.From(), m.To()):
			return "a bare king may not cross to the other board"
		}
		return ""
	})
	return p.castleTwoSquares(4, 7)
}
