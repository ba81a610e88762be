package fairy

import "github.com/kelpie-chess/kelpie/internal/board"

// HasFlights reports whether a side's king has more than so many moves by its bare walk after which it is
// not attacked. The test for that is the one that the caller's own hook for Check wraps.
func (g *Game) HasFlights(side board.Side, spare int, attacked SideTest) bool {
	side &= 1
	from, enemy := g.king[side], &g.sides[side^1]
	king := g.Unit(from)
	// Without other hooks an open way is an attack, and nothing has to be put on the board.
	bare := g.tuned && len(g.sides[side].checkers) == 1 && enemy.seers == nil && enemy.limits[Check] == nil && g.occupied == g.Units()
	moves := g.Walk(side, from, king.Kind, g.Borrow())
	for _, m := range moves {
		switch {
		case spare < 0 || m.Victim() == g.king[side^1]:
		case bare && !m.overruns():
			if !g.othersReach(side^1, m.To(), m) {
				spare--
			}
		default:
			g.Suppose()
			g.Put(from, Unit{})
			if g.Put(m.To(), king); !attacked(g, side) {
				spare--
			}
			g.Undo()
		}
	}
	g.Return(moves)
	return spare < 0
}
