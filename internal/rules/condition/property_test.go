package condition_test

import (
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/search/retro"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// examples returns the input that brings in each rule and each walk, by name.
func examples() map[string][]string {
	all := map[string][]string{}
	for _, d := range condition.Catalogue() {
		all[d.English()] = forms(d)
	}
	for kind := board.FirstFairy; kind < piece.Kinds; kind++ {
		if piece.IsKing(kind) || piece.NeedsRule(kind) {
			continue // each side has its king already, and a rule has its own examples
		}
		letters := piece.Letters(problem.English, kind)
		all["walk "+letters] = []string{fmt.Sprintf("Pieces White %s@ Black %[1]s@", letters)}
	}
	all["neutrals"] = []string{"Pieces Neutral R@ P@", "Pieces Neutral G@ S@"}
	return all
}

// randomProblem scatters so many units besides the kings, and gives each @ a free square.
func randomProblem(rng *rand.Rand, units int, example, stipulation string) string {
	s := scatter.Setup(rng, units)
	for s.Find(board.Piece{Kind: board.King}) == nil ||
		s.Find(board.Piece{Side: board.Black, Kind: board.King}) == nil {
		s = scatter.Setup(rng, units)
	}
	pieces := scatter.Pieces(s.Geometry, s.At)
	for strings.Contains(example, "@") {
		if sq := board.Square(s.Files + rng.IntN(s.Size()-2*s.Files)); s.At(sq).IsEmpty() {
			s.Put(sq, board.Piece{Kind: board.Pawn})
			example = strings.Replace(example, "@", s.Name(sq), 1)
		}
	}
	return fmt.Sprintf("Pieces %s\n%s\nStipulation %s\n", pieces, example, stipulation)
}

// forEachExample calls try until it has been able to use so many random problems.
func forEachExample(t *testing.T, count int, try func(t *testing.T, rng *rand.Rand, example string) bool) {
	for name, list := range examples() {
		if !isSampled(name) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rng := rand.New(rand.NewPCG(scatter.Seed(), uint64(crc32.ChecksumIEEE([]byte(name)))))
			for _, example := range list {
				for used, tried := 0, 0; used < scatter.Count(count); tried++ {
					if try(t, rng, example) {
						used++
					} else if tried > 200*(used+1) {
						t.Fatalf("every problem with %q is refused", example)
					}
				}
			}
		})
	}
}

// isSampled takes every rule, but without KELPIE_SCALE only one in four of the walks, short names and one-sided forms.
func isSampled(name string) bool {
	d := condition.Called(name)
	isDerived := strings.HasPrefix(name, "walk ") || d != nil && (d.IsOwn() || d.Means != "")
	return !isDerived || (uint64(crc32.ChecksumIEEE([]byte(name)))+scatter.Seed())%4 < uint64(scatter.Count(1))
}

// atLeast returns a counter, and fails a test that ends with less. A run of single subtests is exempt.
func atLeast(t *testing.T, least int64, what string) *atomic.Int64 {
	count := new(atomic.Int64)
	t.Cleanup(func() {
		t.Logf("%d %s", count.Load(), what)
		if count.Load() < least && !strings.Contains(flag.Lookup("test.run").Value.String(), "/") {
			t.Errorf("only %d %s, not %d", count.Load(), what, least)
		}
	})
	return count
}

func begin(input string) *fairy.Game {
	p, err := popeye.NewReader(strings.NewReader(input)).Next()
	if err != nil {
		return nil
	}
	d := condition.Dressed(p.Conditions, &p.Diagram)
	b := fairy.NewRuleSet(&board.Setup{Diagram: *d, Castling: board.OrthodoxCastling(d)})
	b.Goals, b.OwnPieces = p.Stipulation.Play.Goals(), p.OwnPieces
	if condition.Write(b, p.Conditions) != nil {
		return nil
	}
	if g := b.Begin(); !g.InCheck(board.Black) {
		return g
	}
	return nil
}

type snapshot struct {
	cells [board.MaxSquares]fairy.Unit
	key   game.Key
}

func snapshotOf(g *fairy.Game) (s snapshot) {
	for sq := range board.Square(g.Size()) {
		s.cells[sq] = g.Unit(sq)
	}
	s.key = g.Key()
	return s
}

func sorted(moves []game.Move) []game.Move { return slices.Sorted(slices.Values(moves)) }

// In random games undo restores position and key, the shortcuts change no answer, and the effects tell the whole move.
func TestRandomPlay(t *testing.T) {
	forEachExample(t, 3, func(t *testing.T, rng *rand.Rand, example string) bool {
		input := randomProblem(rng, 8, example, []string{"#1", "=1"}[rng.IntN(2)])
		plain := begin(input)
		if plain == nil {
			return false
		}
		tuned, played := fairy.Tune(begin(input)), ""
		for range 12 {
			if fault := compare(plain, tuned); fault != "" {
				t.Fatalf("%safter%s: %s", input, played, fault)
			}
			moves := plain.Moves(nil)
			if len(moves) == 0 {
				break
			}
			m := moves[rng.IntN(len(moves))]
			before := scatter.Diagram(plain)
			plain.Play(m)
			tuned.Play(m)
			last := plain.Last()
			played += " " + notation.Style{Geometry: plain.Geometry(), OwnPieces: plain.OwnPieces}.Move(&last)
			if !scatter.Tells(&last, before, scatter.Diagram(plain)) {
				t.Fatalf("%safter%s the effects give another board", input, played)
			}
		}
		return true
	})
}

