package legality

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// castledKings holds c1 and g1.
const castledKings = uint64(1<<2 | 1<<6)

// pawnOrigins returns the squares from which a pawn gets to sq by a single step or a capture.
func pawnOrigins(side board.Side, sq uint) uint64 {
	if seenBy(side, bitboard.Of(sq))>>16 == 0 {
		return 0
	}
	return bitboard.Around(bitboard.Of(sq)) & (bitboard.Rank1 << uint(int(sq&^7)-8*side.Forward()))
}

// promotionOrigins returns the squares from which a pawn becomes such a unit.
func promotionOrigins(side board.Side, kind board.Kind, sq uint) uint64 {
	if kind == board.King || seenBy(side, bitboard.Of(sq))&bitboard.Rank8 == 0 {
		return 0
	}
	return pawnOrigins(side, sq)
}

// retract visits the groups that one move of a unit of g can have turned into g.
func (c *cages) retract(g *group, visit func(group)) {
	occupied := g.Occupied()
	for side := board.White; side <= board.Black; side++ {
		if g.checkers(side, bitboard.All) != 0 {
			continue
		}
		for to := range bitboard.Indices(g.Side(side) &^ g.Unmoved) {
			kind, lifted := g.Units[side].KindAt(to), *g
			lifted.keep(^bitboard.Of(to))
			if kind == board.Pawn {
				lifted.retractPawn(side, to, pawnOrigins(side, to)&^occupied, visit)
				continue
			}
			lifted.retractPawn(side, to, promotionOrigins(side, kind, to)&^occupied, visit)
			for from := range bitboard.Indices(attacks(side, kind, to, occupied) &^ occupied) {
				before := lifted
				before.Units[side].Toggle(kind, bitboard.Of(from))
				before.offer(side, to, true, visit)
			}
		}
		c.uncastle(g, side, board.QueenSide, visit)
		c.uncastle(g, side, board.KingSide, visit)
	}
}

// retractPawn puts a pawn that has gone to a square on each of some origins.
func (g *group) retractPawn(side board.Side, to uint, origins uint64, visit func(group)) {
	// The pawn crosses the third rank in a double step, and so gives no check from there.
	if crossed := origins & (bitboard.FileA << (to % 8)) & seenBy(side, bitboard.Rank1<<16); crossed != 0 {
		origins |= seenBy(side, bitboard.Of(8+to%8)) &^ g.Occupied()
	}
	for from := range bitboard.Indices(origins) {
		before := *g
		before.Units[side].Pawns |= bitboard.Of(from)
		victims := &before.victims[side]
		if from%8 != to%8 && *victims != plenty {
			*victims--
		}
		pawns := seenBy(side, before.Units[side].Pawns)
		if bits.OnesCount64(pawns) > pawnCount {
			continue
		}
		if least := leastCaptures(pawns, 0, 0); least != never && min(least, plenty) <= int(*victims) {
			before.offer(side, to, from%8 != to%8, visit)
		}
	}
}

// offer visits the group before a side's move to a square, unless the other king is in check there. A victim is left
// outside, except where nothing else can have shielded that king.
func (g *group) offer(side board.Side, to uint, mayCapture bool, visit func(group)) {
	enemy := side.Other()
	if g.checkers(enemy, bitboard.All) != 0 {
		return
	}
	if g.checkers(enemy, ^bitboard.Of(to)) == 0 {
		visit(*g)
		return
	}
	for kind := board.Pawn; kind <= board.Queen && mayCapture; kind++ {
		if kind != board.Pawn || bitboard.Of(to)&(bitboard.Rank1|bitboard.Rank8) == 0 {
			before := *g
			before.Units[enemy].Toggle(kind, bitboard.Of(to))
			visit(before)
		}
	}
}

// uncastle takes back a castling of the group's king, whose rook may be outside. If only the rook is in the group, a
// castling looks like its ordinary move.
func (c *cages) uncastle(g *group, side board.Side, wing board.Wing, visit func(group)) {
	kingFile, rookFile := board.Orthodox.CastlingTargets(wing)
	first := 56 * uint(side)
	kingTo, rookTo := first+uint(kingFile), first+uint(rookFile)
	if g.Units[side].King&^g.Unmoved != bitboard.Of(kingTo) {
		return
	}
	lifted := *g
	lifted.keep(^(bitboard.Of(kingTo) | bitboard.Of(rookTo)&g.Of(side, board.Rook)))
	for _, files := range c.castlings[wing] {
		king, rook := first+files[0], first+files[1]
		homes := bitboard.Of(king) | bitboard.Of(rook)
		ways := homes | bitboard.Of(rookTo) | orthodox.Between(king, kingTo) | orthodox.Between(rook, rookTo)
		if lifted.Occupied()&ways != 0 {
			continue
		}
		before := lifted
		before.Units[side].Toggle(board.King, bitboard.Of(king))
		before.Units[side].Toggle(board.Rook, bitboard.Of(rook))
		before.Unmoved |= homes
		if before.checkers(side, bitboard.All)|before.checkers(side.Other(), bitboard.All) == 0 {
			visit(before)
		}
	}
}
