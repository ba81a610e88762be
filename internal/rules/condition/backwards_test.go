package condition_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame/bound"
	"github.com/kelpie-chess/kelpie/internal/search/retro"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// fromArray starts a game under the conditions of an example, in which each @ becomes a square in the middle.
// It returns nil if the example has units of its own, or does not suit the array.
// The units on some squares become neutral.
func fromArray(
	rng *rand.Rand, example string, number int, neutrals ...board.Square,
) (g *fairy.Game, array *board.Diagram, words string) {
	words, isCondition := strings.CutPrefix(example, "Condition ")
	for _, i := range rng.Perm(32) {
		words = strings.Replace(words, "@", board.Orthodox.Name(board.Square(16+i)), 1)
	}
	c, err := popeye.ParseConditions(words)
	if !isCondition || strings.Contains(words, " Pieces ") || err != nil {
		return nil, nil, ""
	}
	c.Array = &number
	start := board.Start(number)
	array = condition.Enlisted(c, &start.Diagram)
	start.Diagram = *condition.Dressed(c, array)
	for _, sq := range neutrals {
		unit := start.At(sq)
		unit.Side = board.Neutral
		start.Put(sq, unit)
	}
	b := fairy.NewRuleSet(start)
	if condition.Write(b, c) != nil {
		return nil, nil, ""
	}
	if g = b.Begin(); g.InCheck(board.Black) || neutrals != nil && g.InCheck(board.White) {
		return nil, nil, ""
	}
	return g, array, words
}

// livelyMove prefers captures, castling and the other moves that are rare at random. It is zero at the end.
func livelyMove(rng *rand.Rand, g *fairy.Game) fairy.Move {
	moves := g.LegalMoves(nil)
	rare := slices.DeleteFunc(slices.Clone(moves), func(m fairy.Move) bool {
		return m.Manner() <= fairy.LongStep && !m.Captures()
	})
	if len(rare) > 0 && rng.IntN(3) == 0 {
		moves = rare
	}
	if len(moves) == 0 {
		return 0
	}
	return moves[rng.IntN(len(moves))]
}

func diagramOf(g *fairy.Game) *board.Diagram {
	d := &board.Diagram{Geometry: g.Geometry()}
	for sq := range g.Units().All() {
		d.Put(sq, g.At(sq))
	}
	return d
}

// unmovesOf describes all unmoves, with their retro constraints.
func unmovesOf(g *fairy.Game, past *fairy.Past) (all []string) {
	g.Suppose()
	defer g.Undo()
	g.Unplay()
	g.Unmoves(past, new(fairy.RetroConstraints), func(u fairy.Unmove) bool {
		all = append(all, fmt.Sprint(u))
		return true
	})
	slices.Sort(all)
	return all
}

// runsBackwards returns why an example cannot be run backwards, if it cannot.
func runsBackwards(t *testing.T, rng *rand.Rand, example string, plies int) (refusal error) {
	number := []int{board.OrthodoxArray, rng.IntN(board.Arrays)}[rng.IntN(2)]
	g, array, words := fromArray(rng, example, number)
	if g == nil {
		return errNoArray
	}
	return playAndRetract(t, rng, g, array, fmt.Sprintf("%s, array %d", words, number), plies)
}

