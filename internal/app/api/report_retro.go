package api

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/app/past"
	"github.com/kelpie-chess/kelpie/internal/app/screen"
	"github.com/kelpie-chess/kelpie/internal/app/wording"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/search/retro"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// typedTwin is one twin of a problem, counted from 0.
type typedTwin struct {
	typed
	Twin int `json:"twin"`
}

// alone returns the twin as a problem of its own, and the labels of all twins.
// The type of a retractor is left out, as it is no rule of the game.
func (r typedTwin) alone() (alone *problem.Problem, labels []string, err error) {
	// The past of a diagram does not depend on what is asked of it.
	if o := popeye.ReadOutline(r.Text); o.Stipulation == nil {
		if r.Text, err = o.WithSign("#1"); err != nil {
			return nil, nil, err
		}
	}
	p, err := r.whole()
	if err != nil {
		return nil, nil, errors.New(wording.WithoutLine(err.Error()))
	}
	parts, err := p.Parts()
	if err != nil {
		return nil, nil, err
	}
	if r.Twin < 0 || r.Twin >= len(parts) {
		return nil, nil, fmt.Errorf("the problem has no twin number %d", r.Twin+1)
	}
	for _, part := range parts {
		labels = append(labels, part.Label)
	}
	alone = p.Alone(&parts[r.Twin])
	var rules []problem.Condition
	for _, c := range alone.Conditions.Fairy {
		if !slices.Contains(retro.Defensive, retro.Type(c.Name)) {
			rules = append(rules, c)
		}
	}
	alone.Conditions.Fairy = rules
	return alone, labels, nil
}

type retroRequest struct {
	typedTwin
	// Longer gives each search a million positions.
	Longer bool `json:"longer"`
}

type retroTicket struct {
	ticket
	// Twins holds the labels of all twins.
	Twins []string `json:"twins"`
}

func (s *Service) retro(r retroRequest) (retroTicket, error) {
	p, labels, err := r.alone()
	if err != nil {
		return retroTicket{}, err
	}
	if err := past.Admit(p); err != nil {
		return retroTicket{}, err
	}
	started, err := s.start(func(ctx context.Context, j *job, solver *solve.Solver) error {
		solver.Progress = nil
		past.Analyse(ctx, solver, p, r.Longer, func(f past.Finding) { j.add(f) })
		return nil
	})
	return retroTicket{started, labels}, err
}

type retroStepRequest struct {
	typedTwin
	past.Line
}

// retroStep draws the position at the end of a line.
func retroStep(r retroStepRequest) (screen.Picture, error) {
	p, _, err := r.alone()
	if err != nil {
		return screen.Picture{}, err
	}
	units, last, err := r.End(p.Diagram.Geometry)
	if err != nil {
		return screen.Picture{}, err
	}
	return screen.After(p, p.Conditions, units, last, r.Turned), nil
}
