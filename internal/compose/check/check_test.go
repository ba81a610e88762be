package check_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/compose/movetext"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/rules/variant/cases"
	"github.com/kelpie-chess/kelpie/internal/search/study"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

func entry(t testing.TB, text string) *collection.Entry {
	t.Helper()
	for e, err := range collection.Read(strings.NewReader(text), "", movetext.Player{}) {
		if err != nil || e.Problem == nil {
			t.Fatalf("%s: %v, %v", text, err, e)
		}
		return e
	}
	return nil
}

func checker(t testing.TB) check.Checker {
	j := &study.Judge{Memory: 1 << 28, Threads: 2}
	t.Cleanup(j.Close)
	return check.Checker{Solver: &solve.Solver{Threads: 2, Memory: 1 << 26, Studies: j}}
}

func intent(solution, count string) check.Intent {
	return check.Intent{Text: intention.Read(solution), Count: count}
}

const (
	// Paul Morphy, before 1856.
	morphy = "Pieces White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7b7 Stipulation #2"
	// Carl Lind, 1938.
	lind       = "Pieces White Kd2 Pd7 Black Ka5 Sb6 Pb2a6a4 Stipulation h#2"
	lindsPlay  = "1.Sc8 dxc8=Q 2.b1=B Qc5#\n1.b1=R d8=S 2.Rb5 Sc6#"
	opening    = "Forsyth rsbqkbsr/pppp1ppp/8/4p3/4P3/5S2/PPPP1PPP/RSBQKB1R Stipulation PG1.5"
	pawnEnding = "FEN 6k1/6P1/8/5K2/8/8/8/8 w Stipulation +"
)

func TestVerdicts(t *testing.T) {
	for _, c := range []struct{ problem, solution, count, want string }{
		{morphy, "", "", "sound: 1.Ra1-a6"},
		{morphy, "1.Ra5? but 1...a6!\n1.Ra6! zugzwang 1...bxa6 2.b7# 1...B~ 2.Rxa7#", "", "sound"},
		{morphy, "1.Ta6! b:a6 2.b7‡", "", "sound"},
		{morphy, "1. RA6 BXA6", "", "sound"},
		{morphy, "1.♖a6!", "", "sound"},
		{morphy, "1.Ra5!", "", "unsolvable: 1.Ra1-a5 is refuted by 1...a7-a6"},
		{morphy, "1.Rb2!", "", "unsolvable: 1.Rb2 is illegal"},
		{morphy, "", "2", "unsolvable: 2 solutions are intended"},
		{strings.Replace(morphy, "#2", "#3", 1), "", "", "short solution: 1.Ra1-a6"},
		{strings.Replace(morphy, "#2", "#1", 1), "", "", "unsolvable: there is no solution"},
		{"Pieces White Kb6 Rh1g2 Black Ka8 Stipulation #1", "1.Rh8#", "", "cooked: also 1.Rg2-g8#"},
		{"Pieces White Kb6 Rh1g2 Black Ka8 Stipulation #1", "", "2", "sound"},
		{"Pieces White Kb6 Pf6 Black Ka8 Stipulation #2", "1.f7 Kb8 2.f8=Q#", "", "sound"},
		{"Pieces White Kc1 Pd7 Sb5 Black Ka1 Pa2h3 Stipulation #2", "", "", "cooked"},
		{lind, lindsPlay, "", "sound"},
		{lind, "", "2.1.1.1", "sound"},
		{lind, "1.Sc8 dxc8=Q 2.b1=B Qc5#", "", "cooked: also 1.b2-b1=R"},
		{lind, "1.Sc8 dxc8=Q 2.b1=Q Qc5#", "",
			"unsolvable: 1.Sb6-c8 d7*c8=Q 2.b2-b1=Q Qc8-c5+ is no mate: Black has 3.Qb1-b5"},
		{lind + " Twin Remove b2", "a) " + lindsPlay + "\nb) 1.Sc8 dxc8=Q 2.a3 Qc5#", "", "sound|unsolvable"},
		{lind + " Option StartMoveNumber 2", lindsPlay, "", "not finished"},
		{"Pieces White Kc7 Rh1 Black Ka8 Pg7 Stipulation h#1", "1.g6 Ra1#", "", "cooked"},
		{"Pieces White Kb6 Rh1g1 Black Kb8 Stipulation h#1", "1.Ka8 Rh8#", "", "dual: also 1.Kb8-a8 Rg1-g8#"},
		{opening, "1.e4 e5 2.Sf3", "", "cooked: also 1.Sg1-f3"},
		{opening, "1.e4 e5 2.Sc3", "", "does not reach the diagram, which differs on b1, g1, c3, f3"},
		{pawnEnding, "1.Kf6 Kh7 2.Kf7 Kh6 3.g8=Q", "", "dual after 2...Kh7-h6 also 3.g7-g8=R"},
		{pawnEnding, "1.Kf6 Kh7 2.Kf7", "", "sound"},
		{pawnEnding, "1.Kg6", "", "unsolvable: 1.Kf5-g6 fails (proof: stalemate)"},
		{pawnEnding, "1.Kf6 Kh7 2.Ke7", "", "2.Kf6-e7 is refuted by 2...Kh7*g7 (proof: kelpie's tables)"},
		{"FEN 6k1/6P1/5K2/8/8/8/8/8 b Stipulation +", "1...Kh7 2.Kf7", "", "sound"},
		{"FEN 6k1/6P1/8/5K2/8/8/8/8 b Stipulation +", "", "", "unsolvable"},
		{"Pieces White Ka1 Black Kh8 Rh1 Stipulation h#1", "", "", "refused: Black is to move"},
	} {
		var got []string
		for _, r := range checker(t).Check(t.Context(), entry(t, c.problem).Problem, intent(c.solution, c.count)) {
			got = append(got, fmt.Sprintf("%s: %s %v", r.Verdict, r.Detail, r.Notes))
		}
		for i, want := range strings.Split(c.want, "|") {
			if !strings.Contains(got[i], want) || want == "sound" && !strings.HasSuffix(got[i], "[]") {
				t.Errorf("%s with %q gives %q, not %s", c.problem, c.solution, got, c.want)
			}
		}
	}
}

