package condition

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

func init() {
	definition := func(name, about string, w woozles) Definition {
		return Definition{
			Names: same(name), About: about + " With RexExclusive kings neither bind nor are bound.",
			Variants: rex, Examples: []string{"", "RexExclusive"}, OneSided: true,
			Caption: captionWithout("RexInclusive"),
			Setup:   w.setUp,
		}
	}
	const line = " A move's line is the straight one through its departure and arrival."
	define(
		definition("Woozles", "Two units of one side that observe each other cannot capture or check.", woozles{}),
		definition("BiWoozles", "Two enemies that observe each other cannot capture or check.", woozles{enemies: true}),
		definition("Heffalumps", "Two units of one side that observe each other cannot capture or check along "+
			"the line that joins them."+line,
			woozles{alongLine: true}),
		definition("BiHeffalumps",
			"Two enemies that observe each other cannot capture or check along the line that joins them."+line,
			woozles{enemies: true, alongLine: true}))
}

type woozles struct{ enemies, alongLine, kingsToo bool }

func (w woozles) setUp(r fairy.Rules, c Stated) error {
	w.kingsToo = c.RexInclusive(true)
	// A unit that is bound still binds its partner, so the rule does not apply to its own questions.
	r.BarCaptures(fairy.Guard, c.familyInquiry(r, idWoozles).Unnested(w.binds))
	if !w.alongLine {
		r.Shorten(fairy.Shortcuts{Ties: w.ties})
	}
	return nil
}

// ties returns the squares of a partner that binds a unit, and those between the two.
func (w woozles) ties(g *fairy.Game, side board.Side, from board.Square) (none board.Set) {
	partners := side
	if w.enemies {
		partners = side.Other()
	}
	if !w.kingsToo && g.Unit(from).IsRoyal() {
		return none
	}
	for sq := range mayFace(g, side, from, partners).Without(from).All() {
		there, back := g.WayBetween(side, from, sq), g.WayBetween(partners, sq, from)
		if (w.kingsToo || g.Unit(sq).Kind != board.King) && !there.IsEmpty() && !back.IsEmpty() {
			return there.Union(back)
		}
	}
	return none
}

// binds reports whether the unit that would capture has a partner that keeps it from doing so.
func (w woozles) binds(g *fairy.Game, side board.Side, m fairy.Move) bool {
	from, partners := m.From(), side
	u := g.Unit(from)
	if !w.kingsToo && u.IsRoyal() {
		return false
	}
	if w.enemies {
		partners = side.Other()
	}
	// Where no other rule and no hole can spoil an open way, those units are sure to face it.
	sure := g.IsSingleRule() && g.SeesByWays(side) && g.SeesByWays(partners) && g.Occupied() == g.Units()
	for sq := range mayFace(g, side, from, partners).All() {
		if (w.kingsToo || g.Unit(sq).Kind != board.King) &&
			(!w.alongLine || inOneLine(g.RuleSet.Geometry, from, sq, m.To())) &&
			(sure || g.Sees(partners, sq, from, board.NoKind, fairy.Guard) &&
				g.Sees(side, from, sq, u.Kind, fairy.Guard)) {
			return true
		}
	}
	return false
}

func inOneLine(g board.Geometry, a, b, c board.Square) bool {
	return (g.File(b)-g.File(a))*(g.Rank(c)-g.Rank(a)) == (g.Rank(b)-g.Rank(a))*(g.File(c)-g.File(a))
}

// mayFace returns units of the partners' side, among them all that observe a side's unit on from
// and are observed by it.
func mayFace(g *fairy.Game, side board.Side, from board.Square, partners board.Side) (found board.Set) {
	if !g.SeesByWays(side) || !g.SeesByWays(partners) {
		return g.Men(partners)
	}
	own := g.Table(side, g.Unit(from).Kind)
	for men := g.Men(partners).Common(own.Victims[from]); !men.IsEmpty(); men = men.Rest() {
		sq := men.First()
		other := g.Table(partners, g.Unit(sq).Kind)
		if other.Attackers[from].Has(sq) && other.Reaches(sq, from, g.Occupied()) &&
			own.Reaches(from, sq, g.Occupied()) {
			found = found.With(sq)
		}
	}
	return found
}
