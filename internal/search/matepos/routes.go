package matepos

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// The costs of a target take each unit's route on an almost empty board. As spare moves run out, more is known: some
// units can neither move nor be captured any more, and stand in the way. A pawn's capture needs a victim that can
// afford to come to its square, and a unit that is to be captured must meet a captor. Every line to the mate position
// satisfies all this, so a target that does not is out of reach.

// router tests the routes of one target at a time.
type router struct {
	*ply
	tables *tableCache
	// eager tests every target, whatever that costs.
	eager bool
	// reaches remembers the options from each square, by table and kind.
	reaches [maxTables]*[8][64]*options

	required *[maxUnits]requirement
	due      uint32
	slack    [2]int
	// survivors holds the units that the mate position places.
	survivors uint32
	// walls holds the squares of the units that stay to the end, and guarded those that they bar to the other king.
	walls   uint64
	guarded [2]uint64
	// threats remembers captureSquares.
	threats      [2]uint64
	threatsKnown [2]bool
}

// mostLure is the most spare moves of a side with which it is worth asking where its units can be captured.
const mostLure = 3

// Near the end a test costs more than the search that it saves, unless it leaves the side to move without a spare move.
const (
	// With fewer moves left, the tests end when a target with a spare move has passed.
	leastThorough = 5
	// With fewer moves left, targets without a spare move are tested only if they are few.
	leastForTight = 4
	fewTargets    = 4
)

// dropBlocked takes from a ply targets whose routes fail. It tests one again only when it has lost a spare move.
func (r *router) dropBlocked(p *ply, side board.Side) {
	r.ply = p
	left, kept := p.budget[0]+p.budget[1], p.own[:0]
	testsTight := r.eager || left >= leastForTight || len(p.targets) <= fewTargets
	for i := range p.targets {
		mate := &p.targets[i]
		white, black := p.budget[0]-int(mate.costs[0]), p.budget[1]-int(mate.costs[1])
		spare, loose := uint8(min(white+black+1, 255)), int(mate.costs[side&1]) < p.budget[side&1]
		switch {
		case white < 0 || black < 0:
		case !loose && !testsTight:
			kept = append(kept, *mate)
		case mate.routed == spare || r.hasRoutes(mate, white, black):
			kept = append(kept, *mate)
			kept[len(kept)-1].routed = spare
			if loose && left < leastThorough && !r.eager {
				p.own = append(kept, p.targets[i+1:]...)
				p.targets = p.own
				return
			}
		}
	}
	p.own, p.targets = kept, kept
}

func (r *router) hasRoutes(mate *target, whiteSlack, blackSlack int) bool {
	r.required, r.due, r.survivors = &r.list.required[mate.position], mate.due, mate.survivors
	r.slack[board.White], r.slack[board.Black] = whiteSlack, blackSlack
	r.threatsKnown = [2]bool{}
	if r.list.compelled && !r.mayCompel(mate) || !r.canRemoveSpoilers(mate) {
		return false
	}
	r.walls, r.guarded[board.White], r.guarded[board.Black] = 0, 0, 0
	r.addWalls(board.White)
	r.addWalls(board.Black)
	for u := range unitsOf(r.due & r.survivors) {
		if !r.hasRoute(u % maxUnits) {
			return false
		}
	}
	return mate.captured == 0 || r.meetCaptors(r.list.defender)
}

// optionsOf returns where a unit can go from its present square.
func (r *router) optionsOf(side board.Side, u uint) *options {
	u %= maxUnits
	level := 0
	if r.kinds[u] == board.Pawn {
		level = min(bits.OnesCount32(r.victims(side.Other())), r.list.topLevel(side, u))
	}
	first := r.list.options[u][level].first
	table := &r.reaches[first/tableSize]
	if *table == nil {
		*table = new([8][64]*options)
	}
	o := &(*table)[r.kinds[u]&7][r.square(u)]
	if *o == nil {
		*o = &options{first: first}
		(*o).fill(r.tables, r.kinds[u], r.places[u])
	}
	return *o
}

// victims returns the units of a side that may yet be captured.
func (r *router) victims(side board.Side) uint32 {
	return r.alive[side&1] & r.list.men[side&1] &^ r.survivors
}

// allowance returns the most moves that a unit can still make.
func (r *router) allowance(side board.Side, u uint) int {
	return r.slack[side&1] + int(r.tables.distancesFor(r.required[u%maxUnits]).moves[r.places[u%maxUnits]&127])
}

func (r *router) addWalls(side board.Side) {
	idle := r.alive[side&1] &^ r.due
	var threatened uint64
	if r.slack[side&1] > 0 {
		idle &= r.survivors
	} else if idle&r.victims(side) != 0 {
		threatened = r.captureSquares(side.Other())
	}
	for u := range unitsOf(idle) {
		sq, kind := r.square(u), r.kinds[u%maxUnits]
		switch {
		case r.list.castling&bitboard.Of(sq) != 0:
		case r.slack[side&1] >= 2 && kind != board.Pawn: // it may leave and come back
		case r.victims(side)>>u&1 != 0 && threatened&withPassing(bitboard.Of(sq), kind, side) != 0:
		default:
			r.walls |= bitboard.Of(sq)
			r.guarded[side&1] |= orthodox.Attacks(board.Piece{Side: side, Kind: kind}, sq, bitboard.All)
		}
	}
}