// playAndRetract plays a random game. Each move must be an unmove, and each unmove must replay.
func playAndRetract(t *testing.T, rng *rand.Rand, g *fairy.Game, array *board.Diagram, rules string, plies int) error {
	past, err := g.Past(array)
	if err != nil {
		return err
	}
	e, _ := retro.NewExaminer(fairy.Tune(g.Clone().(*fairy.Game)).Game, array)
	e.GrantRights()
	for ply := range plies {
		m, before := livelyMove(rng, g), snapshotOf(g).cells
		if m == 0 {
			break
		}
		g.Play(game.Move(m))
		e.Play(game.Move(m))
		if ply%4 != 3 && m.Manner() == fairy.Ordinary && !m.Captures() {
			continue
		}
		where, after, found := rules+": "+scatter.Describe(g), snapshotOf(g).cells, false
		e.Suppose()
		e.Unplay()
		e.Unmoves(past, new(fairy.RetroConstraints), func(u fairy.Unmove) bool {
			e.Retract(&u)
			if u.Move == m && snapshotOf(e.Game).cells == before {
				found = true
				if fault := e.Reason(&u.Before); fault != (retro.Fault{}) {
					t.Fatalf("%s: the last move is excluded: %s", where, fault)
				}
			}
			e.Replay(&u)
			if snapshotOf(e.Game).cells != after || e.InCheck(e.Played.Side) {
				t.Fatalf("%s: the unmove from %s does not replay", where, g.Geometry().Name(u.Start.Square))
			}
			e.Undo()
			e.Undo()
			return true
		})
		if last := g.Last(); !found {
			t.Fatalf("%s: %s is no unmove", where, notation.Style{Geometry: g.Geometry()}.Move(&last))
		}
		if fault := e.Examine(fairy.RetroConstraints{}, 2); fault != (retro.Fault{}) {
			t.Fatalf("%s is called illegal: %s", where, fault)
		}
		e.Undo()
		if ply%12 == 11 && !slices.Equal(unmovesOf(e.Game, past), unmovesOf(g, past)) {
			t.Fatalf("%s: the shortcuts change the unmoves", where)
		}
	}
	return nil
}

var errNoArray = errors.New("the example does not suit the array")

// Left out are the examples with units of their own, and the conditions in testdata/forward-only.list.
func TestEveryMoveIsAnUnmove(t *testing.T) {
	list, err := os.ReadFile("testdata/forward-only.list")
	if err != nil {
		t.Fatal(err)
	}
	forwardOnly, tested := strings.Fields(string(list)), atLeast(t, 100, "examples were run backwards")
	forEachExample(t, 1, func(t *testing.T, rng *rand.Rand, example string) bool {
		if strings.Contains(example, "Pieces") {
			return true
		}
		name := strings.Fields(example)[1]
		if d := condition.Called(name); d.IsOwn() {
			name = name[len("White"):]
		}
		switch err := runsBackwards(t, rng, example, 12); {
		case err == nil:
			tested.Add(1)
		case !errors.Is(err, errNoArray) && !strings.HasSuffix(err.Error(), "cannot be run backwards yet"):
			t.Errorf("%s: %v", example, err)
		case !slices.Contains(forwardOnly, name):
			t.Errorf("%s is not in testdata/forward-only.list: %v", name, err)
		}
		return true
	})
}

func TestLongGamesRunBackwards(t *testing.T) {
	rng := rand.New(rand.NewPCG(scatter.Seed(), 7))
	for _, words := range []string{
		"", "Circe", "Circe RexInclusive", "PWC", "AntiCirce", "AnnanChess", "PointReflection", "FrankfurtChess",
		"AndernachChess", "EinsteinChess",
		"Take&MakeChess", "Madrasi", "Disparate", "Maximummer", "FrankfurtChess WhiteDisparate WhiteMaximummer",
		"Circe AndernachChess", "KoeKo",
		"Disparate WhiteMinimummer BlackMustCapture", "Madrasi Maximummer",
	} {
		for range scatter.Count(1) {
			if err := runsBackwards(t, rng, "Condition "+words, 120); err != nil {
				t.Fatalf("%s: %v", words, err)
			}
		}
	}
}

// neutralSquares picks units of an array that can be neutral without a check at the start.
func neutralSquares(rng *rand.Rand, number int) (squares []board.Square) {
	start := board.Start(number)
	for sq, unit := range start.Units() {
		isNear := max(start.File(sq)-start.Castling.KingFile[0], start.Castling.KingFile[0]-start.File(sq)) <= 1
		if unit.Kind != board.King && !isNear && rng.IntN(2) == 0 {
			squares = append(squares, sq)
		}
	}
	return squares
}

