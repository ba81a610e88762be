package legality

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

// UnitsPerSide is how many units a side has in the array.
const UnitsPerSide = 16

const (
	pawnCount = 8
	// never is the number of captures for what none can do.
	never = 99
	// darkSquares are those of the colour of a1.
	darkSquares = ^bitboard.LightSquares
)

// Census counts the material of a game in which units move, capture and promote as usual. It does not rest on check.
type Census struct {
	// bishopFiles holds the files on which the bishops start.
	bishopFiles uint8
	// Fairies counts each side's fairy units, which a position cannot hold. They are promoted pawns.
	Fairies [2]int
}

// CensusOf returns the census of games from an array.
func CensusOf(a *unmove.Array) (c Census) {
	for file, kind := range a {
		if kind == board.Bishop {
			c.bishopFiles |= 1 << file
		}
	}
	return c
}

// sideCount is what a census counts of one side. Squares are seen from its own first rank.
type sideCount struct {
	pawns uint64
	units int
	// promoted counts the officers that must be, and buried the units that were captured where no pawn could.
	promoted, buried int
	// isWalled says that a bishop stands behind unmoved pawns, and did not start there.
	isWalled bool
}

// victims counts the lost units that pawns can have taken.
func (a *sideCount) victims() int { return UnitsPerSide - a.units - a.buried }

// gateOf returns the squares by which a bishop enters or leaves a square of the first rank.
func gateOf(file uint) uint64 { return uint64(0b101<<file>>1&255) << 8 }

// seenBy turns the board so that a side's first rank is the lowest.
func seenBy(side board.Side, squares uint64) uint64 {
	if side == board.Black {
		return bits.ReverseBytes64(squares)
	}
	return squares
}

// Fault looks for a fault in the material of a position.
func (c Census) Fault(p *unmove.Position) Fault {
	counts := [2]sideCount{c.countSide(p, board.White), c.countSide(p, board.Black)}
	captures := 2*UnitsPerSide - counts[0].units - counts[1].units
	if captures < 0 {
		return Counted(Material, "there are more than %[2]d units", 0, 2*UnitsPerSide)
	}
	for side := board.White; side <= board.Black; side++ {
		if counts[side].units > UnitsPerSide {
			return Counted(Material, "%s has more than %d units", side, UnitsPerSide)
		}
		if stray := p.Units[side].Pawns & (bitboard.Rank1 | bitboard.Rank8); stray != 0 {
			square := board.Orthodox.Name(bitboard.First(stray))
			return Because(Material, side.String()+"'s pawn cannot have got to "+square)
		}
	}
	for side := board.White; side <= board.Black; side++ {
		if fault := counts[side].fault(side, &counts[side^1]); fault.Reason != "" {
			return fault
		}
	}
	// A capture takes at most two pawns off their files, and so lets at most three pass their opposite numbers.
	if counts[0].promoted+counts[1].promoted > 3*captures {
		return Counted(Promotions, "%[2]d captures are too few for the promoted officers", 0, captures)
	}
	return Fault{}
}

func (a *sideCount) fault(side board.Side, enemy *sideCount) Fault {
	pawns, victims := bits.OnesCount64(a.pawns), enemy.victims()
	switch {
	case pawns > pawnCount:
		return Counted(Material, "%s has %d pawns", side, pawns)
	case pawns+a.promoted > pawnCount:
		return Counted(Promotions, "%s has %d promoted officers, and lacks fewer pawns", side, a.promoted)
	case UnitsPerSide-a.units < a.buried:
		return Counted(Material, "%s has lost %d officers at home, and lacks fewer units", side, a.buried)
	case a.isWalled:
		return Counted(PawnStructure, "a bishop cannot have got behind %[1]s's unmoved pawns", side, 0)
	}
	switch least := leastCaptures(a.pawns, 0, 0); {
	case least == never:
		return Counted(PawnStructure, "%[1]s's pawns cannot all have come from different files", side, 0)
	case least > victims:
		const format = "%s's pawns need more captures than the %d that they can have made"
		return Counted(PawnStructure, format, side, victims)
	case least+a.promoted > victims && leastCaptures(a.pawns, a.promoted, uint8(enemy.pawns>>8)) > victims:
		return Counted(Promotions, "%s's pawns cannot have promoted with %d captures", side, victims)
	}
	return Fault{}
}

// Promoted counts the officers of a side that must be promoted pawns.
func (c Census) Promoted(p *unmove.Position, side board.Side) int {
	return c.countSide(p, side).promoted
}

func (c Census) countSide(p *unmove.Position, side board.Side) sideCount {
	beyond := func(kind board.Kind, originals int) int { return max(0, bits.OnesCount64(p.Of(side, kind))-originals) }
	a := sideCount{
		pawns:    seenBy(side, p.Units[side].Pawns),
		units:    bits.OnesCount64(p.Side(side)) + c.Fairies[side],
		promoted: beyond(board.Queen, 1) + beyond(board.Rook, 2) + beyond(board.Knight, 2) + c.Fairies[side],
	}
	bishops := seenBy(side, p.Of(side, board.Bishop))
	isShut := func(file uint) bool { return a.pawns&gateOf(file) == gateOf(file) }
	for file := range bitboard.Indices(bishops & bitboard.Rank1 &^ uint64(c.bishopFiles)) {
		a.isWalled = a.isWalled || isShut(file)
	}
	for home := range bitboard.Indices(uint64(c.bishopFiles)) {
		own, originals := bishops&darkSquares, 1
		if home%2 == 1 {
			own = bishops &^ darkSquares
		}
		// A bishop behind two unmoved pawns has never left.
		if isShut(home) && own&bitboard.Of(home) == 0 {
			originals, a.buried = 0, a.buried+1
		}
		a.promoted += max(0, bits.OnesCount64(own)-originals)
	}
	return a
}

// leastCaptures returns the least with which at most eight pawns, and so many promotees, come from different files.
// A promotee needs one if it starts on a closed file, which the enemy's pawn has never left.
func leastCaptures(pawns uint64, promotees int, closed uint8) int {
	var squares [pawnCount]int
	count, held := 0, uint8(0)
	for sq := range bitboard.Indices(pawns) {
		squares[count], held = int(sq), held|1<<(sq%8)
		count++
	}
	if promotees == 0 && bits.OnesCount8(held) == count {
		return 0
	}
	// least goes by the set of files that are given away.
	var least [1 << pawnCount]uint8
	for files := range least {
		least[files] = never
	}
	least[0] = 0
	best := never
	for files := range len(least) {
		spent, n := least[files], bits.OnesCount(uint(files))
		if spent == never {
			continue
		}
		if n == count+promotees {
			best = min(best, int(spent))
			continue
		}
		for free := uint8(^files); free != 0; free &= free - 1 {
			file := bits.TrailingZeros8(free)
			cost := int(closed >> file & 1)
			if n < count {
				if cost = max(squares[n]%8-file, file-squares[n]%8); cost >= squares[n]/8 {
					continue
				}
			}
			least[files|1<<file] = min(least[files|1<<file], spent+uint8(cost))
		}
	}
	return best
}
