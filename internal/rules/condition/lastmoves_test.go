package condition_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
)

// cornered returns a problem with the black king on the edge and few units, mostly near it, so that mates and
// stalemates are common.
func cornered(rng *rand.Rand, example string) string {
	king := board.Square([]int{0, 7, 56, 63, 63, 3, 24, 60}[rng.IntN(8)])
	taken, geometry := board.SetOf(king), board.Orthodox
	place := func() string {
		for {
			sq := geometry.Step(king, rng.IntN(9)-4, rng.IntN(9)-4)
			if sq != board.NoSquare && !taken.Has(sq) && geometry.Rank(sq)%7 != 0 {
				taken = taken.With(sq)
				return geometry.Name(sq)
			}
		}
	}
	units := func(count int) (list string) {
		for range count {
			list += " " + strings.Fields("Q R R B S S P P G L")[rng.IntN(8+2*rng.IntN(2))] + place()
		}
		return list
	}
	input := fmt.Sprintf("Pieces White K%s%s Black K%s%s\n%s\nStipulation h#1\n",
		place(), units(1+rng.IntN(3)), geometry.Name(king), units(1+rng.IntN(2)), example)
	for strings.Contains(input, "@") {
		input = strings.Replace(input, "@", place(), 1)
	}
	return input
}

// endings says whether some move mates, and whether some stalemates.
func endings(g game.Game, moves []game.Move) (mates, stalemates bool) {
	for _, m := range moves {
		g.Play(m)
		if !g.CanMove() {
			checks := g.InCheck(g.ToMove())
			mates, stalemates = mates || checks, stalemates || !checks
		}
		g.Undo()
	}
	return mates, stalemates
}

func TestEveryLastMoveAndItsPreparationAreKept(t *testing.T) {
	ends, cuts := atLeast(t, 500, "moves prepare a goal"), atLeast(t, 2000, "moves are cut")
	forEachExample(t, 3, func(t *testing.T, rng *rand.Rand, example string) bool {
		return keepsLastMoves(t, rng, example, ends, cuts)
	})
}

// The rules that the filters know best get more positions, also in pairs.
func TestLastMovesAreKeptUnderCommonRules(t *testing.T) {
	ends, cuts := atLeast(t, 80, "moves prepare a goal"), atLeast(t, 800, "moves are cut")
	rng := rand.New(rand.NewPCG(scatter.Seed(), 1))
	rules := []string{
		"Condition Circe", "Condition PWC", "Condition CirceParrain", "Condition AntiCirce", "Condition HaanerChess",
		"Condition Madrasi", "Condition BiWoozles", "Condition ChecklessChess", "Condition Andernach",
		"Condition UltraSchachZwang", "Condition MarsCirce", "Pieces Neutral R@", "Pieces White N@ Black LE@", "", "",
		"Condition DangerCirce", "Condition CirceTake&Make", "Condition Circe Symmetry Strict", "Pieces Black P@ P@",
		"Condition ActuatedRevolvingBoard",
	}
	for range scatter.Count(500) {
		example := rules[rng.IntN(len(rules))]
		if rng.IntN(3) == 0 {
			example += "\n" + rules[rng.IntN(len(rules))]
		}
		keepsLastMoves(t, rng, example, ends, cuts)
	}
}

// A boxed king and a few pawns make stalemates in which one move stops as many steps as any move can.
func TestStalematesOfSeveralPawnsAreKept(t *testing.T) {
	ends, cuts := atLeast(t, 100, "moves prepare a goal"), atLeast(t, 20, "moves are cut")
	rng := rand.New(rand.NewPCG(scatter.Seed(), 2))
	rules := []string{"", "Condition Circe", "Condition PWC", "Condition CirceTake&Make", "Condition Circe Super"}
	for range scatter.Count(100) {
		squares := rng.Perm(20)
		name := func(i int) string { return board.Orthodox.Name(board.Orthodox.Square(squares[i]%5, 2+squares[i]/5)) }
		input := fmt.Sprintf("Pieces White Kf7 Pg6 R%s S%s P%s Black Kh8 Pg7 P%s P%s %s%s\n%s\nStipulation h=1\n",
			name(0), name(1), name(2), name(3), name(4), []string{"P", "P", "S"}[rng.IntN(3)], name(5),
			rules[rng.IntN(len(rules))])
		keepsLastMovesOf(t, input, ends, cuts)
	}
}

