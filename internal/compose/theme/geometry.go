package theme

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// engineOf returns the general engine within a game, or else a new one with the same units and side to move.
func engineOf(g game.Game) *fairy.Game {
	if within := fairy.Within(g); within != nil {
		return within
	}
	return fairy.New(&board.Setup{Diagram: game.DiagramOf(g), ToMove: g.ToMove()})
}

// direction is the shortest step that leads, when repeated, from one square to another.
type direction struct{ files, ranks int }

func directionOf(g board.Geometry, from, to board.Square) direction {
	files, ranks := g.File(to)-g.File(from), g.Rank(to)-g.Rank(from)
	// Euclid's algorithm.
	steps, rest := max(files, -files), max(ranks, -ranks)
	for rest != 0 {
		steps, rest = rest, steps%rest
	}
	if steps == 0 {
		return direction{}
	}
	return direction{files / steps, ranks / steps}
}

// isLike reports whether one kind of rider moves in both directions, as a rook does along ranks and files.
func (d direction) isLike(other direction) bool {
	return d.files*d.files+d.ranks*d.ranks == other.files*other.files+other.ranks*other.ranks
}

// between returns the squares that a rider crosses on the straight line from one square to another.
func between(g board.Geometry, from, to board.Square) (crossed board.Set) {
	if from == board.NoSquare || to == board.NoSquare {
		return crossed
	}
	d := directionOf(g, from, to)
	for sq := g.Step(from, d.files, d.ranks); sq != to; sq = g.Step(sq, d.files, d.ranks) {
		crossed = crossed.With(sq)
	}
	return crossed
}

// checkersOf returns the units that check a side's king.
func checkersOf(g *fairy.Game, side board.Side) board.Set {
	if g.King(side) == board.NoSquare {
		return board.Set{}
	}
	return g.Observers(side.Other(), g.King(side), fairy.Check)
}

// maskedBy returns the units that would check a side's king, were it not for those on some squares.
func maskedBy(g *fairy.Game, side board.Side, masks board.Set) board.Set {
	checkers := checkersOf(g, side)
	g.SupposeAway(masks.Common(g.Units()))
	defer g.Undo()
	return checkersOf(g, side).Minus(checkers)
}

// pinnersOf returns the units that pin the one on a square to its king.
func pinnersOf(g *fairy.Game, side board.Side, sq board.Square) board.Set {
	return maskedBy(g, side, board.SetOf(sq))
}
