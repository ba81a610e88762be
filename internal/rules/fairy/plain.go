package fairy

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// Most moves are plain, even under conditions, and can be played or judged without a look at the effects.

// isPlain reports whether a move does no more to the units than take one of a side's own from a square
// to another and remove its victim.
func (g *Game) isPlain(side board.Side, unit Unit, m Move) bool {
	h := &g.sides[side&1]
	if m&h.specialBits == 0 {
		return unit.Side == side && !g.Promotes(side, unit.Kind, m.To())
	}
	victimMayReturn := m.Captures() && !h.preserves(LostVictims)
	return !victimMayReturn && !h.digs && !h.changesMover(unit, m.To()) && g.isNearlyPlain(side, unit, m)
}

// isMereDigging reports whether a move is plain but for the hole that it leaves. That closes ways, and opens none.
func (g *Game) isMereDigging(side board.Side, unit Unit, m Move) bool {
	h := &g.sides[side&1]
	return h.digs && (!m.Captures() || h.preserves(LostVictims)) && !m.overruns() && !h.changesMover(unit, m.To()) &&
		g.isNearlyPlain(side, unit, m)
}

// dugBy returns the square that a move leaves, if that becomes a hole.
func (g *Game) dugBy(side board.Side, m Move) (holes board.Set) {
	if g.sides[side&1].digs {
		return holes.With(m.From())
	}
	return holes
}

// isNearlyPlain is isPlain, but lets the mover change where it arrives, its victim return, and holes appear.
func (g *Game) isNearlyPlain(side board.Side, unit Unit, m Move) bool {
	h := &g.sides[side&1]
	switch {
	case g.mayAnyMoveHaveEffects(h), unit.Has(h.effectsOf):
		return false
	case unit.Side != side, g.Promotes(side, unit.Kind, m.To()):
		return false
	case m.Manner() > EnPassant:
		return false
	case m.Manner() != Ordinary && unit.IsRoyal(): // a long step lays a royal unit open en passant
		return false
	}
	return !m.Captures() || h.isMereCapture(side, g.Unit(m.Victim()))
}

// isMerePromotion reports whether a move is plain but for the choice of a promotee.
func (g *Game) isMerePromotion(side board.Side, unit Unit, m Move) bool {
	return g.Promotes(side, unit.Kind, m.To()) && g.promotesAsUsual(side, unit) &&
		g.isPlain(side, unit.As(board.Queen), m)
}

// changesMover reports whether an effect may change a unit that arrives on a square.
func (h *sideHooks) changesMover(unit Unit, to board.Square) bool {
	return unit.Has(h.changesOf) || h.changesOn.Has(to)
}

// playPlain is Carry without the effect records, which only effects would read.
func (g *Game) playPlain(side board.Side, unit Unit, m Move) {
	from, to := m.From(), m.To()
	if m.Captures() {
		victim := m.Victim()
		g.Played.Captured = g.Unit(victim)
		g.Put(victim, Unit{})
		g.rights &^= g.rightsAt[victim]
	}
	g.changes = append(g.changes, change{unit, Unit{}, from}, change{Unit{}, unit, to})
	g.cells[from], g.cells[to] = Unit{}, unit
	g.men[side&1] = g.men[side&1].Without(from).With(to)
	g.occupied = g.occupied.Without(from).With(to)
	g.rights &^= g.rightsAt[from]
	g.Played.At = to
	if g.king[side&1] == from {
		g.king[side&1] = to
	}
	if m.Manner() == LongStep && piece.IsPawn(unit.Kind) {
		g.OfferEnPassant(m.Start(), to)
	}
}

// isMereCapture reports whether the capture of a unit changes nothing else that could give check.
func (h *sideHooks) isMereCapture(side board.Side, victim Unit) bool {
	return h.preserves(PlainCaptures) && !victim.IsRoyal() && (h.preserves(LostVictims) || victim.Side == side.Other())
}

// mayAnyMoveHaveEffects reports whether no move of the side is now sure to be plain.
func (g *Game) mayAnyMoveHaveEffects(h *sideHooks) bool {
	return !h.preserves(SomePlainMoves) && !g.isPaused(h) || g.awaits(h)
}

// isPaused reports whether the one effect that concerns every move of a side does nothing for now.
func (g *Game) isPaused(h *sideHooks) bool {
	return h.pause != nil && g.IsDuring(*h.pause) && h.preservesButOnce(SomePlainMoves)
}

// IsAwaiting reports whether a unit that is off the board may come back with a later move.
func (g *Game) IsAwaiting() bool { return g.awaits(&g.sides[g.toMove&1]) }

func (g *Game) awaits(h *sideHooks) bool {
	for _, s := range h.awaited {
		if g.memos[s] != 0 {
			return true
		}
	}
	return false
}

func (g *Game) occupiedAfter(m Move) board.Set {
	return g.occupied.Without(m.From()).Without(m.Victim()).With(m.To())
}

// IsPlain is true only if a move of the side to move does no more than shift a unit and remove its victim.
func (t Tuned) IsPlain(m Move) bool { return t.isPlain(t.toMove, t.Unit(m.From()), m) }
