package condition_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame/bound"
)

// sharpened holds conditions under which the bound cuts more than the one by which tasks are made.
var sharpened = []string{
	"Circe", "Circe RexInclusive", "CirceAssassin", "MirrorCirce", "ChameleonCirce", "Sentinelles",
	"Sentinelles PionAdvers MaximumWhite 12 MaximumBlack 12 MaximumTotal 24",
	"Sentinelles MaximumWhite 12 MaximumBlack 12 MaximumTotal 24", "HaanerChess", "Masand", "MasandGeneralised",
	"Breton", "DuellistChess", "FaceToFace", "BackToBack", "PhantomChess", "MessignyChess",
	"EinsteinChess", "AnnanChess", "MarsCirce", "Madrasi", "Take&MakeChess", "Make&TakeChess", "AntiCirce",
	"LostPieces", "Breton Adverse", "Breton PY", "MessignyChess RexExclusive", "SwappingKings",
	"WhiteOscillatingKings BlackOscillatingKings", "CastlingChess", "ExchangeCastling", "Wormholes @ @ @ e8 b1",
	"Imitator @", "PWC",
}

// violentMove prefers captures, checks and special moves, and then long steps, which may be taken en passant.
func violentMove(rng *rand.Rand, g *fairy.Game) game.Move {
	if rng.IntN(2) == 0 {
		return game.Move(livelyMove(rng, g))
	}
	moves := g.Moves(nil)
	rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	best, most := game.Move(0), -1
	for _, m := range moves {
		g.Play(m)
		merit := min(int(g.Played.Manner()), 3)
		if g.Played.Captures() || g.InCheck(g.ToMove()) {
			merit += 2
		}
		g.Undo()
		if merit > most {
			best, most = m, merit
		}
	}
	return best
}

func violentLine(rng *rand.Rand, g *fairy.Game, plies int) (line []game.Move) {
	for range plies {
		m := violentMove(rng, g)
		if m == 0 {
			break
		}
		line = append(line, m)
		g.Play(m)
	}
	return line
}

// sharperCuts follows a stretch of a violent game through the bound. It counts the other first moves that are cut, but
// not by the steady bound.
func sharperCuts(t *testing.T, rng *rand.Rand, conditions string) (cuts int) {
	array := []int{board.OrthodoxArray, rng.IntN(board.Arrays)}[rng.IntN(2)]
	g, _, _ := fromArray(rng, "Condition "+conditions, array)
	if g == nil {
		return 0
	}
	violentLine(rng, g, rng.IntN(3)*rng.IntN(16))
	start := fairy.Tune(g.Clone().(*fairy.Game))
	line := violentLine(rng, g, 2+rng.IntN(1+rng.IntN(13)))
	byGraph := bound.NewFairy(start, diagramOf(g))
	if byGraph == nil {
		return 0
	}
	if bound.IsTooFar(start, diagramOf(g), len(line)) {
		t.Fatalf("%s: %s is taken to be too far from %s", conditions, scatter.Describe(g), scatter.Describe(start))
	}
	b := byGraph.Sharpest()
	left := func(plies int) (moves [2]int) {
		moves[b.ToMove()], moves[b.ToMove().Other()] = (plies+1)/2, plies/2
		return moves
	}
	for i, m := range line {
		plies := len(line) - i
		if !b.MayArrive(left(plies)) || !slices.Contains(b.Approaches(left(plies), nil), m) {
			t.Fatalf("%s, array %d: the bound cuts the %d plies from %s to %s", conditions, array, plies,
				scatter.Describe(b), scatter.Describe(g))
		}
		for _, other := range b.Moves(nil) {
			b.Play(other)
			if i == 0 && game.SteadyOf(b).MayArrive(left(plies-1)) && !b.MayArrive(left(plies-1)) {
				cuts++
			}
			b.Undo()
		}
		b.Play(m)
	}
	if !b.MayArrive([2]int{}) {
		t.Fatalf("%s: the bound cuts the diagram %s", conditions, scatter.Describe(g))
	}
	return cuts
}

func TestBoundKeepsViolentGames(t *testing.T) {
	for i, conditions := range sharpened {
		t.Run(conditions, func(t *testing.T) {
			t.Parallel()
			rng, cuts := rand.New(rand.NewPCG(scatter.Seed(), uint64(i))), 0
			for games := 0; games < scatter.Count(10) || cuts == 0; games++ {
				if games > 1000 && cuts == 0 {
					t.Fatal("the bound cuts no more than the steady one")
				}
				cuts += sharperCuts(t, rng, conditions)
			}
		})
	}
}

func TestBoundKeepsViolentGamesUnderTwoConditions(t *testing.T) {
	rng := rand.New(rand.NewPCG(scatter.Seed(), 13))
	all := append([]string{
		"", "ParrainCirce", "AndernachChess", "DarkSide",
		"TraitorChess", "ChameleonPursuit", "RelegationChess", "PlusChess", "KnightRelayChess", "Bolero",
		"BoleroInverse",
		"CASTChess", "PartialParalysis", "PowerTransfer", "TransmissionMenace", "PointReflection", "AliceChess",
	}, sharpened...)
	for range scatter.Count(80) {
		sharperCuts(t, rng, all[rng.IntN(len(all))]+" "+all[rng.IntN(len(all))])
	}
}

// A sentinel is on neither board, so it must not be taken for a pawn on the first.
func TestSentinellesWithAliceHaveNoGraph(t *testing.T) {
	g, _, _ := fromArray(rand.New(rand.NewPCG(1, 15)), "Condition Sentinelles AliceChess", board.OrthodoxArray)
	if g.AnyMoveGraph() != nil {
		t.Error("there is a move graph")
	}
}

// The manual names each condition that leaves a proof game without distances, and gives the reason.
func TestManualNamesConditionsWithoutGraph(t *testing.T) {
	page, err := os.ReadFile("../../../docs/contributing/proof-games.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "### Conditions without a move graph")
	section, _, _ = strings.Cut(section, "\n#")
	rng := rand.New(rand.NewPCG(1, 14))
	for _, d := range condition.Catalogue() {
		if d.IsOwn() || len(forms(d)) == 0 {
			continue
		}
		g, _, _ := fromArray(rng, forms(d)[0], board.OrthodoxArray)
		if g == nil {
			continue // it is a rule of pieces, or cannot be played from the array
		}
		graph := g.AnyMoveGraph()
		lacks, named := graph == nil || graph.Blank, strings.Contains(section, "`"+d.English()+"`")
		if lacks != named {
			t.Errorf("%s: lacks a graph %t, has a blank one %t, is named %t", d.English(), lacks, graph != nil, named)
		}
	}
}
