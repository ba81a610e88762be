package mining

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase"
)

// retrograde is the last pass. In round n it tells of each position that is n plies from the goal to those before it.
func (b *builder) retrograde() {
	var links []link
	for _, w := range b.workers {
		links, w.links = append(links, w.links...), nil
	}
	slices.SortFunc(links, byTarget)
	if len(b.extras) > 0 {
		b.words = slices.Concat(b.words, make([]atomic.Uint32, len(b.extras)/2+1))
	}
	for i, e := range b.extras {
		b.set(b.size()+uint32(i), e.cell)
	}
	for plies := 0; plies <= b.longestPlay() && b.ctx.Err() == nil; plies++ {
		if plies == never-1 {
			b.stop(fmt.Errorf("%s has play of %d single moves or more, which is too long to be mined",
				b.rules.Name(b.material), plies))
		}
		round := func(w *worker, from, to uint32) { w.tellAll(from, to, plies, links) }
		// White moves last, so he is to move if the plies are odd.
		first := b.Half() * uint32(1-plies%2)
		b.share(first, first+b.Half(), round)
		b.share(b.size(), b.size()+uint32(len(b.extras)), round)
	}
}

func byTarget(a, b link) int { return cmp.Compare(a.to, b.to) }

func (b *builder) longestPlay() (plies int) {
	for _, w := range b.workers {
		plies = max(plies, w.longest)
	}
	return plies
}

// news is what the moves to one position are worth to the side that makes them.
type news struct {
	value
	mover board.Side
}

func (w *worker) tellAll(from, to uint32, plies int, links []link) {
	var cursor tablebase.Cursor
	t, side := w.table, board.Side(1-plies%2)
	next, _ := slices.BinarySearchFunc(links, link{to: from}, byTarget)
	for place := from; place < to; place++ {
		c := t.get(place)
		if c.plies() != plies || w.defends(side) && c.count() > 0 {
			continue
		}
		n := news{value{plies + 1, w.valueOf(c, side).solutions}, side.Other()}
		for next < len(links) && links[next].to < place {
			next++
		}
		end := next
		for end < len(links) && links[end].to == place {
			end++
		}
		w.tell(&cursor, place, n, links[next:end])
	}
}

// tell passes the value of a position on. If k steps lead back from it to images of another, then k·f/g steps lead
// from that one to its own images, where f symmetries leave that one as it is and g this one.
func (w *worker) tell(cursor *tablebase.Cursor, place uint32, n news, links []link) {
	own := 1
	w.sources = w.sources[:0]
	if place < w.size() {
		occupied := w.Seek(cursor, place)
		decider := w.Decider(&cursor.At)
		if decider < 0 {
			_, own = w.Place(&cursor.At, n.mover.Other())
		}
		for man, unit := range w.men {
			if unit.Side != n.mover {
				continue
			}
			starts := w.departures(man, cursor.At[man], occupied)
			if decider >= 0 && len(links) == 0 {
				starts = w.tellByOffsets(place, &cursor.At, man, decider, starts, n)
			}
			if !starts.IsEmpty() {
				w.addSources(cursor.At, man, starts, n.mover)
			}
		}
	}
	for _, l := range links {
		l.moves *= int32(own)
		w.sources = append(w.sources, l)
	}
	if own > 1 || len(links) > 0 {
		w.sumSources(own)
	}
	for _, s := range w.sources {
		if s.moves > 0 {
			w.learn(s.from, int(s.moves), n)
		}
	}
}

// tellByOffsets serves the steps whose places are quick to find, and returns the starts of the others.
func (w *worker) tellByOffsets(
	place uint32, at *tablebase.Squares, man, decider int, starts board.Set, n news,
) board.Set {
	numbers, stride, within := w.Offsets(at, man, decider)
	if numbers == nil {
		return starts
	}
	t := w.table
	base := place - uint32(numbers[at[man]])*stride + t.Half()
	if n.mover == board.White {
		base -= t.size()
	}
	// A cell that is nearer to the goal, or has many solutions already, has nothing to learn.
	full, defends := cellOf(n.plies, w.many), w.defends(n.mover)
	for rest := starts.Common(within); !rest.IsEmpty(); rest = rest.Rest() {
		from := base + uint32(numbers[rest.First()])*stride
		if c := t.get(from); c&listed == 0 && (defends || c != full && c.plies() >= n.plies) {
			w.learn(from, 1, n)
		}
	}
	return starts.Minus(within)
}

func (w *worker) addSources(before tablebase.Squares, man int, starts board.Set, mover board.Side) {
	for ; !starts.IsEmpty(); starts = starts.Rest() {
		before[man] = starts.First()
		// A void cell counts as listed.
		if from, fixed := w.Place(&before, mover); w.get(from)&listed == 0 {
			w.sources = append(w.sources, link{from: from, moves: int32(fixed)})
		}
	}
}

// sumSources leaves one source for each position, and divides its moves.
func (w *worker) sumSources(divisor int) {
	slices.SortFunc(w.sources, func(a, b link) int { return cmp.Compare(a.from, b.from) })
	for i := range w.sources {
		if s := &w.sources[i]; i+1 < len(w.sources) && w.sources[i+1].from == s.from {
			w.sources[i+1].moves += s.moves
			s.moves = 0
		} else {
			s.moves /= int32(divisor)
		}
	}
}

// learn takes note of so many moves of a position.
func (w *worker) learn(place uint32, moves int, n news) {
	for {
		c := w.get(place)
		var now cell
		if w.defends(n.mover) {
			now = cellOf(max(c.plies(), n.plies), c.count()-moves) | c&listed
		} else {
			now = w.with(c, value{n.plies, moves * n.solutions})
		}
		if now == c || w.change(place, c, w.note(now)) {
			return
		}
	}
}
