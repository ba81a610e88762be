package workbench

import (
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
)

// Themes lists those that a proof game can show.
var Themes = []string{
	theme.CaptureInTheAir, theme.CerianiFrolkin, theme.Pronkin, theme.Switchback, theme.RoundTrip,
	theme.ExchangeOfPlaces, theme.Allumwandlung, theme.ModelMate, theme.IdealMate,
}

// Demands are what a game must have besides soundness.
type Demands struct {
	// Keep has moves that must be played at some time, by either side, as Sf3 or g1-f3.
	Keep []string
	// Themes are among the package's Themes.
	Themes []string
	// Needed demands that the problem has other solutions without any one of its fairy conditions.
	Needed bool
}

// demands are Demands under some rules.
type demands struct {
	Demands
	// without has the rules that lack one condition each, if those must be needed.
	without []*rules
}

func (d Demands) under(r *rules) (*demands, error) {
	for _, text := range d.Keep {
		if !notation.IsMove(text) {
			return nil, fmt.Errorf("%q cannot be kept, since it is not a move", text)
		}
	}
	all := &demands{Demands: d}
	for i := 0; d.Needed && i < len(r.Fairy); i++ {
		c := r.Conditions
		c.Fairy = slices.Delete(slices.Clone(c.Fairy), i, i+1)
		if len(c.Fairy) == 0 {
			c.Fairy = nil
		}
		// A condition is needed if the others are refused without it.
		if fewer, err := newRules(c); err == nil {
			all.without = append(all.without, fewer)
		}
	}
	return all, nil
}

// unmet counts the moves and themes that a game lacks.
func (d *demands) unmet(g Game) (count int) {
	if len(d.Keep) > 0 {
		played := intention.SpellerOf(g.Problem(), problem.English).Listed(g.moves)
		for _, text := range d.Keep {
			if meant, _ := played.Meanings(text); len(meant) == 0 {
				count++
			}
		}
	}
	if len(d.Themes) > 0 {
		shown := g.Themes()
		for _, name := range d.Themes {
			if !slices.ContainsFunc(shown, func(f theme.Finding) bool { return f.Theme == name }) {
				count++
			}
		}
	}
	return count
}

// promise guesses how near a game is to the themes. Those of promotion need a pawn that runs, and most others need
// a capture by an officer, as the trace of a move that the diagram would otherwise not show.
func (d *demands) promise(g Game) (sum int) {
	for _, name := range d.Themes {
		promotes := name == theme.CerianiFrolkin || name == theme.Pronkin || name == theme.Allumwandlung
		for _, m := range g.moves {
			isPawn := m.Piece.Kind == board.Pawn
			if promotes && isPawn {
				advance := board.Orthodox.Rank(m.To) - board.Orthodox.HomeRank(m.Piece.Side)
				sum += advance * advance
			} else if !promotes && !isPawn && m.IsCapture() {
				sum++
			}
		}
	}
	return sum
}

// unused counts the conditions that must be needed, and without which the same moves give the same diagram.
func (d *demands) unused(g Game) (count int) {
	if len(d.without) == 0 {
		return 0
	}
	diagram := game.DiagramOf(g.play())
	for _, fewer := range d.without {
		if (Game{fewer, g.array, g.moves}).reaches(&diagram) {
			count++
		}
	}
	return count
}
