package fairy

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// A move neither mates nor stalemates if the king still has a flight after it.

// stalematingMoves fills an empty list with legal moves, among them all that reach a goal of immobility.
func (g *Game) stalematingMoves(goal problem.GoalKind, legal []Move) []Move {
	side := g.toMove & 1
	if g.cannotStalemate(goal) {
		return legal
	}
	if h := &g.sides[side]; !h.preserves(anyLegalMove) {
		return g.takingAllFlights(side, g.LegalMoves(legal))
	}
	var d demands
	var room [3]waitingMove
	g.demandFlights(&d, side)
	own := room[:0]
	if goal == problem.DoubleStalemate && g.sides[side].preserves(FreeChecks|UsualMobility) {
		own = g.waitingMoves(side, own)
	}
	for i := range own {
		g.demandGivingUp(&d, side, &own[i])
	}
	moves := g.takingAllWaitingMoves(side, own, g.movesToTryFor(&d, side, g.Borrow()))
	moves = g.takingAllFlights(side, moves)
	if len(moves) > 1 && g.sides[side^1].preserves(UsualMobility) {
		waiting := g.waitingMoves(side^1, room[:0])
		moves = Keep(moves, 0, func(m Move) bool { return !g.leavesSomeWaitingMove(side, m, waiting) })
	}
	if len(moves) > 0 {
		legal = g.appendLegalIf(legal, moves, func() bool { return !g.CanMove() })
	}
	g.Return(moves)
	return legal
}

// takingAllFlights drops moves after which the opponent's king is sure to have a legal one.
func (g *Game) takingAllFlights(side board.Side, moves []Move) []Move {
	if len(moves) == 0 {
		return moves
	}
	f, ok := g.flightsOf(side ^ 1)
	if !ok {
		f, ok = g.allowedFlightsOf(side ^ 1)
	}
	if !ok {
		return moves
	}
	if g.sides[side].shortcuts.Ties != nil && g.IsSingleRule() {
		g.noteTiedGuards(side, &f)
	}
	return Keep(moves, 0, func(m Move) bool { return !g.leavesFlight(side, m, &f) })
}

// noteTiedGuards finds the units of a side that seem to guard the king's field, but cannot check.
func (g *Game) noteTiedGuards(side board.Side, f *flights) {
	for men := g.men[side]; !men.IsEmpty(); men = men.Rest() {
		from := men.First()
		if !g.sights[side][g.Unit(from).Kind].Victims[from].Meets(f.field) {
			continue
		}
		if ties := g.sides[side].shortcuts.Ties(g, side, from); !ties.IsEmpty() {
			f.tied, g.ties[from&squareMask] = f.tied.With(from), ties.With(from)
		}
	}
}

// stillTied returns the tied guards that a move and the king's step leave so, because they change none of the ties.
func (g *Game) stillTied(f *flights, m, step Move) (tied board.Set) {
	changed := board.Set{}.With(m.From()).With(m.To()).With(m.Victim()).With(step.From()).With(step.To())
	for left := f.tied; !left.IsEmpty(); left = left.Rest() {
		if from := left.First(); !g.ties[from&squareMask].Meets(changed) {
			tied = tied.With(from)
		}
	}
	return tied
}

// flightsOf fails unless a side's king is sure to have each step after which no way leads to either king.
func (g *Game) flightsOf(side board.Side) (f flights, ok bool) {
	h := &g.sides[side]
	if !h.restingSteps || g.awaits(h) && !h.sureSteps || !g.sides[side^1].oddlySeen.IsEmpty() {
		return f, false
	}
	return g.stepsOf(side)
}

// allowedFlightsOf is flightsOf under a single rule whose Shortcuts.AllowsStep is asked about each step.
// Only leavesFlight does that.
func (g *Game) allowedFlightsOf(side board.Side) (f flights, ok bool) {
	if g.sides[side].shortcuts.AllowsStep == nil || !g.IsSingleRule() || g.hasHoles() {
		return f, false
	}
	f, ok = g.stepsOf(side)
	f.asks, f.captures = true, true
	return f, ok
}

// stepsOf fails unless a side has an orthodox king of its own.
func (g *Game) stepsOf(side board.Side) (f flights, ok bool) {
	h, from := &g.sides[side], g.king[side]
	if from == board.NoSquare {
		return f, false
	}
	if king := g.Unit(from); king.Kind != board.King || king.Side == board.Neutral || king.Has(h.specialAttributes()) {
		return f, false
	}
	steps, _ := g.tables[side][board.King].Fans[from].Targets(g.occupied, g.Units())
	return flights{
		field: steps.Minus(h.barred[from&squareMask]), captures: h.preserves(freeCaptures) && !g.sides[side^1].digs,
		discreet: !h.preserves(FreeChecks),
	}, true
}

