package repair_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/compose/repair"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/variant/cases"
	"github.com/kelpie-chess/kelpie/internal/search/study"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

func TestAVersionNamesTheEngineOfALaterTwin(t *testing.T) {
	v := repair.Version{Problem: popeye.ReadDraft("").Problem, Results: []check.Result{{}, {Evidence: "an engine"}}}
	if !strings.HasSuffix(v.String(), "on the evidence of an engine") {
		t.Errorf("the version is %s", &v)
	}
}

// Either rook mates, and White is far behind if he does not.
func TestAPromisingVersionOfAStudyComesFirst(t *testing.T) {
	cases.NeedProgram(t, "stockfish")
	p, err := popeye.NewReader(strings.NewReader("FEN 7k/5ppp/q7/8/8/8/q4PPP/3RR1K1 w Stipulation +")).Next()
	if err != nil {
		t.Fatal(err)
	}
	j := &study.Judge{Memory: 1 << 24, Threads: 1, Time: 20 * time.Millisecond}
	t.Cleanup(j.Close)
	s := &repair.Search{Checker: check.Checker{Solver: &solve.Solver{Threads: 2, Memory: 1 << 24, Studies: j}}}
	var found []*repair.Version
	s.Found = func(v *repair.Version) bool { found = append(found, v); return false }
	results, err := s.Begin(t.Context(), p, check.Intent{Text: intention.Read("1.Re8#")})
	if err != nil || repair.NeedsNone(results) || results[0].Evidence == "" {
		t.Fatalf("%+v, %v", results, err)
	}
	s.Run(t.Context())
	if !slices.Contains(changes(found), "-wRd1") || s.Tried > 3 {
		t.Errorf("%d versions were tried, to find %q", s.Tried, changes(found))
	}
}
