package patience

import (
	"fmt"
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
)

func read(t testing.TB, text string) Position {
	t.Helper()
	p, err := Read(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestDealsAreProperAndFair(t *testing.T) {
	const deals = 3000
	for _, biased := range []bool{false, true} {
		pairs := map[uint64]int{}
		for seed := range uint64(deals) {
			p := Deal(seed, biased)
			if _, home := p.squares(); read(t, p.String()) != p || home&^(pawnHomes[0]|pawnHomes[1]) != 0 {
				t.Fatalf("%s is no proper deal", p)
			}
			pairs[(p.pawns[0]|p.pawns[1])&bitboard.FileA]++
		}
		counts := slices.Collect(maps.Values(pairs))
		if even := slices.Max(counts) < 3*slices.Min(counts)/2; len(pairs) != 15 || even == biased {
			t.Errorf("with biased=%t the pairs of ranks come %v times", biased, counts)
		}
	}
}

func TestRules(t *testing.T) {
	const knightsOut = "r1bqkbnr/pppppppp/2n5/8/8/5N2/PPPPPPPP/RNBQKB1R"
	for _, c := range []struct {
		rules           Rules
		position, moves string
		want            string
	}{
		{Simple, knightsOut, "Ng1 Nb8", "all men are home after 6 turns"},
		{Simple, knightsOut, "Nb4", "no white knight that is out has such a move"},
		{Simple, knightsOut, "Nb1-c3", "a man at home is frozen"},
		{Simple, knightsOut, "--", "moving is compulsory"},
		{Simple, knightsOut, "Nd2", "there are no captures"},
		{Simple, "rnbqkbnr/pppppppp/8/8/4P3/4KN2/PPPP1PPP/RNBQ1B1R", "Ng1",
			"the white king on e3 must come home first"},
		{Simple, "rnbqkbnr/ppp1pppp/8/3p4/8/5N2/PPPPPPPP/RNBQKB1R", "Ng1 d6 d7", "all men are home after 4 turns"},
		{Simple, "rnbqkbnr/ppp1pppp/8/3p4/8/5N2/PPPPPPPP/RNBQKB1R", "Ng1 d7", "one square back"},
		{Duo, "rnbqkbnr/ppp1pppp/8/3p4/8/5N2/PPPPPPPP/RNBQKB1R", "Ng1", "White is home first"},
		{Simple, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR", "", "lost after 0 turns"},
		{Inventor, "rnbqkbnr/pppppppp/8/8/8/R4N2/PPPPPPPP/1NBQKB1R", "Ng1", "a score of 1 man left, worth 5"},
	} {
		g := Begin(read(t, c.position), c.rules)
		if err := g.Replay(c.moves); !strings.Contains(fmt.Sprint(err, g.State()), c.want) {
			t.Errorf("%s in %s gives %v, %s", c.moves, c.position, err, g.State())
		}
	}
}

func TestSolutionsReplay(t *testing.T) {
	solutions := 0
	for seed := scatter.Seed(); solutions < scatter.Count(3); seed++ {
		p := Deal(seed, false)
		if r := (Solver{Memory: 1 << 22}).Solve(t.Context(), p); r.Game != nil {
			g := Begin(p, Simple)
			if err := g.Replay(r.String()); err != nil ||
				g.Now().String()[:43] != "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR" || !g.Undo() || g.IsFinished() {
				t.Fatalf("%s: %v in\n%s", p, err, r)
			}
			solutions++
		}
	}
}

// smallDeal has a pawn and two pieces out of place, so that a search without the walls can finish too.
func smallDeal(t *testing.T, rng *rand.Rand) Position {
	t.Helper()
	p, side := read(t, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"), board.Side(rng.IntN(2))
	pawn := bitboard.Of(board.Square(8 + 40*int(side) + rng.IntN(8)))
	p.pawns[side] ^= pawn | bits.RotateLeft64(pawn, 16*side.Forward())
	for range 2 {
		occupied, _ := p.squares()
		free := slices.Collect(bitboard.Squares(^occupied))
		p.pieces[side][rng.IntN(len(order))] = free[rng.IntN(len(free))]
	}
	p.sortPairs(side)
	return p
}

func TestWallsLoseNoSolution(t *testing.T) {
	rng, verdicts := rand.New(rand.NewPCG(scatter.Seed(), 3)), map[bool]int{}
	for range scatter.Count(60) {
		p := smallDeal(t, rng)
		got, want := Solver{Memory: 1 << 28}.Solve(t.Context(),
			p), Solver{Memory: 1 << 28, Plain: true}.Solve(t.Context(), p)
		verdicts[got.Game != nil]++
		if !got.Proved || !want.Proved || (got.Game == nil) != (want.Game == nil) {
			t.Fatalf("%s has\n%sand without the walls\n%s", p, got, want)
		}
	}
	if len(verdicts) < 2 {
		t.Errorf("all positions are alike: %v", verdicts)
	}
}

// fewestOut visits every position, in no special order, and returns the fewest men that a finished game leaves out.
func fewestOut(r Rules, start Position) int {
	fewest, seen := 32, map[Position]bool{start: true}
	for todo := []Position{start}; len(todo) > 0; todo = todo[1:] {
		p := todo[0]
		moves, _ := r.advance(&p, nil)
		if len(moves) == 0 {
			fewest = min(fewest, p.menOut())
		}
		for _, m := range moves {
			next := p
			next.play(m)
			if !seen[next] {
				seen[next], todo = true, append(todo, next)
			}
		}
	}
	return fewest
}

func TestSolverAgreesWithBreadthFirstSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(scatter.Seed(), 4))
	for range scatter.Count(40) {
		p := smallDeal(t, rng)
		for _, rules := range []Rules{Simple, Inventor} {
			got, want := Solver{Rules: rules, Memory: 1 << 28}.Solve(t.Context(), p), fewestOut(rules, p)
			isRight := got.Game == nil && (rules == Simple && want > 0 || want == 32)
			if got.Game != nil {
				men, _ := got.Game.Score()
				isRight = men == want && got.Game.IsFinished()
			}
			if !got.Proved || !isRight {
				t.Fatalf("%s leaves %d men out under the %s rules, but has\n%s", p, want, RuleNames[rules], got)
			}
		}
	}
}

func FuzzReplay(f *testing.F) {
	f.Add("r1bqkbnr/pppppppp/2n5/8/8/5N2/PPPPPPPP/RNBQKB1R 1", "1. Nf3-g1 -- Nb8 # done")
	f.Fuzz(func(t *testing.T, position, moves string) {
		if p, err := Read(position); err == nil {
			g, again := Begin(p, Simple), Begin(p, Simple)
			_ = g.Replay(moves)
			if err := again.Replay(g.Record()); err != nil || again.Now() != g.Now() {
				t.Errorf("%v in\n%s", err, g.Record())
			}
		}
	})
}