// open returns the squares of the field to which the king can go, given his opponent's men and king.
func (f *flights) open(occupied, men board.Set, king board.Square) board.Set {
	if f.captures {
		occupied = occupied.Minus(men.Without(king))
	}
	return f.field.Minus(occupied)
}

// flights is what is known of the king's field while a list of moves is judged.
type flights struct {
	field board.Set
	// last is a square that was a flight after an earlier move, or none.
	last board.Set
	// captures says that the king captures as freely as he steps.
	captures bool
	// discreet says that a step counts only if it gives no check.
	discreet bool
	// tied holds the enemies that cannot check while their squares in Game.ties stay as they are.
	tied board.Set
	// asks says that a step counts only if Shortcuts.AllowsStep says so.
	asks bool
}

// hasSureSteps reports whether only check, to either king, can keep a side's king from a quiet step within
// his confines. What he becomes on arrival makes no difference to the ways that lead to him. The steps are
// KingSteps or RestingSteps.
func (g *Game) hasSureSteps(side board.Side, steps Preserved) bool {
	h := &g.sides[side]
	if !h.preserves(steps | FreeNonChecks | UsualMobility | UsualCheck) {
		return false
	}
	// If a step may be illegal for the check that it gives, that check must be a matter of ways.
	return h.preserves(FreeChecks) ||
		h.preserves(WalkSight) && h.changesOn.IsEmpty() && g.sides[side^1].preserves(UsualCheck)
}

// leavesFlight is true only if, after each outcome of a move, the opponent's king can step where no walk leads to him.
func (g *Game) leavesFlight(side board.Side, m Move, f *flights) bool {
	if g.hasPartner(side, m) {
		return g.leavesFlightWithPartner(side, m, f)
	}
	u := g.Unit(m.From())
	if u.Side == board.Neutral && !u.IsRoyal() {
		u = u.For(side) // what sets it apart is that it may check either king
	}
	if !g.Promotes(side, u.Kind, m.To()) {
		if g.isPlain(side, u, m) || g.isMereDigging(side, u, m) {
			return g.leavesFlightAs(u.Kind, side, m, f, 0)
		}
		// A victim that returns to the king's side guards no flight of his, and blocks at most one.
		return g.onlyReturnsVictim(side, u, m) && (!f.discreet || !g.mayUncoverVictim(side, m)) &&
			g.leavesFlightAs(u.Kind, side, m, f, 1)
	}
	if !g.isMerePromotion(side, u, m) {
		return false
	}
	for _, kind := range g.Promotees {
		if !g.leavesFlightAs(kind, side, m, f, 0) {
			return false
		}
	}
	return true
}

// mayUncoverVictim is false only if, after a side's legal capture, no step of the opponent's king opens a way from the
// victim to the side's own king.
func (g *Game) mayUncoverVictim(side board.Side, m Move) bool {
	own := g.king[side]
	if own == m.From() {
		own = m.To()
	}
	return own != board.NoSquare && (!g.victimsCheckAtOnce(side) || g.crossings[side^1][own].Has(g.king[side^1]))
}

// leavesFlightAs looks for more flights than spare, with the mover as a kind.
func (g *Game) leavesFlightAs(kind board.Kind, side board.Side, m Move, f *flights, spare int) bool {
	from, own := g.king[side^1], g.king[side]
	if own == m.From() {
		own = m.To()
	}
	mayNotCheck := f.discreet && own != board.NoSquare
	after, men := g.occupiedAfter(m).Without(from), g.men[side].Without(m.From()).Without(m.Victim())
	enemies := g.men[side^1].Without(from).Without(m.From()).Without(m.Victim())
	for open := f.open(after, men.With(m.To()), own).Minus(g.dugBy(side, m)); !open.IsEmpty(); {
		to := open.First()
		if open.Meets(f.last) {
			to = f.last.First()
		}
		open = open.Without(to)
		guards := men
		if !f.tied.IsEmpty() {
			guards = men.Minus(g.stillTied(f, m, Quiet(from, to)))
		}
		switch occupied := after.With(to); {
		case g.sights[side][kind].Reaches(m.To(), to, occupied) || g.Reaches(side, guards, to, occupied):
		case mayNotCheck && (g.men[side^1].Has(m.From()) && g.tables[side^1][kind].Reaches(m.To(), own, occupied) ||
			g.tables[side^1][board.King].Reaches(to, own, occupied) || g.Reaches(side^1, enemies, own, occupied)):
		case f.asks && !g.sides[side^1].shortcuts.AllowsStep(g, m, kind, Quiet(from, to)):
		case spare > 0:
			spare--
		default:
			f.last = board.Set{}.With(to)
			return true
		}
	}
	return false
}
