package solve

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// twin is what the genres that play forward have in common: phases, whose results make one verdict.
type twin struct {
	*Solver
	part    *problem.Part
	options *problem.Options
	phases  []*phase
	notes   []string
	// codex is nil without that option. It finds parts, each of which must have a solution.
	codex *codex
	parts int
}

// actual returns the last phase, which is no set play.
func (t *twin) actual() *phase { return t.phases[len(t.phases)-1] }

// result is how the search of a phase has ended.
type result struct {
	report              forward.Report
	notes, restrictions []string
	// impossible is the reason why there is no solution, if one is known without a search.
	impossible string
	// evidence names the engine on whose scores the result rests.
	evidence string
	refusal  error
}

// solvePhases searches one phase after another, and gives the verdict on all.
func (t *twin) solvePhases(ctx context.Context, scope task.Scope, search func(*phase) result) problem.Verdict {
	var verdict problem.Verdict
	if t.codex != nil {
		t.applyCodex(ctx, scope.Whole())
		if t.codex.examiner != nil {
			verdict.RetroDepth, verdict.Reasoned = retroDepth(t.options), t.codex.judge != nil
		}
	}
	verdict.Notes = t.notes
	var impossible string
	for i, p := range t.phases {
		p.scope = scope.In("phase", i)
		found := search(p)
		if found.refusal != nil {
			cause := found.refusal.Error()
			return problem.Verdict{Status: problem.Refused, Cause: cause, Solutions: found.report.Solutions}
		}
		verdict.Notes = append(verdict.Notes, found.notes...)
		verdict.Restrictions = append(restrictions(p), found.restrictions...)
		verdict.Evidence = found.evidence
		if t.parts <= 1 {
			impossible = found.impossible
		} else if !p.Set && found.report.Solutions == 0 {
			impossible = "one part of the retro analysis has none"
		}
		if !p.Set {
			verdict.Solutions += found.report.Solutions
		}
		if noteStop(ctx, &verdict, found.report) {
			break
		}
	}
	if t.parts > 1 && impossible != "" {
		verdict.Solutions = 0
	}
	if verdict.Cause == "" && (t.options.StartMove != nil || t.options.UpToMove != nil) {
		verdict.Cause = "a range of move numbers"
	}
	switch {
	case verdict.Cause != "":
		verdict.Status = problem.Partial
	case verdict.Restrictions != nil:
		verdict.Status = problem.Restricted
	}
	// In a duplex the reason would speak for one half only.
	if verdict.Cause == "" && !t.options.Duplex {
		verdict.Cause = impossible
	}
	if t.codex != nil {
		t.codex.enter(&verdict)
	}
	return verdict
}

// phase is a phase with the scope of its tasks.
type phase struct {
	*compile.Phase
	scope task.Scope
}

func scoped(phases []*compile.Phase) (all []*phase) {
	for _, p := range phases {
		all = append(all, &phase{Phase: p})
	}
	return all
}

// noteStop enters in a verdict why a search has ended early, and reports whether the context has ended it.
func noteStop(ctx context.Context, v *problem.Verdict, report forward.Report) bool {
	if report.Stopped {
		v.Cause, v.Interrupted, v.Reached = "an interrupt", true, report.Reached
		if errors.Is(context.Cause(ctx), errMaxTime) || errors.Is(ctx.Err(), context.DeadlineExceeded) {
			v.Cause = errMaxTime.Error()
		}
	} else if report.Cut != "" {
		v.Cause, v.Reached = report.Cut, report.Reached
	}
	return report.Stopped
}

// restrictions names the options that leave lines out of a phase.
func restrictions(p *phase) (names []string) {
	o := p.Options
	if hasBattle(p.Play) {
		if o.MaxThreat != nil {
			names = append(names, fmt.Sprintf("Threat %d", *o.MaxThreat))
		}
		if o.MaxFlights != nil {
			names = append(names, fmt.Sprintf("MaxFlightsquares %d", *o.MaxFlights))
		}
		if o.NonTrivial != nil {
			names = append(names, fmt.Sprintf("NonTrivial %d %d", o.NonTrivial.Extra, o.NonTrivial.Length))
		}
	}
	if o.KeepMatingPiece {
		names = append(names, "KeepMatingPiece")
	}
	return names
}

// hasBattle reports whether the play starts with battle play, to which limits on defences apply.
func hasBattle(p *problem.Play) bool {
	return p.IsBattle() || slices.ContainsFunc(p.Operands, hasBattle)
}
