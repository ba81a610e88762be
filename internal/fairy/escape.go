package fairy

import "github.com/kelpie-chess/kelpie/internal/board"

// A move neither mates nor stalemates if the king still has a flight after it, and most moves leave it one that it has now.

// stalematingMoves fills an empty list with legal moves, among them all after which the opponent cannot move.
func (g *Game) stalematingMoves(legal []Move) []Move {
	side := g.toMove & 1
	if h := &g.sides[side]; h.measure != nil || h.selections != nil {
		return g.takingAllFlights(side, g.LegalMoves(legal))
	}
	moves := g.takingAllFlights(side, g.movesToTry(side, g.Borrow()))
	if len(moves) > 0 {
		legal = g.appendLegal(legal, moves)
	}
	g.Return(moves)
	return legal
}

// takingAllFlights drops moves after which the opponent's king is sure to have a legal one.
func (g *Game) takingAllFlights(side board.Side, moves []Move) []Move {
	if len(moves) == 0 {
		return moves
	}
	flights := g.sureFlights(side ^ 1)
	if flights.IsEmpty() {
		return moves
	}
	return Keep(moves, 0, func(m Move) bool { return !g.leavesFlight(side, m, flights) })
}

// sureFlights returns empty squares to which a side's king may step as long as no walk then leads to either king.
func (g *Game) sureFlights(side board.Side) (flights board.Set) {
	h, from := &g.sides[side], g.king[side]
	// The mobility hook that comes with RequireOfChecks asks only about checks.
	if from == board.NoSquare || !h.stepsFreely(1) || h.mustCheck != nil || len(h.mobilities) > min(len(h.ofChecks), 1) ||
		h.checkers != nil || !g.sides[side^1].oddlySeen.IsEmpty() || h.ofChecks != nil && (g.sides[side^1].checkers != nil || h.seers != nil) {
		return flights
	}
	if king := g.Unit(from); king.Kind != board.King || king.Side != side || king.Has(h.eventful|h.recast) {
		return flights
	}
	for to := g.tables[side][board.King].Fans[from].Span.Minus(g.occupied); !to.IsEmpty(); to = to.Rest() {
		if sq := to.First(); !g.anyReaches(side^1, g.men[side^1], sq, g.occupied.Without(from).With(sq)) {
			flights = flights.With(sq)
		}
	}
	return flights
}

// leavesFlight is true only if one of the opponent's sure flights is still legal after each outcome of a move.
func (g *Game) leavesFlight(side board.Side, m Move, flights board.Set) bool {
	u := g.Unit(m.From())
	if u.Side == board.Neutral && !u.IsRoyal() {
		u = u.For(side) // what sets it apart is that it may check either king
	}
	if !g.Promotes(side, u.Kind, m.To()) {
		return g.isPlain(side, u, m) && g.leavesFlightAs(u.Kind, side, m, flights)
	}
	if !g.isMerePromotion(side, u, m) {
		return false
	}
	for _, kind := range g.Promotees {
		if !g.leavesFlightAs(kind, side, m, flights) {
			return false
		}
	}
	return true
}

func (g *Game) leavesFlightAs(kind board.Kind, side board.Side, m Move, flights board.Set) bool {
	from, own := g.king[side^1], g.king[side]
	if own == m.From() {
		own = m.To()
	}
	mayNotCheck := g.sides[side^1].ofChecks != nil && own != board.NoSquare
	after, men := g.occupiedAfter(m).Without(from), g.men[side].Without(m.From()).Without(m.Victim())
	enemies := g.men[side^1].Without(from).Without(m.From()).Without(m.Victim())
	for flights = flights.Without(m.To()); !flights.IsEmpty(); flights = flights.Rest() {
		to := flights.First()
		switch occupied := after.With(to); {
		case reaches(g.sights[side][kind], m.To(), to, occupied) || g.anyReaches(side, men, to, occupied):
		case !mayNotCheck:
			return true
		case g.men[side^1].Has(m.From()) && reaches(g.tables[side^1][kind], m.To(), own, occupied):
		case !reaches(g.tables[side^1][board.King], to, own, occupied) && !g.anyReaches(side^1, enemies, own, occupied):
			return true
		}
	}
	return false
}

// anyReaches reports whether the walk of one of these units would lead to a square, were just those squares occupied.
func (g *Game) anyReaches(by board.Side, men board.Set, target board.Square, occupied board.Set) bool {
	tables := &g.sights[by&1]
	for men = men.Common(g.attackers[by&1][target&squareMask]); !men.IsEmpty(); men = men.Rest() {
		if from := men.First(); reaches(tables[g.Unit(from).Kind], from, target, occupied) {
			return true
		}
	}
	return false
}