// withPassing adds to the squares of a side's unit those on which it could be captured en passant.
func withPassing(squares uint64, kind board.Kind, side board.Side) uint64 {
	if kind == board.Pawn {
		squares |= bits.RotateLeft64(squares&passingRank(side.Other()), -8*side.Forward())
	}
	return squares
}

// captureSquares returns the squares on which a side can afford to capture.
func (r *router) captureSquares(side board.Side) (squares uint64) {
	if r.threatsKnown[side&1] {
		return r.threats[side&1]
	}
	movers := r.alive[side&1]
	if r.slack[side&1] == 0 {
		movers &= r.due
	}
	for u := range unitsOf(movers) {
		u %= maxUnits
		most := r.allowance(side, u)
		if most == 0 {
			continue
		}
		o, kind := r.optionsOf(side, u), r.kinds[u]
		d := r.tables.distancesFor(r.required[u])
		for moves := 1; moves <= min(most, 15); moves++ {
			asOfficer, asPawn := o.reach(board.NoKind, moves), uint64(0)
			if kind == board.Pawn {
				asPawn = pawnAttacks(o.reach(board.Pawn, moves-1), side)
				if o.reach(board.Queen, moves-1) == 0 {
					asOfficer = 0
				}
			}
			if r.survivors>>u&1 != 0 {
				rest := min(most-moves, 15) & 15
				asOfficer, asPawn = asOfficer&d.rings[0][rest], asPawn&d.rings[1][rest]
			}
			squares |= asOfficer | asPawn
		}
	}
	r.threats[side&1], r.threatsKnown[side&1] = squares, true
	return squares
}

func pawnAttacks(pawns uint64, side board.Side) uint64 {
	ahead := bits.RotateLeft64(pawns, 8*side.Forward())
	return ahead&^bitboard.FileA>>1 | ahead&^bitboard.FileH<<1
}

// meetCaptors reports whether the units that must be captured can all afford to get to where that can be done.
func (r *router) meetCaptors(side board.Side) bool {
	threatened, slack := r.captureSquares(side.Other()), r.slack[side&1]
	for u := range unitsOf(r.due & r.victims(side)) {
		if r.required[u%maxUnits] != captured {
			continue
		}
		o, moves := r.optionsOf(side, u), 0
		for ; withPassing(o.reach(board.NoKind, moves), r.kinds[u%maxUnits], side)&threatened == 0; moves++ {
			if moves == slack {
				return false
			}
		}
		slack -= moves
	}
	return true
}

// hasRoute reports whether a unit gets to its place round the walls, by a breadth-first search.
func (r *router) hasRoute(u uint) bool {
	side, kind, from := r.sideOf(u), r.kinds[u], bitboard.Of(r.square(u))
	d, most := r.tables.distancesFor(r.required[u]), r.allowance(side, u)
	if kind == board.Pawn {
		return r.hasPawnRoute(side, from, d, most)
	}
	if r.list.castling&from != 0 || kind != board.King && r.slack[side&1] > 1 {
		return true
	}
	barred := r.walls | from
	if kind == board.King {
		barred |= r.guarded[side&1^1]
	}
	for ring := from; ring != 0 && most > 0; barred |= ring {
		most--
		next := uint64(0)
		for sq := range bitboard.Indices(ring) {
			next |= orthodox.Attacks(board.Piece{Kind: kind}, sq, r.walls)
		}
		ring = next & d.rings[0][min(most, 15)&15] &^ barred
		if ring&d.rings[0][0] != 0 {
			return true
		}
	}
	return false
}

// hasPawnRoute follows a pawn to its place or its promotion. It counts the moves that the victims spend on coming.
func (r *router) hasPawnRoute(side board.Side, from uint64, d *distances, most int) bool {
	forward, enemy := 8*side.Forward(), side.Other()
	ends, thirdRank := d.rings[1][0]|bitboard.Rank1|bitboard.Rank8, bitboard.Rank1<<(16+24*side)
	lure := min(r.slack[enemy&1], mostLure)
	// Both are by the most moves that the victims spend.
	bait, pawns := [mostLure + 1]uint64{}, [mostLure + 1]uint64{from, from, from, from}
	baited := false
	for most > 0 && pawns[lure] != 0 {
		most--
		open := d.rings[1][min(most, 15)&15] &^ r.walls
		if !baited && pawnAttacks(pawns[lure], side)&open != 0 {
			r.fillBait(enemy, &bait)
			baited = true
		}
		for spent := lure; spent >= 0; spent-- {
			next := bits.RotateLeft64(pawns[spent], forward) &^ r.walls
			next |= bits.RotateLeft64(next&thirdRank, forward)
			for moves := range spent + 1 {
				next |= pawnAttacks(pawns[spent-moves], side) & bait[moves]
			}
			pawns[spent] = next & open
		}
		if pawns[lure]&ends != 0 {
			return true
		}
	}
	return false
}

// fillBait finds where a unit of a side could be captured, by how many spare moves it takes to get there.
func (r *router) fillBait(side board.Side, bait *[mostLure + 1]uint64) {
	for u := range unitsOf(r.victims(side)) {
		o, slack := r.optionsOf(side, u), r.slack[side&1]
		paid := r.allowance(side, u) - slack
		if slack > mostLure {
			paid += slack
		}
		for moves := range min(slack, mostLure) + 1 {
			bait[moves] |= withPassing(o.reach(board.NoKind, paid+moves), r.kinds[u%maxUnits], side)
		}
	}
}
