package unmove

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// Array is the officers at the start of a game, by file.
type Array [8]board.Kind

// Arrays are those from which a game may have started: one, or in Chess960 up to 960.
type Arrays []Array

// ArraysNumbered returns those with the given Chess960 numbers.
func ArraysNumbered(numbers ...int) Arrays {
	arrays := make(Arrays, len(numbers))
	for i, number := range numbers {
		arrays[i] = board.Array(number)
	}
	return arrays
}

// Fits reports whether the units that have never moved stand where the array has them.
func (a *Array) Fits(p *Position) bool {
	for sq := range bitboard.Squares(p.Unmoved) {
		if a[sq%8] != p.At(sq).Kind {
			return false
		}
	}
	return true
}

// Start returns the position before the first move. It demands no castling right.
func (a *Array) Start() (p Position) {
	for side := board.White; side <= board.Black; side++ {
		for file, kind := range a {
			p.Units[side].Toggle(kind, bitboard.Of(homeSquare(side, file)))
		}
	}
	p.Units[board.White].Pawns, p.Units[board.Black].Pawns = bitboard.Rank1<<8, bitboard.Rank8>>8
	return p
}

// CastlingFiles returns the files of the king, and of the rook on a wing.
func (a *Array) CastlingFiles(wing board.Wing) (king, rook int) {
	king = slices.Index(a[:], board.King)
	if wing == board.QueenSide {
		return king, slices.Index(a[:], board.Rook)
	}
	return king, king + slices.Index(a[king:], board.Rook)
}

// CastlingRooks returns the rooks that stand at home, with their king at home too.
func (a *Array) CastlingRooks(p *Position) (squares uint64) {
	for side := board.White; side <= board.Black; side++ {
		king := p.King(side)
		if bitboard.RankOf(king, side) != 0 || a[king%8] != board.King {
			continue
		}
		for rook := range bitboard.Squares(p.Of(side, board.Rook) & (bitboard.Rank1 << (56 * side))) {
			if a[rook%8] == board.Rook {
				squares |= bitboard.Of(rook)
			}
		}
	}
	return squares
}
