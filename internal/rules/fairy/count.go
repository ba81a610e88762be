package fairy

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// CountMoves implements game.MoveCounter.
func (t Tuned) CountMoves() int {
	if t.countsBySets() {
		return t.countBySets()
	}
	moves := t.LegalMoves(t.Borrow())
	t.Return(moves)
	return len(moves)
}

// countsBySets is usesLegalSets, where only the end of the game or a duty to capture narrows the legal moves.
func (g *Game) countsBySets() bool {
	h := &g.sides[g.toMove&1]
	return g.usesLegalSets() && len(h.selections) == len(g.endings) && (h.measure == nil || h.mustCapture)
}

// countBySets returns the number of legal moves.
func (g *Game) countBySets() int {
	for _, over := range g.endings {
		if _, ended := over(g); ended {
			return 0
		}
	}
	side := g.toMove & 1
	h, p := &g.sides[side], g.pinsWithout(side, board.NoSquare)
	all, captures, others := g.countFreeUnits(&p)
	for ; !others.IsEmpty(); others = others.Rest() {
		unitAll, unitCaptures := g.countUnit(&p, others.First())
		all, captures = all+unitAll, captures+unitCaptures
	}
	if h.mustCapture && captures > 0 {
		return captures
	}
	if h.hand != nil {
		all += len(h.hand(g, side, g.inHand[:0])) * g.Vacant().Common(p.safe).Count()
	}
	return all
}

// countFreeUnits counts the legal moves of the many units that are not tied and have only plain moves.
// It returns the others. Captures are counted apart only if they are compulsory.
func (g *Game) countFreeUnits(p *pins) (all, captures int, others board.Set) {
	side := g.toMove & 1
	h, prey := &g.sides[side], g.men[side^1]
	_, crossed := g.EnPassantOffer(side)
	// A move to one of these squares needs a closer look.
	doubtful := board.Set{}.With(g.king[side^1])
	if len(h.forbids) > 0 {
		doubtful = prey
	}
	others = p.tied.With(g.king[side]).Union(g.castlers(side)).Common(g.men[side])
	men := g.men[side].Minus(others)
	if h.orthodoxWalks {
		var of orthodoxMen
		g.sortOrthodox(&of, men.Bits(), crossed.Bits())
		if count, reached, ok := g.countOrthodox(&of, p.safe.Bits()); ok && reached&doubtful.Bits() == 0 {
			all, men = count, board.SetOfBits(of[board.NoKind])
			if h.mustCapture && reached&prey.Bits() != 0 {
				captures, _, _ = g.countOrthodox(&of, p.safe.Common(prey).Bits())
			}
		}
	}
	for ; !men.IsEmpty(); men = men.Rest() {
		from := men.First()
		u := &g.cells[from&squareMask]
		if u.Has(h.specialAttributes()) {
			others = others.With(from)
			continue
		}
		fan := &g.tables[side][u.Kind].Fans[from]
		arrivals, long := fan.Arrivals(g.occupied, prey)
		arrivals = arrivals.Union(long).Common(p.safe)
		if fan.Irregular || fan.EnPassant.Meets(crossed) || arrivals.Meets(doubtful.Union(g.promotesOn[side][u.Kind])) {
			others = others.With(from)
			continue
		}
		all += arrivals.Count()
		if h.mustCapture {
			captures += arrivals.Common(prey).Count()
		}
	}
	return all, captures, others
}

// countUnit counts the legal moves of any unit, and the captures among them.
func (g *Game) countUnit(p *pins, from board.Square) (all, captures int) {
	side, u := g.toMove&1, g.Unit(from)
	h, prey, fan := &g.sides[side], g.men[side^1], &g.tables[side][u.Kind].Fans[from]
	_, crossed := g.EnPassantOffer(side)
	arrivals, long := fan.Arrivals(g.occupied, prey)
	arrivals = arrivals.Union(long)
	promotions, outcomes := arrivals.Common(g.promotesOn[side][u.Kind]), 1
	isUnknown := !promotions.IsEmpty() && !g.promotesAsUsual(side, u)
	if u.Has(h.specialAttributes()) {
		outcomes = g.outcomesOfEffect(side)
		isUnknown = outcomes == 0 || !promotions.IsEmpty() || !long.IsEmpty()
	}
	if isUnknown || g.isIrregular(fan, from, crossed) || arrivals.Has(g.king[side^1]) {
		return g.countLegalOf(g.UnitMoves(side, from, g.Borrow()))
	}
	arrivals = g.legalAmong(arrivals, p, side, from)
	all, captures = outcomes*arrivals.Count(), outcomes*arrivals.Common(prey).Count()
	if promotions = promotions.Common(arrivals); !promotions.IsEmpty() {
		further := len(g.Promotees) - 1
		all, captures = all+further*promotions.Count(), captures+further*promotions.Common(prey).Count()
	}
	if g.castlers(side).Has(from) && piece.IsKing(u.Kind) {
		all += g.countCastlings(side, from)
	}
	return all, captures
}

// countCastlings plays none for a side that has neither effects nor a royal unit to leave in check.
func (g *Game) countCastlings(side board.Side, from board.Square) int {
	moves := g.dropForbidden(side, g.Castlings(side, from, g.Borrow()), 0)
	if g.king[side&1] == board.NoSquare && g.Preserves(side, BareMoves) {
		g.Return(moves)
		return len(moves)
	}
	count, _ := g.countLegalOf(moves)
	return count
}

// countLegalOf counts the legal outcomes of a borrowed list, which it returns, and the captures among them.
func (g *Game) countLegalOf(moves []Move) (all, captures int) {
	legal := g.appendLegalOf(g.Borrow(), moves)
	for _, m := range legal {
		if m.Captures() {
			captures++
		}
	}
	g.Return(legal)
	return len(legal), captures
}

// CountOutcomes tells how many legal outcomes the rule's hook of OnMoveOf gives to each ordinary move that would be
// legal without it. The hook must allow no other ordinary move, and its effect may only add a unit of the mover's side.
func (r Rules) CountOutcomes(outcomes func(g *Game, side board.Side) int) {
	r.each(func(h *sideHooks) { h.outcomes = outcomes })
}

// outcomesOfEffect asks the hook of CountOutcomes. It returns 0 if there is none, or if it may be wrong because
// there are other effects, or hoppers to which the new unit would be a hurdle.
func (g *Game) outcomesOfEffect(side board.Side) int {
	h := &g.sides[side&1]
	if h.outcomes == nil || !h.preservesButOnce(BareMoves) || g.hops[side&1^1] {
		return 0
	}
	return h.outcomes(g, side)
}
