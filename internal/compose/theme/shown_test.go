package theme_test

import (
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// checked tests a problem in Popeye's language for its themes. The written solution may be left out.
func checked(t *testing.T, input string, solution ...string) []check.Result {
	t.Helper()
	p, err := popeye.NewReader(strings.NewReader(input)).Next()
	if err != nil {
		t.Fatal(err)
	}
	checker := check.Checker{Solver: &solve.Solver{}, Themes: true, NoCodex: true}
	results := checker.Check(t.Context(), p, check.Intent{Text: intention.Read(strings.Join(solution, "\n"))})
	for _, r := range results {
		// A near miss would prove nothing if the problem had no play.
		if r.Verdict == check.Refused || r.Verdict == check.Unsolvable {
			t.Fatalf("%s is %s: %s", input, r.Verdict, r.Detail)
		}
	}
	return results
}

// shown lists the moves with which a problem shows a theme.
func shown(t *testing.T, input, name string, solution ...string) (found []string) {
	t.Helper()
	for _, finding := range check.ThemesOf(checked(t, input, solution...)) {
		if finding.Theme == name {
			found = append(found, finding.Moves)
		}
	}
	return found
}
