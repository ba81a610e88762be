package transposition

import (
	"sync"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

var unknown = Bounds{0, Never}

func boundsFor(n uint64) Bounds { return Bounds{int(n%500) + 1, int(n%400) + 600} }

func TestStoreMergesAndForgetForgets(t *testing.T) {
	table, key := New(1<<20), game.KeyOf(1)
	table.Store(key, Bounds{3, Never}, 10)
	table.Store(key, Bounds{1, 7}, 10)
	if got := table.Lookup(key); got != (Bounds{3, 7}) {
		t.Errorf("got %v", got)
	}
	for _, other := range []game.Key{{Hi: key.Hi ^ 1<<32, Lo: key.Lo}, {Hi: key.Hi, Lo: key.Lo ^ 1<<63}} {
		if table.Lookup(other) != unknown {
			t.Errorf("%x matches %x", other, key)
		}
	}
	table.Forget()
	if table.Lookup(key) != unknown {
		t.Error("the fact outlives Forget")
	}
}

func TestGrowthKeepsEntriesAndTheLimit(t *testing.T) {
	table := New(3 << 20)
	if table.Bytes() > 64<<10 {
		t.Fatalf("starts with %d bytes", table.Bytes())
	}
	const count = 30000
	kept := 0
	for n := range uint64(count) {
		table.Store(game.KeyOf(n), boundsFor(n), 1)
	}
	for n := range uint64(count) {
		if table.Lookup(game.KeyOf(n)) == boundsFor(n) {
			kept++
		}
	}
	if kept < count*9/10 {
		t.Errorf("only %d entries are left", kept)
	}
	table.Store(game.KeyOf(0), boundsFor(0), 1<<40)
	for n := range uint64(1 << 20) {
		table.Store(game.KeyOf(count+n), boundsFor(n), 1)
	}
	if table.Bytes() != 3<<20 || table.Lookup(game.KeyOf(0)) != boundsFor(0) {
		t.Errorf("%d bytes, and the dearest fact is %v", table.Bytes(), table.Lookup(game.KeyOf(0)))
	}
}

func TestThreadsNeverReadAnotherPositionsFact(t *testing.T) {
	table := New(256 << 10)
	var threads sync.WaitGroup
	for thread := range uint64(4) {
		threads.Go(func() {
			for i := range uint64(200000) {
				n := (i*7 + thread) % 50000
				if got := table.Lookup(game.KeyOf(n)); got != unknown && got != boundsFor(n) {
					t.Errorf("position %d has %v", n, got)
					return
				}
				table.Store(game.KeyOf(n), boundsFor(n), i)
			}
		})
	}
	threads.Wait()
}

func TestATableGrowsToItsLimitAfterAReservation(t *testing.T) {
	const limit = 1000 << 10
	table := New(limit)
	fill := func() {
		for n := range uint64(1 << 17) {
			table.Store(game.KeyOf(n), boundsFor(n), 1)
		}
	}
	reserved, giveBack := table.Reserve()
	fill()
	if table.Bytes()+reserved > limit {
		t.Errorf("%d bytes beside the %d reserved", table.Bytes(), reserved)
	}
	giveBack()
	fill()
	kept := 0
	for n := range uint64(1 << 17) {
		if table.Lookup(game.KeyOf(n)) == boundsFor(n) {
			kept++
		}
	}
	if entries := limit / 16; table.Bytes() != limit || kept < entries*9/10 {
		t.Errorf("%d bytes hold %d entries", table.Bytes(), kept)
	}
}
