package fairy

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// The hooks that give moves, or take them away.

// Generate wraps the generator of each unit's moves. It does not change what the unit attacks.
func (r Rules) Generate(stage MoveStage, wrap func(next Generator) Generator) {
	r.add(byGenerate, func(h *sideHooks) { add(&h.generators, stage, wrap) })
}

// Amendment adds to the moves of the unit on from, which are those from start on, or replaces its captures.
// Some of the quiet moves may be missing.
type Amendment func(g *Game, side board.Side, from board.Square, kind board.Kind, moves []Move, start int) []Move

// Amend is Generate for a hook that leaves a unit its own walk and all its quiet moves.
func (r Rules) Amend(stage MoveStage, amend Amendment) {
	r.each(func(h *sideHooks) { add(&h.amendments, stage, amend) })
	r.Preserving(byAmend).Generate(stage, func(next Generator) Generator {
		return func(g *Game, side board.Side, from board.Square, kind board.Kind, moves []Move) []Move {
			return amend(g, side, from, kind, next(g, side, from, kind, moves), len(moves))
		}
	})
}

func (g *Game) amend(side board.Side, from board.Square, kind board.Kind, moves []Move, start int) []Move {
	for _, a := range slices.Backward(g.sides[side&1].amendments) {
		moves = a.hook(g, side, from, kind, moves, start)
	}
	return moves
}

// Lend lets a unit move and observe by the walk of the kind that power returns for it.
func (r Rules) Lend(stage MoveStage, power func(g *Game, side board.Side, sq board.Square, own board.Kind) board.Kind) {
	r = r.Preserving(AttacksAreMoves)
	r.Generate(stage, func(next Generator) Generator {
		return func(g *Game, side board.Side, from board.Square, kind board.Kind, moves []Move) []Move {
			return next(g, side, from, power(g, side, from, kind), moves)
		}
	})
	r.See(stage, func(next Seer) Seer {
		return func(g *Game, l Look) bool {
			l.Kind = power(g, l.By, l.From, l.Kind)
			return next(g, l)
		}
	})
}

// List wraps the generator of all moves of a side.
func (r Rules) List(stage MoveStage, wrap func(next Lister) Lister) {
	r.add(byList, func(h *sideHooks) { add(&h.listers, stage, wrap) })
}

// Forbid takes away the generated moves for which the test holds. It does not change what a unit attacks.
func (r Rules) Forbid(test MoveTest) {
	r.add(byForbid, func(h *sideHooks) { h.forbids = append(h.forbids, test) })
}

// ForbidCaptures is Forbid for captures alone.
func (r Rules) ForbidCaptures(test MoveTest) {
	r.Preserving(steps).Forbid(func(g *Game, side board.Side, m Move) bool { return m.Captures() && test(g, side, m) })
	r.each(func(h *sideHooks) { h.narrowForbids++ })
}

// ForbidCastling is Forbid for castling alone.
func (r Rules) ForbidCastling(test MoveTest) {
	r.Preserving(steps).Forbid(func(g *Game, side board.Side, m Move) bool {
		return m.Manner() == Castling && test(g, side, m)
	})
	r.each(func(h *sideHooks) { h.narrowForbids++ })
}

// Bar takes away the moves for which the test holds, and the observations by them from a level on.
func (r Rules) Bar(level Level, test MoveTest) {
	r.Forbid(test)
	r.Preserving(AttacksAreMoves).Limit(level, test)
}

// BarCaptures is Bar for captures alone.
func (r Rules) BarCaptures(level Level, test MoveTest) {
	r.ForbidCaptures(test)
	r.Preserving(AttacksAreMoves).Limit(level, test)
}

// Paralyse takes away the moves of the units for which the test holds, and their observations from a level on.
func (r Rules) Paralyse(level Level, test UnitTest) {
	r.add(byParalyse, func(h *sideHooks) { h.paralyses = append(h.paralyses, test) })
	r.Preserving(AttacksAreMoves).Limit(level, func(g *Game, side board.Side, m Move) bool {
		return test(g, side, m.From())
	})
}

// Confine lets a unit move and observe only to the squares that reach gives for the one it stands on.
func (r Rules) Confine(reach func(from board.Square) board.Set) {
	allowed := new([board.MaxSquares]board.Set)
	for from := range r.everywhere.All() {
		allowed[from] = reach(from)
		r.each(func(h *sideHooks) { h.barred[from] = h.barred[from].Union(r.everywhere.Minus(allowed[from])) })
	}
	isOutside := func(_ *Game, _ board.Side, m Move) bool { return !allowed[m.From()].Has(m.To()) }
	r.Preserving(KingSteps).Bar(Line, isOutside)
}

// CaptureOwn lets every walk capture the units of its own side too.
func (r Rules) CaptureOwn() { r.each(func(h *sideHooks) { h.capturesOwn = true }) }

// Manner returns a new manner of move. The effect carries out such a move in place of Game.Carry.
func (b *RuleSet) Manner(carry Effect) Manner {
	b.Both().add(byManner, func(*sideHooks) {})
	b.manners = append(b.manners, carry)
	return Manner(len(b.manners) - 1)
}
