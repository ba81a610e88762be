package fairy

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// Generated moves have passed all hooks of generation. They are not yet played, and so not known to be legal.

// SideMoves appends the generated moves of a side.
func (g *Game) SideMoves(side board.Side, moves []Move) []Move {
	return g.sides[side&1].list(g, side, moves)
}

func (g *Game) listUnits(side board.Side, moves []Move) []Move {
	for from := range g.men[side&1].All() {
		moves = g.UnitMoves(side, from, moves)
	}
	return moves
}

// UnitMoves appends the generated moves of the unit on from.
func (g *Game) UnitMoves(side board.Side, from board.Square, moves []Move) []Move {
	h := &g.sides[side&1]
	if g.isFrozen(side, from) {
		return moves
	}
	return g.dropForbidden(side, h.generate(g, side, from, g.Unit(from).Kind, moves), len(moves))
}

func (g *Game) isFrozen(side board.Side, from board.Square) bool {
	for _, test := range g.sides[side&1].paralyses {
		if test(g, side, from) {
			return true
		}
	}
	return false
}

func (g *Game) dropForbidden(side board.Side, moves []Move, start int) []Move {
	for _, test := range g.sides[side&1].forbids {
		moves = Keep(moves, start, func(m Move) bool { return !test(g, side, m) })
	}
	return moves
}

func (g *Game) walkAndCastle(side board.Side, from board.Square, kind board.Kind, moves []Move) []Move {
	moves = g.Walk(side, from, kind, moves)
	if piece.IsKing(kind) {
		return g.Castlings(side, from, moves)
	}
	return moves
}

// Walk appends the moves that a side's unit of that kind would have from a square, under no condition.
func (g *Game) Walk(side board.Side, from board.Square, kind board.Kind, moves []Move) []Move {
	if g.tuned {
		return g.walkTo(g.everywhere, side, from, kind, moves)
	}
	t := g.Table(side, kind)
	return g.takeEnPassant(side, from, &t.Fans[from], g.takeWays(side, from, t.From[from], moves))
}

// IsOpen reports whether a way can be taken. A hole is no hurdle.
func (g *Game) IsOpen(w *piece.Way) bool {
	return w.IsOpen(g.occupied) && w.Hurdles.Minus(g.Units()).IsEmpty()
}

// prey returns the units that a side's unit on from may capture.
func (g *Game) prey(side board.Side, from board.Square) board.Set {
	if g.sides[side&1].capturesOwn {
		return g.Units().Without(from)
	}
	return g.men[side&1^1]
}

// MoveBy returns the move that a way gives a side's unit on from, or zero.
func (g *Game) MoveBy(side board.Side, from board.Square, w *piece.Way) Move {
	switch {
	case !g.IsOpen(w):
	case w.Captures && g.prey(side, from).Has(w.Victim):
		return Capture(from, w.To, w.Victim)
	case w.Quiet && !g.occupied.Has(w.To) && w.Long:
		return Quiet(from, w.To).In(LongStep)
	case w.Quiet && !g.occupied.Has(w.To):
		return Quiet(from, w.To)
	}
	return 0
}

func (g *Game) takeWays(side board.Side, from board.Square, ways []piece.Way, moves []Move) []Move {
	var last Move
	for i := range ways {
		if m := g.MoveBy(side, from, &ways[i]); m != 0 && m != last { // two ways may make one move
			moves, last = append(moves, m), m
		}
	}
	return moves
}

func (g *Game) takeEnPassant(side board.Side, from board.Square, fan *piece.Fan, moves []Move) []Move {
	if g.stepper == board.NoSquare {
		return moves
	}
	victim, arrivals := g.EnPassantOffer(side)
	for crossed := range arrivals.Common(fan.EnPassant).All() {
		if to := fan.Landing(crossed); victim != from && !g.occupied.Has(to) {
			moves = append(moves, Capture(from, to, victim).In(EnPassant))
		}
	}
	return moves
}

// walkTo is Walk by whole sets of squares. It may leave out the moves that do not end on a wanted
// square, unless they overrun their victim.
func (g *Game) walkTo(wanted board.Set, side board.Side, from board.Square, kind board.Kind, moves []Move) []Move {
	fan := &g.tables[side&1][kind].Fans[from]
	if fan.Span.Meets(wanted) {
		quiet, captures := fan.Targets(g.occupied, g.Units())
		for to := captures.Common(g.prey(side, from)).Common(wanted); !to.IsEmpty(); to = to.Rest() {
			moves = append(moves, Capture(from, to.First(), to.First()))
		}
		for to := quiet.Minus(g.occupied).Common(wanted); !to.IsEmpty(); to = to.Rest() {
			moves = append(moves, Quiet(from, to.First()))
		}
	}
	if fan.Odd != nil {
		moves = g.takeWays(side, from, fan.Odd, moves)
	}
	return g.takeEnPassant(side, from, fan, moves)
}

// movesToTry is SideMoves, less some that cannot check if the side must.
func (g *Game) movesToTry(side board.Side, moves []Move) []Move {
	if !g.isBoundToCheck(side) || !g.isGeometric(side.Other()) {
		return g.SideMoves(side, moves)
	}
	return g.checkingMoves(side&1, false, moves)
}

// QuietArrivals returns where the unit on from could go without capturing or castling, if it had the walk of a kind.
func (g *Game) QuietArrivals(side board.Side, from board.Square, kind board.Kind) (arrivals board.Set) {
	if g.isFrozen(side, from) {
		return arrivals
	}
	barred := g.castlingBarred
	g.castlingBarred = true
	moves := g.sides[side&1].generate(g, side, from, kind, g.Borrow())
	g.castlingBarred = barred
	for _, m := range moves {
		if !m.Captures() {
			arrivals = arrivals.With(m.To())
		}
	}
	g.Return(moves)
	return arrivals.Minus(g.occupied)
}

// Keep drops the moves from start on for which the test fails.
func Keep(moves []Move, start int, test func(Move) bool) []Move {
	kept := moves[:start]
	for _, m := range moves[start:] {
		if test(m) {
			kept = append(kept, m)
		}
	}
	return kept
}

// Distinct drops the repeated moves from start on.
func Distinct(moves []Move, start int) []Move {
	slices.Sort(moves[start:])
	return moves[:start+len(slices.Compact(moves[start:]))]
}

// Prey returns the units that a side's unit on from may capture.
func (g *Game) Prey(side board.Side, from board.Square) board.Set {
	return g.prey(side, from).Without(from)
}
