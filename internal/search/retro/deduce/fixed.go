package deduce

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// findFixed finds the largest group of units of which none can have arrived while the others stood where they are.
// If any of them had ever moved, one would have been the last to arrive. So none has, and all must be at home.
func (a *analysis) findFixed() string {
	frozen := a.Occupied()
	for before := uint64(0); before != frozen; {
		before = frozen
		for sq := range bitboard.Squares(frozen &^ a.fixed) {
			if a.canHaveArrived(sq, frozen) {
				frozen &^= bitboard.Of(sq)
			}
		}
	}
	a.fixed = frozen
	start := a.array.Start()
	var away uint64
	for sq := range bitboard.Squares(frozen) {
		if start.At(sq) != a.At(sq) {
			away |= bitboard.Of(sq)
		}
	}
	switch {
	case away == 0:
		return ""
	case away&(away-1) == 0:
		return a.describe(bitboard.First(away)) + " did not start there, and no move can have brought it there"
	}
	return "the units on " + names(away) + " did not start there, and none can have been the last to arrive"
}

// contacts returns the squares that a unit attacks on any board. A check from there cannot be blocked or discovered.
func contacts(unit board.Piece, sq board.Square) uint64 {
	return orthodox.Attacks(unit, uint(sq), bitboard.All)
}

// checkingSquares returns the squares from which a unit gives a contact check, if the other king is among the standing
// units. The unit has not moved from there, since it would have been its turn with that king in check.
func (a *analysis) checkingSquares(unit board.Piece, standing uint64) uint64 {
	enemy := unit.Side.Other()
	if a.Units[enemy].King&standing == 0 {
		return 0
	}
	return contacts(board.Piece{Side: enemy, Kind: unit.Kind}, a.King(enemy))
}

// canHaveArrived reports whether a unit can have moved to its square while some others stood on theirs.
func (a *analysis) canHaveArrived(to board.Square, standing uint64) bool {
	if a.Unmoved&bitboard.Of(to) != 0 {
		return false
	}
	unit := a.At(to)
	if unit.Kind == board.Pawn {
		return a.pawnCanHaveArrived(unit.Side, to, standing)
	}
	// A longer move passes a square next to its end, but need not start on one.
	sources := orthodox.Attacks(unit, uint(to), standing) &^ standing &^ a.barred[to]
	sources &^= a.checkingSquares(unit, standing)
	if unit.Kind == board.King {
		for from := range bitboard.Squares(sources) {
			if a.kingCanHaveStood(unit.Side, from, standing&^bitboard.Of(to)) {
				return true
			}
		}
		return a.canHaveCastled(unit, to, standing)
	}
	return sources != 0 || bitboard.RankOf(to, unit.Side) == 7 && a.pawnCanHaveArrived(unit.Side, to, standing) ||
		unit.Kind == board.Rook && a.canHaveCastled(unit, to, standing)
}

func (a *analysis) pawnCanHaveArrived(side board.Side, to board.Square, standing uint64) bool {
	if bitboard.RankOf(to, side) < 2 {
		return false
	}
	var sources uint64
	for direction := range directions {
		sources |= retreat(side, direction, bitboard.Of(to)&^a.sides[side].pawnBarred[direction])
	}
	sources &^= standing
	// A double step passes over its third rank, even if the pawn would give check from there.
	if bitboard.RankOf(to, side) == 3 {
		sources |= retreat(side, straight, sources&retreat(side, straight, bitboard.Of(to))) &^ standing
	}
	return sources&^a.checkingSquares(board.Piece{Side: side, Kind: board.Pawn}, standing) != 0
}

// kingCanHaveStood reports whether a king can have been about to move from a square. A standing unit that gives a
// contact check there must have just arrived, and two cannot both have done so.
func (a *analysis) kingCanHaveStood(side board.Side, sq board.Square, standing uint64) bool {
	checkers := a.Units[side.Other()].Attackers(side.Other(), uint(sq), bitboard.All) & standing
	if checkers == 0 {
		return true
	}
	return checkers&(checkers-1) == 0 && checkers&(a.fixed|a.Units[side.Other()].King) == 0 &&
		a.canHaveArrived(bitboard.First(checkers), standing|bitboard.Of(sq))
}

// canHaveCastled reports whether castling can have brought a king or a rook to its square from another one.
func (a *analysis) canHaveCastled(unit board.Piece, to board.Square, standing uint64) bool {
	if bitboard.RankOf(to, unit.Side) != 0 {
		return false
	}
	for _, wing := range wings {
		c := a.castlingOn(unit.Side, wing, standing)
		leg := c.rook
		if unit.Kind == board.King {
			leg = c.king
		}
		if c.isPossible && leg.to == to && leg.from != to {
			return true
		}
	}
	return false
}
