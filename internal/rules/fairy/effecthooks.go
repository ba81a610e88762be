package fairy

import "github.com/kelpie-chess/kelpie/internal/chess/board"

// The hooks that add effects to a move, from the widest to the narrowest.

// BeforeMove adds to every move an effect that comes before the capture and the movement.
func (r Rules) BeforeMove(e Effect) {
	r.add(byBeforeMove, func(h *sideHooks) { h.preludes = append(h.preludes, e) })
}

// OnMove adds an effect to every move.
func (r Rules) OnMove(stage Stage, e Effect) {
	r.add(byOnMove, func(h *sideHooks) { add(&h.effects, stage, effect{run: e, always: true}) })
}

// OnMoveUnless is OnMove for an effect that does nothing during an inquiry.
func (r Rules) OnMoveUnless(i Inquiry, stage Stage, e Effect) {
	r.each(func(h *sideHooks) { h.pause = &i })
	r.OnMove(stage, e)
}

// OnMoveWhile adds an effect to every capture, and to every other move while the slot is not zero.
// After any other move it may run, and must then do nothing.
func (r Rules) OnMoveWhile(s Slot, stage Stage, e Effect) {
	r.add(byOnMoveWhile, func(h *sideHooks) {
		h.awaited = append(h.awaited, s)
		add(&h.effects, stage, effect{run: e, always: true})
	})
}

// OnMoveOf adds an effect to the moves of units that set out with one of the attributes.
func (r Rules) OnMoveOf(of board.Attributes, stage Stage, e Effect) {
	r.add(byOnMoveOf, func(h *sideHooks) {
		h.effectsOf |= of
		add(&h.effects, stage, effect{run: e, of: of})
	})
}

// OnCapture adds an effect to every capture.
func (r Rules) OnCapture(stage Stage, e Effect) {
	r.add(byOnCapture, func(h *sideHooks) { add(&h.effects, stage, effect{run: e, onCapture: true}) })
}

// OnVictim is OnCapture for an effect that at most puts the victim back on an empty square, as any kind.
// Such a unit can only block the capturing side, unless that has hoppers, so it turns no capture into a check.
func (r Rules) OnVictim(stage Stage, e Effect) {
	r.add(byOnVictim, func(h *sideHooks) { add(&h.effects, stage, effect{run: e, onCapture: true}) })
	r.OnClose(func(*Game) {
		for _, side := range r.sides {
			h := &r.hooks.sides[side]
			// An attribute with effects of its own, such as Volage, may act on the unit that returns.
			if r.hops[side] || h.specialAttributes() != 0 {
				h.broken |= PlainCaptures
			}
		}
	})
}

// OnCheck adds an effect to the moves that have put the opponent in check by its stage.
// The capture of a king is none of them: it is tried only to tell check.
func (r Rules) OnCheck(stage Stage, e Effect) {
	ifCheck := func(g *Game) bool { return g.Played.Captured.IsRoyal() || !g.InCheck(g.Played.Side.Other()) || e(g) }
	// It turns no other move into a check, so the shortcuts for checks may take it as a change of the mover.
	r.add(byOnCheck, func(h *sideHooks) {
		h.changesOn = r.everywhere
		add(&h.effects, stage, effect{run: ifCheck, always: true})
	})
}

// OnArrival adds an effect that only changes the units that have moved, where they stand, and leaves
// kings royal and their colour. It must make no move illegal, and do nothing after an ordinary move that ends outside
// the squares.
func (r Rules) OnArrival(squares board.Set, stage Stage, e Effect) {
	r.add(byOnArrival, func(h *sideHooks) {
		h.changesOn = h.changesOn.Union(squares)
		add(&h.effects, stage, effect{run: e, always: true})
	})
}

// OnArrivalOf is OnArrival, on any square, for the units that set out with one of the attributes.
func (r Rules) OnArrivalOf(of board.Attributes, stage Stage, e Effect) {
	r.add(byOnMoveOf, func(h *sideHooks) {
		h.changesOf |= of
		add(&h.effects, stage, effect{run: e, of: of})
	})
}

// OnDeparture adds to every move an effect that only digs holes in the squares that it has emptied. An ordinary move
// leaves one on its square of departure, and nowhere else.
func (r Rules) OnDeparture(stage Stage, dig Effect) {
	r.add(byOnDeparture, func(h *sideHooks) {
		h.digs = true
		add(&h.effects, stage, effect{run: dig, always: true})
	})
}

// Record adds to every move an effect that only writes slots and remarks.
func (r Rules) Record(stage Stage, record func(*Game)) {
	e := effect{run: func(g *Game) bool { record(g); return true }, always: true}
	r.add(byRecord, func(h *sideHooks) { add(&h.effects, stage, e) })
}

// Promotion wraps what happens to a pawn on a square of promotion. False makes the move illegal.
func (r Rules) Promotion(stage Stage, wrap func(next UnitTest) UnitTest) {
	r.add(byPromotion, func(h *sideHooks) { add(&h.promoters, stage, wrap) })
}

// OnIdle adds an effect to the pass that shows a threat.
func (r Rules) OnIdle(e func(*Game)) {
	r.add(byOnIdle, func(h *sideHooks) { h.idles = append(h.idles, e) })
}

// OnClose adds a preparation of the rules that needs the whole rule set. It runs once, and leaves the position alone.
func (b *RuleSet) OnClose(prepare func(*Game)) { b.closers = append(b.closers, prepare) }

// OnStart adds a change to the first position. It may use slots and the primitives of effects.
func (b *RuleSet) OnStart(prepare func(*Game)) { b.starts = append(b.starts, prepare) }
