package mining

import (
	"cmp"
	"iter"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase"
)

// Result holds the diagrams that have just the number of solutions that was asked for, and no shorter one.
// Of the images that the rules are known to treat alike it has one.
type Result struct {
	// Material is its name.
	Material string
	// Counts goes by the length in plies. White begins if that is odd.
	Counts []int64
	// Symmetries counts those that were used, the identity among them.
	Symmetries int

	search *search
	table  *table
}

func (s *search) resultOf(t *table) *Result {
	slices.SortFunc(t.castlers, func(a, b castler) int {
		return cmp.Or(cmp.Compare(a.place, b.place), a.image-b.image)
	})
	s.tables.Clear()
	r := &Result{Material: s.rules.Name(t.material), Symmetries: len(t.Symmetries()), search: s, table: t}
	for f := range r.finds() {
		for len(r.Counts) <= f.plies {
			r.Counts = append(r.Counts, 0)
		}
		r.Counts[f.plies]++
	}
	return r
}

// find is an image of a place.
type find struct {
	place        uint32
	image, plies int
}

func (r *Result) finds() iter.Seq[find] {
	return func(yield func(find) bool) {
		s, t := r.search, r.table
		offer := func(place uint32, image int, c cell) bool {
			isWanted := c.count() == s.Solutions && c.plies() > 0 && c.plies() < never && !s.defends(t.sideAt(place))
			return !isWanted || yield(find{place, image, c.plies()})
		}
		castlers := t.castlers
		for place := range t.size() {
			// The place has n images with rights, and plain is the first without.
			n, plain := 0, 0
			for ; n < len(castlers) && castlers[n].place == place; n++ {
				if castlers[n].image == plain {
					plain++
				}
			}
			without, hasPlain := t.get(place)&^listed, plain < r.Symmetries
			if hasPlain && !offer(place, plain, without) {
				return
			}
			for _, castler := range castlers[:n] {
				// Rights only add moves. If they change nothing, the solutions are those of the image without.
				if c := t.get(castler.extra) &^ listed; (!hasPlain || c != without) && !offer(place, castler.image, c) {
					return
				}
			}
			castlers = castlers[n:]
		}
	}
}

// Diagrams yields those of a length in plies.
func (r *Result) Diagrams(plies int) iter.Seq[*board.Diagram] {
	return func(yield func(*board.Diagram) bool) {
		var cursor tablebase.Cursor
		for f := range r.finds() {
			if f.plies != plies {
				continue
			}
			r.table.Seek(&cursor, f.place)
			at, d := r.table.imageOf(&cursor.At, f.image), &board.Diagram{Geometry: r.search.rules.Geometry}
			for man, unit := range r.table.men {
				d.Put(at[man], unit)
			}
			if !yield(d) {
				return
			}
		}
	}
}
