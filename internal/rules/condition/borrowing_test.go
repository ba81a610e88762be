package condition_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame/bound"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

var lendings = []string{
	"PointReflection", "PointReflection", "PointReflection", "AnnanChess", "AnnanChess TypeB", "AnnanChess TypeC",
	"NannaChess", "WhiteAnnanChess", "BlackPointReflection", "PointReflection NoCapture", "PointReflection Madrasi",
}

const gameArray = "Forsyth rsbqkbsr/pppppppp/8/8/8/8/PPPPPPPP/RSBQKBSR"

// openings are the array, and positions that are ready for castling, promotion and fairy walks.
var openings = []string{
	gameArray,
	"Forsyth r3k2r/pppq1ppp/2s2s2/3b4/4B3/2S2S2/PPP1QPPP/R3K2R",
	"Forsyth r3k2r/p2ppp1p/8/8/8/8/P2PPP1P/R3K2R",
	"Forsyth r3k2r/1P4P1/2b5/3p4/4P3/8/1p4p1/R3K2R",
	"Pieces White Ke1 Rh1 Gc2 Nb1 Pa2d2 Black Ke8 Ra8 Lg5 Sf7 Pb7h7",
}

func beginArray(t *testing.T, array int, rule string) *fairy.Game {
	t.Helper()
	p, err := popeye.NewReader(strings.NewReader(gameArray + "\n" + rule + "\nStipulation #1\n")).Next()
	b := fairy.NewRuleSet(board.Start(array))
	if err == nil {
		err = condition.Write(b, p.Conditions)
	}
	if err != nil {
		t.Fatal(err)
	}
	return b.Begin()
}

// borrowingGame plays at random, and returns the moves. It favours those that the bound counts closely:
// castlings, borrowed walks, and first moves.
func borrowingGame(rng *rand.Rand, g *fairy.Game, plies int) (line []game.Move) {
	captures := rng.IntN(3)
	var moved board.Set
	for range plies {
		var chosen fairy.Move
		total := 0
		for _, code := range g.Moves(nil) {
			m, weight := fairy.Move(code), 1
			if !moved.Has(m.From()) {
				weight = 4
			}
			switch own, _ := g.Table(g.ToMove(), g.Unit(m.From()).Kind).Fans[m.From()].Targets(board.Set{},
				board.Set{}); {
			case m.Manner() == fairy.Castling:
				weight = 20 * len(line)
			case m.Captures():
				weight *= captures
			case !own.Has(m.To()):
				weight *= 10
			}
			total += weight
			if weight > 0 && rng.IntN(total) < weight {
				chosen = m
			}
		}
		if chosen == 0 {
			break
		}
		line, moved = append(line, game.Move(chosen)), moved.With(chosen.To())
		g.Play(game.Move(chosen))
	}
	return line
}

func TestBorrowedMovesKeepEveryGame(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(scatter.Seed(), 7))
	sharper := 0
	for range scatter.Count(200) {
		rule := "Condition " + lendings[rng.IntN(len(lendings))]
		input := fmt.Sprintf("%s\n%s\nStipulation #1\n", openings[rng.IntN(len(openings))], rule)
		if rng.IntN(4) == 0 {
			input = randomProblem(rng, 12, rule, "#1")
		}
		start := begin(input)
		if rng.IntN(4) == 0 {
			start = beginArray(t, rng.IntN(board.Arrays), rule)
		}
		if start == nil {
			continue
		}
		end := start.Clone().(*fairy.Game)
		line := borrowingGame(rng, end, 2+rng.IntN(20))
		diagram := board.Diagram{Geometry: end.Geometry()}
		for sq := range end.Units().All() {
			diagram.Put(sq, end.At(sq))
			if len(line)%5 == 0 && rng.IntN(6) == 0 {
				diagram.Put(sq, board.Piece{Side: end.At(sq).Side, Kind: board.AnyKind})
			}
		}
		borrowing := bound.WithDonors(bound.NewFairy(fairy.Tune(start), &diagram))
		if borrowing == nil {
			t.Fatalf("%s has no bound by borrowed moves", rule)
		}
		borrowing.Alternate()
		for ply, m := range line {
			var left [2]int
			left[borrowing.ToMove()], left[borrowing.ToMove().Other()] = (len(line)-ply+1)/2, (len(line)-ply)/2
			if !borrowing.MayArrive(left) || !slices.Contains(borrowing.Approaches(left, nil), m) {
				t.Fatalf("%s: the bound cuts the %d plies from %s to %s", rule, len(line)-ply,
					scatter.Describe(borrowing),
					scatter.Describe(end))
			}
			left[ply%2]--
			if borrowing.Fairy.MayArrive(left) && !borrowing.MayArrive(left) {
				sharper++
			}
			borrowing.Play(m)
		}
		if !borrowing.MayArrive([2]int{}) {
			t.Fatalf("%s: the bound cuts the diagram %s", rule, scatter.Describe(end))
		}
	}
	t.Logf("sharper than the move graph in %d positions", sharper)
	if sharper == 0 {
		t.Fail()
	}
}

