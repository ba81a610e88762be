package past

import (
	"context"
	"errors"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/app/wording"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// LastMove is a line of one retraction.
type LastMove struct {
	Line
	// Open says that it is neither proved nor disproved.
	Open bool `json:"open"`
}

// lastMoves solves the diagram as a last-move problem, for each side in turn.
func (a *analysis) lastMoves(ctx context.Context, solver *solve.Solver, longer bool) {
	for side := board.White; side <= board.Black; side++ {
		p := *a.problem
		p.Stipulation = popeye.ReadDraft("Stipulation " + [...]string{"-1b", "-1w"}[side]).Stipulation
		p.Options = problem.Options{NoKing: p.Options.NoKing, RetroDepth: p.Options.RetroDepth, RetroGames: longer}
		found, err := solver.Find(ctx, task.Scope{}, &p)
		if cause := causeOfRefusal(found, err); cause != "" {
			a.tell(Finding{Topic: "last moves", Answer: NotJudged, Reason: cause})
			return
		}
		a.tell(a.lastMovesFound(side, &found[0]))
	}
}

// causeOfRefusal is empty if the problem was solved. It names no line, as the user has not typed this problem.
func causeOfRefusal(found []problem.Findings, err error) string {
	if refusal, ok := errors.AsType[*problem.Refusal](err); ok {
		return refusal.Cause
	}
	switch {
	case err != nil:
		return err.Error()
	case found[0].Verdict.Status == problem.Refused:
		return found[0].Verdict.Cause
	}
	return ""
}

func (a *analysis) lastMovesFound(toMove board.Side, found *problem.Findings) Finding {
	f := Finding{Topic: "last moves", ToMove: toMove.String(), Answer: "complete", Reason: found.Verdict.Cause}
	if found.Verdict.Status == problem.Partial {
		f.Answer, f.Reason = "not finished", wording.ForPage("the search was stopped by "+found.Verdict.Cause)
	}
	english := popeye.NotationOf(a.problem, problem.English)
	for _, phase := range found.Phases {
		for _, line := range phase.Lines {
			claim := popeye.LineText(english, &problem.Line{Steps: line.Steps}, nil)
			open := slices.Contains(found.Verdict.Open, claim)
			f.LastMoves = append(f.LastMoves, LastMove{*a.line(&a.problem.Diagram, line.Steps), open})
		}
	}
	return f
}
