package mining

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// holesBut keeps tables small. It leaves only some squares, and the homes of the kings.
func holesBut(squares string) string {
	words := " Hole "
	for sq := range board.Square(board.Orthodox.Size()) {
		if name := board.Orthodox.Name(sq); !strings.Contains(squares+"e1e8", name) {
			words += name
		}
	}
	return words
}

var (
	corner    = holesBut("a8b8c8a7b7c7a6b6c6")
	firstRank = holesBut("a1b1c1d1a2b2c2d2a3b3c3d3")
)

type trial struct{ material, stipulation, condition, piece string }

func (c trial) request(t testing.TB) Request {
	rules := &compile.Request{Pieces: strings.Fields(c.piece)}
	if c.condition != "" {
		if err := popeye.SetConditions(rules, c.condition); err != nil {
			t.Fatal(err)
		}
	}
	d, start, err := rules.Position()
	if err != nil {
		t.Fatal(err)
	}
	r := Request{Game: d, Options: start.Options, Material: c.material, Help: c.stipulation[0] == 'h',
		Goal: problem.Mate, Solutions: 1, Memory: 1 << 30, Threads: 2}
	if strings.HasSuffix(c.stipulation, "=") {
		r.Goal = problem.Stalemate
	}
	return r
}

func mined(t testing.TB, r Request) *Result {
	result, err := Mine(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// compareWithSolver takes positions at random, a few for each length and number of solutions, with rights and without.
func compareWithSolver(t *testing.T, c trial, mostPlies, each int) {
	request := c.request(t)
	request.Solutions = 4
	r := mined(t, request)
	s, table, random := r.search, r.table, rand.New(rand.NewPCG(1, 2))
	checker := check.Checker{Solver: &solve.Solver{Threads: 1, Memory: 1 << 22}, NoCodex: true}
	taken, solved := map[[3]int]int{}, 0
	compare := func(place, holder uint32, image, kind int) {
		side := table.sideAt(place)
		v := s.valueOf(table.get(holder), side)
		class := [3]int{v.plies, v.solutions, kind}
		if table.get(holder) == void || s.defends(side) || v.plies == 0 || v.plies > mostPlies && v.plies < never ||
			taken[class] == each {
			return
		}
		taken[class]++
		var cursor tablebase.Cursor
		table.Seek(&cursor, place)
		at, plies := table.imageOf(&cursor.At, image), min(v.plies, 5+int(side))
		if v.plies < never {
			plies, solved = v.plies, solved+1
		}
		p := problemOf(r, &at, plies)
		got := checker.Check(t.Context(), p, check.Intent{Count: "5"})[0]
		if min(got.Found, s.many) != v.solutions || got.Verdict == check.Short || got.Verdict == check.Refused {
			t.Errorf("%s %s: mined %d solutions, but the solver has %d (%s: %s)",
				s.Game.Dialect().Placement(&p.Diagram),
				p.Stipulation.Text, v.solutions, got.Found, got.Verdict, got.Detail)
		}
	}
	hasRights := map[uint32]bool{}
	for _, i := range random.Perm(len(table.castlers)) {
		castler := table.castlers[i]
		hasRights[castler.place] = true
		kind := 1
		if table.get(castler.extra)&^listed != table.get(castler.place)&^listed {
			kind = 2
		}
		compare(castler.place, castler.extra, castler.image, kind)
	}
	for range min(table.size(), 1<<21) {
		if place := random.Uint32N(table.size()); !hasRights[place] {
			compare(place, place, 0, 0)
		}
	}
	if solved < 3 {
		t.Errorf("only %d positions had a solution", solved)
	}
}

func problemOf(r *Result, at *tablebase.Squares, plies int) *problem.Problem {
	s := r.search
	goal := problem.Goal{Kind: s.Goal}
	demand := problem.Demand{Goal: goal, CounterGoal: goal, Plies: plies + 1}
	if s.Help {
		demand.Genre, demand.Plies = "h", plies
	}
	p := &problem.Problem{Diagram: board.Diagram{Geometry: board.Orthodox}, Conditions: s.Game.Conditions}
	p.Stipulation, _ = demand.Stipulation(board.Orthodox)
	for _, u := range placed(r.table.men, at, nil) {
		p.Diagram.Put(u.Square, u.Piece)
	}
	return p
}

func TestTheSolverAgrees(t *testing.T) {
	for _, c := range []trial{
		{"KPvK", "h#", "", ""}, {"KPvK", "=", "", ""}, {"KRvK", "h#", "", ""}, {"KRvK", "#", "", ""},
		{"KRvKN", "h=", "Andernach" + corner, ""}, {"KRvKG", "h#", corner, "G"}, {"KPvKR", "h#", corner, ""},
		{"KRRvK", "#", corner, ""}, {"KRvKN", "h#", "Circe" + firstRank, ""},
		{"KRvKR", "h=", "Madrasi" + corner, ""}, {"KQvK", "#", "BlackMaximummer" + firstRank, ""},
	} {
		name, _, _ := strings.Cut(c.condition, "Hole")
		t.Run(c.material+c.stipulation+name, func(t *testing.T) { compareWithSolver(t, c, 7, 3) })
	}
}

func TestTheReferenceAgrees(t *testing.T) {
	for _, c := range []trial{{"KPvKR", "h#", corner, ""}, {"KRvKN", "#", "Circe" + corner, ""}} {
		r := c.request(t)
		fast := mined(t, r)
		r.Plain = true
		if plain := mined(t, r); len(fast.Counts) == 0 || !slices.Equal(fast.Counts, plain.Counts) {
			t.Errorf("%s: %v, but the reference has %v", c.material, fast.Counts, plain.Counts)
		}
	}
}

// A condition that changes nothing here takes away the bitboards and the symmetry.
func TestOrthodoxShortcutsLoseNothing(t *testing.T) {
	fast := mined(t, trial{"KPvK", "h#", "", ""}.request(t))
	general := mined(t, trial{"KPvK", "h#", "Madrasi", ""}.request(t))
	// The length is that of osick/helpmate-tablebase.
	if len(fast.Counts) != 14 || !slices.EqualFunc(fast.Counts, general.Counts,
		func(a, b int64) bool { return 2*a == b }) {
		t.Errorf("%v without mirror images, and %v with them", fast.Counts, general.Counts)
	}
}

func TestWhatCannotBeMinedIsRefused(t *testing.T) {
	for want, c := range map[string]trial{
		"positions to work out, and the limit is": {material: "KQRvKRN"},
		"MB, and -maxmem allows 1024 MB":          {material: "KRPvKN"},
		"has no tables":                           {material: "KQvK", condition: "BackHome"},
		"the material has no grasshopper":         {material: "KPvK", piece: "G"},
		"the men grow in number":                  {material: "KQvK", condition: "Sentinelles"},
	} {
		c.stipulation = "h#"
		if _, err := Mine(t.Context(), c.request(t)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: %v", c, err)
		}
	}
}

func BenchmarkHelpmates(b *testing.B) {
	r := trial{"KPvKN", "h#", "", ""}.request(b)
	for b.Loop() {
		mined(b, r)
	}
}

// The solver is too slow for long direct play, but the tables know it.
func TestDirectMatesAreThoseOfTheTables(t *testing.T) {
	r := mined(t, trial{"KPvK", "#", "", ""}.request(t))
	rules, err := tablebase.NewRules(r.search.Game, r.search.Options, board.Geometry{}, false)
	if err != nil || len(r.Counts) < 50 {
		t.Fatal(err, r.Counts)
	}
	store := &tablebase.Store{Rules: rules, Memory: 1 << 26, Threads: 2}
	for plies := 3; plies < len(r.Counts); plies += 2 {
		for d := range r.Diagrams(plies) {
			position := &variant.Position{Setup: board.Setup{Diagram: *d}, Options: r.search.Options}
			moves, _, err := store.Values(t.Context(), position)
			want := tablebase.Value{Winner: board.White, Plies: plies}
			if err != nil || moves[0].Value != want || len(moves) > 1 && moves[1].Value == want {
				t.Errorf("%d plies, but the tables have %v, %v", plies, moves, err)
			}
			break
		}
	}
}
