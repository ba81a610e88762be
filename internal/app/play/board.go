package play

import (
	"errors"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/app/screen"
	"github.com/kelpie-chess/kelpie/internal/app/wording"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/games/clicks"
	"github.com/kelpie-chess/kelpie/internal/games/engine"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// controls is what a page needs to take a move.
type controls struct {
	Clicks clicks.Click `json:"clicks"`
	// Hands is left out in a game without men in hand.
	Hands map[string][]heldMan `json:"hands,omitempty"`
	// Figures draws the men that Clicks and Hands name.
	Figures map[string]string `json:"figures"`
}

type heldMan struct {
	Man   string `json:"man"`
	Count int    `json:"count"`
}

func controlsOf(m *variant.Match, now *variant.Position, chooser *board.Side) controls {
	out := controls{Hands: handsOf(m, now), Figures: map[string]string{}}
	if _, over := m.Outcome(); chooser != nil {
		out.Clicks.Ask = "Click any piece but a pawn."
		for _, square := range engine.Eligible(&m.Position, *chooser) {
			out.Clicks.Next = append(out.Clicks.Next, clicks.Click{Target: clicks.Target{Square: square}, Move: square})
		}
	} else if !over {
		out.Clicks = clicks.Of(m)
	}
	men := diagram.MenOf(m.Definition)
	for _, man := range m.Men {
		for _, side := range []board.Side{board.White, board.Black, board.Neutral} {
			unit := board.Piece{Side: side, Kind: man.Kind}
			name := clicks.NameOf(m.Definition, unit)
			if slices.Contains(now.Hand, unit) || offersMan(out.Clicks, name) {
				out.Figures[name] = men.Page(name, unit).SVG()
			}
		}
	}
	return out
}

func offersMan(c clicks.Click, name string) bool {
	return c.Man == name || slices.ContainsFunc(c.Next, func(next clicks.Click) bool { return offersMan(next, name) })
}

func handsOf(m *variant.Match, now *variant.Position) map[string][]heldMan {
	if m.Travel == nil || m.Travel.Reserves == nil {
		return nil
	}
	hands := map[string][]heldMan{"white": {}, "black": {}}
	for _, unit := range now.Hand {
		name, hand := clicks.NameOf(m.Definition, unit), hands[wording.Side(unit.Side)]
		if len(hand) == 0 || hand[len(hand)-1].Man != name {
			hand = append(hand, heldMan{Man: name})
		}
		hand[len(hand)-1].Count++
		hands[wording.Side(unit.Side)] = hand
	}
	return hands
}

// sceneOf lights the last move, and shows the holes and the worn squares of thin ice.
func sceneOf(m *variant.Match, now *variant.Position) *diagram.Scene {
	units := now.Diagram
	scene := diagram.OfGame(m.Definition, &units)
	if len(m.Made) > 0 {
		from, to := lastSquares(m)
		isNone := func(sq board.Square) bool { return sq == board.NoSquare }
		scene.Lit = slices.DeleteFunc([]board.Square{from, to}, isNone)
	}
	// A game without these options has no such squares.
	holes, _ := now.Options.Squares("holes", now.Geometry)
	worn, _ := now.Options.Squares("worn", now.Geometry)
	for sq := range holes.All() {
		units.Put(sq, board.Piece{Kind: board.Hole})
	}
	scene.Marked = slices.Collect(worn.All())
	return scene
}

// MidMove draws a move as far as it has been clicked.
func (g *Game) MidMove(clicked []clicks.Target, turned bool) (svg string, err error) {
	last, ok := clicks.Of(g.m).After(clicked)
	if !ok {
		return "", errors.New("no legal move begins so")
	}
	scene := sceneOf(g.m, g.m.Now())
	last.Show(scene.Units)
	return screen.Board(scene, turned), nil
}
