package solve

import (
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy"
	"github.com/kelpie-chess/kelpie/internal/game"
	"github.com/kelpie-chess/kelpie/internal/orthodox"
	"github.com/kelpie-chess/kelpie/internal/problem"
)

// newGame returns the fastest engine that can play from s, or the reference one if plain.
func newGame(s *board.Setup, plain bool) game.Game {
	if plain {
		return fairy.New(s)
	}
	if g, ok := orthodox.New(s); ok {
		return g
	}
	general := fairy.New(s)
	if g, ok := fairy.Tune(general); ok {
		return g
	}
	return general
}

// dress adds to a game what the options and goals of the phase ask of it.
func (p *phase) dress(g game.Game) game.Game {
	if p.options.NullMoves {
		g = game.WithNullMoves(g)
	}
	if slices.ContainsFunc(p.play.Goals(), func(goal problem.Goal) bool { return goal.Kind.NeedsIdentity() }) {
		g = game.Identify(g)
	}
	return g
}

// setupOf grants every castling that the options leave, and en passant if the pawn is the opponent's.
func setupOf(d *board.Diagram, c problem.Conditions, o *problem.Options, toMove board.Side) *board.Setup {
	s := &board.Setup{Diagram: *d, ToMove: toMove, Castling: castlingOf(d, c, o)}
	if step := o.EnPassant; step != nil && isPossible(d, step) && d.At(step.To).Side != toMove {
		s.EnPassant = step
	}
	return s
}

// isPossible reports whether a pawn can just have made the step.
func isPossible(d *board.Diagram, step *board.PawnStep) bool {
	pawn := d.At(step.To)
	if pawn.Kind != board.Pawn || (step.To > step.From) != (pawn.Side == board.White) {
		return false
	}
	for sq := step.From; sq != step.To; sq = d.Step(sq, 0, pawn.Side.Forward()) {
		if !d.At(sq).IsEmpty() {
			return false
		}
	}
	return true
}

// checkKings returns an error unless each side has one king, or none where that is allowed.
func checkKings(d *board.Diagram, mayLack [2]bool) error {
	for side := board.White; side <= board.Black; side++ {
		switch kings := d.Find(board.Piece{Side: side, Kind: board.King}); {
		case len(kings) > 1:
			return fmt.Errorf("%s has more than one king: on %s and %s", side, d.Name(kings[0]), d.Name(kings[1]))
		case len(kings) == 0 && !mayLack[side]:
			return fmt.Errorf("%s has no king; if that is meant, add the option %s", side, [...]string{"NoWK", "NoBK"}[side])
		}
	}
	return nil
}

// checkTurn returns an error if the side to move could capture the king.
func checkTurn(s *board.Setup) error {
	if newGame(s, false).InCheck(s.ToMove.Other()) {
		return fmt.Errorf("%s is to move and can capture the king", s.ToMove)
	}
	return nil
}

func checkDefined(d *board.Diagram) error {
	for sq, unit := range d.Units() {
		if unit.Kind == board.AnyKind {
			return fmt.Errorf("the unit on %s is undefined, which it may be only at the end of a proof game", d.Name(sq))
		}
	}
	return nil
}

func checkGoals(part *problem.Part) error {
	for _, goal := range part.Stipulation.Play.Goals() {
		if err := checkRebirth(goal); err != nil {
			return err
		}
		if goal.Kind == problem.Kiss && part.Diagram.At(goal.Square).IsEmpty() {
			return fmt.Errorf("there is no unit on %s to kiss", part.Diagram.Name(goal.Square))
		}
	}
	return nil
}

func checkRebirth(goal problem.Goal) error {
	if goal.Kind != problem.CircuitByRebirth && goal.Kind != problem.ExchangeByRebirth {
		return nil
	}
	return fmt.Errorf("the goal %s needs a condition with rebirth, and those are not supported yet", goal.Kind.Sign())
}
