package workbench

import (
	"fmt"
	"slices"
	"strings"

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
	theme.Excelsior, theme.Valladao, theme.Phoenix, theme.Schnoebelen, theme.Umnov,
}

// ofPromotion lists the themes that need a promotion.
var ofPromotion = []string{
	theme.CerianiFrolkin, theme.Pronkin, theme.Allumwandlung, theme.Excelsior, theme.Valladao, theme.Phoenix,
	theme.Schnoebelen,
}

// ParseDemand reads a demand for themes, all of which must be among Themes.
func ParseDemand(text string) (theme.Demand, error) {
	for _, word := range wordsOf(text) {
		if !slices.Contains(Themes, word) && !slices.Contains([]string{"and", "or", "not"}, word) {
			return nil, fmt.Errorf("%q is no theme of a single game; those are %s", word, strings.Join(Themes, ", "))
		}
	}
	return theme.ParseDemand(text)
}

func wordsOf(demand string) []string {
	return strings.Fields(strings.NewReplacer("(", " ", ")", " ").Replace(strings.ToLower(demand)))
}

// Demands are what a game must have besides soundness.
type Demands struct {
	// Keep has moves that must be played at some time, by either side, as Sf3 or g1-f3.
	Keep []string
	// Themes holds demands that ParseDemand can read. All must be met.
	Themes []string
	// Needed demands that the problem has other solutions without any one of its fairy conditions.
	Needed bool
}

// demands are Demands under some rules.
type demands struct {
	Demands
	// themes holds the Themes as they were read, and sought the names in them that no "not" precedes.
	themes []theme.Demand
	sought []string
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
	for _, text := range d.Themes {
		demand, err := ParseDemand(text)
		if err != nil {
			return nil, err
		}
		all.themes = append(all.themes, demand)
		words := wordsOf(text)
		for i, word := range words {
			if slices.Contains(Themes, word) && (i == 0 || words[i-1] != "not") {
				all.sought = append(all.sought, word)
			}
		}
	}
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
		for _, demand := range d.themes {
			if !demand.IsMet(shown) {
				count++
			}
		}
	}
	return count
}

// promise guesses how near a game is to the themes. Those of promotion need a pawn that runs, and most others need
// a capture by an officer, as the trace of a move that the diagram would otherwise not show.
func (d *demands) promise(g Game) (sum int) {
	for _, name := range d.sought {
		promotes := slices.Contains(ofPromotion, name)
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
	diagram := game.DiagramOf(g.Position())
	for _, fewer := range d.without {
		if (Game{fewer, g.array, g.moves}).reaches(&diagram) {
			count++
		}
	}
	return count
}
