package matepos

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// A free unit ends at home, moves away, or is captured. Where it would spoil the mate position at home, the
// enumerator tells these cases apart, and so charges a move for it.

// undecided returns the free units of which nothing is known yet.
func (e *enumerator) undecided(p *partial, side board.Side) uint32 {
	return e.alive[side&1] &^ (p.placed | p.captured | p.left | p.exempt)
}

// vacateHomes sends away the undecided units whose homes are taken or must be clear. It fails if that is too dear.
func (e *enumerator) vacateHomes(p *partial) bool {
	taken := (p.occupied | p.clear) & e.homes
	if king := e.kings[e.attacker&1]; king != maxUnits {
		taken |= bitboard.Of(e.square(king)) & e.field
	}
	for home := range bitboard.Indices(taken) {
		u := uint(e.unitAt[home]) % maxUnits
		if side := e.sideOf(u); e.undecided(p, side)>>u&1 != 0 && !e.sendAway(p, side, u) {
			return false
		}
	}
	return true
}

// sendAway notes that a unit does not end at home. That costs a move, unless it may be captured there
// or castling may take it away for nothing.
func (e *enumerator) sendAway(p *partial, side board.Side, u uint) bool {
	home := e.square(u)
	if u != e.kings[side&1] && (e.castling&bitboard.Of(home) != 0 || e.mayTake(p, side.Other(), home)) {
		p.exempt |= 1 << u
		return true
	}
	p.left |= 1 << u
	p.slack[side&1]--
	return p.slack[side&1] >= 0
}

// mayTake reports whether a side can still afford to capture on a square.
func (e *enumerator) mayTake(p *partial, side board.Side, sq uint) bool {
	if rank := sq / 8; e.pawns[side&1] != 0 && rank == 4-uint(side) && e.pawnSquares&bitboard.Of(sq) != 0 {
		return true // en passant
	}
	return e.visitable(p, side, bitboard.Of(sq)) != 0
}

// visitable returns those of the squares that some unit of a side can afford to visit.
func (e *enumerator) visitable(p *partial, side board.Side, squares uint64) (visitable uint64) {
	for u := range unitsOf(e.alive[side&1]) {
		u %= maxUnits
		o := &e.options[u][e.topLevel(side, u)]
		if p.placed>>u&1 == 0 {
			visitable |= o.reach(board.NoKind, p.allowance(side, u))
			continue
		}
		// The unit may be charged less here than it was in the partial position, which lets more squares pass.
		d := e.distancesFor(o.first.endingAs(e.as[u], uint(e.ends[u])))
		most := int(e.paid[u]) + p.slack[side&1]
		if u == uint(p.last) {
			most += p.lastExtra
		}
		for moves := 1; moves <= min(most, 15); moves++ {
			rest := min(most-moves, 15) & 15
			visitable |= o.reach(e.as[u], moves)&d.rings[0][rest] | o.reach(board.Pawn, moves)&d.rings[1][rest]
		}
	}
	return visitable & squares
}

// decideBystanders finishes a mate. Of the free units that would spoil it from home it takes one, and
// tries it both there and away.
func (e *enumerator) decideBystanders(p *partial, checkers uint64) {
	side, u, found := e.interferingUnit(p, checkers)
	if !found {
		e.finish(p)
		return
	}
	var next partial
	kind, home := e.kinds[u%maxUnits], e.square(u)
	if e.barred[u%maxUnits][kind]&bitboard.Of(home) == 0 && e.place(p, &next, side, u, kind, home) {
		e.extend(&next)
		e.bar(u, kind, home)
	}
	next = *p
	if e.sendAway(&next, side, u) {
		e.extend(&next)
	}
}

// interferingUnit picks a free unit that would spoil the mate from home. It may guess, since the cases are complete for
// any unit.
func (e *enumerator) interferingUnit(p *partial, checkers uint64) (side board.Side, unit uint, found bool) {
	full := *p
	for side := board.White; side <= board.Black; side++ {
		for u := range unitsOf(e.undecided(p, side)) {
			full.add(side, e.kinds[u%maxUnits], e.square(u))
		}
	}
	var suspects uint64
	if f, ok := e.defence(&full, checkers); ok {
		suspects = bitboard.Of(f.from)
	} else if king := full.units[e.attacker&1].King; king != 0 {
		if checkers := full.attackers(e.defender, bitboard.Lowest(king), full.occupied); checkers != 0 {
			suspects = checkers | king
		}
	}
	suspects &^= p.occupied
	if suspects == 0 {
		for flight := range bitboard.Indices(e.flights(&full)) {
			for guard := range bitboard.Indices(p.attackers(e.attacker, flight, p.occupied&^bitboard.Of(e.king))) {
				suspects |= orthodox.Between(guard, flight) & full.occupied &^ p.occupied
			}
		}
	}
	if suspects == 0 {
		return 0, 0, false
	}
	unit = uint(e.unitAt[bitboard.Lowest(suspects)&63])
	return e.sideOf(unit), unit, true
}

