package history

import (
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

// played follows a game with the kernel, and keeps its castling rights by the rule of the Laws.
type played struct {
	*orthodox.Game
	castling board.Castling
}

func start(number int) *played {
	s := board.Start(number)
	g, _ := orthodox.New(s)
	return &played{g, s.Castling}
}

func (g *played) revoke() {
	g.castling.Revoke(board.Orthodox, g.Last().From)
	g.castling.Revoke(board.Orthodox, g.Last().To)
}

// state returns all that a FEN would say.
func (g *played) state() (unmove.Position, Denied) {
	s := &board.Setup{Diagram: game.DiagramOf(g.Game), ToMove: g.ToMove(), Castling: g.castling}
	last := g.Last()
	for _, m := range g.Moves(nil) {
		if isEnPassant(g.Game, m) {
			s.EnPassant = &board.PawnStep{From: last.From, To: last.To}
		}
	}
	return stateOf(s)
}

func stateOf(s *board.Setup) (p unmove.Position, denied Denied) {
	denied.EnPassant = s.EnPassant == nil
	for i := range 4 {
		denied.Castling[i/2][i%2] = !s.Castling.Allows(board.Side(i/2), board.Wing(i%2))
	}
	p, _ = unmove.PositionOf(s)
	return p, denied
}

// randomPosition plays a game with at most so many captures. If they are few, pawns make them, and many promote.
func randomPosition(random *rand.Rand, number, plies, captures int) (unmove.Position, Denied) {
	g, few := start(number), captures < 8
	for range plies {
		moves := g.Moves(nil)
		random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		var chosen game.Move
		for _, code := range moves {
			g.Play(code)
			m, goesOn := g.Last(), g.CanMove()
			g.Undo()
			takesPawn := m.Piece.Kind == board.Pawn && m.Captured.Kind == board.Pawn
			switch {
			case !goesOn, m.IsCapture() && (captures == 0 || few && !takesPawn):
			case chosen == 0, few && takesPawn:
				chosen = code
			}
		}
		if chosen == 0 {
			break
		}
		g.Play(chosen)
		g.revoke()
		if m := g.Last(); m.IsCapture() {
			captures--
		}
	}
	return g.state()
}

var orthodoxArray = unmove.ArraysNumbered(board.OrthodoxArray)

func read(t *testing.T, text string) (unmove.Position, Denied) {
	t.Helper()
	s, err := fen.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return stateOf(s)
}

func allArrays() (arrays unmove.Arrays) {
	for number := range board.Arrays {
		arrays = append(arrays, board.Array(number))
	}
	return arrays
}

// bearsOut plays a game again, and compares all that a FEN would say.
func bearsOut(found Game, p unmove.Position, denied Denied) bool {
	g := start(slices.Index(allArrays(), found.Array))
	for _, m := range found.Moves {
		if !game.Follow(g.Game, &m) {
			return false
		}
		g.revoke()
	}
	end, endDenied := g.state()
	return end == p && endDenied == denied
}

func TestFindsGamesForThePositionsOfRandomGames(t *testing.T) {
	random := rand.New(rand.NewPCG(scatter.Seed(), 1))
	count, found := scatter.Count(36), 0
	for i := range count {
		number, plies, captures := board.OrthodoxArray, 2+random.IntN(160), 30
		if i%2 == 1 {
			number = random.IntN(board.Arrays)
		}
		if i%3 == 0 {
			plies, captures = 400, 4
		}
		arrays := unmove.ArraysNumbered(number)
		if i%4 == 3 {
			arrays = allArrays()
		}
		p, denied := randomPosition(random, number, plies, captures)
		if g, ok := FindDenying(t.Context(), &p, denied, arrays, 500_000); ok {
			found++
			if !bearsOut(g, p, denied) || !slices.Contains(arrays, g.Array) {
				t.Errorf("the game %v does not lead to %+v", g, p)
			}
		}
	}
	if 10*found < 9*count {
		t.Errorf("only %d of %d positions got a game", found, count)
	}
}

func TestTheGameBearsOutEveryField(t *testing.T) {
	for _, text := range []string{
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w Kq -",
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - -",
		"rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -",
		"rnbqkbnr/ppp1pppp/8/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6",
		"rnbqkbnr/ppp1pppp/8/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq -",
		"r3k2r/8/8/8/8/8/7P/R3K2R b Qk -",
		"4k3/8/8/8/8/8/8/4K3 w - -",
		"QQQQ4/QQQQ4/Q7/8/8/8/7k/K7 b - -",
	} {
		p, denied := read(t, text)
		if g, ok := FindDenying(t.Context(), &p, denied, orthodoxArray, 500_000); !ok || !bearsOut(g, p, denied) {
			t.Errorf("%s: found is %t, with %v", text, ok, g)
		}
	}
}

func TestAnIllegalPositionGetsNoGame(t *testing.T) {
	for _, text := range []string{
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq -",
		"4k2r/8/8/8/8/8/8/4K3 w k -",
		"k6R/8/8/8/8/8/8/4K3 w - -",
		"4k3/8/8/8/5B2/8/PPPPPPPP/4K3 b - -",
		"P3k3/8/8/8/8/8/8/4K2p w - -",
		"4k3/PPPPPPPP/PPPPPPPP/PPPPPPPP/8/8/8/4K3 b - -",
	} {
		p, _ := read(t, text)
		if g, ok := Find(t.Context(), &p, orthodoxArray, 50_000); ok {
			t.Errorf("%s gets %v", text, g)
		}
	}
}

func TestMoreNodesFindTheSameGame(t *testing.T) {
	random := rand.New(rand.NewPCG(scatter.Seed(), 2))
	for range scatter.Count(5) {
		p, _ := randomPosition(random, board.OrthodoxArray, 60, 30)
		var first *Game
		for nodes := 100; nodes < 500_000; nodes *= 2 {
			g, ok := Find(t.Context(), &p, orthodoxArray, nodes)
			if first != nil && !reflect.DeepEqual(g, *first) {
				t.Fatalf("%d nodes give another answer for %+v", nodes, p)
			}
			if ok {
				first = &g
			}
		}
	}
}

func TestACancelledSearchEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	p, _ := read(t, "4k2r/8/8/8/8/8/8/4K3 w k -")
	if _, ok := Find(ctx, &p, orthodoxArray, 1<<30); ok {
		t.Error("a game was found")
	}
}

func BenchmarkMiddlegames(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 3))
	var positions [20]unmove.Position
	for i := range positions {
		positions[i], _ = randomPosition(random, board.OrthodoxArray, 60, 30)
	}
	for i := 0; b.Loop(); i++ {
		Find(b.Context(), &positions[i%len(positions)], orthodoxArray, 1_000_000)
	}
}
