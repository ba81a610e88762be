package orthodox

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// noKing is the square of a missing king. A square is a uint, masked with 63 where it indexes a table so that the
// compiler drops the bounds check.
const noKing = 64

// ifHas returns every square if the set holds sq, and none otherwise, without a branch.
func ifHas(set uint64, sq uint) uint64 { return -(set >> (sq & 63) & 1) }

// line gives a rider's attacks along one rank, file or diagonal. A multiplication gathers the six
// inner squares into an index. These tables are small enough to build in a fraction of a millisecond.
type line struct {
	inner, gather uint64
	attacks       [64]uint64
}

var (
	lines                      [64]struct{ rank, file, rising, falling line }
	knightAttacks, kingAttacks [64]uint64
	pawnAttacks                [2][64]uint64
	rookRays, bishopRays       [64]uint64     // on an empty board
	between, through           [64][64]uint64 // strictly between two squares; their whole line
	// fieldGuards holds the squares from which a unit might guard a neighbour of a king.
	fieldGuards [64]struct{ knights, diagonal, straight uint64 }
)

func rookAttacks(sq uint, occupied uint64) uint64 {
	l := &lines[sq&63]
	return l.rank.attacks[(occupied&l.rank.inner)*l.rank.gather>>58] |
		l.file.attacks[(occupied&l.file.inner)*l.file.gather>>58]
}

func bishopAttacks(sq uint, occupied uint64) uint64 {
	l := &lines[sq&63]
	return l.rising.attacks[(occupied&l.rising.inner)*l.rising.gather>>58] |
		l.falling.attacks[(occupied&l.falling.inner)*l.falling.gather>>58]
}

// advance moves a set of squares one rank forward for the side. No pawn stands on a last rank,
// so nothing wraps round.
func advance(set uint64, side uint8) uint64 { return bits.RotateLeft64(set, 8-16*int(side)) }

func init() {
	const fileB, diagonalC2H7 = bitboard.FileA << 1, uint64(0x0080402010080400)
	for sq := range uint(64) {
		l := &lines[sq]
		l.rank.build(sq, 1, 0, fileB)
		l.file.build(sq, 0, 1, diagonalC2H7>>(sq&7))
		l.rising.build(sq, 1, 1, fileB)
		l.falling.build(sq, 1, -1, fileB)
		rookRays[sq], bishopRays[sq] = rookAttacks(sq, 0), bishopAttacks(sq, 0)
		kingAttacks[sq] = rookAttacks(sq, bitboard.All) | bishopAttacks(sq, bitboard.All)
		one, two := bitboard.Beside(bitboard.Of(sq)), bitboard.Beside(bitboard.Beside(bitboard.Of(sq)))&^bitboard.Of(sq)
		knightAttacks[sq] = one<<16 | one>>16 | two<<8 | two>>8
		pawnAttacks[board.White][sq], pawnAttacks[board.Black][sq] = one<<8, one>>8
	}
	for king := range fieldGuards {
		for field, g := kingAttacks[king], &fieldGuards[king]; field != 0; field &= field - 1 {
			sq := bitboard.Lowest(field)
			g.knights |= knightAttacks[sq]
			g.diagonal |= bishopRays[sq]
			g.straight |= rookRays[sq]
		}
	}
	buildCovers()
}

func (l *line) build(sq uint, files, ranks int, gather uint64) {
	var rays [2][]uint
	whole := bitboard.Of(sq)
	for i, sign := range []int{1, -1} {
		rays[i] = make([]uint, 0, 7)
		passed := uint64(0)
		for to := board.Square(sq); ; {
			if to = board.Orthodox.Step(to, sign*files, sign*ranks); to == board.NoSquare {
				break
			}
			rays[i], between[sq][to] = append(rays[i], uint(to)), passed
			l.inner |= passed
			passed |= bitboard.Of(uint(to))
		}
		whole |= passed
	}
	for rest := whole &^ bitboard.Of(sq); rest != 0; rest &= rest - 1 {
		through[sq][bitboard.Lowest(rest)] = whole
	}
	l.gather = gather
	for occupied := uint64(0); ; {
		attacks := &l.attacks[occupied*gather>>58]
		for _, ray := range rays {
			for _, to := range ray {
				*attacks |= bitboard.Of(to)
				if occupied&bitboard.Of(to) != 0 {
					break
				}
			}
		}
		// The next subset of the inner squares.
		if occupied = (occupied - l.inner) & l.inner; occupied == 0 {
			return
		}
	}
}
