package api

import (
	"context"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/repair"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
)

// survey searches for twins or for conditions.
func (s *searcher) survey(ctx context.Context) (end searchEnd, err error) {
	survey := &repair.Survey{
		Search: &s.Search, ForConditions: s.For == "conditions", Demand: s.demand, Limit: repair.UsualLimit,
	}
	survey.Report = func(f *repair.Find) bool {
		if f.IsUnchanged {
			return true
		}
		return s.tell(searchFind{
			Changes: f.Change, Count: diagram.Count(&shownPart(f.Problem, !survey.ForConditions).Diagram),
			Solution: f.Play(), Place: s.finds, Evidence: f.Evidence, OldMoves: f.OldMoves,
		}, survey.Fields(f, s.own))
	}
	if err := survey.Begin(ctx, s.entry.Problem, check.IntentOfEntry(s.entry)); err != nil {
		return end, err
	}
	if survey.ForConditions {
		err = survey.Conditions(ctx, strings.Join(s.Among, ","))
	} else {
		survey.Twins(ctx)
		if !survey.IsSound {
			end.Notes = []string{"as the problem is not proved sound, each find is a problem of its own, and no twin"}
		}
	}
	end.Summary, end.Lists = survey.Census.Summary(), listsOf(&survey.Census)
	return end, err
}

// shownPart is what a small diagram shows of a find: its new twin, or else the diagram.
func shownPart(p *problem.Problem, lastTwin bool) *problem.Problem {
	parts, err := p.Parts()
	if err != nil || !lastTwin {
		return p
	}
	return p.Alone(&parts[len(parts)-1])
}

func listsOf(c *repair.Census) []searchList {
	var unchanged, alike, refused []string
	for _, f := range c.Finds {
		if f.IsUnchanged {
			unchanged = append(unchanged, f.Change)
		}
		if f.Alike != nil {
			alike = append(alike, f.Change+": "+strings.Join(f.Alike, ", "))
		}
	}
	for _, r := range c.Refused {
		refused = append(refused, r.Change+": "+r.Cause)
	}
	return slices.DeleteFunc([]searchList{
		{"Conditions that leave the solution unchanged", unchanged},
		{"Finds whose play also comes with other twins", alike},
		{"Refused", refused},
		{"Not finished", c.Unfinished},
	}, func(l searchList) bool { return l.Entries == nil })
}
