package api

import (
	"context"
	"errors"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/app/screen"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/repair"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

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

// repair gives each version with its credit and its drawing. The route search leaves both until they are asked for.
func (s *Service) repair(r repairRequest) (ticket, error) {
	e := entryOf(r.Text)
	if e.Problem == nil {
		return ticket{}, e.Refusal
	}
	check.Intend(e.Fields, r.Line)
	return s.start(func(ctx context.Context, j *job, solver *solve.Solver) error {
		solver.Progress = nil
		search := repair.Search{Checker: check.Checker{Solver: solver}}
		j.tell(func(n *news) { n.Stage = "searching for versions" })
		var found ranking
		search.Found = func(v *repair.Version) bool {
			item := version{Changes: v.String(), Board: screen.Board(changed(e.Problem, v.Problem), r.Turned)}
			item.Text, _ = collection.AsPopeye(v.Fields(context.WithoutCancel(ctx), e.Fields))
			item.Place = found.enter(v)
			j.addFind(item)
			return len(found) < mostVersions
		}
		if err := runRepair(ctx, &search, e); err != nil {
			return err
		}
		j.tell(func(n *news) { n.Stage = search.Summary(false) })
		return nil
	})
}

func runRepair(ctx context.Context, search *repair.Search, e *collection.Entry) error {
	results, err := search.Begin(ctx, e.Problem, check.IntentOfEntry(e))
	switch {
	case ctx.Err() != nil:
		return nil
	case err != nil:
		return err
	case repair.NeedsNone(results) && check.EvidenceOf(results) != "":
		return errors.New("the study is likely sound, so there is nothing to repair")
	case repair.NeedsNone(results):
		return errors.New("the problem is sound, so there is nothing to repair")
	case !search.HasIntention():
		return errors.New("give the intended play, for every twin")
	}
	search.Run(ctx)
	return nil
}

// ranking holds the versions that have been found so far.
type ranking []*repair.Version

// enter returns the place of one more by economy, from 0.
func (r *ranking) enter(v *repair.Version) (place int) {
	for _, other := range *r {
		if repair.ByEconomy(other, v) <= 0 {
			place++
		}
	}
	*r = append(*r, v)
	return place
}

// tellVersions makes the search tell each version, with its place by economy.
func (s *searcher) tellVersions(ctx context.Context) {
	var found ranking
	s.Found = func(v *repair.Version) bool {
		fields := v.Fields(context.WithoutCancel(ctx), s.own)
		return s.tell(searchFind{
			Changes: v.ChangesText(), Count: diagram.Count(&v.Problem.Diagram), Solution: fields.Text("solution"),
			Place: found.enter(v), Evidence: check.EvidenceOf(v.Results),
		}, fields)
	}
}

func (s *searcher) repairs(ctx context.Context) (searchEnd, error) {
	s.tellVersions(ctx)
	err := runRepair(ctx, &s.Search, s.entry)
	return searchEnd{Summary: s.Summary(false)}, err
}

func (s *searcher) settings(ctx context.Context) (end searchEnd, err error) {
	p := s.entry.Problem
	freedom := repair.Freedom{Add: s.Add, Shift: s.Shift, Turn: s.Turn, Lighter: s.Lighter, Themes: s.demand}
	freedom.Free, err = repair.ParseSquares(p.Diagram.Geometry, strings.Join(s.Free, " "))
	if err == nil && len(s.Box) > 0 {
		freedom.Box, err = repair.ParseBox(strings.Join(s.Box, " "))
	}
	if err != nil {
		return end, err
	}
	s.tellVersions(ctx)
	if err := s.Compose(ctx, p, check.IntentOfEntry(s.entry), freedom); err != nil {
		return end, err
	}
	return searchEnd{Summary: s.SettingsSummary(), Notes: s.Extent.Notes}, nil
}
