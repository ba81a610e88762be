package mining

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/crash"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase"
)

// A table is built as those of package tablebase are. The first pass finds the legal positions. The second looks at
// the moves of each, and keeps as a link whatever the steps of the walks do not tell. The third works backwards.

// link says that a position has one move more to another than the steps give, or one fewer.
type link struct {
	to, from uint32
	moves    int32
}

// extra is a position that has no place, such as one with a right to castle or to capture en passant.
type extra struct {
	toMove board.Side
	cell   cell
}

// What a link and an extra take, with the slack of a growing slice or map.
const linkBytes, extraBytes = 24, 64

type builder struct {
	*search
	*table
	ctx     context.Context
	stop    context.CancelCauseFunc
	within  []tablebase.Material
	workers []*worker
	// reserved is the memory that is free again when the table is done.
	reserved atomic.Int64

	// lock guards the rest. Nested lets one worker at a time wait for another table.
	lock, nested sync.Mutex
	extras       []extra
	numbers      map[game.Key]uint32
}

// worker is one goroutine's share in a build.
type worker struct {
	*builder
	game game.Game
	// general is the game if that is a form of chess.
	general *fairy.Game
	read    tablebase.Reader
	units   []board.Placed
	// moves and targets are stacks, as extras are surveyed on the way.
	moves   []game.Move
	targets []uint32
	links   []link
	sources []link
	others  map[tablebase.Material]*table
	exits   *exits
	depth   int
	// longest is the most plies that the worker has put in a cell.
	longest int
}

func (s *search) build(ctx context.Context, m tablebase.Material, within []tablebase.Material) (*table, error) {
	b := &builder{
		search: s, table: &table{material: m, men: m.Men()}, within: append(slices.Clone(within), m),
		numbers: map[game.Key]uint32{},
	}
	b.ctx, b.stop = context.WithCancelCause(ctx)
	defer b.stop(nil)
	places := s.rules.Places(m)
	if places > math.MaxInt32 {
		return nil, fmt.Errorf("play leads to %s, which has too many positions: %d", s.rules.Name(m), places)
	}
	if !b.take(cellBytes * places) {
		return nil, context.Cause(b.ctx)
	}
	b.Index, b.words = s.rules.Index(m), make([]atomic.Uint32, places/2)
	for range max(1, s.Threads) {
		g := s.rules.NewGame()
		b.workers = append(b.workers, &worker{builder: b, game: g, general: fairy.Within(g), read: s.rules.NewReader(),
			others: map[tablebase.Material]*table{}, exits: new(exits)})
	}
	b.share(0, b.size(), (*worker).sift)
	b.share(0, b.size(), (*worker).survey)
	if within == nil && s.homes.Count(board.White)+s.homes.Count(board.Black) > 0 {
		b.share(0, b.size(), (*worker).surveyCastlers)
	}
	b.retrograde()
	s.used.Add(-b.reserved.Load())
	return b.table, context.Cause(b.ctx)
}

// take stops the build if there is not so much memory left.
func (b *builder) take(bytes int64) bool {
	fits := b.used.Add(bytes) <= b.Memory
	if !fits {
		b.stop(fmt.Errorf("%s needs more than the %d MB that -maxmem allows", b.rules.Name(b.within[0]), b.Memory>>20))
	}
	return fits
}

// reserve takes memory until the table is done.
func (b *builder) reserve(bytes int64) bool {
	b.reserved.Add(bytes)
	return b.take(bytes)
}

// share hands out the numbers from first to end to all workers.
func (b *builder) share(first, end uint32, do func(w *worker, from, to uint32)) {
	const chunk = 1 << 14
	var taken atomic.Uint32
	var group sync.WaitGroup
	for _, w := range b.workers {
		group.Go(func() {
			for b.ctx.Err() == nil {
				from := first + taken.Add(chunk) - chunk
				if from >= end {
					return
				}
				links := len(w.links)
				if fault := crash.Catch(func() { do(w, from, min(from+chunk, end)) }); fault != nil {
					b.stop(fault)
				}
				b.reserve(int64(len(w.links)-links) * linkBytes)
			}
		})
	}
	group.Wait()
}

// note makes the last pass go as far as a cell.
func (w *worker) note(c cell) cell {
	if plies := c.plies(); plies < never {
		w.longest = max(w.longest, plies)
	}
	return c
}
