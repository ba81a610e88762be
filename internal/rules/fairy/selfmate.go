package fairy

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// CanAvoidChecking implements game.SelfmateFilter. It goes unit by unit, as the first quiet move nearly always does.
func (t Tuned) CanAvoidChecking() (found bool) {
	g, side := t.Game, t.toMove&1
	h, moves := &g.sides[side], g.Borrow()
	switch {
	case !h.preserves(anyLegalMove | UnitMoveLists):
		// Here a move depends on all the others. A side that cannot check cannot be made to mate either.
		moves = g.likelyChecks(problem.Check, moves)
		found = len(moves) == 0 || h.preserves(anyLegalMove) &&
			g.anySpoils(side, g.SideMoves(side, moves[:0]))
	default:
		// Captures are left to the last, because their effects make them the dearest to try.
		captures, parries := g.Borrow(), g.parriesOf(side)
		for men := g.men[side]; !found && !men.IsEmpty(); {
			from := men.First()
			if men.Has(g.mobile[side]) {
				from = g.mobile[side]
			}
			men = men.Without(from)
			moves = Keep(g.parryingMoves(&parries, side, from, moves[:0]), 0, func(m Move) bool {
				if m.Captures() {
					captures = append(captures, m)
				}
				return !m.Captures()
			})
			if found = len(moves) > 0 && g.anySpoils(side, moves); found {
				g.mobile[side] = from
			}
		}
		found = found || len(captures) > 0 && g.anySpoils(side, checkerLast(captures, parries.checker, g.king[side]))
		g.Return(captures)
	}
	g.Return(moves)
	return found
}

// checkerLast puts the captures of a checking unit where anySpoils begins, unless the king makes them. They are the
// likeliest to be legal at their first outcome.
func checkerLast(captures []Move, checker board.Set, king board.Square) []Move {
	end := len(captures)
	for i, m := range slices.Backward(captures) {
		if checker.Has(m.Victim()) && m.From() != king {
			end--
			captures[i], captures[end] = captures[end], m
		}
	}
	return captures
}

func (g *Game) anySpoils(side board.Side, moves []Move) bool {
	own := g.anyKingLines(side)
	facing := g.anyKingLines(side.Other())
	for _, m := range slices.Backward(moves) {
		switch f := g.foresee(&own, side, m); {
		case f == surelyIllegal:
		case f == surelyLegal && facing.geometric && g.sides[side].preserves(checksDoNotMatter) &&
			!g.mayCheck(&facing, side, m),
			g.Try(side, m, func() bool { return g.IsSound() && !g.InCheck(side.Other()) }):
			return true
		}
	}
	return false
}

// SelfmateCandidates implements game.SelfmateFilter. It drops the plain moves after which the opponent still has a
// certain quiet move that he has now, or a step of his king, and no walk would then lead to either king.
func (t Tuned) SelfmateCandidates(buffer []game.Move) []game.Move {
	g, side := t.Game, t.toMove&1
	h := &g.sides[side]
	if !h.preserves(anyLegalMove) {
		return g.Moves(buffer)
	}
	var d demands
	var room [5]waitingMove
	wanted := 3
	if !h.preserves(LostVictims) {
		wanted = len(room) // a capture may stop one more
	}
	waiting := g.waitingMoves(side^1, room[:0:wanted])
	for i := range min(len(waiting), 3) {
		g.demandSpoiling(&d, side, &waiting[i])
	}
	f, hasFlights := g.quietFlightsOf(side ^ 1)
	moves := Keep(g.movesToTryFor(&d, side, g.Borrow()), 0, func(m Move) bool {
		return !g.leavesSomeWaitingMove(side, m, waiting) && (!hasFlights || !g.leavesFlight(side, m, &f))
	})
	buffer = g.publish(buffer, g.appendLegalIf(g.Borrow(), moves, func() bool { return !t.CanAvoidChecking() }))
	g.Return(moves)
	return buffer
}

// quietFlightsOf is flightsOf for the steps that are sure to give no check, and to be among the preferred moves.
func (g *Game) quietFlightsOf(side board.Side) (f flights, ok bool) {
	if f, ok = g.allowedFlightsOf(side); ok {
		f.discreet = true
		return f, true
	}
	h := &g.sides[side]
	if !h.preserves(NoPreference|WalkSight|QuietMoves) || !h.changesOn.IsEmpty() || !g.isGeometric(side^1) {
		return f, false
	}
	f, ok = g.flightsOf(side)
	f.discreet = true
	return f, ok
}

