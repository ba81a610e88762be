package piece

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// Fan holds the ways from one square so that most are tested many at a time, or not at all.
type Fan struct {
	// Span holds every square on which a way ends or captures.
	Span board.Set
	// Odd lists the ways that a square of arrival does not describe: long steps and overruns.
	Odd []Way
	// Overruns says that some of them capture on another square than that of arrival.
	Overruns bool
	// Irregular says that some of them are no quiet long step without a hurdle, or end where another way does.
	Irregular bool
	// leaps says that no way but the Odd ones crosses a square.
	leaps bool
	// EnPassant holds the squares on which a pawn that crosses them may be captured.
	EnPassant board.Set

	quiet, captures board.Set // leaps
	up, down        []board.Set
	rest            []Way
	// hops lists the ways with hurdles by the first of them, which is one of hurdles.
	hurdles board.Set
	hops    [][]Way
}

// Targets returns where the ways that are not Odd lead, for a quiet move and for a capture.
// Of the occupied squares just the units may serve as hurdles.
func (f *Fan) Targets(occupied, units board.Set) (quiet, captures board.Set) {
	var ridden board.Set
	for _, ray := range f.up {
		ridden = ridden.Union(ray.Through(ray.Common(occupied)))
	}
	for _, ray := range f.down {
		ridden = ridden.Union(ray.BackThrough(ray.Common(occupied)))
	}
	quiet, captures = ridden.Union(f.quiet), ridden.Union(f.captures)
	ways := f.rest
	for hurdles := f.hurdles.Common(units); ; hurdles = hurdles.Rest() {
		for i := range ways {
			if w := &ways[i]; w.IsOpen(occupied) && w.Hurdles.Minus(units).IsEmpty() {
				if w.Quiet {
					quiet = quiet.With(w.To)
				}
				if w.Captures {
					captures = captures.With(w.To)
				}
			}
		}
		if hurdles.IsEmpty() {
			return quiet, captures
		}
		ways = f.hops[hurdles.First()]
	}
}

// Arrivals returns where the ways that are not Odd give a move on a board without holes, and where the long steps do.
// It leaves out moves if the fan is Irregular.
func (f *Fan) Arrivals(occupied, prey board.Set) (arrivals, long board.Set) {
	quiet, captures := f.quiet, f.captures
	if !f.leaps {
		quiet, captures = f.Targets(occupied, occupied)
	}
	for i := range f.Odd {
		if w := &f.Odd[i]; !occupied.Meets(w.Crossed) {
			long = long.With(w.To)
		}
	}
	return quiet.Minus(occupied).Union(captures.Common(prey)), long.Minus(occupied)
}

// QuietLeaps returns where the ways that cross no square lead without a capture.
func (f *Fan) QuietLeaps() board.Set { return f.quiet }

// Landing returns where a capture en passant on a crossed square ends: beyond it, for a marine pawn.
func (f *Fan) Landing(crossed board.Square) board.Square {
	for i := range f.Odd {
		if w := &f.Odd[i]; w.EnPassant && w.Victim == crossed {
			return w.To
		}
	}
	return crossed
}

func fanOf(ways []Way) (f Fan) {
	for w := range inOrder(ways, func(w *Way) int { return w.Crossed.Count() }) {
		f.Span = f.Span.With(w.To).With(w.Victim)
		if w.EnPassant {
			f.EnPassant = f.EnPassant.With(w.Victim)
		}
		switch {
		case w.Long || w.Victim != w.To:
			f.Odd, f.Overruns = append(f.Odd, w), f.Overruns || w.Victim != w.To
		case !w.Hurdles.IsEmpty():
			first := w.Hurdles.First()
			f.hurdles = f.hurdles.With(first)
			f.hops = append(f.hops, make([][]Way, max(0, int(first)+1-len(f.hops)))...)
			f.hops[first] = append(f.hops[first], w)
		case w.Crossed.IsEmpty():
			if w.Quiet {
				f.quiet = f.quiet.With(w.To)
			}
			if w.Captures {
				f.captures = f.captures.With(w.To)
			}
		case !w.Quiet || !w.Captures || !f.extendRay(w):
			f.rest = append(f.rest, w)
		}
	}
	f.leaps = f.up == nil && f.down == nil && f.rest == nil && f.hops == nil
	for _, odd := range f.Odd {
		isRival := func(w Way) bool { return w.To == odd.To && w != odd }
		f.Irregular = f.Irregular || !odd.Long || !odd.Quiet || odd.Captures || !odd.Hurdles.IsEmpty() ||
			slices.ContainsFunc(ways, isRival)
	}
	// Squares that are in order, as Odd was given, keep two ways of one move neighbours.
	if f.Odd != nil {
		f.Odd = sortedBy(f.Odd, squaresOf)
	}
	return f
}

// extendRay adds a way to the ray that it continues, if that keeps running one way through the square numbers.
func (f *Fan) extendRay(w Way) bool {
	rays := &f.up
	if w.To < w.Crossed.First() {
		rays = &f.down
	} else if w.To <= w.Crossed.Last() {
		return false
	}
	if i := slices.Index(*rays, w.Crossed); i >= 0 {
		(*rays)[i] = w.Crossed.With(w.To)
		return true
	}
	starts := w.Crossed.Count() == 1 && f.quiet.Common(f.captures).Meets(w.Crossed)
	if starts {
		*rays = append(*rays, w.Crossed.With(w.To))
	}
	return starts
}
