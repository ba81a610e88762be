package orthodox

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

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

// Units is the units of one side, by the way in which they attack.
type Units struct {
	Pawns, Knights, Diagonal, Straight, King uint64
}

// Toggle adds a unit, or takes it away.
func (a *Units) Toggle(kind board.Kind, squares uint64) {
	m := &memberships[kind&7]
	a.Pawns ^= squares & m.pawns
	a.Knights ^= squares & m.knights
	a.Diagonal ^= squares & m.diagonal
	a.Straight ^= squares & m.straight
	if kind == board.King {
		a.King ^= squares
	}
}

// KindAt returns the kind of the unit on sq.
func (a *Units) KindAt(sq uint) board.Kind {
	p := position{us: bitboard.Of(sq), pawns: a.Pawns, knights: a.Knights, diagonal: a.Diagonal, straight: a.Straight}
	return p.kindAt(sq)
}

// Attackers returns those of the units, which belong to the given side, that attack sq.
func (a *Units) Attackers(side board.Side, sq uint, occupied uint64) uint64 {
	found := pawnAttacks[side&1^1][sq&63]&a.Pawns | knightAttacks[sq&63]&a.Knights | kingAttacks[sq&63]&a.King
	if rookRays[sq&63]&a.Straight != 0 {
		found |= rookAttacks(sq, occupied) & a.Straight
	}
	if bishopRays[sq&63]&a.Diagonal != 0 {
		found |= bishopAttacks(sq, occupied) & a.Diagonal
	}
	return found
}

// Attacks reports whether one of the units attacks sq.
func (a *Units) Attacks(side board.Side, sq uint, occupied uint64) bool {
	return a.Attackers(side, sq, occupied) != 0
}

// Guarded returns the squares that the units attack.
func (a *Units) Guarded(side board.Side, occupied uint64) uint64 {
	guarded := bitboard.Beside(advance(a.Pawns, uint8(side)))
	for sq := range bitboard.Indices(a.King) {
		guarded |= kingAttacks[sq]
	}
	for sq := range bitboard.Indices(a.Knights) {
		guarded |= knightAttacks[sq]
	}
	for sq := range bitboard.Indices(a.Diagonal) {
		guarded |= bishopAttacks(sq, occupied)
	}
	for sq := range bitboard.Indices(a.Straight) {
		guarded |= rookAttacks(sq, occupied)
	}
	return guarded
}

// AttackedFrom returns those of the targets that a unit attacks, on an empty board, from any of the squares.
func AttackedFrom(side board.Side, kind board.Kind, squares, targets uint64) (attacked uint64) {
	for ; targets != 0; targets &= targets - 1 {
		if Attacks(board.Piece{Side: side.Other(), Kind: kind}, bitboard.Lowest(targets), 0)&squares != 0 {
			attacked |= targets & -targets
		}
	}
	return attacked
}

// Description is a move as the squares that it touches. It is small enough to stay in registers.
type Description struct {
	// Victim is where a captured unit would stand, or in castling the rook.
	From, To, Victim uint
	// Kind is what arrives.
	Kind board.Kind
}

// Describe decodes a move.
func Describe(m game.Move) Description {
	d := Description{From: departure(m), To: arrival(m), Victim: arrival(m), Kind: arriving(m)}
	if m&castling != 0 {
		_, d.To, _ = castlingTargets(m)
	} else if m&enPassant != 0 {
		d.Victim = d.From&56 | d.To&7
	}
	return d
}

// MovesAmong appends the legal castlings, and the other legal moves that go where their square of departure allows.
func (g *Game) MovesAmong(allowed *[64]uint64, buffer []game.Move) []game.Move {
	p := g.position()
	var s selection
	for units := p.us; units != 0; units &= units - 1 {
		if to := allowed[bitboard.Lowest(units)&63]; to != 0 {
			s.to[p.kindAt(bitboard.Lowest(units))] |= to
		}
	}
	all := p.moves(buffer, &s)
	kept := all[:len(buffer)]
	for _, m := range all[len(buffer):] {
		if m&castling != 0 || allowed[departure(m)]&bitboard.Of(arrival(m)) != 0 {
			kept = append(kept, m)
		}
	}
	return kept
}

// Unmoved returns the kings and rooks that had their castling right so many plies ago.
func (g *Game) Unmoved(ago int) uint64 { return g.plies[g.now-ago].unmoved }

// Mobility returns about how many moves each side had so many plies ago.
func (g *Game) Mobility(ago int) (moves [2]int) {
	var buffer [256]game.Move
	var passed position
	p := &g.plies[g.now-ago].position
	p.pass(&passed)
	moves[p.side&1], moves[p.side&1^1] = len(p.pseudoLegalMoves(buffer[:0])), len(passed.pseudoLegalMoves(buffer[:0]))
	return moves
}

// Load starts the game afresh from the units of both sides, each with its king. Unmoved holds the kings and rooks that
// may castle, and stepped the pawn that has just made a double step, if any.
func (g *Game) Load(units *[2]Units, toMove board.Side, unmoved, stepped uint64) {
	g.plies, g.now = append(g.plies[:0], ply{position: PositionOf(units, toMove, unmoved, stepped).p}), 0
}
