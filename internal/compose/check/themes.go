package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/format/typeset"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// findThemes looks at the written lines, or else at those that the solver gives.
func (t *test) findThemes(finder *theme.Finder) {
	plays := t.Plays
	if !t.isStudy() && !slices.ContainsFunc(plays, func(p intention.Play) bool { return p.First[0].Next != nil }) {
		plays = t.solversPlays()
	}
	twin := &theme.Twin{Stipulation: t.part.Stipulation, Phases: t.battlePhases()}
	for _, play := range plays {
		twin.AddLines(startOf(play.Opening), play.First)
	}
	finder.Twin(t.ctx, twin)
	for i, play := range plays {
		if l := t.studyOf(&plays[i]); l != nil && t.isStudy() {
			l.zugzwangs(play.First, finder)
		}
	}
}

func startOf(o compile.Opening) theme.Start { return theme.Start{Begin: o.Begin, Hero: HeroOf(o)} }

// battlePhases solves battle play with its set play, its tries and all variations.
func (t *test) battlePhases() (phases []*theme.Phase) {
	if t.isStudy() || t.part.Stipulation.Retraction != nil || !isTree(t.part.Stipulation.Play) {
		return nil
	}
	openings, err := compile.Openings(t.ctx, t.problem, t.part)
	if err != nil {
		return nil
	}
	full := *t.problem
	full.Options.SetPlay, full.Options.Variations, full.Options.NoThreats, full.Options.Refutations = true,
		true, false, 1
	full.Options.Duplex = false
	found, _ := t.solve("phases", full, 0)
	start := startOf(openings[0])
	for _, play := range found.Phases {
		if play.Set {
			phases = append(phases, &theme.Phase{Start: start, Kind: theme.SetPlay, Defences: play.Trees})
			continue
		}
		for _, first := range play.Trees {
			phases = append(phases, theme.NewPhase(start, first))
		}
	}
	slices.SortStableFunc(phases, func(a, b *theme.Phase) int { return cmp.Compare(a.Kind, b.Kind) })
	return phases
}

func (t *test) solversPlays() []intention.Play {
	text, _ := t.checker.Solution(t.ctx, t.problem, max(t.Intended, 1))
	in, _ := intention.Follow(t.ctx, t.problem, t.part, intention.Read(text))
	return in.Plays
}

// Solution writes so many solutions of each twin, with the variations of full length, as an author would.
func (c Checker) Solution(ctx context.Context, p *problem.Problem, most int) (string, error) {
	full := *p
	full.Options = Alone(p, &problem.Part{}).Options
	full.Options.Variations, full.Options.NoShortVariations, full.Options.NoThreats, full.Options.MaxSolutions = true,
		true, false, most
	found, err := c.Find(ctx, task.Scope{}, &full)
	return typeset.Text(&full, found), err
}

// ThemesOf returns those of all twins.
func ThemesOf(results []Result) (found []theme.Finding) {
	for _, r := range results {
		found = append(found, r.Themes...)
	}
	return found
}
