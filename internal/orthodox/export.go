package orthodox

import "github.com/kelpie-chess/kelpie/internal/board"

// These give the kernel's tables to searches that keep a position of their own.

// Attacks returns the squares that a unit on sq attacks.
func Attacks(unit board.Piece, sq uint, occupied uint64) uint64 {
	switch unit.Kind {
	case board.Pawn:
		return pawnAttacks[unit.Side&1][sq&63]
	case board.King:
		return kingAttacks[sq&63]
	}
	return attacksOf(unit.Kind, sq, occupied)
}

// Between returns the squares strictly between two on a line.
func Between(a, b uint) uint64 { return between[a&63][b&63] }

// Army is the units of one side, by the way in which they attack.
type Army struct {
	Pawns, Knights, Diagonal, Straight, King uint64
}

// Toggle adds a unit, or takes it away.
func (a *Army) Toggle(kind board.Kind, squares uint64) {
	m := &memberships[kind&7]
	a.Pawns ^= squares & m.pawns
	a.Knights ^= squares & m.knights
	a.Diagonal ^= squares & m.diagonal
	a.Straight ^= squares & m.straight
	if kind == board.King {
		a.King ^= squares
	}
}

// Attacks reports whether the army, which belongs to the given side, attacks sq.
func (a *Army) Attacks(side board.Side, sq uint, occupied uint64) bool {
	return pawnAttacks[side&1^1][sq&63]&a.Pawns|knightAttacks[sq&63]&a.Knights|kingAttacks[sq&63]&a.King|
		rookAttacks(sq, occupied)&a.Straight|bishopAttacks(sq, occupied)&a.Diagonal != 0
}