func TestDualsInDirectPlay(t *testing.T) {
	// After the only key, the king's one move allows two mates.
	const problem = "Pieces White Kb6 Pf6h6 Black Ka8 Stipulation #2"
	for solution, want := range map[string]string{"1.f7 Kb8 2.f8=Q#\n1.h7": "sound", "": "sound"} {
		if r := checker(t).Check(t.Context(), entry(t, problem).Problem, intent(solution, "2"))[0]; string(
			r.Verdict) != want {
			t.Errorf("%q gives %+v", solution, r)
		}
	}
	const twoMates = "Pieces White Kc5 Qh7 Black Ka8 Stipulation #2"
	for solution, want := range map[string]string{
		"1.Kb6 Kb8 2.Qb7#": "after 1.Kc5-b6 Ka8-b8 also 2.Q", "": "every line of full length has one",
	} {
		if r := checker(t).Check(t.Context(), entry(t, twoMates).Problem, intent(solution, "2"))[0]; r.Verdict !=
			check.Dual || !strings.Contains(r.Detail, want) {
			t.Errorf("%q gives %+v", solution, r)
		}
	}
}

func TestAStoppedTestIsNeverSound(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if r := checker(t).Check(ctx, entry(t, lind).Problem, intent(lindsPlay, ""))[0]; r.Verdict != check.NotFinished ||
		r.Complete {
		t.Errorf("%+v", r)
	}
}

func TestWhy(t *testing.T) {
	for _, c := range []struct{ problem, line, want string }{
		{morphy, "1.Ra6 bxa6 2.b7#", "the line works"},
		{morphy, "1.Ra5", "1.Ra1-a5 is refuted by 1...a7-a6"},
		{morphy, "1.Ra6 bxa6 2.bxa7", "2.b6*a7 is no mate: it gives no check"},
		{morphy, "1.Ra8", "blocked by the pawn on a7"},
		{morphy, "1.Kc7", "it leaves White in check"},
		{"Pieces White Ka1 Rd1 Black Kh8 Rd8 Stipulation h#1 Condition Madrasi", "1.Rd2",
			"it is forbidden by Madrasi ("},
		{"Pieces White Ka1 Rd1 Black Kh8 Rc8 Stipulation h#1 Condition BlackMaximummer", "1.Rc2",
			"forbidden by BlackMaximummer"},
		{"Pieces White Ka1 Rd1 Black Kh8 Stipulation ser-#3", "1.Rh1+ 2.Rg1", "the check has ended the series"},
		{"Pieces White Kc7 Qb5 Black Ka8 Stipulation #2", "1.Qb6", "leaves Black no move"},
	} {
		answers, works, err := checker(t).Why(t.Context(), entry(t, c.problem).Problem, intent(c.line, ""))
		if err != nil || works != (c.want == "the line works") || !strings.Contains(answers[0], c.want) {
			t.Errorf("%s in %s gives %q, %v", c.line, c.problem, answers, err)
		}
	}
}

