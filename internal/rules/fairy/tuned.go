package fairy

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// Tuned is a Game with its shortcuts, and the capabilities that they give.
type Tuned struct{ *Game }

// Tune switches on the shortcuts of g.
func Tune(g *Game) Tuned {
	g.tuned = true
	return Tuned{g}
}

// Clone implements game.Game.
func (t Tuned) Clone() game.Game { return Tuned{t.clone()} }

// Candidates implements game.GoalMoves: only a check can mate, and a plain move checks only if some
// walk then leads to the king. Neither mate nor stalemate leaves the king a flight.
func (t Tuned) Candidates(goal problem.Goal, buffer []game.Move) []game.Move {
	side := t.toMove & 1
	if isImmobility(goal.Kind) && t.judges[goal.Kind] == nil {
		return t.publish(buffer, t.stalematingMoves(goal.Kind, t.Borrow()))
	}
	if goal.Kind != problem.Mate && goal.Kind != problem.Check {
		return t.Moves(buffer)
	}
	moves := t.likelyChecks(goal.Kind, t.Borrow())
	switch h := &t.sides[side]; {
	case len(moves) == 0:
	case !h.preserves(anyLegalMove):
		// Whether these may be played depends on all the others.
		buffer = t.publish(buffer, Keep(t.LegalMoves(t.Borrow()), 0, func(m Move) bool {
			return slices.Contains(moves, m.generated())
		}))
	default:
		buffer = t.publish(buffer,
			t.appendLegalChecks(t.Borrow(), moves, goal.Kind == problem.Mate && t.judges[goal.Kind] == nil))
	}
	t.Return(moves)
	return buffer
}

func isImmobility(goal problem.GoalKind) bool {
	return goal == problem.Stalemate || goal == problem.DoubleStalemate || goal == problem.MateOrStalemate
}

// likelyChecks fills an empty list with generated moves, among them all that reach a goal of mate or check.
func (g *Game) likelyChecks(goal problem.GoalKind, moves []Move) []Move {
	side := g.toMove & 1
	if !g.isGeometric(side ^ 1) {
		moves = g.SideMoves(side, moves)
		if checks := g.sides[side].shortcuts.Checks; checks != nil && g.IsSingleRule() {
			return checks(g, side, moves)
		}
		return moves
	}
	mates := goal == problem.Mate && g.judges[goal] == nil
	moves = g.checkingMoves(side, mates, moves)
	if mates {
		return g.takingAllFlights(side, moves)
	}
	return moves
}

// appendLegalChecks is appendLegal, but may leave out what is no check, or no mate if that is wanted.
// A move that must be played anyway is asked first whether it checks, since most do not.
func (g *Game) appendLegalChecks(legal, moves []Move, mates bool) []Move {
	side := g.toMove & 1
	own := g.anyKingLines(side)
	known := g.isGeometric(side^1) && g.sides[side].preserves(checksDoNotMatter)
	for _, m := range moves {
		f := unforeseen
		if own.geometric || known {
			f = g.foresee(&own, side, m)
		}
		switch {
		case f == surelyIllegal:
		case f == surelyLegal && known:
			legal = append(legal, m)
		default:
			g.Try(side, m, func() bool {
				if g.InCheck(side^1) && g.IsSound() && (!mates || !g.CanMove()) {
					legal = append(legal, g.Played.Move)
				}
				return false
			})
		}
	}
	return legal
}

// checkingMoves fills an empty list with generated moves, among them all that check, or all that mate.
func (g *Game) checkingMoves(side board.Side, mates bool, moves []Move) []Move {
	h := &g.sides[side]
	if g.onlyTurns(h) {
		return g.turnedChecks(side, mates, g.SideMoves(side, moves))
	}
	lines := g.kingLinesOf(side ^ 1)
	mayCheck := func(m Move) bool { return g.mayCheck(&lines, side, m) }
	if !g.walksOwnWays(h) {
		return Keep(g.SideMoves(side, moves), 0, mayCheck)
	}
	var d demands
	d.demandCheck(&lines, g.king[side^1])
	// Where few moves check, it is cheaper to look for a flight after each.
	if mates && !d.checks {
		g.demandFlights(&d, side)
	}
	return g.movesMeeting(&d, side, mayCheck, moves)
}

// walksOwnWays reports whether movesOnto can list a side's moves, and not all of them have effects.
func (g *Game) walksOwnWays(h *sideHooks) bool {
	return h.preserves(AmendedWalks|UnitMoveLists) && !g.mayAnyMoveHaveEffects(h)
}

// movesOnto appends the moves of a unit before any is forbidden, but may leave out those that walkTo does.
func (g *Game) movesOnto(wanted board.Set, side board.Side, from board.Square, moves []Move) []Move {
	kind, start := g.Unit(from).Kind, len(moves)
	moves = g.walkTo(wanted, side, from, kind, moves)
	if g.rights != 0 && piece.IsKing(kind) {
		moves = g.Castlings(side, from, moves)
	}
	return g.amend(side, from, kind, moves, start)
}

func (g *Game) mayCheck(s *kingLines, side board.Side, m Move) bool {
	king, u := g.king[side&1^1], g.Unit(m.From())
	if u.Side == board.Neutral && !u.IsRoyal() {
		u = u.For(side) // what sets it apart is that it may check the mover's king too
	}
	own := [...]board.Kind{u.Kind}
	kinds := own[:]
	switch {
	case m&g.sides[side&1].specialBits == 0 && u.Side == side && !g.Promotes(side, u.Kind, m.To()):
	case g.isNearlyPlain(side, u, m):
		if g.sides[side&1].changesMover(u, m.To()) {
			kinds = g.kinds
		}
	case g.isMerePromotion(side, u, m):
		kinds = g.Promotees
	case g.hasPartner(side, m):
		return g.reachesWithPartner(side, side, m)
	default:
		return true
	}
	if king == board.NoSquare {
		return false
	}
	for _, kind := range kinds {
		if t := g.sights[side&1][kind]; t.Attackers[king].Has(m.To()) && t.Reaches(m.To(), king, g.occupiedAfter(m)) {
			return true
		}
	}
	return s.isTouchedBy(m) && g.othersReach(side, king, m)
}

// IsTuned reports whether shortcuts are allowed. A condition's own must ask.
func (g *Game) IsTuned() bool { return g.tuned }
