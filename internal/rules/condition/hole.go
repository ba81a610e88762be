package condition

import (
	"cmp"
	"fmt"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

func init() {
	define(Definition{
		Names: Names{"Hole", "Loch", "Trou"},
		About: "The squares that follow are no part of the board: no unit may stop on one, " +
			"ride over it or use it as a hurdle. Leapers jump them.",
		Takes: someSquares, Examples: []string{"@ @ @"},
		Draw:    func(c Stated, s *Sketch) { s.Holes = board.SetOf(c.Squares...) },
		Caption: func(Stated, Text) []string { return nil },
		Setup: func(r fairy.Rules, c Stated) error {
			r.Holes = r.Holes.Union(board.SetOf(c.Squares...))
			return cmp.Or(checkVacant(r, c.Squares), checkRim(r))
		},
	}, Definition{
		Names: Names{"HaanerChess", "HaanerSchach", "Haan"},
		About: "A square that a unit leaves becomes a hole. So do both squares in castling, " +
			"and that of a pawn captured en passant.",
		OneSided: true,
		Setup: func(r fairy.Rules, _ Stated) error {
			r.OnDeparture(fairy.Removals, digBehind)
			r.DeclareNoEdges()
			r.DeclareUnsteady()
			return checkRim(r)
		},
	})
}

func checkVacant(r fairy.Rules, squares []board.Square) error {
	for _, sq := range squares {
		if !r.Start.At(sq).IsEmpty() {
			return fmt.Errorf("a unit stands on %s", r.Name(sq))
		}
	}
	return nil
}

// checkRim refuses the pieces that turn at the edge of the board.
func checkRim(r fairy.Rules) error {
	for _, letters := range []string{"C", "AR", "RB", "B1", "B2", "B3"} {
		if kind := piece.Called(problem.English, letters); withKind(kind)(r.RuleSet) {
			return fmt.Errorf("the %s turns at the edge of the board, and has no rule for the edge of a hole",
				piece.Name(kind))
		}
	}
	return nil
}

func digBehind(g *fairy.Game) bool {
	var passed board.Set // a unit that moves in stages leaves a hole only where it set out
	for _, d := range g.EffectRecords() {
		if d.Action == board.Moved {
			if !passed.Has(d.From) && g.IsVacant(d.From) {
				g.Dig(d.From)
			}
			passed = passed.With(d.To)
		}
	}
	if p := &g.Played; p.Manner() == fairy.EnPassant && g.IsVacant(p.Victim()) {
		g.Dig(p.Victim())
	}
	return true
}
