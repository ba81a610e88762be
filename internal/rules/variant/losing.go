package variant

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

func init() {
	define(Definition{
		Name: "antichess", Title: "Losing Chess", Aliases: []string{"giveaway"}, Even: true,
		About: "A player who can capture must, and one who has lost all his men wins. " +
			"The king is a man like any other: " +
			"there is no check or castling, and a pawn may become a king.",
		Defaults: []string{"A stalemated player wins."},
		Options: []Option{{
			Name: "stalemate", Values: []string{"wins", "draws", "fewer"},
			About: "The stalemated player wins, the game is drawn, or the side with fewer men wins.",
		}},
		Start: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - -", Checkless: true, Setup: setUpLosing,
	})
}

// depose makes the king a man like any other, which a pawn may become.
func depose(p *Preset) {
	p.Commoners, p.KingsMayFall, p.FurtherPromotees = true, true, []board.Kind{board.King}
}

// mustCapture obliges a side to capture if it can.
func mustCapture(p *Preset) {
	p.MustCapture()
	p.Explains(func(g *fairy.Game, m fairy.Move) string {
		if legal := g.LegalMoves(nil); !m.Captures() && len(legal) > 0 && legal[0].Captures() {
			return "a capture is compulsory"
		}
		return ""
	})
}

func setUpLosing(p *Preset) error {
	depose(p)
	mustCapture(p)
	stalemate := p.Option()["stalemate"]
	p.NoCastling = true
	p.Stuck = func(g *fairy.Game) game.Result {
		side := g.ToMove()
		own, others := g.Men(side).Count(), g.Men(side.Other()).Count()
		switch {
		case own == 0:
			return game.Result{Winner: side, Reason: "no men left"}
		case stalemate == "draws" || stalemate == "fewer" && own == others:
			return game.Draw("stalemate")
		case stalemate == "fewer" && own > others:
			side = side.Other()
		}
		return game.Result{Winner: side, Reason: "stalemate"}
	}
	p.Opening.Evaluate = func(g game.Game) int {
		engine := fairy.Within(g)
		return pawn.Value * (engine.Men(board.Black).Count() - engine.Men(board.White).Count())
	}
	return nil
}