// demandSpoiling asks a side to stop a waiting move of the opponent, or to make a way to either king open after it.
func (g *Game) demandSpoiling(d *demands, side board.Side, i *waitingMove) {
	occupied, own := g.occupied.Without(i.from).With(i.To), g.king[side]
	king := i.kingAfter(g.king[side^1])
	var lines kingLines
	g.noteWays(&lines, side, g.men[side], king, occupied)
	g.noteWays(&lines, side^1, g.men[side^1].Without(i.from), own, occupied)
	lines.note(g.sights[side^1][g.Unit(i.from).Kind].Attacks(i.To, own), occupied)
	d.add(lines.screens.With(own), lines.hurdles.Union(i.path()), king)
}

// demandGivingUp asks a side to stop a waiting move of its own, or to make a way to its king open after it.
func (g *Game) demandGivingUp(d *demands, side board.Side, i *waitingMove) {
	var lines kingLines
	g.noteWays(&lines, side^1, g.men[side^1], i.kingAfter(g.king[side]), g.occupied.Without(i.from).With(i.To))
	d.add(lines.screens.With(g.king[side]).With(i.from), lines.hurdles.Union(i.path()), board.NoSquare)
}

// takingAllWaitingMoves drops moves after which the mover himself still has one of his waiting moves.
func (g *Game) takingAllWaitingMoves(side board.Side, waiting []waitingMove, moves []Move) []Move {
	for _, i := range waiting {
		moves = Keep(moves, 0, func(m Move) bool {
			u, king, after := g.Unit(m.From()), i.kingAfter(g.king[side]), g.occupiedAfter(m)
			if u.IsRoyal() {
				king = m.To()
			}
			return m.From() == i.from || m.Victim() == i.from || m.To() == i.To || !i.IsOpen(after) ||
				!g.isPlain(side, u, m) && !g.isMerePromotion(side, u, m) ||
				g.Reaches(side^1, g.men[side^1].Without(m.Victim()), king, after.Without(i.from).With(i.To))
		})
	}
	return moves
}

// A waiting move is a plain quiet move that gives no check.
type waitingMove struct {
	*piece.Way
	from board.Square
}

// waitingMoves fills a list with those of a side, one move to a unit. The king comes first, as it may answer a check.
func (g *Game) waitingMoves(side board.Side, found []waitingMove) []waitingMove {
	h, enemy := &g.sides[side], &g.sides[side^1]
	if !h.preserves(QuietMoves|NoPreference|FreeNonChecks) || !g.bothPreserve(UsualCheck) ||
		!h.oddlySeen.IsEmpty() || !enemy.oddlySeen.IsEmpty() {
		return found
	}
	hasNeutrals := g.men[board.White].Meets(g.men[board.Black])
	if hasNeutrals || g.king[board.White] == board.NoSquare || g.king[board.Black] == board.NoSquare {
		return found
	}
	found = g.appendWaitingMove(side, g.king[side], found)
	// A unit on a way to the enemy king might uncover a victim that returns, so the others go first.
	others, screens := g.men[side].Without(g.king[side]), g.crossings[side][g.king[side^1]]
	for _, men := range [...]board.Set{others.Minus(screens), others.Common(screens)} {
		for ; !men.IsEmpty() && len(found) < cap(found); men = men.Rest() {
			found = g.appendWaitingMove(side, men.First(), found)
		}
	}
	return found
}

func (g *Game) appendWaitingMove(side board.Side, from board.Square, found []waitingMove) []waitingMove {
	u := g.Unit(from)
	ways := g.tables[side][u.Kind].From[from]
	for n := range ways {
		i := waitingMove{&ways[n], from}
		if i.Quiet && !i.Long && i.Hurdles.IsEmpty() && i.IsOpen(g.occupied) &&
			!g.occupied.Has(i.To) && g.isPlain(side, u, Quiet(from, i.To)) &&
			g.waitsSafely(side, &i, g.occupied, g.king[side^1], g.men[side], g.men[side^1]) {
			return append(found, i)
		}
	}
	return found
}