// Checks and captures near both kings make moves that leave only checks.
func TestSelfmatesAreKeptWhenVictimsReturn(t *testing.T) {
	compelling := atLeast(t, 20, "moves leave only checks")
	rng := rand.New(rand.NewPCG(scatter.Seed(), 3))
	rules := []string{"Condition Circe", "Condition PWC", "Condition CirceTake&Make", "Condition Circe Super"}
	for range scatter.Count(400) {
		input := cornered(rng, rules[rng.IntN(len(rules))]+"\nPieces White Q@ P@ Black B@")
		plain := begin(input)
		if plain == nil {
			continue
		}
		candidates := fairy.Tune(begin(input)).SelfmateCandidates(nil)
		for _, m := range plain.Moves(nil) {
			plain.Play(m)
			if !anyMove(plain, false) && anyMove(plain, true) {
				compelling.Add(1)
				if !slices.Contains(candidates, m) {
					t.Fatalf("%s%+v is lost", input, plain.Last())
				}
			}
			plain.Undo()
		}
	}
}

func keepsLastMoves(t *testing.T, rng *rand.Rand, example string, ends, cuts *atomic.Int64) bool {
	input := randomProblem(rng, 3, example, "=1")
	// Some rules leave no king in a corner, or need more room than there is near it.
	if strings.Count(example, "@") <= 6 && rng.IntN(8) > 0 {
		input = cornered(rng, example)
	}
	return keepsLastMovesOf(t, input, ends, cuts)
}

func keepsLastMovesOf(t *testing.T, input string, ends, cuts *atomic.Int64) bool {
	plain := begin(input)
	if plain == nil {
		return false
	}
	tuned := fairy.Tune(begin(input))
	if fault := compare(plain, tuned); fault != "" {
		t.Fatalf("%s%s", input, fault)
	}
	if !plain.InCheck(board.White) {
		plain.Pass()
		tuned.Pass()
	}
	goals, moves := [2]problem.Goal{{Kind: problem.Mate}, {Kind: problem.Stalemate}}, plain.Moves(nil)
	var listed, kept [2][]game.Move
	for i, goal := range goals {
		listed[i], kept[i] = tuned.Preparations(goal, nil), tuned.KeepPreparations(goal, slices.Clone(moves))
		cuts.Add(int64(len(moves) - len(listed[i])))
	}
	for _, m := range moves[:min(len(moves), 40)] {
		plain.Play(m)
		tuned.Play(m)
		var reached, found [2]bool
		reached[0], reached[1] = endings(plain, plain.Moves(nil))
		found[0], _ = endings(tuned, tuned.Candidates(goals[0], nil))
		_, found[1] = endings(tuned, tuned.Candidates(goals[1], nil))
		for i, goal := range goals {
			if !reached[i] {
				continue
			}
			ends.Add(1)
			if !found[i] || !slices.Contains(listed[i], m) || !slices.Contains(kept[i], m) {
				t.Fatalf("%s%s after %+v is lost", input, goal.Kind.Sign(), plain.Last())
			}
		}
		plain.Undo()
		tuned.Undo()
	}
	return true
}

// These rules bring shortcuts that count only where they stand alone.
func TestLastMovesAreKeptUnderRulesWithOwnShortcuts(t *testing.T) {
	ends, cuts := atLeast(t, 50, "moves prepare a goal"), atLeast(t, 100, "moves are cut")
	rng := rand.New(rand.NewPCG(scatter.Seed(), 2))
	rules := []string{
		"Leffie", "Isardam", "Isardam TypeB", "Isardam RexInclusive", "MessignyChess", "CastlingChess", "Rokagogo",
		"ExchangeCastling", "Woozles", "BiHeffalumps", "HaanerChess", "ChameleonChess", "BGL 3", "BGL 4.5",
		"BGL 5 1.2", "BiWoozles", "Madrasi", "EiffelChess",
	}
	extras := []string{"", "", "Pieces Neutral R@", "Pieces Neutral P@", "Pieces White G@ Black G@ L@"}
	for range scatter.Count(400) {
		example := "Condition " + rules[rng.IntN(len(rules))] + "\n" + extras[rng.IntN(len(extras))]
		keepsLastMoves(t, rng, example, ends, cuts)
	}
}