func TestNeutralUnitsRunBackwards(t *testing.T) {
	rng := rand.New(rand.NewPCG(scatter.Seed(), 11))
	for _, words := range []string{"", "", "Circe", "AntiCirce", "AndernachChess"} {
		for left := scatter.Count(1); left > 0; {
			number := []int{board.OrthodoxArray, rng.IntN(board.Arrays)}[rng.IntN(2)]
			g, array, _ := fromArray(rng, "Condition "+words, number, neutralSquares(rng, number)...)
			if g == nil {
				continue // a neutral unit gives check
			}
			if err := playAndRetract(t, rng, g, array, fmt.Sprintf("%s, array %d", words, number), 40); err != nil {
				t.Fatalf("%s: %v", words, err)
			}
			left--
		}
	}
}

func TestANeutralKingRunsBackwards(t *testing.T) {
	rng := rand.New(rand.NewPCG(scatter.Seed(), 12))
	for _, words := range []string{"", "Circe"} {
		c, _ := popeye.ParseConditions(words)
		array, start := &board.Start(board.OrthodoxArray).Diagram, board.Start(board.OrthodoxArray)
		for sq, unit := range array.Units() {
			if unit.Kind != board.Knight && sq%8 != 0 {
				start.Put(sq, board.Piece{})
			}
		}
		start.Castling = board.Castling{}
		start.Put(start.Square(5, 4), board.Piece{Side: board.Neutral, Kind: board.King})
		b := fairy.NewRuleSet(start)
		if err := condition.Write(b, c); err != nil {
			t.Fatal(err)
		}
		if err := playAndRetract(t, rng, b.Begin(), array, words, 12); err != nil {
			t.Fatal(err)
		}
	}
}

// stalemateBy shifts the units of a random position until Black has no move. It reports whether that worked.
func stalemateBy(rng *rand.Rand, g *fairy.Game) bool {
	for sq := range g.Units().All() {
		g.Put(sq, fairy.Unit{})
	}
	vacant := func() board.Square {
		for {
			if sq := board.Square(8 + rng.IntN(48)); g.IsVacant(sq) {
				return sq
			}
		}
	}
	kinds := []board.Kind{board.Pawn, board.Pawn, board.Knight, board.Bishop, board.Rook, board.Queen}
	for side, count := range []int{8, 3 + rng.IntN(4)} {
		g.Put(vacant(), g.NewUnit(board.Side(side), board.King))
		for range count {
			g.Put(vacant(), g.NewUnit(board.Side(side), kinds[rng.IntN(len(kinds)-side)]))
		}
	}
	g.Unplay()
	flaws := func() int {
		if g.InCheck(board.White) || g.InCheck(board.Black) {
			return 999
		}
		return len(g.LegalMoves(nil))
	}
	least := flaws()
	for i := 0; i < 3000 && least > 0; i++ {
		units := slices.Collect(g.Units().All())
		from, to := units[rng.IntN(len(units))], vacant()
		shift := func(from, to board.Square) {
			u := g.Unit(from)
			g.Put(from, fairy.Unit{})
			g.Put(to, u)
		}
		shift(from, to)
		if now := flaws(); now <= least {
			least = now
		} else {
			shift(to, from)
		}
	}
	return least == 0
}

// Play goes on from the position before a stalemate, and so could be retracted to it.
func TestFreedomEndsBeforeEveryStalemate(t *testing.T) {
	t.Parallel()
	rng, stalemates, lasting := rand.New(rand.NewPCG(scatter.Seed(), 10)), 0, 0
	for _, words := range []string{"", "FrankfurtChess RexExclusive", "FrankfurtChess WhiteDisparate WhiteMaximummer"} {
		start, array, _ := fromArray(rng, "Condition "+words, board.OrthodoxArray)
		past, _ := fairy.Tune(start).Past(array)
		freedom := start.Freedom(past, board.Black)
		for range scatter.Count(30) {
			g := start.Clone().(*fairy.Game)
			g.Idle()
			if !stalemateBy(rng, g) {
				continue
			}
			var lasts []fairy.Unmove
			g.Unmoves(past, new(fairy.RetroConstraints), func(u fairy.Unmove) bool {
				lasts = append(lasts, u)
				return true
			})
			stalemates++
			for i := range lasts {
				line := g.Clone().(*fairy.Game)
				line.Retract(&lasts[i])
				for ply, m := 0, fairy.Move(1); ply < 5 && m != 0; ply++ {
					if freedom.Lasts(line, ply/2, (ply+1)/2) {
						t.Fatalf("%s: %s is %d retractions and a move from the stalemate %s", words,
							scatter.Describe(line), ply, scatter.Describe(g))
					}
					if freedom.Lasts(line, 0, 0) {
						lasting++
					}
					if m = livelyMove(rng, line); m != 0 {
						line.Play(game.Move(m))
					}
				}
			}
		}
	}
	if stalemates == 0 || lasting == 0 {
		t.Errorf("%d stalemates were made, and %d positions were free", stalemates, lasting)
	}
}

