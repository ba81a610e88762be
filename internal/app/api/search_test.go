package api

import (
	"strings"
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/rules/variant/cases"
	"github.com/kelpie-chess/kelpie/internal/search/study"

	"github.com/kelpie-chess/kelpie/internal/app/screen"
)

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
		drawn := ask[screen.Picture](p, "drawVersion", versionRequest{typed: cooked, Version: find.Version})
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

func TestAStudyIsOnlyLikelySoundIfAnEngineHasJudgedALaterTwin(t *testing.T) {
	cases.NeedProgram(t, "stockfish")
	p := visit(t, time.Minute)
	p.service.Solver.Studies = &study.Judge{Time: 20 * time.Millisecond}
	twins := typed{Text: "FEN 7k/5ppp/q7/8/8/8/q4PPP/4R1K1 w\nStipulation #1\nTwin Stipulation +"}
	if _, failure := itemsOf[version](p, ask[ticket](p, "repair", twins)); !strings.Contains(failure, "likely sound") {
		t.Errorf("the search says %q", failure)
	}
}
