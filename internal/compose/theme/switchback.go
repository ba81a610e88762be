package theme

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// The themes of a unit that returns.
const (
	Switchback = "switchback"
	RoundTrip  = "round-trip"
)

func init() {
	define(returnTheme(Switchback, retraces), returnTheme(RoundTrip, encloses))
}

// returnTheme looks at each trip of a unit from a square to its next visit there.
func returnTheme(name string, shows func(board.Geometry, []board.Square) bool) Theme {
	return Theme{Name: name, InTwin: inCareers(func(f *Finder, l *Line, c *career) {
		if l.isHunted(c.Piece) {
			return
		}
		for first, sq := range c.squares {
			last := first + 1 + slices.Index(c.squares[first+1:], sq)
			if last > first && shows(l.end.Geometry(), c.squares[first:last+1]) {
				f.Add(name, "%s", f.list(c.moves[first:last]...))
			}
		}
	})}
}

// retraces reports whether a closed route comes back by the way that it went.
func retraces(_ board.Geometry, trip []board.Square) bool {
	back := slices.Clone(trip)
	slices.Reverse(back)
	return slices.Equal(trip, back)
}

// encloses reports whether a closed route goes round some area, and passes no square twice.
func encloses(g board.Geometry, trip []board.Square) bool {
	area := 0
	for i, sq := range trip[1:] {
		area += g.File(trip[i])*g.Rank(sq) - g.File(sq)*g.Rank(trip[i])
	}
	return area != 0 && board.SetOf(trip...).Count() == len(trip)-1
}
