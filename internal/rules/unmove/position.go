// Package unmove takes back moves of orthodox chess and Chess960, on bitboards.
//
// An unmove is a legal move that leads to a position from one in which the side that is not to move is not in check.
// Whether that earlier position can arise in a game is for package retro to say.
package unmove

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// Position is a diagram with one king of each side, and what later play demands of its history.
// It is a small value that can be compared, and so be the key of a map.
type Position struct {
	Units  [2]orthodox.Units
	ToMove board.Side
	// Unmoved holds the kings and rooks that have never moved, because a castling needs them.
	Unmoved uint64
	// Stepped holds the pawn whose double step must have been the last move, if there is one.
	Stepped uint64
}

// PositionOf returns the position that bears out all rights of a setup. It fails unless the board and the units are
// orthodox, and each side has one king.
func PositionOf(s *board.Setup) (p Position, ok bool) {
	if s.Geometry != board.Orthodox {
		return p, false
	}
	p.ToMove = s.ToMove
	for sq, unit := range s.Units() {
		isDefined := unit.Side <= board.Black && unit.Kind <= board.King
		if !unit.IsOrthodox() || !isDefined || unit.Kind == board.King && p.Units[unit.Side].King != 0 {
			return p, false
		}
		p.Units[unit.Side].Toggle(unit.Kind, bitboard.Of(sq))
	}
	for side := board.White; side <= board.Black; side++ {
		for wing, file := range s.Castling.RookFiles[side] {
			if s.Castling.Allows(side, board.Wing(wing)) {
				p.Unmoved |= p.Units[side].King | bitboard.Of(homeSquare(side, file))
			}
		}
	}
	if s.EnPassant != nil {
		p.Stepped = bitboard.Of(s.EnPassant.To)
	}
	return p, p.Units[board.White].King != 0 && p.Units[board.Black].King != 0
}

// Setup returns the position with just the rights that it demands.
func (p *Position) Setup() *board.Setup {
	s := &board.Setup{Diagram: board.Diagram{Geometry: board.Orthodox}, ToMove: p.ToMove}
	for sq := range bitboard.Squares(p.Occupied()) {
		s.Put(sq, p.At(sq))
	}
	s.Castling = board.OrthodoxCastling(&board.Diagram{Geometry: board.Orthodox})
	for side := board.White; side <= board.Black; side++ {
		king := p.King(side)
		for rook := range bitboard.Squares(p.Unmoved & p.Of(side, board.Rook)) {
			wing := wingOf(king, rook)
			s.Castling.King[side], s.Castling.KingFile[side] = true, s.File(king)
			s.Castling.Rook[side][wing], s.Castling.RookFiles[side][wing] = true, s.File(rook)
		}
	}
	if p.Stepped != 0 {
		to, side := bitboard.First(p.Stepped), p.ToMove.Other()
		s.EnPassant = &board.PawnStep{From: behind(behind(to, side), side), To: to}
	}
	return s
}

// Key identifies the position in a transposition table.
func (p *Position) Key() game.Key {
	white, black := &p.Units[board.White], &p.Units[board.Black]
	kings := uint64(p.King(board.White))<<16 | uint64(p.King(board.Black))<<8
	return game.KeyOfAll(kings|uint64(p.ToMove), p.Side(board.White), white.Pawns|black.Pawns,
		white.Knights|black.Knights, white.Diagonal|black.Diagonal, white.Straight|black.Straight, p.Unmoved|p.Stepped)
}

// Side returns the squares of a side's units.
func (p *Position) Side(side board.Side) uint64 {
	u := &p.Units[side&1]
	return u.Pawns | u.Knights | u.Diagonal | u.Straight | u.King
}

// Occupied returns the squares of all units.
func (p *Position) Occupied() uint64 { return p.Side(board.White) | p.Side(board.Black) }

// Of returns the squares of a side's units of one kind.
func (p *Position) Of(side board.Side, kind board.Kind) uint64 {
	u := &p.Units[side&1]
	switch kind {
	case board.Pawn:
		return u.Pawns
	case board.Knight:
		return u.Knights
	case board.Bishop:
		return u.Diagonal &^ u.Straight
	case board.Rook:
		return u.Straight &^ u.Diagonal
	case board.Queen:
		return u.Straight & u.Diagonal
	}
	return u.King
}

// King returns the square of a side's king.
func (p *Position) King(side board.Side) board.Square { return bitboard.First(p.Units[side&1].King) }

// At returns the unit on a square.
func (p *Position) At(sq board.Square) board.Piece {
	for side := board.White; side <= board.Black; side++ {
		if p.Side(side)&bitboard.Of(sq) != 0 {
			return board.Piece{Side: side, Kind: p.Units[side].KindAt(uint(sq))}
		}
	}
	return board.Piece{}
}

// Checkers returns the units that give check to a side.
func (p *Position) Checkers(side board.Side) uint64 {
	return p.attackers(side.Other(), p.King(side))
}

// OpenToEnPassant returns the pawns that may just have made a double step, and have an enemy pawn beside them.
func (p *Position) OpenToEnPassant() uint64 {
	side := p.ToMove.Other()
	rank := bitboard.Rank1 << 24 << (8 * side)
	enemies := p.Units[p.ToMove&1].Pawns & rank
	pawns, occupied := p.Units[side&1].Pawns&rank&(enemies<<1|enemies>>1), p.Occupied()
	if side == board.White {
		return pawns &^ (occupied<<8 | occupied<<16)
	}
	return pawns &^ (occupied>>8 | occupied>>16)
}

func (p *Position) attackers(side board.Side, sq board.Square) uint64 {
	return p.Units[side&1].Attackers(side, uint(sq), p.Occupied())
}

func homeSquare(side board.Side, file int) board.Square { return board.Square(56*int(side) + file) }

// behind returns the square from which a side's pawn steps to sq.
func behind(sq board.Square, side board.Side) board.Square {
	return board.Square(int(sq) - 8*side.Forward())
}

func wingOf(king, rook board.Square) board.Wing {
	if rook > king {
		return board.KingSide
	}
	return board.QueenSide
}
