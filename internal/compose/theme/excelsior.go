package theme

import "slices"

// Excelsior is the march of a pawn from its first square to promotion.
const Excelsior = "excelsior"

func init() { define(Theme{Name: Excelsior, InTwin: inCareers(excelsior)}) }

func excelsior(f *Finder, l *Line, c *career) {
	if c.promotion == nil {
		return
	}
	g := l.end.Geometry()
	advance := g.Rank(c.squares[0]) - g.HomeRank(c.promotion.Side)
	march := c.moves[:slices.Index(c.moves, c.promotion)+1]
	if (advance == 1 || advance == -1) && len(march) > 1 {
		f.Add(Excelsior, "%s", f.list(march...))
	}
}
