package matepos

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// far is the distance of a square that cannot be reached. It is more than any budget that is counted.
const far = 100

// A place is a unit's square, plus asPawn while it is a pawn.
const asPawn = 64

const noSquare = 64

// mostCaptures is the most moves, and so the most captures, that a pawn can make.
const mostCaptures = 6

// distances holds the fewest moves, from each place, to one kind on one square.
type distances struct {
	moves [2 * 64]uint8
	// rings holds, for officers and for pawns, the squares within so many moves. The last takes in all beyond.
	rings [2][16]uint64
	kind  board.Kind
}

// row returns the moves from the 64 places that begin with the given one.
func (d *distances) row(first int) *movegraph.Row { return (*movegraph.Row)(d.moves[first:]) }

// closer returns the squares that are nearer than a place.
func (d *distances) closer(place uint8) uint64 {
	if moves := d.moves[place&127]; moves < 16 {
		return d.rings[place>>6&1][(moves-1)&15]
	}
	return d.rings[place>>6&1][15]
}

// fill enters the distances of officers (0) or of pawns (asPawn), from the squares within 0, 1, 2 and more moves.
func (d *distances) fill(first int, within []uint64) {
	row, rings, nearer := d.row(first), &d.rings[first/asPawn], uint64(0)
	*row = unreached
	for moves, squares := range within {
		row.Put(squares&^nearer, moves)
		nearer, rings[min(moves, 15)] = squares, squares
	}
	for moves := len(within); moves < len(rings); moves++ {
		rings[moves] = nearer
	}
}

var unreached = movegraph.NewRow(far)

// obstacles is what surely hinders a side's units. Whatever is left out only makes distances shorter.
type obstacles struct {
	side board.Side
	// captures is the most that one pawn may make, and captureSquares holds the squares where it might.
	captures       int
	captureSquares uint64
	// walls are the holes and the enemy units that stay where they are, and guarded the squares that they bar to the
	// king.
	walls, guarded uint64
	// enemyKing is the square of the enemy king if that may not be checked before the last move, or else noSquare.
	enemyKing uint
	// castling holds the king and the rooks that have the right.
	castling uint64
}

// distanceTable holds all distances among one set of obstacles, by the kind and the square to be reached.
type distanceTable [8][64]distances

// exits returns the squares from which a unit may move on: there it gives no check that nothing could screen.
func (o *obstacles) exits(kind board.Kind) uint64 {
	if o.enemyKing == noSquare || kind == board.King {
		return ^o.walls
	}
	return ^o.walls &^ orthodox.Attacks(board.Piece{Side: o.side.Other(), Kind: kind}, o.enemyKing, bitboard.All)
}

// steps returns where an officer or the king can go from each square in one move, and in none by castling.
func (o *obstacles) steps(kind board.Kind) (steps movegraph.Steps, free *movegraph.Steps) {
	barred := o.walls
	if kind == board.King {
		barred |= o.guarded
	}
	for from := range bitboard.Indices(o.exits(kind)) {
		steps[from] = orthodox.Attacks(board.Piece{Kind: kind}, from, o.walls) &^ barred
	}
	// Castling counts as a move of the king alone, or of the rook where the king stays (Chess960).
	corner := uint(56 * o.side)
	if kind == board.Rook && o.castling != 0 {
		free = new(movegraph.Steps)
	}
	for from := range bitboard.Indices(o.castling) {
		switch kind {
		case board.King:
			steps[from] |= (bitboard.Of(corner+2) | bitboard.Of(corner+6)) &^ barred
		case board.Rook:
			if from&7 != 7 {
				free[from] |= bitboard.Of(corner + 3)
			}
			if from&7 != 0 {
				free[from] |= bitboard.Of(corner + 5)
			}
		}
	}
	return steps, free
}

func (o *obstacles) table() *distanceTable {
	table := new(distanceTable)
	var officers, pawns [far]uint64
	for kind := board.Pawn; kind <= board.King; kind++ {
		steps, free := o.steps(kind)
		var sources movegraph.Steps
		for from, targets := range steps {
			for to := range bitboard.Indices(targets) {
				sources[to] |= bitboard.Of(uint(from))
			}
		}
		for to := range uint(64) {
			d := &table[kind][to]
			d.kind = kind
			switch kind {
			case board.Pawn:
				d.fill(0, nil)
				d.fill(asPawn, o.pawnsWithin([]uint64{bitboard.Of(to) &^ o.lastRank()}, bitboard.All, pawns[:0]))
			case board.King:
				d.fill(0, officersWithin(to, &sources, free, officers[:0]))
				d.fill(asPawn, nil)
			default:
				within := officersWithin(to, &sources, free, officers[:0])
				d.fill(0, within)
				d.fill(asPawn, o.pawnsWithin(within, o.lastRank(), pawns[:0]))
			}
		}
	}
	return table
}

func (o *obstacles) lastRank() uint64 { return bitboard.Rank1 << (56 * o.side.Other()) }

// officersWithin appends the squares within 0, 1, 2 and more moves of a square, by a breadth-first search backwards.
func officersWithin(to uint, sources, free *movegraph.Steps, within []uint64) []uint64 {
	for ring, reached := bitboard.Of(to), uint64(0); ring != 0; ring &^= reached {
		if free != nil {
			ring |= free.Sources(ring)
		}
		reached |= ring
		within = append(within, reached)
		for sq := range bitboard.Indices(ring) {
			ring |= sources[sq]
		}
	}
	return within
}

// pawnsWithin is officersWithin for a pawn. On the squares of ends it has as far to go as arrived says.
//
// It moves all pawns back at once, for each number of captures. With movegraph.Graph.Distances a table takes many times
// as long (BenchmarkDistanceTable), and one series may need over a hundred tables.
func (o *obstacles) pawnsWithin(arrived []uint64, ends uint64, within []uint64) []uint64 {
	back := -8 * o.side.Forward()
	exits := o.exits(board.Pawn) &^ (bitboard.Rank1 | bitboard.Rank8)
	thirdRank := bitboard.Rank1 << (16 + 24*o.side)
	var byCaptures [mostCaptures + 1]uint64
	for moves := range len(arrived) + mostCaptures {
		for captures := o.captures; captures >= 0; captures-- {
			sources := bits.RotateLeft64(byCaptures[captures]&^o.walls, back)
			sources |= bits.RotateLeft64(sources&thirdRank&^o.walls, back)
			if captures > 0 {
				sources |= pawnAttacks(byCaptures[captures-1]&o.captureSquares&^o.walls, o.side.Other())
			}
			byCaptures[captures] |= sources&exits | arrived[min(moves, len(arrived)-1)]&ends
		}
		within = append(within, byCaptures[o.captures])
	}
	return within
}
