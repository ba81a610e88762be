package tablebase

import (
	"cmp"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/poll"
)

// retrograde is the last pass. In round n it tells of each position that ends in n plies to those before it.
// What is then still open is a draw, as neither side can force an end.
func (b *builder) retrograde(workers []*worker) bool {
	for _, w := range workers {
		b.links, w.found = append(b.links, w.found...), nil
	}
	slices.SortFunc(b.links, func(x, y link) int { return cmp.Compare(x.to, y.to) })
	size := uint32(b.size()) + uint32(len(b.extras))
	if len(b.extras) > 0 {
		b.cells = append(b.cells, make(cells, len(b.extras)/2+1)...)
	}
	for i, e := range b.extras {
		b.cells.set(uint32(b.size())+uint32(i), e.cell)
	}
	for plies := int32(0); plies <= b.last.Load() && poll.Err(b.ctx) == nil; plies++ {
		b.share(workers, size, func(w *worker, from, to uint32) {
			next, _ := slices.BinarySearchFunc(b.links, from, func(l link, to uint32) int {
				return cmp.Compare(l.to, to)
			})
			for place := from; place < to; place++ {
				if c := b.cells.get(place); c&(decided|number) == decided|cell(plies) {
					for next < len(b.links) && b.links[next].to < place {
						next++
					}
					end := next
					for end < len(b.links) && b.links[end].to == place {
						end++
					}
					w.tell(place, c, b.links[next:end])
				}
			}
		})
	}
	return b.ctx.Err() == nil
}

func (b *builder) toMove(place uint32) board.Side {
	if i := int64(place) - b.size(); i >= 0 {
		return b.extras[i].toMove
	}
	return b.sideAt(place)
}

// source is a position with moves to another.
type source struct {
	from  uint32
	moves int
}

// tell passes the value of a decided position on. If k steps lead back from it to images of another, then
// k·f/g steps lead from that one to its own images, where f symmetries leave that one as it is and g this one.
func (w *worker) tell(place uint32, c cell, links []link) {
	side, own := w.toMove(place), 1
	v := Value{Winner: side, Plies: int(c&number) + 1}
	if c&wins == 0 {
		v.Winner = side.Other()
	}
	if all := w.component; all != nil {
		for _, from := range all.sources[all.starts[place]:all.starts[place+1]] {
			w.learn(from, 1, v)
		}
		return
	}
	w.sources = w.sources[:0]
	if int64(place) < w.size() {
		var at squares
		occupied := w.position(place, &at)
		_, own = w.place(&at, side)
		for man, piece := range w.men {
			if piece.Side != side.Other() {
				continue
			}
			for before, starts := at, ends(w.steps[man].to[at[man]],
				occupied); !starts.IsEmpty(); starts = starts.Rest() {
				before[man] = starts.First()
				from, fixed := w.place(&before, piece.Side)
				w.sources = append(w.sources, source{from, fixed})
			}
		}
		// A void cell counts as listed.
		w.sources = slices.DeleteFunc(w.sources, func(s source) bool { return w.cells.get(s.from)&listed != 0 })
	}
	for _, l := range links {
		w.sources = append(w.sources, source{l.from, int(l.moves) * own})
	}
	if own > 1 || len(links) > 0 {
		w.sources = merged(w.sources)
	}
	for _, s := range w.sources {
		if s.moves > 0 {
			w.learn(s.from, s.moves/own, v)
		}
	}
}

func merged(all []source) []source {
	slices.SortFunc(all, func(a, b source) int { return cmp.Compare(a.from, b.from) })
	sums := all[:0]
	for _, s := range all {
		if last := len(sums) - 1; last >= 0 && sums[last].from == s.from {
			sums[last].moves += s.moves
		} else {
			sums = append(sums, s)
		}
	}
	return sums
}

// learn takes note that so many moves of a position have a value.
func (w *worker) learn(place uint32, moves int, v Value) {
	for won := v.Winner == w.toMove(place); ; {
		c := w.cells.get(place)
		now := c - cell(moves)
		switch {
		case c&decided != 0 && (!won || int(c&number) <= v.Plies):
			return
		case won:
			now = w.note(decidedAs(true, v.Plies)) | c&listed
		case now&number == 0 && c&leaves != 0:
			now = w.note(decidedAs(false, max(v.Plies, w.longestExit(place)))) | c&listed
		case now&number == 0:
			now = w.note(decidedAs(false, v.Plies)) | c&listed
		}
		if w.cells.swap(place, c, now) {
			return
		}
	}
}

// longestExit looks again at the moves that leave the table, as a cell has no room for their plies.
func (w *worker) longestExit(place uint32) int {
	if i := int64(place) - w.size(); i >= 0 {
		return w.extras[i].longest
	}
	var p prospect
	if w.component != nil {
		w.arrangeMember(place)
		w.look(nil, &p)
	} else {
		var at squares
		w.position(place, &at)
		w.arrange(w.layout, &at, w.sideAt(place))
		w.look(&at, &p)
	}
	w.targets = w.targets[:0]
	return p.best.Plies
}
