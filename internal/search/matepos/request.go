// Package matepos bounds help and series play for mate or stalemate with orthodox men, by finding the final positions
// first. Problemists know the method as intelligent mode.
//
// A mate position says where some units stand at the end, which are captured, and which have left home. The word covers
// stalemates too. The enumerator lists mate positions by backtracking, with the budget of moves as its bound, so that
// every final position within that budget agrees with one of them. The tracker follows the line of the ordinary search,
// keeps the target list of those that are still in reach, and offers only moves that keep one so.
//
// The number of mate positions grows exponentially with the budget, so the enumeration is given up when it has cost a
// sixteenth of the estimated search. After that, a node of the search costs one pass over its parent's target list.
//
// The attacker is the side that mates or stalemates, and the defender is the other, though both help.
package matepos

import (
	"math/bits"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// maxUnits lets a set of units be a word.
const maxUnits = 32

// numberedPosition is a position in which each unit has its number.
type numberedPosition struct {
	places [maxUnits]uint8
	kinds  [maxUnits]board.Kind
	// alive holds the units of each side.
	alive [2]uint32
	// unitAt says which unit was last on a square.
	unitAt [64]uint8
}

func (s *numberedPosition) square(u uint) uint { return uint(s.places[u%maxUnits] & 63) }

func (s *numberedPosition) sideOf(u uint) board.Side {
	return board.Side(s.alive[1] >> (u % maxUnits) & 1)
}

func unitsOf(set uint32) func(func(uint) bool) { return bitboard.Indices(uint64(set)) }

// A requirement is what a mate position asks of one unit. From tableSize on, it asks for a kind on a square, and is the
// number of the distances to there.
type requirement uint16

const (
	unconstrained requirement = iota
	captured                  // by any unit
	// leaves, plus a place, is the requirement that a unit does not end in that place. It may be captured,
	// and a pawn may come back as an officer.
	leaves    requirement = 64
	tableSize             = requirement(len(distanceTable{}) * 64)
	maxTables             = 1 << 16 / int(tableSize)
)

func (r requirement) survives() bool { return r >= tableSize }

// kind and square say what a unit that survives ends as, and where.
func (r requirement) kind() board.Kind { return board.Kind(r % tableSize / 64) }
func (r requirement) square() uint     { return uint(r % 64) }

// endingAs returns the requirement of a kind on a square, in the table that begins with r.
func (r requirement) endingAs(kind board.Kind, sq uint) requirement {
	return r + requirement(kind)*64 + requirement(sq)
}

// tableCache holds the distance tables of one problem. A table, once entered, never changes.
type tableCache struct {
	mu      sync.Mutex
	numbers map[obstacles]int
	tables  [maxTables]*distanceTable
}

func newTableCache() *tableCache {
	a := &tableCache{numbers: map[obstacles]int{}}
	a.tables[0] = new(distanceTable)
	for place := range requirement(asPawn + 64) {
		r := a.distancesFor(leaves + place)
		for _, first := range [...]int{0, asPawn} {
			r.fill(first, []uint64{bitboard.All})
		}
		r.fill(int(place&asPawn), []uint64{^bitboard.Of(uint(place)), bitboard.All})
	}
	return a
}

func (c *tableCache) distancesFor(f requirement) *distances {
	return &c.tables[f/tableSize][f%tableSize/64][f%64]
}

// first returns the lowest requirement in the table for some obstacles, or false if the cache is full.
func (c *tableCache) first(t obstacles) (requirement, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	number, ok := c.numbers[t]
	if !ok {
		number = len(c.numbers) + 1
		if number == maxTables {
			return 0, false
		}
		c.numbers[t], c.tables[number] = number, t.table()
	}
	return requirement(number) * tableSize, true
}

// request asks for the mate positions that can be reached from a position.
type request struct {
	numberedPosition
	*tableCache
	stalemate bool
	// compelled says that the attacker must be left no move but to mate.
	compelled bool
	// The attacker makes the last move.
	attacker, defender board.Side
	budget             [2]int
	castling, holes    uint64

	// What follows is worked out by prepare.
	kings       [2]uint // the number of each side's king, or maxUnits
	men, pawns  [2]uint32
	pawnSquares uint64
	homes       uint64
	obstaclesOf [2]obstacles
	options     [maxUnits][captureLevels]options
}

// captureLevels counts the numbers of captures that tables tell apart: none, one, two, and any.
const captureLevels = 4

// options says where a unit can end, as each kind or as any (NoKind), within so many moves.
type options struct {
	first  requirement
	within [16][8]uint64
}

func (o *options) reach(kind board.Kind, moves int) uint64 {
	return o.within[min(moves, 15)&15][kind&7]
}

// isStill reports whether a side makes no move before the last one of its opponent.
func (r *request) isStill(side board.Side) bool {
	return r.budget[side] == 0 || side == r.attacker && r.budget[side] == 1
}

// prepare works out where each unit can end, or reports false if the cache of tables is full.
func (r *request) prepare() bool {
	r.kings = [2]uint{maxUnits, maxUnits}
	for side, alive := range r.alive {
		r.men[side] = alive
		for u := range unitsOf(alive) {
			r.homes |= bitboard.Of(r.square(u))
			switch r.kinds[u] {
			case board.King:
				r.kings[side], r.men[side] = u, alive&^(1<<u)
			case board.Pawn:
				r.pawns[side] |= 1 << u
				r.pawnSquares |= bitboard.Of(r.square(u))
			}
		}
	}
	for side := board.White; side <= board.Black; side++ {
		t := obstacles{
			side: side, enemyKing: noSquare, captureSquares: bitboard.All, walls: r.holes,
			castling: r.castling & (0xff << (56 * side)),
		}
		if enemy := side.Other(); r.isStill(enemy) {
			t.captureSquares = r.captureSquaresOf(enemy)
			if king := r.kings[enemy]; king != maxUnits {
				t = r.walled(t, 1<<king)
				t.enemyKing = r.square(king)
			}
		}
		r.obstaclesOf[side] = t
		for u := range unitsOf(r.alive[side]) {
			if !r.fillOptions(t, u) {
				return false
			}
		}
	}
	return true
}

// captureSquaresOf returns the squares on which pawns can capture a side that stands still, en passant too.
func (r *request) captureSquaresOf(side board.Side) (bait uint64) {
	for u := range unitsOf(r.men[side]) {
		bait |= bitboard.Of(r.square(u))
		if r.kinds[u] == board.Pawn && r.square(u)/8 == 3+uint(side) {
			bait |= bitboard.Of(uint(int(r.square(u)) - 8*side.Forward()))
		}
	}
	return bait
}

// walled adds to the obstacles some enemy units that stand still and survive.
func (r *request) walled(t obstacles, survivors uint32) obstacles {
	for u := range unitsOf(survivors) {
		t.walls |= bitboard.Of(r.square(u))
		t.guarded |= orthodox.Attacks(board.Piece{Side: t.side.Other(), Kind: r.kinds[u]}, r.square(u), bitboard.All)
	}
	return t
}

func (o obstacles) withCaptures(level int) obstacles {
	o.captures = level
	if level == captureLevels-1 {
		o.captures = mostCaptures
	}
	return o
}

// topLevel returns the level of captures that holds all that a unit could make.
func (r *request) topLevel(side board.Side, u uint) int {
	if r.kinds[u%maxUnits] != board.Pawn {
		return 0
	}
	return min(captureLevels-1, bits.OnesCount32(r.men[side&1^1]))
}

func (r *request) fillOptions(t obstacles, u uint) (ok bool) {
	for level := range r.topLevel(t.side, u) + 1 {
		o := &r.options[u][level]
		if o.first, ok = r.first(t.withCaptures(level)); !ok {
			return false
		}
		o.fill(r.tableCache, r.kinds[u], r.places[u])
	}
	return true
}

// fill reads from the table where a unit can get from a place.
func (o *options) fill(tables *tableCache, first board.Kind, place uint8) {
	last := first
	if first == board.Pawn {
		last = board.Queen
	}
	for kind := first; kind <= last; kind++ {
		for sq := range uint(64) {
			if moves := tables.distancesFor(o.first.endingAs(kind, sq)).moves[place]; moves < far {
				o.within[min(moves, 15)][kind] |= bitboard.Of(sq)
			}
		}
		nearer := uint64(0)
		for i := range o.within {
			nearer |= o.within[i][kind]
			o.within[i][kind] = nearer
			o.within[i][board.NoKind] |= nearer
		}
	}
}
