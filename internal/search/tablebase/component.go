package tablebase

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/poll"
)

// Where play can leave a material and come back to it, as in Alice and Chameleon Chess, no table can wait for the
// others. The materials of such a strongly connected component are built together, as one table with all their places.
// The component is found on the way, as in Gabow's path-based search: when a table is asked for that is itself waiting,
// all those from there on are joined, and the build starts again.

// cycleError lists materials of one component. The first is the one that play has come back to.
type cycleError struct{ materials []Material }

func (*cycleError) Error() string { return "play leaves the material and comes back to it" }

// component holds what a builder needs for several materials. It uses no steps, and keeps every move.
type component struct {
	members []member
	// half is the number of places for each side to move, in all members.
	half int64

	lock sync.Mutex
	// moves has blocks of runs. Each run is a place, the number of its moves, and their targets.
	moves [][]uint32
	// sources has the places from which the moves come, in the order of their targets, and starts says where those of
	// each target begin.
	sources, starts []uint32
}

// member is one material. Its places for White and for Black each begin so far into that side's half.
type member struct {
	material Material
	*layout
	offset uint32
}

// A move is kept by its source, and then by its target too.
const moveBytes = 8

// memberOf returns nil for material that is not in the component, or if there is none.
func (c *component) memberOf(m Material) *member {
	for i := 0; c != nil && i < len(c.members); i++ {
		if c.members[i].material == m {
			return &c.members[i]
		}
	}
	return nil
}

// placeOf turns a place of a member into that of the component.
func (c *component) placeOf(m *member, own uint32) uint32 {
	return own + m.offset + uint32(m.sideAt(own))*uint32(c.half-m.half)
}

// memberAt is the inverse of placeOf.
func (c *component) memberAt(place uint32) (m *member, own uint32) {
	side, rest, i := place/uint32(c.half), place%uint32(c.half), len(c.members)-1
	for c.members[i].offset > rest {
		i--
	}
	m = &c.members[i]
	return m, rest - m.offset + side*uint32(m.half)
}

// buildGeneral makes a table, together with those that prove to be in its component.
func (s *Store) buildGeneral(ctx context.Context, m Material, l *layout, within []Material) (*Table, error) {
	t, err := s.newBuilder(ctx, m, l, within).build()
	for materials := []Material{m}; ; {
		cycle, found := errors.AsType[*cycleError](err)
		if !found || slices.Contains(within, cycle.materials[0]) {
			return t, err
		}
		for _, other := range cycle.materials {
			if !slices.Contains(materials, other) {
				materials = append(materials, other)
			}
		}
		t, err = s.buildTogether(ctx, materials, within)
	}
}

// buildTogether returns the table of the first material, and keeps the others in the store.
func (s *Store) buildTogether(ctx context.Context, materials, within []Material) (*Table, error) {
	c := new(component)
	for _, m := range materials {
		l := s.layOut(m)
		c.members = append(c.members, member{m, l, uint32(c.half)})
		c.half += l.half
	}
	b := s.newBuilder(ctx, materials[0], &layout{men: c.members[0].men, half: c.half}, within)
	defer b.close()
	b.component, b.within = c, append(b.within, materials[1:]...)
	// Each place has a start, and two words at the head of its run.
	workers, err := b.begin(3 + 4 + 8)
	if err != nil {
		return nil, err
	}
	// A sample goes first, so that little work is lost if the component proves to have more members.
	for _, sample := range []bool{true, false} {
		b.share(workers, uint32(b.size()), func(w *worker, from, to uint32) { w.surveyMembers(from, to, sample) })
	}
	if b.ctx.Err() != nil || !b.reverse() || !b.retrograde(workers) {
		return nil, context.Cause(b.ctx)
	}
	tables := make([]*Table, len(materials))
	for i := range c.members {
		m := &c.members[i]
		tables[i] = b.finish(m.material, m.layout, func(own uint32) uint32 { return c.placeOf(m, own) })
	}
	for _, t := range tables[1:] {
		if err := s.save(t); err != nil {
			return nil, err
		}
		s.used.Add(t.Bytes())
		s.tables.Store(t.Material, t)
	}
	return tables[0], nil
}

// arrangeMember sets up a place of the component, and reports whether it has a legal position of its own.
func (w *worker) arrangeMember(place uint32) bool {
	m, own := w.component.memberAt(place)
	return w.arrangePlace(m.layout, own)
}

// surveyMembers is the first two passes in one, as no step is taken back.
// It does either the places of the sample or the rest.
func (w *worker) surveyMembers(from, to uint32, sample bool) {
	const stride = 257
	for place := from; place < to && poll.Err(w.ctx) == nil; place++ {
		if (place%stride == 0) != sample {
			continue
		}
		c := void
		if w.arrangeMember(place) {
			var p prospect
			w.look(nil, &p)
			w.keep(place, 0)
			c = w.cellOf(&p, w.sideAt(place))
		}
		w.cells.set(place, c)
	}
	runs, count := make([]uint32, 0, len(w.found)+2*min(len(w.found), int(to-from))), 0
	for i, l := range w.found {
		if i == 0 || l.from != w.found[i-1].from {
			runs, count = append(runs, l.from, 0), len(runs)+1
		}
		runs = append(runs, l.to)
		runs[count]++
	}
	w.reserve(int64(len(w.found)) * moveBytes)
	w.found = w.found[:0]
	w.component.lock.Lock()
	defer w.component.lock.Unlock()
	w.component.moves = append(w.component.moves, runs)
}

func (c *component) eachMove(visit func(from, to uint32)) {
	for _, runs := range c.moves {
		for ; len(runs) > 0; runs = runs[2+runs[1]:] {
			for _, to := range runs[2 : 2+runs[1]] {
				visit(runs[0], to)
			}
		}
	}
}

// reverse orders the moves by their targets, with a counting sort, and reports whether the build goes on.
func (b *builder) reverse() bool {
	c := b.component
	c.starts = make([]uint32, int(b.size())+len(b.extras)+1)
	c.eachMove(func(_, to uint32) { c.starts[to]++ })
	var total int64
	for i, n := range c.starts {
		total += int64(n)
		c.starts[i] = uint32(total)
	}
	if total > math.MaxUint32 {
		b.stop(fmt.Errorf("%s has %d moves, which is more than a table can hold", b.Name(b.material), total))
		return false
	}
	c.sources = make([]uint32, total)
	c.eachMove(func(from, to uint32) {
		c.starts[to]--
		c.sources[c.starts[to]] = from
	})
	c.moves = nil
	return true
}

// locateMember is the place of a position in which the member's men stand where it has them.
func (c *component) locateMember(m *member, at *squares, toMove board.Side) uint32 {
	own, _ := m.place(at, toMove)
	return c.placeOf(m, own)
}
