package sliced

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

func attacks(unit board.Piece, from board.Square, occupied uint64) uint64 {
	return orthodox.Attacks(unit, uint(from), occupied)
}

func between(a, b board.Square) uint64 { return orthodox.Between(uint(a), uint(b)) }

// kingSteps returns the squares that kings attack from any of a set.
func kingSteps(set uint64) uint64 {
	beside := bitboard.Beside(set)
	return beside | (set|beside)<<8 | (set|beside)>>8
}

// occupied returns the squares of all men but the black king.
func (k *key) occupied(at *squares) (set uint64) {
	for man, sq := range at[:k.count] {
		if man != k.blackKing() {
			set |= 1 << sq
		}
	}
	return set
}

// legal returns the squares of the black king with which the side that is not to move is out of check.
func (k *key) legal(at *squares, toMove board.Side) uint64 {
	occupied, whiteKing := k.occupied(at), uint64(1)<<at[0]
	kings := ^occupied &^ kingSteps(whiteKing)
	for man := 1; man < k.count; man++ {
		unit := k.men[man].Piece
		if unit.Side != toMove || unit.Kind == board.King || at[man] == captured {
			continue
		}
		if attacked := attacks(unit, at[man], occupied); toMove == board.White {
			kings &^= attacked
		} else if attacked&whiteKing != 0 {
			kings &= between(at[man], at[0])
		}
	}
	return kings
}

// isLegal is legal for a position in which the black king has his square.
func (k *key) isLegal(at *squares, toMove board.Side) bool {
	return k.legal(at, toMove)>>at[k.blackKing()]&1 != 0
}

// canMove reports whether a side has a legal move, other than en passant, in a legal position.
func (k *key) canMove(at *squares, side board.Side) bool {
	occupied := k.occupied(at) | 1<<at[k.blackKing()]
	var own uint64
	for man, sq := range at[:k.count] {
		if k.men[man].Side == side {
			own |= 1 << sq
		}
	}
	for man, unit := range k.men[:k.count] {
		if unit.Side != side {
			continue
		}
		targets := attacks(unit.Piece, at[man], occupied) &^ own
		if unit.Kind == board.Pawn {
			steps := bitboard.Ahead(1<<at[man], side) &^ occupied
			if bitboard.RankOf(at[man], side) == 1 {
				steps |= bitboard.Ahead(steps, side) &^ occupied
			}
			targets = targets&occupied | steps
		}
		for to := range bitboard.Squares(targets) {
			after := *at
			for victim, sq := range at {
				if sq == to {
					after[victim] = captured
				}
			}
			after[man] = to
			if k.isLegal(&after, side.Other()) {
				return true
			}
		}
	}
	return false
}
