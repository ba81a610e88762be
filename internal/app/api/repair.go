package api

import (
	"context"
	"errors"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/repair"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

func init() { offer("repair", (*Service).repair) }

type repairRequest struct {
	typed
	// Line replaces the solution in the text.
	Line string `json:"line"`
}

type version struct {
	Changes string `json:"changes"`
	Text    string `json:"text"`
	Board   string `json:"board"`
	// Place is its rank by economy, from 0, among the versions so far.
	Place int `json:"place"`
}

const mostVersions = 60

func (s *Service) repair(_ context.Context, r repairRequest) (ticket, error) {
	e := entryOf(r.Text)
	if e.Problem == nil {
		return ticket{}, e.Refusal
	}
	check.Intend(e.Fields, r.Line)
	return s.start(nil, func(ctx context.Context, j *job, solver *solve.Solver) error {
		solver.Progress = nil
		search := repair.Search{Checker: check.Checker{Solver: solver}}
		j.tell(func(n *news) { n.Stage = "searching for versions" })
		results, err := search.Begin(ctx, e.Problem, check.IntentOfEntry(e))
		switch {
		case err != nil:
			return err
		case repair.NeedsNone(results):
			return errors.New("the problem is sound, so there is nothing to repair")
		case !search.HasIntention():
			return errors.New("give the intended play, for every twin")
		}
		var found []*repair.Version
		search.Found = func(v *repair.Version) bool {
			item := version{Changes: v.String(), Board: onScreen(changed(e.Problem, v.Problem), r.Turned)}
			item.Text, _ = collection.AsPopeye(v.Fields(context.WithoutCancel(ctx), e.Fields))
			for _, other := range found {
				if repair.ByEconomy(other, v) <= 0 {
					item.Place++
				}
			}
			found = append(found, v)
			j.tell(func(n *news) { n.Items, n.Found = append(n.Items, item), len(found) })
			return len(found) < mostVersions
		}
		search.Run(ctx)
		j.tell(func(n *news) { n.Stage = search.Summary(false) })
		return nil
	})
}

// changed rings the squares on which a version differs.
func changed(original, version *problem.Problem) *diagram.Scene {
	scene := diagram.OfProblem(version, version.Conditions, &version.Diagram)
	for sq := range board.Square(version.Diagram.Size()) {
		if version.Diagram.At(sq) != original.Diagram.At(sq) {
			scene.Marked = append(scene.Marked, sq)
		}
	}
	return scene
}