func compare(plain *fairy.Game, tuned fairy.Tuned) (fault string) {
	before, moves := snapshotOf(plain), sorted(plain.Moves(nil))
	candidatesFor := func(kind problem.GoalKind) []game.Move { return tuned.Candidates(problem.Goal{Kind: kind}, nil) }
	candidates, mates, stalemates := candidatesFor(problem.Check), candidatesFor(problem.Mate),
		candidatesFor(problem.Stalemate)
	compellers, doubles := tuned.SelfmateCandidates(nil), candidatesFor(problem.DoubleStalemate)
	switch {
	case tuned.CanAvoidChecking() && !anyMove(plain, false) && anyMove(plain, true):
		return "a side is said to spoil, though its every move checks"
	case len(slices.Compact(slices.Clone(moves))) != len(moves):
		return "a move is listed twice"
	case !slices.Equal(moves, sorted(tuned.Moves(nil))):
		return "the shortcuts give other moves"
	case tuned.CountMoves() != len(moves):
		return "the shortcuts count other moves"
	case plain.CanMove() != tuned.CanMove():
		return "the shortcuts give another answer to CanMove"
	case slices.ContainsFunc(slices.Concat(candidates, mates, stalemates, doubles, compellers), func(m game.Move) bool {
		return !slices.Contains(moves, m)
	}):
		return "a candidate is illegal"
	}
	for _, m := range moves {
		plain.Play(m)
		tuned.Play(m)
		checks := plain.InCheck(plain.ToMove())
		if snapshotOf(plain) != snapshotOf(tuned.Game) || checks != tuned.InCheck(tuned.ToMove()) {
			return "a move leads to another position with the shortcuts"
		}
		if checks && !slices.Contains(candidates, m) {
			return "a check is no candidate"
		}
		if !slices.Contains(compellers, m) && !anyMove(plain, false) && anyMove(plain, true) {
			return "a move that leaves only checks is no compeller"
		}
		if mobile := plain.CanMove(); mobile != tuned.CanMove() {
			return "after a move the shortcuts give another answer to CanMove"
		} else if !mobile && (checks && !slices.Contains(mates, m) || !checks && !slices.Contains(stalemates, m)) {
			return "a move that leaves no other is no candidate"
		} else if !mobile && !checks && !slices.Contains(doubles, m) {
			plain.Pass()
			if !plain.CanMove() {
				return "a double stalemate is no candidate"
			}
			plain.Undo()
		}
		plain.Undo()
		tuned.Undo()
	}
	if snapshotOf(plain) != before || snapshotOf(tuned.Game) != before {
		return "undo does not restore position and key"
	}
	return ""
}

// anyMove reports whether some legal move gives check, or whether some gives none.
func anyMove(g *fairy.Game, checks bool) bool {
	return slices.ContainsFunc(g.Moves(nil), func(m game.Move) bool {
		g.Play(m)
		defer g.Undo()
		return g.InCheck(g.ToMove()) == checks
	})
}

// The table makes this a test of the key too: whatever decides the further play must be in it.
func TestPrunedSearchEqualsPlain(t *testing.T) {
	stipulations := []string{"#2", "x2", "+2", "h#1.5", "h+1.5", "hx1.5", "ser-hx2", "ser-+3", "ser-x3", "hs#1.5"}
	forEachExample(t, 2, func(t *testing.T, rng *rand.Rand, example string) bool {
		stipulation := stipulations[rng.IntN(len(stipulations))]
		if slices.Contains(retro.Defensive, retro.Type(strings.Fields(example)[1])) {
			stipulation = "-1 & x1"
		}
		input := randomProblem(rng, 3, example, stipulation) + "Option Try Variation MaxSolutions 100"
		want := answer(t, &solve.Solver{Threads: 1, Plain: true}, input)
		if got := answer(t, &solve.Solver{Threads: 2, Memory: 1 << 20}, input); got != want {
			t.Fatalf("%s\ngives\n%s\nnot\n%s", input, got, want)
		}
		return !strings.HasPrefix(want, "refused")
	})
}

func TestEveryRuleIsExplainedAndNamedOnce(t *testing.T) {
	seen := map[string]bool{}
	for _, d := range condition.Catalogue() {
		if d.About == "" && d.Means == "" {
			t.Errorf("%s has no explanation", d.English())
		}
		for lang, name := range d.Names {
			key := fmt.Sprint(lang, strings.ToLower(name), d.When == nil)
			if name == "" || seen[key] {
				t.Errorf("the name %q of %s is empty or taken", name, d.English())
			}
			seen[key] = true
		}
	}
}
