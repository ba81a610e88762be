package api

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/search/study"
)

// itemsTold runs a job to its end, and returns all its items.
func itemsTold[Item any](p page, route string, request any) (items []Item) {
	p.Helper()
	all, _ := call[struct {
		Error string
		Items []Item
	}](p, "watch", ask[ticket](p, route, request))
	for _, n := range all {
		if n.Error != "" {
			p.Fatalf("%s %+v: %s", route, request, n.Error)
		}
		items = append(items, n.Items...)
	}
	return items
}

const morphyMate = "Pieces White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7b7 Stipulation #2\n"

func TestTheVerdictComesBeforeTheJudge(t *testing.T) {
	reports := itemsTold[report](visit(t, time.Minute), "report", typed{Text: morphyMate})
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

func TestLastMovesWithFairyUnitsAreOpen(t *testing.T) {
	request := typed{Text: "Pieces White Kc1 Gh2 Black Ka1 Pa2 Stipulation #1"}
	findings := itemsTold[retroFinding](visit(t, time.Minute), "retro", request)
	if findings[0].Answer != notJudged {
		t.Errorf("legality is %+v", findings[0])
	}
	moves := findings[len(findings)-1].LastMoves
	if len(moves) == 0 || slices.ContainsFunc(moves, func(m lastMove) bool { return !m.Open }) {
		t.Errorf("the last moves are %+v", moves)
	}
}

func TestAGameEndsInTheDiagram(t *testing.T) {
	p := visit(t, time.Minute)
	for _, rules := range []string{"#1", "#1 Condition Chess960", "#1 Condition Madrasi", "-1 & #1 Condition Proca"} {
		text := "Forsyth rsbqkbsr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RSBQKBSR\nStipulation " + rules
		twin := typedTwin{typed: typed{Text: text}}
		legality := itemsTold[retroFinding](p, "retro", twin)[0]
		if legality.Answer != "legal" {
			t.Fatalf("%q is %+v", rules, legality)
		}
		alone, _, _ := twin.alone()
		if end, _, err := legality.Proof.end(alone.Diagram.Geometry); err != nil || *end != alone.Diagram {
			t.Errorf("the game of %q ends elsewhere (%v)", rules, err)
		}
	}
}

func TestALineMustStayOnTheBoard(t *testing.T) {
	request := map[string]any{"text": morphyMate, "start": []any{map[string]int{"Square": 200}}}
	if _, err := call[drawnPosition](visit(t, time.Minute), "retroStep", request); !errors.Is(err, errOffTheBoard) {
		t.Errorf("the error is %v", err)
	}
}

func TestASearchFindsWhatRepairFinds(t *testing.T) {
	p := visit(t, time.Minute)
	cooked := typed{Text: "Author Nobody\nPieces White Kb6 Rh1 Rg2 Black Ka8 Stipulation #1\nRemark Solution: 1.Rh8#\n"}
	versions := itemsTold[version](p, "repair", cooked)
	items := itemsTold[searchItem](p, "search", searchRequest{typed: cooked, For: "repairs"})
	if len(versions) == 0 || len(items) <= len(versions) || items[len(items)-1].End == nil {
		t.Fatalf("%d versions, but %d items", len(versions), len(items))
	}
	for i, v := range versions {
		find := items[i].Find
		taken := ask[typed](p, "takeVersion", versionRequest{typed: cooked, Version: find.Version})
		drawn := ask[drawnPosition](p, "drawVersion", versionRequest{typed: cooked, Version: find.Version})
		if taken.Text != v.Text || drawn.Board != v.Board || find.Place != v.Place {
			t.Errorf("the version\n%s\nis found as\n%s", v.Text, taken.Text)
		}
	}
	renamed := typed{Text: strings.Replace(cooked.Text, "Nobody", "Somebody", 1)}
	taken := ask[typed](p, "takeVersion", versionRequest{typed: renamed, Version: items[0].Find.Version})
	if !strings.Contains(taken.Text, "Somebody") {
		t.Errorf("a newer credit is lost in\n%s", taken.Text)
	}
}

func TestAnUnprovedLastMoveIsOpenInEachLanguage(t *testing.T) {
	p := visit(t, time.Minute)
	for _, text := range []string{"Pieces White Kc1 Gh2 Black Ka1 Pa2", "Steine Weiss Kc1 Gh2 Dh5 Schwarz Ka1 Ba2"} {
		j, _ := p.service.jobs.find(ask[ticket](p, "retro", typed{Text: text}))
		<-j.ended
		moves := 0
		for _, item := range j.hear(0).Items {
			for _, move := range item.(retroFinding).LastMoves {
				moves++
				if !move.Open {
					t.Fatalf("%s: %s is said to be proved", text, move.Moves[0].Text)
				}
			}
		}
		if moves == 0 {
			t.Errorf("%s has no last moves", text)
		}
	}
}
