package sliced

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

func cacheIn(directory string) *Cache {
	return &Cache{Settings: Settings{
		Path:   func(material string) string { return filepath.Join(directory, material) },
		Memory: 1 << 30, Threads: 1,
		AfterReading: func(_ string, err error) error { return err },
		AfterSaving:  func(err error) error { return err },
	}}
}

// countKPvK calls visit now and then, after a slice is finished.
func countKPvK(ctx context.Context, c *Cache, visit func()) (*Census, error) {
	men := Men{
		{Piece: board.Piece{Side: board.White, Kind: board.King}},
		{Piece: board.Piece{Side: board.White, Kind: board.Pawn}},
		{Piece: board.Piece{Side: board.Black, Kind: board.King}},
	}
	census := &Census{LongWin: func(*Men, board.Side, Code) { visit() }, Zugzwang: func(*Men, [2]Code) { visit() }}
	return census, c.Count(ctx, men, census)
}

func TestAStoppedBuildGoesOnFromItsSlices(t *testing.T) {
	fresh := cacheIn(t.TempDir())
	want, err := countKPvK(t.Context(), fresh, func() {})
	if err != nil {
		t.Fatal(err)
	}

	directory := t.TempDir()
	stopped, stop := context.WithCancel(t.Context())
	defer stop()
	first := cacheIn(directory)
	_, err = countKPvK(stopped, first, func() {
		if len(first.entries) >= len(fresh.entries)/2 {
			stop()
		}
	})
	if !errors.Is(err, context.Canceled) || len(first.entries) == len(fresh.entries) {
		t.Fatalf("the build ended after %d of %d slices with %v", len(first.entries), len(fresh.entries), err)
	}

	// Nothing can be built once the context has ended, so these slices come from the files.
	second := cacheIn(directory)
	for k := range fresh.entries {
		_, err := second.codes(stopped, k)
		if wasFinished := first.entries[k] != nil; wasFinished != (err == nil) {
			t.Errorf("%s gives %v, though finished is %t", k.String(), err, wasFinished)
		}
	}

	got, err := countKPvK(t.Context(), second, func() {})
	if err != nil || got.Positions != want.Positions || got.Wins != want.Wins || got.Losses != want.Losses {
		t.Fatalf("the resumed build has %+v, not %+v (%v)", got, want, err)
	}
	stored := cacheIn(directory)
	for k, e := range fresh.entries {
		if codes, err := stored.codes(stopped, k); err != nil || !slices.Equal(codes, e.codes) {
			t.Errorf("%s differs from a fresh build (%v)", k.String(), err)
		}
	}
}
