package popeye

import (
	"errors"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

func isFairy(unit board.Placed) bool { return !unit.IsOrthodox() }

// check looks at what can be judged only when the whole problem is known.
func (p *parser) check() error {
	// In an orthodox problem two units on a square are a slip.
	if p.clash != nil && p.Conditions.Fairy == nil && !slices.ContainsFunc(p.Underworld, isFairy) {
		return p.clash
	}
	if p.Stipulation == nil {
		return &problem.Refusal{Line: p.Line, Cause: "the problem has no stipulation"}
	}
	if p.game != nil {
		return p.checkNamed()
	}
	if err := p.checkBoard(); err != nil {
		return err
	}
	p.assumeGameArray()
	if err := p.settleGameArray(); err != nil {
		return err
	}
	p.settleImitators()
	parts, err := p.Parts()
	if err != nil {
		return p.twinRefusal(err)
	}
	if parts[0].Diagram.IsEmpty() && p.Start != nil {
		return refuse(p.stipulationWord, "a=>b needs position B after the stipulation")
	}
	if parts[0].Diagram.IsEmpty() && p.Options.NoKing != [2]bool{true, true} {
		return &problem.Refusal{Line: p.Line, Cause: "the problem has no pieces"}
	}
	for i := range parts {
		if err := p.checkGame(&parts[i]); err != nil {
			return err
		}
	}
	for _, settle := range []func() error{p.settleFirstToMove, p.settleWhiteToPlay} {
		if err := settle(); err != nil {
			return err
		}
	}
	for _, check := range []func([]problem.Part) error{
		p.checkNamedUnits, p.settleCastlingStops, p.checkNoCastling, p.honourFEN, p.checkEnPassant,
	} {
		if err := check(parts); err != nil {
			return err
		}
	}
	for _, s := range p.stipulations() {
		s.Text = s.Caption(&p.Options, p.Diagram.Geometry)
	}
	return nil
}

// twinRefusal gives an error of Problem.Parts its line.
func (p *parser) twinRefusal(err error) error {
	line := p.Line
	if twin := (*problem.TwinError)(nil); errors.As(err, &twin) {
		line = twin.Line
	}
	return &problem.Refusal{Line: line, Cause: err.Error()}
}
