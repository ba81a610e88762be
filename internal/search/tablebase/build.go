package tablebase

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/crash"
	"github.com/kelpie-chess/kelpie/internal/poll"
)

// A table is built in three passes. The first finds the legal positions, the second looks at the moves of each,
// and the third works backwards from the decided ones.
//
// Going backwards needs the moves that lead to a position. Most are steps: one unit has gone to an empty square by
// a way of its walk. The second pass compares the steps with what the rules really allow, and keeps each difference
// as a link. So no rule has to be run backwards, and none can make a value wrong.

// link says that a position has one move more to another than the steps give, or one fewer.
type link struct {
	to, from uint32
	moves    int32
}

// extra is a position that the table's men reach, but that has no place: one with an en passant right, say.
type extra struct {
	toMove board.Side
	cell   cell
	// longest is the plies of its longest loss by way of another table.
	longest int
}

// What a link and an extra take, with the slack of a growing slice or map.
const linkBytes, extraBytes = 24, 96

type builder struct {
	*Store
	*layout
	material Material
	ctx      context.Context
	stop     context.CancelCauseFunc
	// within lists the tables that wait for this one.
	within []Material
	cells  cells
	steps  []*steps
	// component is set if several materials are built together. The layout then gives only the sizes.
	component *component
	// last is the most plies in any cell.
	last atomic.Int32

	// lock guards the rest. Nested lets one worker at a time wait for another table.
	lock, nested sync.Mutex
	links        []link
	extras       []extra
	numbers      map[game.Key]uint32
	reserved     int64
}

func (s *Store) newBuilder(ctx context.Context, m Material, l *layout, within []Material) *builder {
	b := &builder{
		Store: s, layout: l, material: m, within: append(slices.Clone(within), m), numbers: map[game.Key]uint32{},
	}
	b.ctx, b.stop = context.WithCancelCause(ctx)
	for _, p := range l.men {
		b.steps = append(b.steps, s.stepsOf(p))
	}
	return b
}

// reserve stops the build if there is not so much memory left.
func (b *builder) reserve(bytes int64) bool {
	b.lock.Lock()
	defer b.lock.Unlock()
	b.reserved += bytes
	total := b.used.Add(bytes)
	if total > b.Memory {
		b.stop(b.tooLarge(b.material, total, b.reserved != bytes))
	}
	return total <= b.Memory
}

func (b *builder) close() {
	b.stop(nil)
	b.used.Add(-b.reserved)
}

// share hands out the numbers below n to all workers, and reports whether the build goes on.
func (b *builder) share(workers []*worker, n uint32, do func(w *worker, from, to uint32)) bool {
	const chunk = 1 << 13
	var next atomic.Uint64
	var group sync.WaitGroup
	for _, w := range workers[:min(len(workers), int(n/chunk)+1)] {
		group.Go(func() {
			for end := next.Add(chunk); end-chunk < uint64(n) && poll.Err(b.ctx) == nil; end = next.Add(chunk) {
				if fault := crash.Catch(func() {
					do(w, uint32(end-chunk), uint32(min(end, uint64(n))))
				}); fault != nil {
					b.stop(fault)
				}
			}
		})
	}
	group.Wait()
	return b.ctx.Err() == nil
}

func (b *builder) build() (*Table, error) {
	defer b.close()
	// A finished table of one byte a place is made beside the cells.
	workers, err := b.begin(3)
	if err != nil {
		return nil, err
	}
	size := uint32(b.size())
	if !b.share(workers, size, (*worker).sift) || !b.share(workers, size, (*worker).survey) || !b.retrograde(workers) {
		return nil, context.Cause(b.ctx)
	}
	return b.finish(b.material, b.layout, func(place uint32) uint32 { return place }), nil
}

// begin reserves so many bytes for each place, and makes the cells and the workers.
func (b *builder) begin(bytes int64) ([]*worker, error) {
	if !b.reserve(bytes*b.size()) || b.size() > math.MaxInt32 {
		return nil, cmp.Or(context.Cause(b.ctx),
			fmt.Errorf("%s has %d places, which is more than a table can hold", b.Name(b.material), b.size()))
	}
	workers := make([]*worker, max(1, b.Threads))
	for i := range workers {
		workers[i] = b.newWorker(b.blank.Clone())
	}
	b.cells = make(cells, b.half)
	return workers, nil
}

// finish makes a table of the cells that its places have.
func (b *builder) finish(m Material, l *layout, cellOf func(place uint32) uint32) *Table {
	t := &Table{Material: m, layout: l, width: 1}
	if decidedAs(true, int(b.last.Load())).code() > math.MaxUint8 {
		t.width = 2
	}
	t.codes = make([]byte, 0, int(l.size())*t.width)
	for place := range uint32(l.size()) {
		code := b.cells.get(cellOf(place)).code()
		t.codes = append(t.codes, []byte{byte(code), byte(code >> 8)}[:t.width]...)
	}
	return t
}

// note makes the last pass go as far as a cell that has just been decided.
func (b *builder) note(c cell) cell {
	plies := int32(c & number)
	for last := b.last.Load(); plies > last && !b.last.CompareAndSwap(last, plies); last = b.last.Load() {
	}
	if plies >= int32(number)-1 {
		b.stop(fmt.Errorf("%s has a win of more than %d single moves, which a table cannot hold",
			b.Name(b.material), number-2))
	}
	return c
}

// steps holds the quiet ways of a unit between the squares of its table, by departure and by arrival.
type steps struct{ from, to [board.MaxSquares][]step }

// step has the square at its other end.
type step struct {
	crossed, hurdles board.Set
	end              board.Square
}

func (r *Rules) stepsOf(p board.Piece) *steps {
	s, allowed := new(steps), r.squaresOf(p)
	for i, ways := range r.waysOf(p) {
		for _, w := range ways {
			if from := board.Square(i); w.Quiet && allowed.Has(from) && allowed.Has(w.To) {
				// Whether the unit itself is in the way must not depend on the end from which one looks.
				crossed := w.Crossed.Without(from).Without(w.To)
				s.from[from], s.to[w.To] = append(s.from[from], step{crossed, w.Hurdles, w.To}), append(s.to[w.To],
					step{crossed, w.Hurdles, from})
			}
		}
	}
	return s
}

func ends(steps []step, occupied board.Set) (found board.Set) {
	for i := range steps {
		if s := &steps[i]; occupied.Common(s.crossed) == s.hurdles {
			found = found.With(s.end)
		}
	}
	return found.Minus(occupied)
}
