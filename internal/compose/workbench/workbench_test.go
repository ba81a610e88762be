package workbench

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

func read(text, conditions string) (*Draft, error) {
	var r compile.Request
	if conditions != "" {
		if err := popeye.SetConditions(&r, conditions); err != nil {
			return nil, err
		}
	}
	return Read(text, r)
}

func draft(t *testing.T, text, conditions string) *Draft {
	t.Helper()
	d, err := read(text, conditions)
	if err != nil {
		t.Fatal(text, err)
	}
	return d
}

func bench(threads int) Bench { return Bench{Solver: &solve.Solver{Threads: threads, Memory: 1 << 22}} }

func survey(ctx context.Context, t *testing.T, d *Draft) (last HalfMove) {
	t.Helper()
	if err := bench(1).Survey(ctx, d.Game, time.Hour, func(h HalfMove) { last = h }); err != nil {
		t.Fatal(err)
	}
	return last
}

func TestTheSurveyNamesTheDifference(t *testing.T) {
	for text, want := range map[string][]Difference{
		"1.e4 d5 2.exd5":      nil,
		"1.e4 e5 2.Sf3 Sc6":   {Order},
		"1.Sf3 e5 2.Sg5":      {Route},
		"1.e3 e5 2.e4":        {Length},
		"1.Sf3 Sf6 2.Sg1 Sg8": {Route, Length},
		"NRBQKBNR: 1.Sb3 h5":  nil,
	} {
		var got []Difference
		for _, rival := range survey(t.Context(), t, draft(t, text, "")).Rivals {
			got = append(got, rival.Differs)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestRivalsWithAnotherIdeaOrArray(t *testing.T) {
	g, rival := draft(t, "1.e4 d5 2.exd5 Qxd5 3.Sc3 Qd8 4.Sb1", ""), draft(t, "1.e4 d5 2.e5 d4 3.e6 d3 4.cxd3", "")
	if got := g.differenceFrom(rival.Game); got != Idea {
		t.Errorf("got %s", got)
	}
	// The queen and the knight reach the same squares if they start the other way round.
	g = draft(t, "NRQKBBNR: 1.b4 b5 2.Sb3 Sb6 3.Qb2 Qb7", "")
	answer, other, err := determinesArray(t.Context(), bench(1).Solver, g.Game)
	if answer != No || other.Array() != "QRNKBBNR" || g.differenceFrom(other) != Array {
		t.Errorf("got %s, %v", answer, err)
	}
}

func TestWhatIsNotSettledIsSaid(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	h := survey(ctx, t, draft(t, "NRBQKBNR: 1.Sb3 h5", "Circe"))
	if h.Unique != Open || h.Shortest != Open || h.DeterminesArray != Open || h.Sound() != Open {
		t.Errorf("got %+v", h)
	}
}

var conditions = []string{"", "Circe", "Andernach", "Annan", "Einstein", "Take&Make"}

// randomGame prefers captures, since most conditions show only in them.
func randomGame(rng *rand.Rand, g Game, plies int) Game {
	for moves := g.nextMoves(); g.Plies() < plies && len(moves) > 0; moves = g.nextMoves() {
		m := moves[rng.IntN(len(moves))]
		for try := 0; try < 20 && !m.IsCapture(); try++ {
			m = moves[rng.IntN(len(moves))]
		}
		g = g.Then(m)
	}
	return g
}

func TestAGameIsReadAsItIsWritten(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, words := range conditions {
		start := draft(t, "BNRBKQRN:", words)
		for range 4 {
			g := randomGame(rng, start.Game, 30)
			if again := draft(t, g.String(), words); !again.isSame(g) || again.Slips != nil {
				t.Errorf("%s: %s is read as %s, %v", words, g, again, again.Slips)
			}
		}
	}
}

func TestTheScreenDropsOnlyCookedGames(t *testing.T) {
	rng, dropped := rand.New(rand.NewPCG(2, 2)), 0
	for _, words := range conditions {
		parent := randomGame(rng, draft(t, "", words).Game, 2)
		passed := parent.screen()
		for i, m := range parent.nextMoves() {
			if !slices.Contains(passed, i) && i%3 == 0 {
				dropped++
				plain := &solve.Solver{Threads: 1, Plain: true}
				if answer, _, err := isUnique(t.Context(), plain, parent.Then(m)); answer != No {
					t.Errorf("%s: %s is dropped, but unique: %s, %v", words, parent.Then(m), answer, err)
				}
			}
		}
	}
	if dropped < 20 {
		t.Errorf("only %d games were dropped", dropped)
	}
}

func texts(t *testing.T, o Outcome, err error) (all []string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range o.Finds {
		all = append(all, f.Text)
	}
	return all
}

func TestAnExhaustedSearchHasAllThatThePlainOneHas(t *testing.T) {
	d := draft(t, "1.e4 d5", "Circe")
	var want []string
	for _, m := range d.nextMoves() {
		if answer, _, _ := isUnique(t.Context(), &solve.Solver{Threads: 1, Plain: true}, d.Then(m)); answer == Yes {
			want = append(want, d.Then(m).String())
		}
	}
	o, err := Search{Bench: bench(2), Most: 100}.Continuations(t.Context(), d, 1, 1)
	got := texts(t, o, err)
	slices.Sort(got)
	slices.Sort(want)
	if !o.Exhausted || len(want) < 10 || !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestContinuationsMeetTheDemandsWithAnyThreads(t *testing.T) {
	d := draft(t, "1.e4 d5", "Andernach")
	var first []string
	for _, threads := range []int{1, 3} {
		s := Search{Bench: bench(threads), Most: 2, Demands: Demands{Keep: []string{"exd5"}, Needed: true}}
		o, err := s.Continuations(t.Context(), d, 2, 3)
		got := texts(t, o, err)
		if len(got) != 4 || o.Finds[0].Plies != 5 || o.Finds[3].Plies != 4 ||
			first != nil && !slices.Equal(got, first) {
			t.Fatalf("got %v after %v", got, first)
		}
		first = got
	}
	for _, text := range first {
		if h := survey(t.Context(), t, draft(t, text, "Andernach")); h.Sound() != Yes ||
			!strings.Contains(text, "exd5") {
			t.Errorf("%s: %+v", text, h)
		}
	}
}

func TestAConditionThatIsNotNeededGivesNoGame(t *testing.T) {
	s := Search{Bench: bench(1), Most: 1, Demands: Demands{Needed: true}}
	o, err := s.Continuations(t.Context(), draft(t, "", "Circe"), 1, 1)
	if got := texts(t, o, err); got != nil || !o.Exhausted {
		t.Errorf("got %+v", o)
	}
}

func TestAThemeIsFound(t *testing.T) {
	s := Search{Bench: bench(2), Most: 1, Demands: Demands{Themes: []string{theme.Switchback}}}
	o, err := s.Continuations(t.Context(), draft(t, "1.e4 e5 2.Ba6", ""), 3, 3)
	if got := texts(t, o, err); len(got) != 1 || !slices.Contains(o.Finds[0].ThemeNames(), theme.Switchback) {
		t.Errorf("got %+v", o)
	}
}

func TestThemesAreJoinedByAndOrNot(t *testing.T) {
	s := Search{Bench: bench(2), Most: 1, Demands: Demands{Themes: []string{"(umnov or phoenix) and not switchback"}}}
	o, err := s.Continuations(t.Context(), draft(t, "1.d4 Sf6 2.d5", ""), 1, 1)
	if got := texts(t, o, err); got != nil {
		t.Errorf("no move can reach d5 at once, but got %q", got)
	}
	o, err = s.Continuations(t.Context(), draft(t, "1.e4 Sf6 2.e5", ""), 1, 1)
	if got := texts(t, o, err); len(got) != 1 || !slices.Equal(o.Finds[0].ThemeNames(), []string{theme.Umnov}) {
		t.Errorf("got %+v", o)
	}
	for _, text := range []string{theme.Zilahi, "umnov and", ""} {
		if _, err := ParseDemand(text); err == nil {
			t.Errorf("%q is taken", text)
		}
	}
}

func TestVersions(t *testing.T) {
	s := Search{Bench: bench(2), Most: 5, Demands: Demands{Keep: []string{"Sf3"}}}
	o, err := s.Versions(t.Context(), draft(t, "1.e4 e5 2.Sf3 Sc6", ""), 1)
	if got := texts(t, o, err); !slices.Equal(got, []string{"1.Sf3 e5 2.Sxe5 Sc6"}) || o.Finds[0].Changes != 1 {
		t.Errorf("got %+v", o)
	}
	s.Most, s.Keep = 1, []string{"Sb3", "Sb6"}
	o, err = s.Versions(t.Context(), draft(t, "NRBQKBNR: 1.Sb3 Sb6", ""), 1)
	if got := texts(t, o, err); len(got) != 1 || o.Finds[0].Array == "NRBQKBNR" {
		t.Errorf("got %+v", o)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{"", "NRBQKBNR: 1.Sb3 dia", "1.e4 (1.d4) e5 *", "1.e5", "[FEN \"8/8\"]\n1.e4"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if d, err := read(text, ""); err == nil && d.Position() == nil {
			t.Errorf("%q gives an illegal game", text)
		}
	})
}