func TestAColumnKeepsItsOrder(t *testing.T) {
	text := strings.Repeat(morphy+"\nNextProblem\nStipulation #0\nNextProblem\n", 100)
	column := check.Column{Solver: solve.Solver{Threads: 3, Memory: 1 << 26}}
	count := 0
	for tested := range column.Test(t.Context(), func(yield func(check.Tested) bool) {
		for e := range collection.Read(strings.NewReader(text), "", movetext.Player{}) {
			if !yield(check.Tested{Entry: e}) {
				return
			}
		}
	}) {
		count++
		if tested.Number != count || tested.Results[0].Verdict != []check.Verdict{check.Refused, check.Sound}[count%2] {
			t.Fatalf("result %d is %+v", count, tested.Results)
		}
	}
	if count != 200 {
		t.Errorf("there are %d results", count)
	}
}

func TestStudiesSideBySideGetTheVerdictsOfOneJudge(t *testing.T) {
	cases.NeedProgram(t, "stockfish")
	var entries []check.Tested
	for _, text := range []string{
		"Forsyth 8/8/8/1p2k3/8/8/1P3PPK/8 Stipulation +", "Forsyth 6k1/5pp1/8/8/8/8/6P1/6K1 Stipulation =", morphy,
		"Forsyth 6k1/6P1/8/5K2/8/8/8/8 Stipulation +", "Forsyth r5k1/6p1/8/8/8/8/1R4PP/6K1 Stipulation +",
		"Forsyth 7k/8/6K1/8/8/8/8/R7 Stipulation + Twin Stipulation #1",
	} {
		entries = append(entries, check.Tested{Entry: entry(t, text)})
	}
	verdicts := func(threads int) (all []string, judges map[*study.Judge]bool) {
		own := &study.Judge{Memory: 1 << 29, Threads: threads, Time: 5 * time.Millisecond}
		defer own.Close()
		var mu sync.Mutex
		judges = map[*study.Judge]bool{}
		column := check.Column{Solver: solve.Solver{Threads: threads, Memory: 1 << 26, Studies: own}}
		column.Judge = func(_ context.Context, c check.Checker, _ *collection.Entry, _ []check.Result) {
			mu.Lock()
			defer mu.Unlock()
			judges[c.Studies] = true
		}
		for tested := range column.Test(t.Context(), slices.Values(entries)) {
			for _, r := range tested.Results {
				all = append(all, fmt.Sprint(r.Verdict, r.Detail, r.Evidence, r.Notes))
			}
		}
		delete(judges, nil)
		return all, judges
	}
	want, _ := verdicts(1)
	if got, judges := verdicts(3); !slices.Equal(got, want) || len(judges) != 4 {
		t.Errorf("%d judges give\n%q\nand one gives\n%q", len(judges), got, want)
	}
}

// These are by V. Nestorescu, Suomen Shakki 1984, the second in P. Rãican's version.
func TestStudiesWithAnEngine(t *testing.T) {
	if !cases.Slow() && !cases.InCI() {
		t.Skip("needs KELPIE_SLOW=1 or KELPIE_CI=1")
	}
	cases.NeedProgram(t, "stockfish")
	for position, want := range map[string]string{
		"7S/8/8/4p1PK/5B2/2b2k2/8/8":   "doubtful: perhaps cooked: also 1.Bf4-c1",
		"7S/4p3/8/4p1PK/5B2/2b2k2/8/8": "likely sound: 1.Bf4-d2",
	} {
		r := checker(t).Check(t.Context(), entry(t, "Forsyth "+position+" Stipulation +").Problem,
			intent("1.Bd2 Bxd2 2.g6 e4 3.g7", ""))[0]
		if got := fmt.Sprint(r.Verdict, ": ", r.Detail); got != want || r.Complete || r.Evidence == "" {
			t.Errorf("%s gives %+v", position, r)
		}
	}
}

func FuzzIntention(f *testing.F) {
	f.Add(lindsPlay)
	f.Add("a) 1.Sc8?/Sd5 (2.b1=Q/R [A]) but 1...d:c8D! b) 1…0-0 2.e.p.")
	p := entry(f, lind).Problem
	f.Fuzz(func(t *testing.T, solution string) {
		if r := checker(t).Check(t.Context(), p, intent(solution, "2"))[0]; r.Verdict != check.Sound && r.Detail == "" {
			t.Errorf("%+v", r)
		}
	})
}

func TestMutualZugzwang(t *testing.T) {
	for position, want := range map[string]bool{"4k3/8/3K4/4P3/8/8/8/8 w": false, "4k3/8/3KP3/8/8/8/8/8 w": true} {
		c := checker(t)
		c.Themes = true
		key := "1.Ke6"
		if want {
			key = "1.e7"
		}
		r := c.Check(t.Context(), entry(t, "FEN "+position+"\nStipulation +").Problem, intent(key, ""))[0]
		if slices.ContainsFunc(r.Themes, func(f theme.Finding) bool {
			return f.Theme == theme.MutualZugzwang
		}) != want {
			t.Errorf("%s gives %+v", position, r)
		}
	}
}
