package dead

import (
	"math/rand/v2"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

var (
	bothSides = []board.Side{board.White, board.Black}
	array     = unmove.ArraysNumbered(board.OrthodoxArray)[0]
)

func parse(t testing.TB, text string) (*board.Setup, unmove.Position) {
	t.Helper()
	s, err := fen.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	p, _ := unmove.PositionOf(s)
	return s, p
}

// ask judges one side, and replays its helpmate by the reference rules.
func ask(t *testing.T, s *board.Setup, side board.Side, positions int, plain bool) Status {
	t.Helper()
	verdict, err := Judge(t.Context(), s, Question{Sides: []board.Side{side}, Positions: positions, Plain: plain})
	if err != nil {
		t.Fatal(err)
	}
	if verdict[side].Status == Alive && !mates(s, verdict[side].Helpmate, side) {
		t.Fatalf("%v: %v is no mate by %s", s, verdict[side].Helpmate, side)
	}
	return verdict[side].Status
}

func mates(s *board.Setup, steps []problem.Step, side board.Side) bool {
	g := new(compile.Rules).NewGame(s, true)
steps:
	for _, step := range steps {
		for _, m := range g.Moves(nil) {
			g.Play(m)
			last := g.Last()
			if last.From == step.From && last.To == step.To && last.Promotion == step.Promotion &&
				last.Castles == step.Castles {
				continue steps
			}
			g.Undo()
		}
		return false
	}
	return g.ToMove() != side && g.InCheck(g.ToMove()) && !g.CanMove()
}

// The positions are model-labelled, except where an author is named.
func TestEachSide(t *testing.T) {
	for _, c := range []struct {
		fen  string
		want [2]Status
	}{
		{"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", [2]Status{Alive, Alive}},
		{"rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq -", [2]Status{Dead, Alive}},
		{"k7/2Q5/2K5/8/8/8/8/8 b - -", [2]Status{Dead, Dead}},
		{"k7/8/2K5/8/8/8/8/8 w - -", [2]Status{Dead, Dead}},
		{"k7/8/2K5/8/8/8/8/6NN w - -", [2]Status{Alive, Dead}},
		{"k6q/8/2K5/8/8/8/8/6N1 w - -", [2]Status{Dead, Alive}},
		{"k6r/8/2K5/8/8/8/8/6N1 w - -", [2]Status{Alive, Alive}},
		{"k6r/8/2K5/8/8/8/8/6B1 w - -", [2]Status{Dead, Alive}},
		{"k6b/8/2K5/8/8/8/8/6B1 w - -", [2]Status{Dead, Dead}},
		{"k5b1/8/2K5/8/8/8/8/6B1 w - -", [2]Status{Alive, Alive}},
		{"kR6/8/K7/8/8/8/8/8 b - -", [2]Status{Dead, Dead}},
		{"4k3/8/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/4K3 b - -", [2]Status{Dead, Dead}},
		{"4k3/8/8/1p1p1p1p/pPpPpPpP/P3P1P1/8/4K3 w - -", [2]Status{Alive, Alive}},
		{"4k3/8/8/p1p1p1p1/PpP1P1P1/1P6/8/4K3 b - -", [2]Status{Dead, Dead}},
		{"4k3/8/8/p1p1p1p1/PpP1P1P1/1P6/8/4K3 b - a3", [2]Status{Alive, Alive}},
		// Andrew Buchanan and Joaquim Crusats, Problemas 2014, P1284834 and P1284835.
		{"qqbqBqN1/brrnq1qq/Rnk1KRN1/3N1N2/1PP5/8/1Q3q2/B4q2 w - -", [2]Status{Dead, Dead}},
		{"qqb1B3/qqrn4/qqkqR3/brnqPKP1/1p2BNN1/1P3P2/8/2R5 b - -", [2]Status{Dead, Dead}},
	} {
		s, _ := parse(t, c.fen)
		for _, side := range bothSides {
			if got := ask(t, s, side, 1_000_000, false); got != c.want[side] {
				t.Errorf("%s: %s is %s, want %s", c.fen, side, got, c.want[side])
			}
		}
	}
}

func TestABudgetThatRunsOutProvesNothing(t *testing.T) {
	s, _ := parse(t, "k7/8/2K5/8/8/8/8/6NN w - -")
	if got := ask(t, s, board.White, 0, false); got != Unknown {
		t.Errorf("got %s", got)
	}
}

func TestTheQuickTestAllowsEveryRight(t *testing.T) {
	for text, want := range map[string]bool{
		"k7/8/2K5/8/8/8/8/8 w - -":                   true,
		"kR6/8/K7/8/8/8/8/8 b - -":                   true,
		"k7/8/1K6/8/8/8/8/7R w - -":                  false,
		"4k3/8/8/p1p1p1p1/PpP1P1P1/1P6/8/4K3 w - -":  true,
		"4k3/8/8/p1p1p1p1/PpP1P1P1/1P6/8/4K3 b - -":  false,
		"4k3/8/8/p1p1p1p1/PpP1P1P1/1P6/8/4K3 b - e3": true,
		"k7/8/8/8/8/p1p1p1p1/P1P1P1P1/K7 w - -":      true,
		"rnbqkbnr/8/8/8/8/8/8/RNBQKBNR w KQkq -":     false,
		"R3k3/8/4K3/8/8/8/8/8 b - -":                 false,
		"4k3/8/8/1p1p1p1p/1P1P1P1P/8/8/1B2K3 w - -":  false,
		"4k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w - - ": true,
	} {
		_, p := parse(t, text)
		if got := Proved(&p, array.CastlingRooks(&p)); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

// lockedPosition returns a random position with a chain of pawns, in which the side that has moved is not in check.
func lockedPosition(rng *rand.Rand) unmove.Position {
	for {
		p := unmove.Position{ToMove: board.Side(rng.IntN(2))}
		put := func(side board.Side, kind board.Kind, file, rank int) {
			square := bitboard.Of(uint(8*rank + file))
			if p.Occupied()&square == 0 && (kind != board.Pawn || rank > 0 && rank < 7) {
				p.Units[side].Toggle(kind, square)
			}
		}
		rank, gaps := 1+rng.IntN(5), rng.IntN(2) == 0
		for file := rng.IntN(2); file < 8; file++ {
			put(board.White, board.Pawn, file, rank-rng.IntN(8)/7)
			put(board.Black, board.Pawn, file, rank+1)
			if gaps || rng.IntN(6) == 0 {
				file++
			} else {
				rank = min(max(rank+2*rng.IntN(2)-1, 1), 5)
			}
		}
		kinds := []board.Kind{
			board.Pawn, board.Pawn, board.Bishop, board.Bishop, board.Bishop, board.Knight, board.Rook,
		}
		for range rng.IntN(6) {
			put(board.Side(rng.IntN(2)), kinds[rng.IntN(len(kinds))], rng.IntN(8), rng.IntN(8))
		}
		put(board.White, board.King, rng.IntN(8), rng.IntN(5))
		put(board.Black, board.King, rng.IntN(8), 3+rng.IntN(5))
		if p.Units[board.White].King != 0 && p.Units[board.Black].King != 0 && p.Checkers(p.ToMove.Other()) == 0 {
			return p
		}
	}
}

func TestShortcutsAgreeWithThePlainSearch(t *testing.T) {
	rng, compared := rand.New(rand.NewPCG(scatter.Seed(), 1)), map[Status]int{}
	for range scatter.Count(150) {
		p := lockedPosition(rng)
		for _, side := range bothSides {
			got := ask(t, p.Setup(), side, 3000, false)
			compared[got]++
			if got == Dead && ask(t, p.Setup(), side, 15_000, true) == Alive {
				t.Fatalf("%+v: %s can mate", p, side)
			}
			if got == Alive && Proved(&p, 0) {
				t.Fatalf("%+v: the quick test denies a mate by %s", p, side)
			}
		}
	}
	if compared[Dead] == 0 || compared[Alive] == 0 {
		t.Errorf("the sample is one-sided: %v", compared)
	}
}

func TestRandomPlayStaysWithinTheBounds(t *testing.T) {
	rng, bounded := rand.New(rand.NewPCG(scatter.Seed(), 2)), 0
	for range scatter.Count(10_000) {
		start := lockedPosition(rng)
		p := orthodox.PositionOf(&start.Units, start.ToMove, 0, 0)
		var r reach
		if !isSettled(&p) || !r.find(&p) {
			continue
		}
		bounded++
		for range 300 {
			moves := p.Moves(nil)
			if len(moves) == 0 {
				winner := p.ToMove().Other()
				if p.InCheck() && r.matingSquares(winner)&p.Units(p.ToMove()).King == 0 {
					t.Fatalf("%+v: the mate %+v was excluded", start, p)
				}
				break
			}
			if !r.holds(&p) {
				t.Fatalf("%+v: %+v is out of bounds", start, p)
			}
			before := p
			before.Play(moves[rng.IntN(len(moves))], &p)
		}
	}
	if bounded == 0 {
		t.Error("no position had bounds")
	}
}

func (r *reach) holds(p *orthodox.Position) bool {
	for side, units := range r.units {
		var allowed [board.King + 1]uint64
		own := p.Units(board.Side(side))
		for _, u := range units {
			allowed[u.Kind] |= u.squares
			if !u.capturable && u.squares&own.All() == 0 {
				return false
			}
		}
		for sq := range bitboard.Indices(own.All()) {
			if allowed[own.KindAt(sq)]>>sq&1 == 0 {
				return false
			}
		}
	}
	return true
}

// Positions from which a random game goes on to a mate are not dead.
func TestNoGameThatEndsInMateIsCutShort(t *testing.T) {
	rng, mated := rand.New(rand.NewPCG(scatter.Seed(), 3)), 0
	_, start := parse(t, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -")
	for range scatter.Count(200) {
		line := []orthodox.Position{orthodox.PositionOf(&start.Units, board.White, start.Unmoved, 0)}
		p := line[0]
		for moves := p.Moves(nil); len(moves) > 0 && len(line) < 600; moves = p.Moves(nil) {
			line[len(line)-1].Play(moves[rng.IntN(len(moves))], &p)
			line = append(line, p)
		}
		if !p.IsMate() {
			continue
		}
		mated++
		for _, earlier := range line {
			q := unmove.Position{
				Units:  [2]orthodox.Units{earlier.Units(board.White), earlier.Units(board.Black)},
				ToMove: earlier.ToMove(),
			}
			if Proved(&q, array.CastlingRooks(&q)) {
				t.Fatalf("%+v is called dead", q)
			}
		}
	}
	if mated == 0 {
		t.Error("no game ended in mate")
	}
}

func BenchmarkProved(b *testing.B) {
	for name, text := range map[string]string{
		"middlegame": "r1bqk2r/2ppbppp/p1n2n2/1p2p3/4P3/1B3N2/PPPP1PPP/RNBQR1K1 b kq -",
		"ending":     "8/5k2/p7/8/8/2R5/5K2/8 w - -",
		"pawnless":   "8/5k2/8/8/8/2R5/5K2/8 w - -",
	} {
		_, p := parse(b, text)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Proved(&p, array.CastlingRooks(&p))
			}
		})
	}
}
