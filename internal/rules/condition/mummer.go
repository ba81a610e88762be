package condition

import (
	"errors"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

func init() {
	const (
		lengths = " Length is the distance between the centres of the squares. " +
			"In castling the king's and the rook's add up."
		forms = " With exact, illegal moves count too in finding the best, so there may be none to play, " +
			"though that is neither mate nor stalemate." +
			" With ultra they count for mate and stalemate as well, and a unit checks only if capturing the king " +
			"would meet the obligation."
	)
	examples := []string{"", "ultra", "exact"}
	mummer := func(about string, does Trait, measure func(fairy.Rules, Stated) fairy.Measure) Definition {
		return Definition{About: about + forms, Variants: strictness, Examples: examples, Caption: strictCaption,
			Does: does, Setup: obligedByWays(measure)}
	}
	define(Definition{
		Names: Names{"Maximummer", "Laengstzueger", "Maximum"},
		About: "BlackMaximummer or WhiteMaximummer, for the side that defends. In help play it is the side that " +
			"does not make the last move, and in a series the side that does not play it.",
		Variants: strictness, Examples: examples, Caption: strictCaption, Does: measuresLength,
		Setup: func(r fairy.Rules, c Stated) error {
			switch {
			case c.with(idWhiteMaximummer) || c.with(idBlackMaximummer):
				return errors.New(
					"it cannot stand beside WhiteMaximummer or BlackMaximummer; name each side that is bound")
			case r.Defender == board.Neutral:
				return errors.New(
					"the stipulation does not say which side is bound; use WhiteMaximummer or BlackMaximummer")
			}
			return obligedByWays(longest)(r.For(r.Defender), c)
		},
	})
	define(forEachSide(
		Names{"WhiteMaximummer", "WeisserLaengstzueger", "BlancMaximum"}, Names{
			"BlackMaximummer", "SchwarzerLaengstzueger", "NoirMaximum",
		},
		mummer("SIDE must play one of its longest legal moves."+lengths, measuresLength, longest))...)
	define(forEachSide(
		Names{"WhiteMinimummer", "WeisserKuerzestzueger", "BlancMinimum"}, Names{
			"BlackMinimummer", "SchwarzerKuerzestzueger", "NoirMinimum",
		},
		mummer("SIDE must play one of its shortest legal moves."+lengths, measuresLength, shortest))...)
	define(forEachSide(
		Names{"WhiteMustCapture", "WeisserSchlagzwang", "BlancPriseForce"}, Names{
			"BlackMustCapture", "SchwarzerSchlagzwang", "NoirPriseForce",
		},
		mummer("SIDE must capture if it legally can. In the ultra form it has no other moves.", 0,
			func(fairy.Rules, Stated) fairy.Measure { return capturesFirst }))...)
}

// obligedByWays is obliged for a measure that ignores the other units. BackHome would add one that does not.
func obligedByWays(measure func(fairy.Rules, Stated) fairy.Measure) func(fairy.Rules, Stated) error {
	return func(r fairy.Rules, c Stated) error {
		if !c.with(idBackHome) {
			r.MeasuresWays()
		}
		return obliged(measure)(r, c)
	}
}

func capturesFirst(_ *fairy.Game, _ board.Side, m fairy.Move) int {
	if m.Captures() {
		return 1
	}
	return forbidden
}

// longest measures a move by the square of its length.
func longest(r fairy.Rules, _ Stated) fairy.Measure {
	ruler, mao, moa := rulerOf(r.Geometry), piece.Called(problem.English, "MA"), piece.Called(problem.English, "MO")
	return func(g *fairy.Game, side board.Side, m fairy.Move) int {
		if length := g.Lengths[m.Manner()]; length != nil {
			return length(g, side, m)
		}
		if m.Manner() == fairy.Castling {
			kingFrom, kingTo, rookFrom, rookTo := g.CastlingSquares(side, board.Wing(m.Extra()))
			both := int(max(kingFrom, kingTo) - min(kingFrom, kingTo) + max(rookFrom, rookTo) - min(rookFrom, rookTo))
			return both * both
		}
		if kind := g.Unit(m.From()).Kind; kind == mao || kind == moa {
			return 6 // a straight step and a diagonal one come to a little more than a knight's leap
		}
		return ruler.squared(m.From(), m.To())
	}
}

func shortest(r fairy.Rules, c Stated) fairy.Measure {
	length := longest(r, c)
	return func(g *fairy.Game, side board.Side, m fairy.Move) int { return -length(g, side, m) }
}