func TestMoveGraphBoundKeepsEveryGame(t *testing.T) {
	bounded := atLeast(t, 100, "games had a bound")
	forEachExample(t, 1, func(t *testing.T, rng *rand.Rand, example string) bool {
		g, _, words := fromArray(rng, example, []int{board.OrthodoxArray, rng.IntN(board.Arrays)}[rng.IntN(2)])
		if g == nil {
			return true
		}
		start := fairy.Tune(g.Clone().(*fairy.Game))
		var line []game.Move
		for m, plies := livelyMove(rng, g), 4+rng.IntN(60); m != 0 && len(line) < plies; m = livelyMove(rng, g) {
			line = append(line, game.Move(m))
			g.Play(game.Move(m))
		}
		target := diagramOf(g)
		for sq := range g.Units().All() {
			if len(line)%5 == 0 && rng.IntN(4) == 0 {
				target.Put(sq, board.Piece{
					Side: []board.Side{board.AnySide, g.At(sq).Side}[rng.IntN(2)], Kind: board.AnyKind,
				})
			}
		}
		c := bound.NewFairy(start, target)
		if c != nil {
			bounded.Add(1)
		}
		for i := 0; c != nil && i < len(line); i++ {
			var left [2]int
			left[c.ToMove()], left[c.ToMove().Other()] = (len(line)-i+1)/2, (len(line)-i)/2
			if bound.IsTooFar(start, target, len(line)-i) || !c.MayArrive(left) ||
				!slices.Contains(c.Approaches(left, nil), line[i]) {
				t.Fatalf("%s: the bound cuts the %d plies from %s to %s", words, len(line)-i, scatter.Describe(start),
					scatter.Describe(g))
			}
			c.Play(line[i])
		}
		if c != nil && !c.Arrived() {
			t.Fatalf("%s: %s is not the diagram", words, scatter.Describe(g))
		}
		return true
	})
}

func TestFairyProofGamesEqualPlain(t *testing.T) {
	rng := rand.New(rand.NewPCG(scatter.Seed(), 8))
	names := []string{"Circe", "PWC", "AntiCirce", "AnnanChess", "PointReflection", "FrankfurtChess", "AndernachChess",
		"EinsteinChess", "Take&MakeChess", "Madrasi", "Sentinelles"}
	for i := range scatter.Count(len(names)) {
		g, _, words := fromArray(rng, "Condition "+names[i%len(names)], board.OrthodoxArray)
		plies := 0
		for m := livelyMove(rng, g); m != 0 && plies < 3; m = livelyMove(rng, g) {
			g.Play(game.Move(m))
			plies++
		}
		input := fmt.Sprintf("Pieces %s\nCondition %s\nStipulation PG%d.%d", scatter.Pieces(g.Geometry(), g.At), words,
			plies/2, plies%2*5)
		want := answer(t, &solve.Solver{Threads: 1, Plain: true}, input)
		if got := answer(t, &solve.Solver{Threads: 2, Memory: 1 << 20}, input); got != want ||
			!strings.HasSuffix(got, "dia") {
			t.Fatalf("%s\ngives\n%s\nnot\n%s", input, got, want)
		}
	}
}
