package api

import (
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

type themeReport struct {
	Themes []shownTheme  `json:"themes"`
	Tables []phasesTable `json:"tables"`
	// Twins holds the tests on which the themes rest.
	Twins []testedTwin `json:"twins"`
	// AllSought says that every theme was looked for, in each twin that could be tested.
	AllSought bool `json:"allSought"`
}

type shownTheme struct {
	theme.Meaning
	// Moves has a text for each time that the theme is shown.
	Moves []string `json:"moves"`
}

type phasesTable struct {
	theme.Table
	Twin string `json:"twin,omitempty"`
}

func (s *Service) themes(r testRequest) (ticket, error) {
	e := entryOf(r.Text)
	return s.start(func(ctx context.Context, j *job, solver *solve.Solver) error {
		tested, _ := testAlone(ctx, check.Column{Solver: *solver, Themes: true}, e, r.limit)
		out := themeReport{
			Themes: byTheme(check.ThemesOf(tested.Results)), Tables: []phasesTable{}, Twins: s.testedTwins(tested),
			AllSought: tested.Results != nil && !check.LackThemes(tested.Results),
		}
		for _, result := range tested.Results {
			for _, table := range result.Tables {
				out.Tables = append(out.Tables, phasesTable{table, result.Twin})
			}
		}
		j.add(out)
		return nil
	})
}

// byTheme gathers the findings of each theme, in the order in which they came.
func byTheme(findings []theme.Finding) []shownTheme {
	themes := []shownTheme{}
	for _, f := range findings {
		i := slices.IndexFunc(themes, func(t shownTheme) bool { return t.Name == f.Theme })
		if i < 0 {
			i = len(themes)
			themes = append(themes, shownTheme{Meaning: theme.MeaningOf(f.Theme)})
		}
		themes[i].Moves = append(themes[i].Moves, f.Moves)
	}
	return themes
}