func TestBorrowingGamesEqualPlain(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(scatter.Seed(), 8))
	for range scatter.Count(16) {
		opening, rule := openings[rng.IntN(len(openings))], lendings[rng.IntN(len(lendings))]
		g := begin(fmt.Sprintf("%s\nCondition %s\nStipulation #1\n", opening, rule))
		if g == nil {
			continue
		}
		plies := len(borrowingGame(rng, g, 3))
		input := fmt.Sprintf("%s\nStipulation exact-a=>b%d.%d\nPieces %s\nCondition %s\nOption FirstToMove White\n",
			opening, plies/2, plies%2*5, scatter.Pieces(g.Geometry(), g.At), rule)
		want := answer(t, &solve.Solver{Threads: 1, Plain: true}, input)
		if got := answer(t, &solve.Solver{Threads: 2, Memory: 1 << 20}, input); got != want ||
			!strings.HasPrefix(got, "1.") {
			t.Fatalf("%sgives\n%s\nnot\n%s", input, got, want)
		}
	}
}

// Each black pawn needs a rook or queen on its partner square, and the donor must come home.
func TestDonorPaysForEachVisit(t *testing.T) {
	t.Parallel()
	start := begin(gameArray + "\nCondition PointReflection\nStipulation #1\n")
	end := begin("Forsyth rsbqkbsr/2pppppp/8/8/pp6/6PP/PPPPPP2/RSBQKBSR\nStipulation #1\n")
	borrowing := bound.WithDonors(bound.NewFairy(fairy.Tune(start), &end.Start.Diagram))
	for _, c := range []struct {
		moves [2]int
		want  bool
	}{{[2]int{5, 2}, true}, {[2]int{4, 2}, false}, {[2]int{4, 3}, true}, {[2]int{3, 3}, false}, {[2]int{2, 4}, true}} {
		if got := borrowing.MayArrive(c.moves); got != c.want {
			t.Errorf("MayArrive(%v) = %v", c.moves, got)
		}
	}
}

func TestKingLendsBeforeCastling(t *testing.T) {
	t.Parallel()
	const input = "Pieces White Ke1 Rh1 Pe2 Black Ka8\nStipulation exact-a=>b1.5\nPieces White Kg1 Rf1 " +
		"Pd3 Black Kb8\n" +
		"Condition AnnanChess\nOption FirstToMove White\n"
	if got := answer(t, &solve.Solver{Threads: 1}, input); got != "1.e2-d3 Ka8-b8 2.0-0 a=>b" {
		t.Error(got)
	}
}

func TestBorrowedMovesInSeriesAndUnderConstraints(t *testing.T) {
	t.Parallel()
	const form = "Pieces White Ka1 Rb1 Pc2 Black Kh6\nStipulation %s\nPieces White Ka1 Rb1 Pc6 Black Kh6\nCondition " +
		"AnnanChess\n%s\n"
	for _, input := range []string{
		fmt.Sprintf(form, "ser-a=>b4", ""), fmt.Sprintf(form, "ser-a=>b4", "Constraints b1 AtMost 2"),
		fmt.Sprintf(form, "exact-a=>b2.5", "Option FirstToMove White\nConstraints h6-h7"),
	} {
		want := answer(t, &solve.Solver{Threads: 1, Plain: true}, input)
		if got := answer(t, &solve.Solver{Threads: 2, Memory: 1 << 20}, input); got != want ||
			!strings.HasPrefix(got, "1.") {
			t.Errorf("%sgives\n%s\nnot\n%s", input, got, want)
		}
	}
}

func TestBorrowedMovesNeedPlainMoves(t *testing.T) {
	t.Parallel()
	for _, rule := range []string{
		"AnnanChess Circe", "PointReflection AntiCirce", "PointReflection MarsCirce", "Madrasi",
	} {
		g := begin(gameArray + "\nCondition " + rule + "\nStipulation #1\n")
		if bound.WithDonors(bound.NewFairy(fairy.Tune(g), &g.Start.Diagram)) != nil {
			t.Errorf("%s has a bound by borrowed moves", rule)
		}
	}
}
