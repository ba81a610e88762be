package fairy

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// A free step is a quiet move that crosses no square, by a unit that stands on no way to its own king. No move can pin
// that unit, so a stalemating move, which gives no check, must capture it or fill its square of arrival. One move
// changes only so many squares, and stalemates no side that has more free steps on squares of their own.

// stepsDecide reports whether free steps of a side's opponent rule out that the side reaches a goal.
func (g *Game) stepsDecide(goal problem.GoalKind, side board.Side) bool {
	h, stuck := &g.sides[side], &g.sides[side^1]
	return (goal == problem.Stalemate || goal == problem.DoubleStalemate) && g.judges[goal] == nil &&
		g.king[side^1] != board.NoSquare && !g.hops[side] && g.openWaysCheck(side) &&
		h.preserves(OwnWalks|UnitMoveLists|UsualManners|WalkSight|PlainQuietMoves|PlainCaptures|UsualPromotion) &&
		stuck.preserves(QuietMoves|PlainQuietMoves|checksDoNotMatter|UsualMobility|UsualCheck|AnyPosition) &&
		!g.men[side].Meets(g.men[side^1])
}

// mostStepsStopped returns how many free steps one move of a side can stop, unless it captures en passant.
func (g *Game) mostStepsStopped(side board.Side) int {
	most := 1
	if !g.sides[side].preserves(LostVictims) {
		most++
	}
	twoSquares := g.HasRights(side, board.QueenSide) || g.HasRights(side, board.KingSide)
	for men := g.men[side]; !men.IsEmpty() && !twoSquares; men = men.Rest() {
		from := men.First()
		twoSquares = g.tables[side][g.Unit(from).Kind].Fans[from].Overruns
	}
	if twoSquares {
		most++
	}
	return most
}

// hasFreeSteps reports whether some men of a side have more free steps than spare, no two of which share a square.
func (g *Game) hasFreeSteps(side board.Side, men board.Set, king board.Square, occupied board.Set, spare int) bool {
	men = men.Minus(g.crossings[side^1][king]).Without(king)
	for left := men.Count(); left > spare; left, men = left-1, men.Rest() {
		from := men.First()
		u := g.Unit(from)
		steps := g.tables[side][u.Kind].Fans[from].QuietLeaps().Minus(occupied).Minus(g.promotesOn[side][u.Kind])
		if steps.IsEmpty() || u.IsRoyal() {
			continue
		}
		if spare == 0 {
			return true
		}
		occupied, spare = occupied.With(steps.First()), spare-1
	}
	return false
}

// cannotStalemate is true only if no move of the side to move reaches a goal.
func (g *Game) cannotStalemate(goal problem.GoalKind) bool {
	side := g.toMove & 1
	if g.men[side^1].Count() <= 2 || !g.stepsDecide(goal, side) {
		return false
	}
	spare := g.mostStepsStopped(side)
	if g.stepper != board.NoSquare {
		spare++
	}
	return g.hasFreeSteps(side^1, g.men[side^1], g.king[side^1], g.occupied, spare)
}

// losingFreeSteps drops, from start on, the plain moves that leave the mover too many free steps to be stalemated.
func (g *Game) losingFreeSteps(goal problem.GoalKind, moves []game.Move, start int) []game.Move {
	side := g.toMove & 1
	if g.men[side].Count() <= 3 || !g.stepsDecide(goal, side^1) {
		return moves
	}
	kept, most := moves[:start], g.mostStepsStopped(side^1)
	for _, code := range moves[start:] {
		m, king, spare := Move(code), g.king[side], most
		if king == m.From() {
			king = m.To()
		}
		if m.Manner() == LongStep {
			spare++
		}
		if !g.isPlain(side, g.Unit(m.From()), m) ||
			!g.hasFreeSteps(side, g.men[side].Without(m.From()), king, g.occupiedAfter(m), spare) {
			kept = append(kept, code)
		}
	}
	return kept
}