// decideDefenders finishes a stalemate, in which each unit of the defender is captured or stands without a move.
func (e *enumerator) decideDefenders(p *partial) {
	free := e.men[e.defender&1] &^ (p.placed | p.captured)
	if free == 0 {
		if e.mayBeCaptured(p) {
			e.finish(p)
		}
		return
	}
	u := bitboard.Lowest(uint64(free))
	for v := range unitsOf(free &^ e.pawns[e.defender&1]) {
		u = v // an officer has the fewest ways to stand still
	}
	if bits.OnesCount32(p.captured) < e.budget[e.attacker&1] {
		next := *p
		next.captured |= 1 << u
		if e.mayBeCaptured(&next) {
			e.extend(&next)
		}
	}
	var next partial
	e.eachEnding(p, e.defender, 1<<u, bitboard.All, func(u uint, kind board.Kind, reach uint64) {
		for sq := range bitboard.Indices(reach) {
			if e.mayStandStill(p, kind, sq, bits.OnesCount32(free)-1) && e.place(p, &next, e.defender, u, kind, sq) {
				e.extend(&next)
			}
		}
	})
}

// mayStandStill reports whether an officer could be pinned on a square, or shut in by its own side.
func (e *enumerator) mayStandStill(p *partial, kind board.Kind, sq uint, others int) bool {
	if kind == board.Pawn || orthodox.Attacks(board.Piece{Kind: board.Queen}, e.king, p.occupied)&bitboard.Of(sq) != 0 {
		return true
	}
	steps := orthodox.Attacks(board.Piece{Kind: kind}, sq, bitboard.All) &^ (p.men[e.defender&1] | e.holes)
	return steps&(p.occupied|p.clear) == 0 && bits.OnesCount64(steps) <= others
}

// mayBeCaptured reports whether the captured units can all afford to get to where the attacker can afford to go.
func (e *enumerator) mayBeCaptured(p *partial) bool {
	if p.captured == 0 {
		return true
	}
	visitable, slack := e.visitable(p, e.attacker, bitboard.All), p.slack[e.defender&1]
	for u := range unitsOf(p.captured) {
		u %= maxUnits
		meeting := visitable
		if e.kinds[u] == board.Pawn && e.pawns[e.attacker&1] != 0 {
			meeting |= bits.RotateLeft64(visitable&(0xff<<(40-24*e.attacker)), 8*e.defender.Forward()) // en passant
		}
		o, moves := e.optionsOf(p, e.defender, u), 0
		for ; o.reach(board.NoKind, moves)&meeting == 0; moves++ {
			if moves == 15 {
				return false
			}
		}
		slack -= max(0, moves-int(p.left>>u&1))
	}
	return slack >= 0
}

// finish charges each unit for its way among all the obstacles that are now known, and keeps the mate position if it is
// still in reach.
func (e *enumerator) finish(p *partial) {
	var required [maxUnits]requirement
	var costs [2]int
	due := p.captured
	for side := board.White; side <= board.Black; side++ {
		around := e.obstaclesOf[side]
		if e.isStill(side.Other()) {
			around = e.walled(around, p.placed&e.alive[side^1])
		}
		for u := range unitsOf(e.alive[side] & (p.placed | p.left | p.captured)) {
			u %= maxUnits
			switch {
			case p.captured>>u&1 != 0:
				required[u] = captured
			case p.placed>>u&1 == 0:
				required[u] = leaves + requirement(e.places[u])
			default:
				required[u] = e.tableFor(p, around, u).endingAs(e.as[u], uint(e.ends[u]))
			}
			if moves := e.distancesFor(required[u]).moves[e.places[u]]; moves > 0 {
				costs[side] += int(moves)
				due |= 1 << u
			}
		}
		if costs[side] > min(e.budget[side], far-1) {
			return
		}
	}
	e.found.add(&required, e.outlineOf(p), target{
		due: due, costs: [2]uint8{uint8(costs[0]), uint8(costs[1])}, captured: uint8(bits.OnesCount32(p.captured)),
		last: p.last, survivors: p.placed,
	})
}

func (e *enumerator) tableFor(p *partial, around obstacles, u uint) requirement {
	level := 0
	if e.kinds[u] == board.Pawn {
		level = min(e.spare(p, around.side)+int(e.takes[u]), captureLevels-1)
	}
	if around == e.obstaclesOf[around.side] {
		return e.options[u][level].first
	}
	around = around.withCaptures(level)
	first, ok := e.walledTables[around]
	if !ok {
		if first, ok = e.first(around); !ok {
			first = e.options[u][level].first
		}
		e.walledTables[around] = first
	}
	return first
}
