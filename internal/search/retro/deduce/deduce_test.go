package deduce

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

func refuteFEN(t *testing.T, text, officers string) string {
	t.Helper()
	s, err := fen.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	p, _ := unmove.PositionOf(s)
	var array unmove.Array
	for file, letter := range officers {
		array[file] = board.Kind(strings.IndexRune(".PNBRQK", letter))
	}
	return Refute(&p, &array)
}

// Each illegal position has a close neighbour to which the deduction must not apply.
func TestEachDeduction(t *testing.T) {
	for _, c := range []struct{ illegal, neighbour, reason string }{
		{"4k3/8/8/8/8/8/6P1/4K2B w", "4k3/8/8/8/8/6P1/8/4K2B w", "bishop on h1 did not start there"},
		{"8/8/8/8/8/8/PPPPPPPP/k3K3 w", "8/8/8/8/8/8/2PPPPPP/k3K3 w", "king on a1 has no route"},
		{"4k3/8/8/8/R7/P7/1PPPPPPP/4K3 w", "4k3/8/8/R7/P7/8/1PPPPPPP/4K3 w", "rook on a4 has no route"},
		{"4k3/1p1p1p1p/8/3B4/4B3/8/8/4K3 w", "4k3/1p1p1p2/8/3B4/4B3/8/8/4K3 w", "one home too few"},
		{"4k3/8/8/8/8/8/PPPPPPPP/2BK1Q2 w", "4k3/8/8/8/8/8/PPPPPPPP/2BQ1K2 w", "no room to get past"},
		{"4k3/8/8/8/8/8/PPPPPPPP/2BRQK2 w", "4k3/8/8/8/8/8/PPPPPPPP/2BQRK2 w", "no room to get past"},
		// After Sam Loyd, 1894: Black's a-pawn was not captured at home, or the bishop could not have got to b8.
		{
			"1b3NrR/P1pp2pK/1p2ppRQ/6P1/1P3pk1/1b6/P1PPP2P/N7 w", "5NrR/P1pp2pK/1p2ppRQ/2b3P1/1P3pk1/1b6/P1PPP2P/N7 w",
			"where pawns must have captured them",
		},
		{"8/8/8/8/7P/6P1/PPPPP1P1/4K2k w", "8/8/8/8/7P/8/PPPPP1P1/4K2k w", "in whatever order they left home"},
		{
			"rn1qkbnr/ppp1pppp/3p4/8/8/2P5/P1PPPPPP/RNBQKBNR w", "rn1qkbnr/ppp1pppp/3p4/8/8/1P6/PP1PPPPP/RNBQKBNR w",
			"where pawns must have captured them",
		},
		{
			"rnbqkb1r/pppppppp/5n2/8/8/P7/1PPPPPPP/RNBQKBNR b KQkq",
			"rnbqkb1r/pppppppp/5n2/8/8/P7/1PPPPPPP/RNBQKBNR w KQkq",
			"puts White on move",
		},
	} {
		if reason := refuteFEN(t, c.illegal, "RNBQKBNR"); reason == "" || !strings.Contains(reason, c.reason) {
			t.Errorf("%s: got %q, want %q", c.illegal, reason, c.reason)
		}
		if reason := refuteFEN(t, c.neighbour, "RNBQKBNR"); reason != "" {
			t.Errorf("%s: %s", c.neighbour, reason)
		}
	}
}

func TestTheArrayDecides(t *testing.T) {
	for _, c := range []struct{ position, fits, other string }{
		{"4k3/8/8/8/8/8/6P1/4K2B w", "RNBQKNRB", "RNBQKBNR"},
		// The rook has jumped over a king that castled without moving.
		{"6k1/8/8/8/8/8/PPPPPPPP/R3QRK1 w", "RBBQNNKR", "RKRBBQNN"},
	} {
		if reason := refuteFEN(t, c.position, c.fits); reason != "" {
			t.Errorf("%s from %s: %s", c.position, c.fits, reason)
		}
		if refuteFEN(t, c.position, c.other) == "" {
			t.Errorf("%s from %s is not refuted", c.position, c.other)
		}
	}
}

func TestAssignmentAgreesWithTryingAll(t *testing.T) {
	const size = 5
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		a := costTable{rows: size, columns: 1<<size - 1}
		for i := range size * size {
			a.costs[i/size][i%size] = []int{0, 1, 2, 5, never}[rng.IntN(5)]
		}
		var least func(row int, free men, forcedRow, forcedMan int) int
		least = func(row int, free men, forcedRow, forcedMan int) int {
			if row == size {
				return 0
			}
			best := size * never
			for man := range free.all {
				if row != forcedRow || man == forcedMan {
					best = min(best, a.costs[row][man]+least(row+1, free&^(1<<man), forcedRow, forcedMan))
				}
			}
			return best
		}
		best, extra := least(0, a.columns, -1, -1), rng.IntN(4)
		if got := a.solve(); got != min(best, never) {
			t.Fatalf("%v costs %d, not %d", a.costs, best, got)
		}
		a.findDetours()
		for i := 0; i < size*size && best < never; i++ {
			row, man := i/size, i%size
			if a.columnsWithin(row, extra).has(man) != (least(0, a.columns, row, man) <= best+extra) {
				t.Fatalf("%v: row %d is wrong about man %d", a.costs, row, man)
			}
		}
	}
}
