package fairy

import "github.com/kelpie-chess/kelpie/internal/chess/board"

// An exchange or a fairy castling only shifts two units, so the ways after it can be read without playing it.

// hasPartner reports whether Shortcuts.Partner tells all that a move does.
func (g *Game) hasPartner(side board.Side, m Move) bool {
	return m.Manner() >= firstOwnManner && g.sides[side&1].shortcuts.Partner != nil && g.IsSingleRule() &&
		!g.Promotes(side, g.Unit(m.From()).Kind, m.To())
}

// doubleShift holds the squares of the mover and of its partner.
type doubleShift struct{ from, to [2]board.Square }

func (g *Game) doubleShiftOf(side board.Side, m Move) doubleShift {
	from, to := g.sides[side&1].shortcuts.Partner(g, m)
	return doubleShift{[2]board.Square{m.From(), from}, [2]board.Square{m.To(), to}}
}

// image returns where the unit on a square stands afterwards.
func (s *doubleShift) image(sq board.Square) board.Square {
	switch sq {
	case s.from[0]:
		return s.to[0]
	case s.from[1]:
		return s.to[1]
	}
	return sq
}

func (s *doubleShift) occupied(before board.Set) board.Set {
	return before.Without(s.from[0]).Without(s.from[1]).With(s.to[0]).With(s.to[1])
}

// reachesAfter is Reaches for all men of a side, two of which may have shifted.
func (g *Game) reachesAfter(s *doubleShift, by board.Side, target board.Square, occupied board.Set) bool {
	men := g.men[by&1]
	for i, from := range s.from {
		if men.Has(from) && g.sights[by&1][g.Unit(from).Kind].Reaches(s.to[i], target, occupied) {
			return true
		}
	}
	return g.Reaches(by, men.Without(s.from[0]).Without(s.from[1]), target, occupied)
}

// reachesWithPartner reports whether, after a side's move with a partner, a walk of by leads to the other king.
func (g *Game) reachesWithPartner(side, by board.Side, m Move) bool {
	s, king := g.doubleShiftOf(side, m), g.king[by&1^1]
	return king != board.NoSquare && g.reachesAfter(&s, by, s.image(king), s.occupied(g.occupied))
}

// leavesFlightWithPartner is leavesFlight for such a move. It counts only the steps to empty squares.
func (g *Game) leavesFlightWithPartner(side board.Side, m Move, f *flights) bool {
	if f.discreet {
		return false
	}
	s := g.doubleShiftOf(side, m)
	king, after := s.image(g.king[side&1^1]), s.occupied(g.occupied)
	steps, _ := g.tables[side&1^1][board.King].Fans[king].Targets(after, after)
	for open := steps.Minus(after); !open.IsEmpty(); open = open.Rest() {
		if to := open.First(); !g.reachesAfter(&s, side, to, after.Without(king).With(to)) {
			return true
		}
	}
	return false
}
