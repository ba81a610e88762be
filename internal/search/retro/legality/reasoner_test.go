package legality_test

import (
	"slices"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/retro/legality"
)

func parse(t *testing.T, text string) *unmove.Position {
	t.Helper()
	s, err := fen.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	p, _ := unmove.PositionOf(s)
	return &p
}

func TestExamineGivesTheReason(t *testing.T) {
	r := legality.New(unmove.ArraysNumbered(board.OrthodoxArray))
	for text, want := range map[string]legality.Reason{
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -": "",
		"4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 b - -":                   legality.Promotions,
		"4k3/8/3N1N2/8/8/8/8/4K3 b - -":                        legality.Check,
		"4k2r/8/8/8/8/8/8/4K3 w k -":                           legality.NoRetraction,
	} {
		if got := r.Examine(t.Context(), parse(t, text)); got.Reason != want {
			t.Errorf("%s gives %q, not %q", text, got, want)
		}
	}
}

func TestAnUnknownArrayIsNarrowedDown(t *testing.T) {
	numbers := make([]int, board.Arrays)
	for i := range numbers {
		numbers[i] = i
	}
	r := legality.New(unmove.ArraysNumbered(numbers...))
	// Both bishops are shut in, and no king or rook can have passed them.
	p := parse(t, "brk3rb/pppppppp/8/8/8/8/PPPPPPPP/BRK3RB w - -")
	arrays := r.Arrays(t.Context(), p)
	if len(arrays) == 0 || slices.ContainsFunc(arrays, func(a unmove.Array) bool {
		return a[0] != board.Bishop || a[7] != board.Bishop
	}) {
		t.Errorf("the arrays are %v", arrays)
	}
	// With nothing else to move, Black has just moved the king or the rook.
	p = parse(t, "1k4r1/8/8/8/8/8/P7/1K4R1 w - -")
	if rooks := r.Castlings(t.Context(), p); rooks != bitboard.Of(uint(6)) {
		t.Errorf("the rooks that may castle are %x", rooks)
	}
	p = parse(t, "b3k3/1p6/8/8/8/8/1P6/N1B1K2R w - -")
	p.Unmoved = p.Units[board.White].King | bitboard.Of(uint(7))
	if fault := r.Examine(t.Context(), p); fault != (legality.Fault{}) {
		t.Errorf("a bishop may start in the corner: %s", fault)
	}
}
