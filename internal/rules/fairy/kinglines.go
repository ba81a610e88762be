package fairy

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// Where check is a matter of open ways, the lines to the king tell which moves can open one, as pins do in chess.

// isGeometric reports whether a side is in check only if a way of an enemy leads to its king where it stands.
// Limits take attacks away, and so keep this true.
func (g *Game) isGeometric(side board.Side) bool {
	return g.Preserves(side, UsualCheck|SelfCheckBan) && !g.sides[side&1^1].oddlySeen.Has(g.king[side&1])
}

// openWaysCheck is the converse: each open way of a side's units to the enemy king is check.
func (g *Game) openWaysCheck(by board.Side) bool {
	h := &g.sides[by&1]
	return h.preserves(EveryAttack) && !h.looseSights && !g.hasHoles()
}

// hasHoles reports whether some occupied square holds no unit, and so blocks a way without being a hurdle.
func (g *Game) hasHoles() bool { return g.occupied != g.Units() }

// kingLines says what the ways of a side's enemies need to reach its king. It counts only if geometric.
type kingLines struct {
	// A move that neither leaves a square in screens nor fills one in hurdles opens no way, unless it overruns.
	screens, hurdles board.Set
	geometric        bool
	// open says that a way may be open already.
	open bool
}

// anyKingLines returns lines that are right for any position, which saves working them out for a few moves.
func (g *Game) anyKingLines(side board.Side) kingLines {
	return kingLines{geometric: g.isGeometric(side), open: true}
}

func (g *Game) kingLinesOf(side board.Side) (lines kingLines) {
	king, by := g.king[side&1], side&1^1
	lines.geometric = g.isGeometric(side)
	if !lines.geometric || king == board.NoSquare {
		return lines
	}
	g.noteWays(&lines, by, g.men[by], king, g.occupied)
	if lines.open && g.sides[by].shortcuts.Ties != nil && g.IsSingleRule() {
		g.noteTies(&lines, by, king)
	}
	return lines
}

// noteTies counts the open ways as closed if each belongs to a unit that cannot check until certain squares change.
func (g *Game) noteTies(lines *kingLines, by board.Side, king board.Square) {
	var all board.Set
	for men := g.men[by].Common(g.attackers[by][king]); !men.IsEmpty(); men = men.Rest() {
		from := men.First()
		if !g.sights[by][g.Unit(from).Kind].Reaches(from, king, g.occupied) {
			continue
		}
		ties := g.sides[by].shortcuts.Ties(g, by, from)
		if ties.IsEmpty() {
			return
		}
		all = all.Union(ties).With(from)
	}
	lines.screens, lines.hurdles, lines.open = lines.screens.Union(all), lines.hurdles.Union(all), false
}

// WayBetween returns the squares of an open way by which a side's unit on from could capture on the target, with its
// own. It returns none if there is no such way.
func (g *Game) WayBetween(side board.Side, from, target board.Square) board.Set {
	ways := g.tables[side&1][g.Unit(from).Kind].Attacks(from, target)
	for i := range ways {
		if g.IsOpen(&ways[i]) {
			return ways[i].Crossed.With(from)
		}
	}
	return board.Set{}
}

// noteWays adds to the lines the ways of some units of a side to a king.
func (g *Game) noteWays(lines *kingLines, by board.Side, men board.Set, king board.Square, occupied board.Set) {
	for men = men.Common(g.attackers[by&1][king&squareMask]); !men.IsEmpty(); men = men.Rest() {
		from := men.First()
		if lines.note(g.sights[by&1][g.Unit(from).Kind].Attacks(from, king), occupied) {
			lines.open = true
		}
	}
}

// note adds what one move could do to open some ways, and reports whether one is open.
func (s *kingLines) note(ways []piece.Way, occupied board.Set) (open bool) {
	for i := range ways {
		switch blockers, missing := ways[i].Obstacles(occupied); {
		case !blockers.Rest().IsEmpty() || !missing.Rest().IsEmpty(): // one move cannot open this way
		case !missing.IsEmpty():
			s.hurdles = s.hurdles.Union(missing)
		case !blockers.IsEmpty():
			s.screens = s.screens.Union(blockers)
		default:
			open = true
		}
	}
	return open
}

// isTouchedBy reports whether a way to the king may be open after a plain move of another unit.
func (s *kingLines) isTouchedBy(m Move) bool {
	return s.open || s.screens.Has(m.From()) || s.hurdles.Has(m.To()) || m.overruns()
}

// othersReach reports whether, after a plain move, the walk of a unit that it leaves in place leads to a square.
func (g *Game) othersReach(by board.Side, target board.Square, m Move) bool {
	men := g.men[by&1].Common(g.attackers[by&1][target&squareMask]).Without(m.From()).Without(m.Victim())
	return !men.IsEmpty() && g.Reaches(by, men, target, g.occupiedAfter(m))
}

// Reaches reports whether the walk of one of these units would lead to a square, were just those squares occupied.
func (g *Game) Reaches(by board.Side, men board.Set, target board.Square, occupied board.Set) bool {
	if g.inWords[by&1] && g.tuned {
		words := &g.words[by&1]
		for left := men.Bits() & g.attackers[by&1][target&squareMask].Bits(); left != 0; left &= left - 1 {
			from := board.Square(bits.TrailingZeros64(left))
			if words[g.Unit(from).Kind].Reaches(from, target, occupied.Bits()) {
				return true
			}
		}
		return false
	}
	tables := &g.sights[by&1]
	for men = men.Common(g.attackers[by&1][target&squareMask]); !men.IsEmpty(); men = men.Rest() {
		if from := men.First(); tables[g.Unit(from).Kind].Reaches(from, target, occupied) {
			return true
		}
	}
	return false
}
