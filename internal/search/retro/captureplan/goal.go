package captureplan

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

const (
	files = 8
	// middle holds the third to the sixth rank.
	middle = 0x0000ffffffff0000
)

var (
	colours     = [...]uint64{^bitboard.LightSquares, bitboard.LightSquares}
	colourNames = [...]string{"dark", "light"}
)

// goal is what the search needs to know of the diagram.
type goal struct {
	// walls holds the units that have never moved: pawns at home, the bishops that they shut in, and castling units.
	walls uint64
	// gated holds the squares that no bishop has ever left or entered by a move.
	gated uint64
	// exits holds the squares from which a side's pawn can have moved on.
	exits [2]uint64
	// columns has the pawns that have moved, on each file from the first rank up.
	columns [files]list

	start stocks
	// pawns and promoted count the pawns of the diagram, and those of its officers that must have been pawns.
	pawns, promoted [2]int
	// confined has the missing officers that pawns can have taken on some squares only, and buried those on none.
	confined, buried [2][]officer

	// The lower bounds are described where they are computed.
	repairs  [files + 2]int
	shortage [2][files]int
	flow     [2][files + 1]int
}

// officer is a missing officer of the array, with the squares on which a pawn can have taken it.
type officer struct {
	kind    board.Kind
	home    board.Square
	squares uint64
}

func square(file, rank int) board.Square { return board.Square(8*rank + file) }
func colourOf(sq board.Square) int       { return int(sq^sq>>3) & 1 }
func lastRank(side board.Side) int       { return 7 - 7*int(side) }
func pawnRank(side board.Side) int       { return 1 + 5*int(side) }
func rankSquares(rank int) uint64        { return bitboard.Rank1 << (8 * rank) }

func diagonalNeighbours(set uint64) uint64 { return bitboard.Beside(set<<8 | set>>8) }

func newGoal(p *unmove.Position, a *unmove.Array) *goal {
	g := &goal{walls: p.Unmoved}
	for side := board.White; side <= board.Black; side++ {
		g.walls |= p.Units[side].Pawns & rankSquares(pawnRank(side))
	}
	g.gated = ^diagonalNeighbours(^g.walls)
	for side := board.White; side <= board.Black; side++ {
		// A pawn that checks a king that never moves is taken at once, or is still there.
		king := orthodox.Units{Pawns: p.Units[side.Other()].King & p.Unmoved}
		g.exits[side] = ^(g.walls | king.Guarded(side.Other(), 0))
	}
	for side := board.White; side <= board.Black; side++ {
		g.walls |= p.Of(side, board.Bishop) & g.gated & homes(a, side, board.Bishop)
	}
	for sq := range bitboard.Squares((p.Units[board.White].Pawns | p.Units[board.Black].Pawns) &^ g.walls) {
		pawn := entry(p.Units[board.Black].Pawns >> sq & 1)
		g.columns[sq%8] = g.columns[sq%8].appended(pawn.onRank(int(sq / 8)))
	}
	g.takeStock(p, a, board.White)
	g.takeStock(p, a, board.Black)
	g.computeBounds(p)
	return g
}

func homes(a *unmove.Array, side board.Side, kind board.Kind) (squares uint64) {
	for file := range a {
		if a[file] == kind {
			squares |= bitboard.Of(square(file, lastRank(side.Other())))
		}
	}
	return squares
}

func (g *goal) takeStock(p *unmove.Position, a *unmove.Array, side board.Side) {
	s := &g.start[side]
	for _, kind := range [...]board.Kind{board.Knight, board.Rook, board.Queen} {
		g.promoted[side] += g.match(side, kind, p.Of(side, kind), homes(a, side, kind))
	}
	for colour, squares := range colours {
		bishops := p.Of(side, board.Bishop) & squares
		promoted := g.match(side, board.Bishop, bishops, homes(a, side, board.Bishop)&squares)
		g.promoted[side] += promoted
		trapped := uint8(bishops & g.gated >> (8 * lastRank(side)))
		s.owed |= trapped
		s.bishops[colour] = int8(promoted - bits.OnesCount8(trapped))
	}
	g.pawns[side] = bits.OnesCount64(p.Units[side].Pawns)
	s.spare = int8(files - g.pawns[side] - g.promoted[side])
	s.free += s.spare
}

// match takes as many officers of a kind as it can for those of the array, notes the missing ones, and returns the
// number of promoted ones. A game in which fewer have survived has promoted a spare pawn for each that has not.
func (g *goal) match(side board.Side, kind board.Kind, officers, homes uint64) (promoted int) {
	count := bits.OnesCount64(officers)
	first := g.original(kind, bitboard.First(homes))
	others := homes & (homes - 1)
	if others == 0 {
		if first.squares&officers != 0 {
			return count - 1
		}
		g.miss(side, first)
		return count
	}
	second := g.original(kind, bitboard.First(others))
	asFirst, asSecond := first.squares&officers, second.squares&officers
	switch {
	case asFirst|asSecond == 0:
		g.miss(side, first)
		g.miss(side, second)
		return count
	case asFirst == 0:
		g.miss(side, first)
	case asSecond == 0:
		g.miss(side, second)
	case bits.OnesCount64(asFirst|asSecond) > 1:
		return count - 2
	default:
		// One officer can be either, so both have the same squares.
		g.miss(side, first)
	}
	return count - 1
}

// original returns an officer of the array with the squares that it can reach between the walls.
func (g *goal) original(kind board.Kind, home board.Square) officer {
	o := officer{kind: kind, home: home, squares: bitboard.Of(home)}
	switch {
	case o.squares&g.walls != 0:
		return o
	case kind == board.Knight:
		o.squares = bitboard.All
		return o
	}
	for {
		var steps uint64
		if kind != board.Rook {
			steps |= diagonalNeighbours(o.squares)
		}
		if kind != board.Bishop {
			steps |= bitboard.Beside(o.squares) | o.squares<<8 | o.squares>>8
		}
		if steps&^g.walls&^o.squares == 0 {
			return o
		}
		o.squares |= steps &^ g.walls
	}
}

func (g *goal) miss(side board.Side, o officer) {
	captors := orthodox.Units{Pawns: g.exits[side.Other()] &^ (bitboard.Rank1 | bitboard.Rank8)}
	isFree := o.squares&middle == middle
	o.squares &= captors.Guarded(side.Other(), 0) &^ g.walls
	switch {
	case isFree:
		g.start[side].free++
	case o.squares == 0:
		g.buried[side] = append(g.buried[side], o)
	default:
		g.start[side].confined |= 1 << len(g.confined[side])
		g.confined[side] = append(g.confined[side], o)
	}
}

// canCapture reports whether the walls allow a capture between a file and the next.
func (g *goal) canCapture(file int, capture entry) bool {
	from, to := captureSquares(file, capture)
	return g.exits[capture.side()]&bitboard.Of(from) != 0 && g.walls&bitboard.Of(to) == 0
}

func captureSquares(leftFile int, capture entry) (from, to board.Square) {
	fromRank := capture.rank() - capture.side().Forward()
	if capture.isRightward() {
		return square(leftFile, fromRank), square(leftFile+1, capture.rank())
	}
	return square(leftFile+1, fromRank), square(leftFile, capture.rank())
}

// canWalkIn reports whether the walls allow a promotion without a capture.
func (g *goal) canWalkIn(side board.Side, file int) bool {
	return g.exits[side]&bitboard.Of(square(file, pawnRank(side.Other()))) != 0 &&
		g.walls&bitboard.Of(square(file, lastRank(side))) == 0
}
