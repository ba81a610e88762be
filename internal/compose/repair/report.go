package repair

import (
	"context"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
)

// Report is the result of a search for settings. Its JSON is a public format.
type Report struct {
	Settings []Setting `json:"settings"`
	Tried    int       `json:"tried"`
	Open     int       `json:"open"`
	// Units is the size of the last settings that were tried.
	Units int `json:"units"`
	// Finished says that the search has come to its end, and Exhaustive that it has then decided every setting.
	Finished   bool   `json:"finished"`
	Exhaustive bool   `json:"exhaustive"`
	Summary    string `json:"summary"`
}

// Setting is a sound one in a Report.
type Setting struct {
	Changes []string `json:"changes"`
	White   int      `json:"white"`
	Black   int      `json:"black"`
	// Popeye is the problem as input, with its solution.
	Popeye string          `json:"popeye"`
	Themes []theme.Finding `json:"themes,omitempty"`
}

// Report describes a search for settings, and those that it has found.
func (t Tally) Report(ctx context.Context, found []*Version) Report {
	e := t.Extent
	r := Report{
		Settings: []Setting{}, Tried: t.Tried, Open: t.Open, Units: e.Units, Finished: e.IsWhole,
		Exhaustive: e.IsWhole && !e.IsDirected && !e.IsCrowded && !e.IsLightened && t.Open == 0,
		Summary:    t.SettingsSummary(),
	}
	for _, v := range found {
		d := &v.Problem.Diagram
		text, _ := collection.AsPopeye(v.Fields(ctx, collection.Fields{}))
		r.Settings = append(r.Settings, Setting{
			append([]string{}, v.Changes...), d.Count(board.White), d.Count(board.Black), text,
			check.ThemesOf(v.Results),
		})
	}
	return r
}