// waitsSafely reports whether, with these men, no walk leads to either king after a waiting move.
func (g *Game) waitsSafely(
	side board.Side, i *waitingMove, occupied board.Set, facing board.Square, own, enemies board.Set,
) bool {
	occupied = occupied.Without(i.from).With(i.To)
	return !g.sights[side][g.Unit(i.from).Kind].Reaches(i.To, facing, occupied) &&
		!g.Reaches(side, own.Without(i.from), facing, occupied) &&
		!g.Reaches(side^1, enemies, i.kingAfter(g.king[side]), occupied)
}

func (i *waitingMove) path() board.Set { return i.Crossed.With(i.from).With(i.To) }

func (i *waitingMove) kingAfter(king board.Square) board.Square {
	if king == i.from {
		return i.To
	}
	return king
}

// leavesSomeWaitingMove is true only if one of the opponent's waiting moves is still one after each outcome of a move.
func (g *Game) leavesSomeWaitingMove(side board.Side, m Move, waiting []waitingMove) bool {
	u := g.Unit(m.From())
	if !g.Promotes(side, u.Kind, m.To()) {
		return g.leavesWaitingMoveAs(u, side, m, waiting)
	}
	return g.promotesAsUsual(side, u) && !slices.ContainsFunc(g.Promotees, func(kind board.Kind) bool {
		return !g.leavesWaitingMoveAs(u.As(kind), side, m, waiting)
	})
}

// leavesWaitingMoveAs takes the mover as the unit that arrives.
func (g *Game) leavesWaitingMoveAs(u Unit, side board.Side, m Move, waiting []waitingMove) bool {
	if g.isPlain(side, u, m) {
		for i := range waiting {
			if g.leavesWaitingMove(u.Kind, side, m, &waiting[i]) {
				return true
			}
		}
		return false
	}
	if !g.onlyReturnsVictim(side, u, m) || !g.victimsCheckAtOnce(side) {
		return false
	}
	// A victim that returns can block only one of two moves whose paths do not meet. A way from it to the mover's king
	// is open at once, which is illegal, or else crosses the square of the waiting unit.
	own, blockable := g.king[side], g.everywhere
	if own == m.From() {
		own = m.To()
	}
	for i := range waiting {
		w := &waiting[i]
		if g.crossings[side^1][own].Has(w.from) || !g.leavesWaitingMove(u.Kind, side, m, w) {
			continue
		}
		if blockable = blockable.Common(w.path()); blockable.IsEmpty() {
			return true
		}
	}
	return false
}

// onlyReturnsVictim reports whether a move is a capture that is plain but for a victim that may return.
func (g *Game) onlyReturnsVictim(side board.Side, u Unit, m Move) bool {
	h := &g.sides[side]
	return m.Captures() && !h.digs && !h.changesMover(u, m.To()) && g.isNearlyPlain(side, u, m)
}

// victimsCheckAtOnce reports whether a side's capture is illegal if a way from its victim to the side's king is open,
// and whether a quiet move can open one only by leaving it.
func (g *Game) victimsCheckAtOnce(side board.Side) bool {
	return g.sides[side].preserves(SelfCheckBan|UsualCheck) && g.sides[side^1].preserves(WalkSight|EveryAttack) &&
		!g.hops[side^1] && !g.hasHoles()
}

// promotesAsUsual reports whether a pawn that promotes just becomes one of the promotees.
func (g *Game) promotesAsUsual(side board.Side, pawn Unit) bool {
	return !pawn.IsRoyal() && len(g.Promotees) > 0 && g.sides[side&1].preserves(UsualPromotion)
}

// leavesWaitingMove takes the move as plain, and the mover as a kind.
func (g *Game) leavesWaitingMove(kind board.Kind, side board.Side, m Move, i *waitingMove) bool {
	own, after := g.king[side], g.occupiedAfter(m)
	if own == m.From() {
		own = m.To()
	}
	return m.Victim() != i.from && m.Victim() != g.king[side^1] && m.To() != i.To &&
		i.IsOpen(after) &&
		!g.sights[side][kind].Reaches(m.To(), i.kingAfter(g.king[side^1]), after.Without(i.from).With(i.To)) &&
		g.waitsSafely(side^1, i, after, own, g.men[side^1].Without(m.Victim()),
			g.men[side].Without(m.From()).Without(m.Victim()))
}
