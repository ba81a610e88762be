package check

import (
	"context"
	"slices"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/format/typeset"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// addThemes comes after the tests of all twins, so that it takes no time from a verdict.
func addThemes(p *problem.Problem, tests []*test, results []Result) {
	finder := &theme.Finder{Speller: intention.SpellerOf(p, problem.English)}
	for i, t := range tests {
		if t.Verdict == Refused || t.checker.Hasty && !t.Passes() {
			continue
		}
		start, before := time.Now(), len(finder.Found())
		t.findThemes(finder)
		t.Themes = slices.Clone(finder.Found()[before:])
		t.Elapsed += time.Since(start)
		results[i] = t.Result
	}
	last := &results[len(results)-1]
	last.Themes = append(last.Themes, finder.Together()...)
}

// findThemes looks at the written lines, or else at those that the solver gives.
func (t *test) findThemes(finder *theme.Finder) {
	plays := t.Plays
	if !t.isStudy() && !slices.ContainsFunc(plays, func(p intention.Play) bool { return p.First[0].Next != nil }) {
		plays = t.solversPlays()
	}
	plays = slices.DeleteFunc(slices.Clone(plays), t.isCook)
	twin := &theme.Twin{Label: t.Twin, Stipulation: t.part.Stipulation, Phases: t.battlePhases(plays)}
	for _, play := range plays {
		twin.AddLines(startOf(play.Opening), play.First)
	}
	finder.Twin(t.ctx, twin)
	for i, play := range plays {
		if l := t.studyOf(&plays[i]); l != nil && t.isStudy() {
			l.zugzwangs(play.First, finder)
		}
	}
	t.Tables, t.ThemesComplete = finder.Tables(twin), t.ctx.Err() == nil
}

// isCook reports whether the text has a key that the verdict calls a cook.
func (t *test) isCook(p intention.Play) bool {
	return isTree(p.Play) && slices.ContainsFunc(t.Cooks, func(c Cook) bool {
		return len(c.Steps) == 1 && c.begins(keyOf(p))
	})
}

func keyOf(p intention.Play) Cook { return Cook{p.Duplex, []problem.Step{p.First[0].Step}} }

func startOf(o compile.Opening) theme.Start {
	return theme.Start{Begin: o.Begin, Hero: HeroOf(o), Setup: o.Setup}
}

// solversPlays gives the solver's lines. In battle play it gives those after the intended keys.
func (t *test) solversPlays() []intention.Play {
	most, keys := max(t.Intended, 1), t.written()
	isCooked := t.hasKeys() && t.Found > t.Intended
	if isCooked && keys == nil {
		t.Notes = append(t.Notes, "no themes are given, since the intended key is not known")
		return nil
	}
	if isCooked {
		most = t.Found
	}
	text, _ := t.checker.Solution(t.ctx, t.problem, most)
	in, _ := intention.Follow(t.ctx, t.problem, t.part, intention.Read(text))
	if !t.hasKeys() || keys == nil {
		return in.Plays
	}
	plays := slices.DeleteFunc(in.Plays, func(p intention.Play) bool {
		return !slices.ContainsFunc(keys, keyOf(p).begins)
	})
	if len(plays) == 0 {
		return t.Plays // the key fails, or comes after too many cooks
	}
	return plays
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

// LackThemes reports whether some twin that could be tested was not searched for every theme.
func LackThemes(results []Result) bool { return slices.ContainsFunc(results, Result.lacksThemes) }

func (r Result) lacksThemes() bool { return !r.ThemesComplete && r.Verdict != Refused }

// noteLackOfThemes says where the time ran out, or a checkpoint holds the result of a kelpie that knew fewer themes.
func noteLackOfThemes(results []Result) []Result {
	results = slices.Clone(results)
	for i, r := range results {
		if r.lacksThemes() {
			results[i].Notes = append(slices.Clone(r.Notes), "not all themes were looked for")
		}
	}
	return results
}
