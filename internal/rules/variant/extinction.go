package variant

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

func init() {
	define(Definition{
		Name: "extinction", Title: "Extinction Chess",
		About: "A player loses when he has no man left of one of the six kinds, and so by promoting his last pawn. " +
			"There is no check, castling ignores attacks, and a pawn may become a king.",
		Defaults:  []string{"A move that wipes out a kind of each side wins."},
		Checkless: true, Setup: setUpExtinction,
	})
}

// extinctKind returns a kind that a side lacks, or NoKind.
func extinctKind(g *fairy.Game, side board.Side) board.Kind {
	lacking := uint(1<<(board.King+1) - 1<<board.Pawn)
	for men := g.Men(side).Bits(); men != 0; men &= men - 1 {
		lacking &^= 1 << (g.Unit(bitboard.First(men)).Kind % bits.UintSize)
	}
	if lacking == 0 {
		return board.NoKind
	}
	return board.Kind(bits.TrailingZeros(lacking))
}

// keepsAllKinds reports whether the last move has neither captured nor promoted. No kind was extinct before it, or
// the game would have ended, so none is now.
func keepsAllKinds(g *fairy.Game) bool {
	last := &g.Played
	return last.Move != 0 && last.Manner() == fairy.Ordinary && !last.Captures() && g.Unit(last.To()) == last.Unit
}

func setUpExtinction(p *Preset) error {
	depose(p)
	var reasons [board.King + 1]string
	for _, m := range p.Opening.Men {
		reasons[m.Kind] = "no " + m.Name + " left"
	}
	p.EndWhen(func(g *fairy.Game) (game.Result, bool) {
		if g.IsTuned() && keepsAllKinds(g) {
			return game.Result{}, false
		}
		for _, side := range [...]board.Side{g.ToMove(), g.ToMove().Other()} {
			if kind := extinctKind(g, side); kind != board.NoKind {
				return game.Result{Winner: side.Other(), Reason: reasons[kind]}, true
			}
		}
		return game.Result{}, false
	})
	p.Opening.Evaluate = func(g game.Game) int {
		return chanceToSurvive(p, fairy.Within(g), board.White) - chanceToSurvive(p, fairy.Within(g), board.Black)
	}
	return nil
}

// chanceToSurvive is a side's material, less a fine for each kind that is down to its last men.
func chanceToSurvive(p *Preset, g *fairy.Game, side board.Side) (worth int) {
	const fineForLast = 300
	for _, m := range p.Opening.Men {
		n := g.OfKind(g.Men(side), m.Kind).Count()
		worth += n*m.Value - fineForLast/max(1, n*n)
	}
	return worth
}
