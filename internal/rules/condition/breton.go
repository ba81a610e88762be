package condition

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
)

func init() {
	words := []string{"Adverse", "Chromatic", "PY"}
	define(Definition{
		Names: same("Breton"),
		About: "After a capture, a unit of the victim's kind on the capturer's side is removed, if there is one. " +
			"It may be the capturer, and he chooses among several. " +
			"With Adverse it is one of the victim's side, and with Chromatic it changes colour instead. " +
			"Kings are spared. " +
			"This comes before promotion and spares neutral units; with PY it comes after promotion and the rebirth " +
			"of AntiCirce, and may take a neutral unit.",
		Variants: []Variant{
			{Names: Names{"Adverse", "Advers", "Adverse"}}, {Names: Names{"Chromatic", "Chromatisch", "Chromatique"}},
			{Names: same("PY")},
		},
		Examples: []string{"", "Adverse Chromatic", "PY Pieces Neutral P@ P@"}, OneSided: true, Setup: setUpBreton,
		Caption: func(c Stated, t Text) []string {
			text := t.Word(c.Name)
			for _, word := range words {
				if c.Has(word) {
					text += " " + t.Word(word)
				}
			}
			return []string{text}
		},
	})
}

func setUpBreton(r fairy.Rules, c Stated) error {
	adverse, chromatic, late, stage := c.Has("Adverse"), c.Has("Chromatic"), c.Has("PY"), fairy.Breton
	if late {
		stage = fairy.AntiCirce
	}
	if !chromatic {
		r.DeclareLosses()
	}
	if !chromatic && len(c.All.Fairy) == 1 {
		r.DeclareLossCause(movegraph.LikeCapture)
	}
	r.OnCapture(stage, func(g *fairy.Game) bool {
		side := g.Played.Side
		if adverse {
			side = side.Other()
		}
		men := g.Men(side)
		if !late {
			men = men.Minus(g.Men(side.Other()))
		}
		if king := g.King(side); king != board.NoSquare {
			men = men.Without(king)
		}
		switch sq := g.ChooseSquare(g.OfKind(men, g.Played.Captured.Kind)); {
		case sq == board.NoSquare:
		case chromatic:
			g.Change(sq, g.Unit(sq).For(g.Unit(sq).Side.Opposite()), board.NewColourThere)
		default:
			g.Remove(sq, board.Removal)
		}
		return true
	})
	return nil
}
