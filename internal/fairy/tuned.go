package fairy

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy/walk"
	"github.com/kelpie-chess/kelpie/internal/game"
	"github.com/kelpie-chess/kelpie/internal/problem"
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

// Candidates implements game.Seeker: only a check can mate, and a plain move checks only if some
// walk then leads to the king. Neither mate nor stalemate leaves the king a flight.
func (t Tuned) Candidates(goal problem.Goal, buffer []game.Move) []game.Move {
	side := t.toMove & 1
	if goal.Kind == problem.Stalemate && t.judges[goal.Kind] == nil {
		return t.publish(buffer, t.stalematingMoves(t.Borrow()))
	}
	if goal.Kind != problem.Mate && goal.Kind != problem.Check || !t.isGeometric(side^1) {
		return t.Moves(buffer)
	}
	s := t.shelterOf(side ^ 1)
	moves := t.checkingMoves(&s, side, t.Borrow())
	if goal.Kind == problem.Mate && t.judges[goal.Kind] == nil {
		moves = t.takingAllFlights(side, moves)
	}
	if h := &t.sides[side]; len(moves) > 0 && (h.measure != nil || h.selections != nil) {
		// Whether these may be played depends on all the others.
		moves = t.LegalMoves(moves[:0])
		return t.publish(buffer, Keep(moves, 0, func(m Move) bool { return t.mayCheck(&s, side, m) }))
	}
	if len(moves) > 0 {
		buffer = t.publish(buffer, t.appendLegal(t.Borrow(), moves))
	}
	t.Return(moves)
	return buffer
}

// checkingMoves appends generated moves, among them all that check.
func (g *Game) checkingMoves(s *shelter, side board.Side, moves []Move) []Move {
	h, king := &g.sides[side], g.king[side^1]
	if g.onlyTurns(h) {
		return g.turnedChecks(side, g.SideMoves(side, moves))
	}
	mayCheck := func(m Move) bool { return g.mayCheck(s, side, m) }
	if len(h.generators) > len(h.amendments) || h.listers != nil || g.isRestless(h) || s.breached || king == board.NoSquare {
		return Keep(g.SideMoves(side, moves), 0, mayCheck)
	}
	anywhere := s.hurdles.Union(h.recasting.Common(g.attackers[side][king]))
	if h.capturesEventful || h.amendments != nil {
		anywhere = anywhere.Union(g.prey(side, board.NoSquare))
	} else if h.victimsReturn {
		anywhere = anywhere.Union(g.prey(side, board.NoSquare).Common(g.men[side]))
	}
	for men := g.men[side]; !men.IsEmpty(); men = men.Rest() {
		from, start := men.First(), len(moves)
		u, wanted := g.Unit(from), g.everywhere
		if u.Side == side && !u.Has(h.eventful) && !s.screens.Has(from) {
			wanted = anywhere.Union(g.sights[side][u.Kind].Attackers[king]).Union(g.promotesOn[side][u.Kind])
		}
		if moves = g.walkTo(wanted, side, from, u.Kind, moves); g.rights != 0 && walk.IsKing(u.Kind) {
			moves = g.Castlings(side, from, moves)
		}
		if moves = Keep(g.amend(side, from, u.Kind, moves, start), start, mayCheck); len(moves) > start && g.isFrozen(side, from) {
			moves = moves[:start]
		}
	}
	return g.dropForbidden(side, moves, 0)
}

func (g *Game) mayCheck(s *shelter, side board.Side, m Move) bool {
	king, u := g.king[side&1^1], g.Unit(m.From())
	if !g.isPlainOrRecasts(side, u, m) {
		return true
	}
	return king != board.NoSquare && (g.moverReaches(side, u.Kind, king, m) || s.isTouchedBy(m) && g.othersReach(side, king, m))
}

// moverReaches reports whether the mover's walk leads on to a square. One that may change has every walk.
func (g *Game) moverReaches(side board.Side, own board.Kind, target board.Square, m Move) bool {
	tables, occupied := &g.sights[side&1], g.occupiedAfter(m)
	if !g.sides[side&1].recasting.Has(m.To()) {
		return reaches(tables[own], m.To(), target, occupied)
	}
	return slices.ContainsFunc(g.kinds, func(kind board.Kind) bool { return reaches(tables[kind], m.To(), target, occupied) })
}

// IsTuned reports whether shortcuts are allowed. A condition's own must ask.
func (g *Game) IsTuned() bool { return g.tuned }
