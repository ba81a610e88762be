package perft_test

import (
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/search/perft"
)

// The starts have different rules, so a task that went on with the game of another start would miscount.
func TestCountEqualsPlain(t *testing.T) {
	const depth = 3
	var starts []game.Game
	var want uint64
	for _, r := range []compile.Request{
		{Name: "seirawan"},
		{Name: "antichess"},
		{Name: "extinction", FEN: "rnbqk3/pP6/8/8/8/8/6p1/1NBQK2R w Kq -"},
		{Name: "extinction", FEN: "rnbqk3/8/8/8/1p6/8/P7/1NBQK2R w Kq -"},
	} {
		start, err := r.Engine()
		if err != nil {
			t.Fatal(err)
		}
		r.Plain = true
		plain, err := r.Engine()
		if err != nil {
			t.Fatal(err)
		}
		starts, want = append(starts, start), want+game.Perft(plain, depth)
	}
	for threads := 1; threads <= 2; threads++ {
		if got, err := perft.Count(t.Context(), starts, depth, threads); err != nil || got != want {
			t.Errorf("%d threads count %d (%v), not %d", threads, got, err, want)
		}
	}
}
