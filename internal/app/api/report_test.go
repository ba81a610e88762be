package api

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/search/study"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

func TestTheVerdictComesBeforeTheJudge(t *testing.T) {
	reports := itemsTold[report](visit(t, time.Minute), "report", typed{Text: morphy})
	last := reports[len(reports)-1]
	if last.CutShort || last.Twins[0].Verdict != check.Sound || last.Twins[0].Remarks == nil {
		t.Errorf("the last report is %+v", last)
	}
	if first := reports[0].Twins[0]; first.Verdict != check.Sound || first.Remarks != nil {
		t.Errorf("the first report is %+v", first)
	}
}

func TestATestThatIsCutShortSaysSo(t *testing.T) {
	p, request := visit(t, time.Minute), testRequest{endless, limit{0.01}}
	reports := itemsTold[report](p, "report", request)
	if last := reports[len(reports)-1]; !last.CutShort || last.Twins[0].Verdict != check.NotFinished {
		t.Errorf("the report is %+v", last)
	}
	if themes := itemsTold[themeReport](p, "themes", request)[0]; themes.AllSought {
		t.Errorf("the themes are %+v", themes)
	}
}

func TestAStudyNamesItsSources(t *testing.T) {
	p := visit(t, time.Minute)
	p.service.Solver.Studies = &study.Judge{Engine: study.NoEngine}
	got := itemsTold[report](p, "report", typed{Text: "FEN 6k1/6P1/8/5K2/8/8/8/8 w\nStipulation +"})[0]
	want := []source{{"tables", true, true}, {"syzygy", false, false}, {"engine", false, false}}
	if !slices.Equal(got.Sources, want) || got.Twins[0].Aim != "win" {
		t.Errorf("the report is %+v", got)
	}
}

func TestMisprintsAreMarkedAtTheirPlace(t *testing.T) {
	for solution, want := range map[string]string{
		"1.Ra6! bxa6 2.b7#":                     "",
		"1.Ra6! bxa6 2.b8# 1...Bc7 2.Rxa7#":     "1.Ra6! bxa6 2.[b8#|b7#] 1...Bc7 2.Rxa7#",
		"1.Ra6! Bc7/Bc6/Bd6 2.Rxa7#":            "1.Ra6! Bc7/[Bc6|Bd6 or Bc7]/Bd6 2.Rxa7#",
		"1.Ra6! bxa6 2.b6-b8 #":                 "1.Ra6! bxa6 2.[b6-b8 #|b6-b7#]",
		"1.Ta6! Lc7 2.Tb7#":                     "1.Ta6! Lc7 2.[Tb7#|Txa7#]",
		"1.Ra6! Bc7/Bd6+/Be5 2.Rxa7#":           "1.Ra6! Bc7/[Bd6+|Bd6]/Be5 2.Rxa7#",
		"1.Ra6! Bc7 2.Rxa7#/Ra5":                "1.Ra6! Bc7 2.Rxa7#/[Ra5|Rxa7#]",
		"1.Ra6! B~ 2.Ra5":                       "1.Ra6! B~ 2.[Ra5|Rxa7#]",
		"1.Rb7!":                                "1.[Rb7!|]",
		"1.Ra6! bxa6 2.b7# frobnicate the rook": "1.Ra6! bxa6 2.b7# [frobnicate the rook|]",
	} {
		e := entryOf("Remark Solution: " + solution + "\n" + morphy)
		checker := check.Checker{Solver: &solve.Solver{Threads: 1, Memory: 16 << 20}}
		var got strings.Builder
		for _, p := range markSolution(e, checker.Check(t.Context(), e.Problem, check.IntentOfEntry(e))) {
			if p.Cause != "" {
				p.Text = "[" + p.Text + "|" + p.Meant + "]"
			}
			got.WriteString(p.Text)
		}
		if got.String() != want {
			t.Errorf("%s is marked as %s", solution, &got)
		}
	}
}
