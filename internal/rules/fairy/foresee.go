package fairy

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// The legality of most moves can be told without playing them.

// forecast is what is known of a move before it is played.
type forecast uint8

const (
	unforeseen forecast = iota
	surelyLegal
	surelyIllegal
)

// foresee tells the legality of a plain move without playing it. If no way then leads to the king
// there is no self-check. If one does, only a limit or a hole can keep it from being check.
func (g *Game) foresee(lines *kingLines, side board.Side, m Move) forecast {
	h, king := &g.sides[side&1], g.king[side&1]
	if !lines.geometric {
		return g.foreseeByRule(h, side, m)
	}
	if unit := g.Unit(m.From()); !g.isPlain(side, unit, m) && !g.isMereDigging(side, unit, m) {
		if g.isSafeDrop(lines, h, m) {
			return surelyLegal
		}
		if g.hasPartner(side, m) {
			return g.foreseeWithPartner(side, m)
		}
		return g.foreseeWithEffects(side, unit, m)
	}
	exposed := false
	switch {
	case king == m.From() && g.sides[side&1^1].oddlySeen.Has(m.To()):
		return unforeseen
	case king == m.From():
		exposed = g.othersReach(side.Other(), m.To(), m)
	case king != board.NoSquare && lines.isTouchedBy(m):
		exposed = g.othersReach(side.Other(), king, m)
	}
	switch {
	case exposed && !h.digs && g.openWaysCheck(side.Other()):
		return surelyIllegal
	case !exposed && h.preserves(AnyPosition):
		return surelyLegal
	case h.shortcuts.Allows == nil || !g.IsMereShift(side, m):
	case !h.shortcuts.Allows(g, g.SupposedAfter(m, g.Unit(m.From()).Kind)):
		return surelyIllegal
	case !exposed:
		return surelyLegal
	}
	return unforeseen
}

func (g *Game) foreseeWithPartner(side board.Side, m Move) forecast {
	switch exposed := g.reachesWithPartner(side, side.Other(), m); {
	case exposed && g.openWaysCheck(side.Other()):
		return surelyIllegal
	case !exposed && g.sides[side&1].preserves(AnyPosition):
		return surelyLegal
	}
	return unforeseen
}

// foreseeWithEffects knows only that a move is illegal, if no effect could stop a check that it leaves.
func (g *Game) foreseeWithEffects(side board.Side, unit Unit, m Move) forecast {
	h, king := &g.sides[side&1], g.king[side&1]
	if king == m.From() {
		king = m.To()
	}
	if king == board.NoSquare || !g.sides[side&1^1].preserves(WalkSight|EveryAttack) || g.hasHoles() {
		return unforeseen
	}
	// A promotee blocks as its pawn does.
	if g.isMerePromotion(side, unit, m) && g.othersReach(side^1, king, m) {
		return surelyIllegal
	}
	// So does a mover that changes by an attribute of its own.
	onlyMoverChanges := unit.Has(h.changesOf) && !h.changesOn.Has(m.To()) && !h.digs &&
		(!m.Captures() || h.preserves(LostVictims)) && g.isNearlyPlain(side, unit, m)
	if onlyMoverChanges && g.othersReach(side^1, king, m) {
		return surelyIllegal
	}
	// A victim that returns cannot screen the king from a way that is open even on a full board.
	onlyVictimReturns := h.preserves(PlainCaptures) && !h.preserves(LostVictims) &&
		!h.changesMover(unit, m.To()) && g.isNearlyPlain(side, unit, m)
	if onlyVictimReturns && g.Reaches(side^1, g.men[side&1^1].Without(m.Victim()), king, g.everywhere) {
		return surelyIllegal
	}
	return unforeseen
}

// foreseeByRule asks the shortcuts of a rule that has changed what check is.
func (g *Game) foreseeByRule(h *sideHooks, side board.Side, m Move) forecast {
	own := &h.shortcuts
	if own.IsSafe != nil && g.IsSingleRule() && own.IsSafe(g, side, m) {
		return surelyLegal
	}
	if own.InCheckAfter == nil || !g.tuned || !g.isPlain(side, g.Unit(m.From()), m) {
		return unforeseen
	}
	switch inCheck, known := own.InCheckAfter(g, side, m); {
	case known && inCheck:
		return surelyIllegal
	case known && h.preserves(AnyPosition):
		return surelyLegal
	}
	return unforeseen
}

// foreseeCheck goes on from foresee where it matters whether a move checks. The lines are the opponent's.
func (g *Game) foreseeCheck(f forecast, s *kingLines, side board.Side, m Move) forecast {
	switch {
	case f == surelyIllegal:
	case !s.geometric:
		return unforeseen
	case g.mayCheck(s, side, m):
		// Where checks are only demanded, one that is sure leaves the move as legal as it was.
		if !g.sides[side&1].preserves(FreeChecks) || !g.openWaysCheck(side) || !g.isPlain(side, g.Unit(m.From()), m) {
			return unforeseen
		}
	case g.isBoundToCheck(side):
		return surelyIllegal
	}
	return f
}
