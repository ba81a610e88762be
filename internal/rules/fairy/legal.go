package fairy

import (
	"math"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// Try plays each outcome of a side's move that its effects and Rules.Require allow, and reports
// whether the test holds after one. A nil test always does. Self-check is not looked at.
func (g *Game) Try(side board.Side, m Move, test func() bool) bool {
	for outcomes := 1; m != 0; outcomes++ {
		// Choices multiply, so one move can have millions of outcomes.
		if outcomes%stepsPerPoll == 0 && g.isOutOfTime() {
			return false
		}
		passed := g.play(side, m) && g.meets(g.sides[side&1].requires)
		m = g.nextOutcome(m)
		passed = passed && (test == nil || test())
		g.Undo()
		if passed {
			return true
		}
	}
	return false
}

func (g *Game) meets(tests []Effect) bool {
	for _, test := range tests {
		if !test(g) {
			return false
		}
	}
	return true
}

// sparesKings reports whether the move just played has left the kings that it must.
func (g *Game) sparesKings() bool {
	side, before := g.Played.Side&1, &g.history[len(g.history)-1].king
	falls := func(side board.Side) bool { return g.king[side] == board.NoSquare && before[side] != board.NoSquare }
	return (g.KingsMayFall || !falls(side)) && (!g.KingsAreSpared || !falls(side^1))
}

// IsSound reports whether the move that Try has just played is legal, apart from Prefer and Select.
func (g *Game) IsSound() bool {
	return g.sparesKings() && (g.Excused != nil && g.Excused(g) || !g.InCheck(g.Played.Side)) &&
		g.meets(g.sides[g.Played.Side&1].finals) && g.checksAsItMay()
}

func (g *Game) checksAsItMay() bool {
	side := g.Played.Side & 1
	switch h := &g.sides[side]; {
	case h.preserves(checksDoNotMatter):
		return true
	case g.InCheck(side ^ 1):
		return g.meets(h.ofChecks)
	}
	return !g.isBoundToCheck(side)
}

func (g *Game) isBoundToCheck(side board.Side) bool {
	must := g.sides[side&1].mustCheck
	return must != nil && must(g, side)
}

// IsLegal reports whether a generated move has a legal outcome, apart from Prefer and Select.
func (g *Game) IsLegal(side board.Side, m Move) bool { return g.Try(side, m, g.IsSound) }

// appendLegal appends the legal outcomes of generated moves, apart from Prefer and Select.
func (g *Game) appendLegal(legal, moves []Move) []Move { return g.appendLegalIf(legal, moves, nil) }

// appendLegalIf is appendLegal, but leaves out an outcome that it must play anyway if a test then fails.
func (g *Game) appendLegalIf(legal, moves []Move, test func() bool) []Move {
	side := g.toMove
	s, minds := g.kingLinesOf(side), !g.sides[side&1].preserves(checksDoNotMatter)
	if h := &g.sides[side&1]; g.onlyTurns(h) && len(moves) > 1 && h.preserves(checksDoNotMatter|AnyPosition) {
		legal, moves = g.appendSafeTurned(side, legal, moves)
	}
	var facing kingLines
	if minds {
		facing = g.kingLinesOf(side.Other())
	}
	for _, m := range moves {
		f := g.foresee(&s, side, m)
		if minds {
			f = g.foreseeCheck(f, &facing, side, m)
		}
		switch f {
		case surelyLegal:
			legal = append(legal, m)
		case unforeseen:
			g.Try(side, m, func() bool {
				if g.IsSound() && (test == nil || test()) {
					legal = append(legal, g.Played.Move)
				}
				return false
			})
		}
	}
	return legal
}

// appendPreferred appends the legal moves with the highest measure. Those with less are not played.
func (g *Game) appendPreferred(legal, moves []Move, measure Measure) []Move {
	var buffer [128]int
	lengths, start := buffer[:0], len(legal)
	for _, m := range moves {
		lengths = append(lengths, measure(g, g.toMove, m))
	}
	for len(moves) > 0 && len(legal) == start {
		best, rest := math.MinInt, len(moves)
		for _, length := range lengths {
			best = max(best, length)
		}
		for i := rest - 1; i >= 0; i-- {
			if lengths[i] == best {
				rest--
				moves[i], moves[rest], lengths[i] = moves[rest], moves[i], lengths[rest]
			}
		}
		legal, moves, lengths = g.appendLegal(legal, moves[rest:]), moves[:rest], lengths[:rest]
	}
	return legal
}

// LegalMoves fills an empty list with the legal moves of the side to move.
func (g *Game) LegalMoves(legal []Move) []Move {
	h := &g.sides[g.toMove&1]
	switch {
	case h.mustCapture && g.usesLegalSets():
		legal = g.appendBySets(legal)
		if slices.ContainsFunc(legal, Move.Captures) {
			legal = Keep(legal, 0, Move.Captures)
		}
	case h.measure != nil:
		moves := g.movesToTry(g.toMove, g.Borrow())
		legal = g.appendPreferred(legal, moves, h.measure)
		g.Return(moves)
	case g.usesLegalSets():
		legal = g.appendBySets(legal)
	default:
		legal = g.appendLegalOf(legal, g.movesToTry(g.toMove, g.Borrow()))
	}
	for _, narrow := range h.selections {
		legal = narrow(g, g.toMove, legal)
	}
	return legal
}

// Moves implements game.Game.
func (g *Game) Moves(buffer []game.Move) []game.Move {
	return g.publish(buffer, g.LegalMoves(g.Borrow()))
}

// publish appends a borrowed list, and returns it.
func (g *Game) publish(buffer []game.Move, moves []Move) []game.Move {
	for _, m := range moves {
		buffer = append(buffer, game.Move(m))
	}
	g.Return(moves)
	return buffer
}

// PseudoLegalMoves implements game.Game. Under Prefer a pseudo-legal move must measure up to the legal ones.
func (g *Game) PseudoLegalMoves(buffer []game.Move) []game.Move {
	side, least := g.toMove, math.MinInt
	measure, all := g.sides[side&1].measure, g.LegalMoves(g.Borrow())
	if measure != nil && len(all) > 0 {
		least = measure(g, side, all[0])
	}
	moves := g.SideMoves(side, g.Borrow())
	for _, m := range moves {
		if measure == nil || measure(g, side, m) >= least {
			g.Try(side, m, func() bool {
				if g.sparesKings() && g.InCheck(side) {
					all = append(all, g.Played.Move)
				}
				return false
			})
		}
	}
	g.Return(moves)
	return g.publish(buffer, all)
}

// CanMove implements game.Game.
func (g *Game) CanMove() bool { return g.sides[g.toMove&1].canMove(g, g.toMove) }

func (g *Game) hasLegalMove(side board.Side) (found bool) {
	h := &g.sides[side&1]
	if g.Preserves(side, NoSelection|UnitMoveLists) {
		return g.findLegalMove(side)
	}
	if side == g.toMove && g.countsBySets() {
		return g.countBySets() > 0
	}
	if escapes := h.shortcuts.Escapes; escapes != nil && g.IsSingleRule() && escapes(g, side) {
		return true
	}
	moves := g.Borrow()
	if !g.Preserves(side, NoSelection) {
		moves = g.LegalMoves(moves)
		found = len(moves) > 0
	} else {
		moves = g.SideMoves(side, moves)
		found = g.anyLegal(side, moves)
	}
	g.Return(moves)
	return found
}
