package captureplan

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

var orthodoxArray = unmove.Array(board.Array(board.OrthodoxArray))

func positionOf(t testing.TB, text string) *unmove.Position {
	t.Helper()
	s, err := fen.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	p, _ := unmove.PositionOf(s)
	return &p
}

// The positions are model-labelled. Most come in pairs that differ just in the point of the argument.
func TestRefuteGivesTheReason(t *testing.T) {
	for _, c := range []struct{ position, want string }{
		{"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", ""},
		// Pawns pass each other only after captures.
		{"rnbqkbnr/1ppppppp/8/P7/p7/8/1PPPPPPP/RNBQKBNR w", "White's or Black's pawns would need 2 more officers"},
		{"r1bqkb1r/1ppppppp/8/P7/p7/8/1PPPPPPP/RNBQKBNR w", ""},
		// The bishop from f8 is the only victim.
		{"rnbqk1nr/pppp1ppp/4p3/8/8/1P6/1PPPPPPP/RNBQKBNR w", "the bishop from f8 kept to dark squares"},
		{"rnbqk1nr/pppp1ppp/4p3/8/1P6/1P6/2PPPPPP/RNBQKBNR w", ""},
		// The rook from a8 has to get out.
		{"2bqkbnr/pppppppp/2n5/8/8/1P6/1PPPPPPP/RNBQKBNR w", "no pawn could reach the rook from a8"},
		{"2bqkbnr/1ppppppp/p1n5/8/8/1P6/1PPPPPPP/RNBQKBNR w", ""},
		// The a-pawn can get to a8, which is light, but to b8 only if the b-pawn has made way.
		{"rnbqkbnr/1ppppppp/8/8/3B4/8/1PPPPPPP/RNBQKBNR w", "White needs 1 promotion, with 1 on dark squares"},
		{"rnbqkbnr/2pppppp/1p6/8/3B4/8/1PPPPPPP/RNBQKBNR w", ""},
		{"4k3/8/8/2b1b3/8/8/1P1P1P1P/4K3 w", "every promotion square that it could leave"},
		{"4k3/8/8/2b1b3/8/7P/1P1P1P2/4K3 w", ""},
		// A pawn on d7 would have checked the king.
		{"r3k3/ppp1pppp/8/8/8/8/8/QQ2K3 w q", "keep the pawns from the last rank"},
		{"r3k3/ppp1pppp/8/8/8/8/8/QQ2K3 w", ""},
		{"4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 w", "White has 8 pawns and 1 promoted officer"},
		{"B3k3/pp6/8/8/8/8/8/4K3 w", "bishop on a8 can only have been promoted there"},
		{"B3k3/1p6/8/8/8/8/8/4K3 w", ""},
	} {
		p := positionOf(t, c.position)
		got := Refute(p, &orthodoxArray, 100_000)
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", c.position, got, c.want)
		}
	}
}

func TestASpentBudgetProvesNothing(t *testing.T) {
	p := positionOf(t, "rnbqk1nr/pppp1ppp/4p3/8/8/1P6/1PPPPPPP/RNBQKBNR w")
	if reason := Refute(p, &orthodoxArray, 3); reason != "" {
		t.Errorf("got %q", reason)
	}
}

// disturb moves a pawn, or turns it into an officer, which often makes the position illegal.
func disturb(p unmove.Position, random *rand.Rand) *unmove.Position {
	side, to := board.Side(random.IntN(2)), bitboard.Of(uint(8+random.IntN(48)))
	pawns := p.Units[side].Pawns & (bitboard.FileA << random.IntN(files))
	if pawns != 0 && p.Occupied()&to == 0 {
		p.Stepped = 0
		p.Units[side].Toggle(board.Pawn, pawns&-pawns)
		p.Units[side].Toggle([]board.Kind{board.Pawn, board.Bishop, board.Queen}[random.IntN(3)], to)
	}
	return &p
}

func TestTheBoundsLoseNoPlan(t *testing.T) {
	random := rand.New(rand.NewPCG(scatter.Seed(), 21))
	refuted := 0
	eachPosition(scatter.Count(60), func(legal *unmove.Position, a *unmove.Array) {
		p := disturb(*legal, random)
		s, _ := newSearch(p, a, 2000)
		if s == nil || s.run() || !s.isExhausted() {
			return
		}
		refuted++
		plain, _ := newSearch(p, a, 5000)
		plain.repairs, plain.flow = [files + 2]int{}, [2][files + 1]int{}
		for side := range plain.shortage {
			for file := range files {
				plain.shortage[side][file] = -files
			}
		}
		if plain.run() {
			t.Fatalf("%s from %v has a plan", fen.Chess.Fields(p.Setup()), a)
		}
	})
	if refuted < 50 {
		t.Errorf("only %d positions were refuted", refuted)
	}
}

func TestARefuterGivesTheSameAnswers(t *testing.T) {
	random := rand.New(rand.NewPCG(scatter.Seed(), 22))
	var refuter Refuter
	questions := 0
	eachPosition(scatter.Count(10), func(legal *unmove.Position, _ *unmove.Array) {
		p := disturb(*legal, random)
		p.Unmoved = 0
		for _, a := range unmove.ArraysNumbered(random.IntN(960), random.IntN(960), random.IntN(960)) {
			questions++
			if got, want := refuter.Refute(p, &a, 500), Refute(p, &a, 500); got != want {
				t.Fatalf("%s from %v: got %q, want %q", fen.Chess.Fields(p.Setup()), a, got, want)
			}
		}
	})
	if len(refuter.answers) > questions*3/4 {
		t.Errorf("%d questions took %d searches", questions, len(refuter.answers))
	}
}

func BenchmarkRefuteAMiddlegame(b *testing.B) {
	p := positionOf(b, "r1b2rk1/1pq2ppp/p1n1pn2/8/3P4/2PB1N2/P4PPP/R1BQR1K1 w")
	for b.Loop() {
		Refute(p, &orthodoxArray, 100_000)
	}
}
