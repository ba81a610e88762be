package variant

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

func init() {
	define(Definition{
		Name: "rifle", Title: "Rifle Chess", Even: true,
		About: "W. B. Seabrook, 1921. A capture removes the victim, and the capturer stays where it is. " +
			"It is written as if the capturer moved.",
		Defaults: []string{"Capturing is optional. A pawn that shoots a man on the last rank does not promote."},
		Options:  []Option{{Name: "must_capture", Values: usuallyOff, About: "A player who can capture must."}},
		Setup:    setUpRifle,
	})
}

func setUpRifle(p *Preset) error {
	p.Opening.Travel = &Travel{Shoots: true}
	shot := p.Manner(func(g *fairy.Game) bool {
		g.Played.Captured = g.Unit(g.Played.Victim())
		g.Remove(g.Played.Victim(), board.TheMove)
		return true
	})
	p.Amend(fairy.WholeMove,
		func(_ *fairy.Game, _ board.Side, _ board.Square, _ board.Kind, moves []fairy.Move, start int) []fairy.Move {
			for i := start; i < len(moves); i++ {
				if moves[i].Captures() {
					moves[i] = moves[i].In(shot)
				}
			}
			return moves
		})
	if p.Option().On("must_capture") {
		mustCapture(p)
	}
	return nil
}
