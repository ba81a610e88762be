package matepos

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// enumerator lists the mate positions with the defender's king on one square.
//
// It adds a unit only to remove a flaw, and tries every unit that could. That loses no final position: one that the
// partial position stands for has no flaw, so it has some further unit that removes this one. That unit blocks the
// move, or attacks the king after it along a line that is clear there. It cannot be a placed unit that does, since a
// line that is clear there is clear in the partial position too.
type enumerator struct {
	*request
	king  uint
	field uint64
	// behind holds, for each square in line with the king, the squares further along.
	behind [64]uint64
	// These hold for the placed units of the partial position in hand.
	ends        [maxUnits]uint8
	as          [maxUnits]board.Kind
	takes, paid [maxUnits]uint8
	// barred holds the placements whose mate positions an earlier branch has listed already.
	barred [maxUnits][board.King + 1]uint64
	undo   []placement

	found *matePositions
	// steps is how many more partial positions may be tried before moreSteps is called.
	steps        int
	moreSteps    func() int
	walledTables map[obstacles]requirement
}

type placement struct {
	unit, square uint8
	kind         board.Kind
}

func (e *enumerator) enumerateAround(king uint) {
	u := e.kings[e.defender]
	e.king, e.field = king, orthodox.Attacks(board.Piece{Kind: board.King}, king, 0)
	e.behind = [64]uint64{}
	for sq := range bitboard.Indices(orthodox.Attacks(board.Piece{Kind: board.Queen}, king, 0)) {
		for screen := range bitboard.Indices(orthodox.Between(king, sq)) {
			e.behind[screen] |= bitboard.Of(sq)
		}
	}
	empty := partial{slack: e.budget, occupied: e.holes, last: maxUnits}
	var c partial
	if !e.place(&empty, &c, e.defender, u, board.King, king) {
		return
	}
	if e.stalemate {
		e.extend(&c)
	} else {
		e.addAttacker(&c, attack{target: king, occupied: c.occupied, checks: true})
		e.unbar(0)
	}
}

// spare returns how many more captures a side's pawns can make.
func (e *enumerator) spare(p *partial, side board.Side) int {
	return bits.OnesCount32(e.men[side&1^1]&^p.placed) - p.captures[side&1]
}

func (e *enumerator) optionsOf(p *partial, side board.Side, u uint) *options {
	if e.kinds[u%maxUnits] != board.Pawn {
		return &e.options[u%maxUnits][0]
	}
	return &e.options[u%maxUnits][min(e.spare(p, side), captureLevels-1)]
}

// allowance returns the moves that a free unit may spend.
func (p *partial) allowance(side board.Side, u uint) int { return p.slack[side&1] + int(p.left>>u&1) }

// place writes to next the partial position with a free unit put on an empty square, if the budget allows it.
func (e *enumerator) place(p, next *partial, side board.Side, u uint, kind board.Kind, sq uint) bool {
	u %= maxUnits
	o, allowance := e.optionsOf(p, side, u), p.allowance(side, u)
	moves := int(e.distancesFor(o.first.endingAs(kind, sq)).moves[e.places[u]])
	if moves > allowance || moves >= far || kind != board.King && e.spare(p, side.Other()) == 0 {
		return false
	}
	takes := 0
	for e.kinds[u] == board.Pawn && e.options[u][takes].reach(kind, allowance)&bitboard.Of(sq) == 0 {
		takes++
	}
	*next = *p
	next.add(side, kind, sq)
	next.placed |= 1 << u
	next.left &^= 1 << u
	next.slack[side&1] = allowance - moves
	next.captures[side&1] += takes
	e.ends[u], e.as[u], e.takes[u], e.paid[u] = uint8(sq), kind, uint8(takes), uint8(moves)
	return true
}

// eachEnding calls try with each kind that a free unit of a side can end as, and where among some squares.
func (e *enumerator) eachEnding(
	p *partial, side board.Side, units uint32, among uint64, try func(u uint, kind board.Kind, squares uint64),
) {
	open := among &^ (p.occupied | p.clear)
	for u := range unitsOf(units &^ (p.placed | p.captured)) {
		u %= maxUnits
		o, allowance, first, last := e.optionsOf(p, side, u), p.allowance(side, u), e.kinds[u], e.kinds[u]
		squares := open & o.reach(board.NoKind, allowance)
		if squares == 0 {
			continue
		}
		switch first {
		case board.Pawn:
			last = board.Queen
		case board.King:
			squares &^= e.field
		}
		for kind := first; kind <= last; kind++ {
			reach := o.reach(kind, allowance) & squares &^ e.barred[u][kind]
			if p.left>>u&1 != 0 && kind == first {
				reach &^= bitboard.Of(e.square(u))
			}
			if reach != 0 {
				try(u, kind, reach)
			}
		}
	}
}

func (e *enumerator) bar(u uint, kind board.Kind, sq uint) {
	e.barred[u%maxUnits][kind] |= bitboard.Of(sq)
	e.undo = append(e.undo, placement{uint8(u), uint8(sq), kind})
}

// unbar ends the bars set since a mark.
func (e *enumerator) unbar(mark int) {
	for _, b := range e.undo[mark:] {
		e.barred[b.unit%maxUnits][b.kind] &^= bitboard.Of(uint(b.square))
	}
	e.undo = e.undo[:mark]
}

// addOn tries each of the units on each of the squares. The caller must unbar.
func (e *enumerator) addOn(p *partial, side board.Side, units uint32, squares uint64) {
	squares &^= p.occupied | p.clear
	if squares == 0 {
		return
	}
	var next partial
	e.eachEnding(p, side, units, squares, func(u uint, kind board.Kind, reach uint64) {
		for sq := range bitboard.Indices(reach) {
			if e.place(p, &next, side, u, kind, sq) {
				e.extend(&next)
			}
			e.bar(u, kind, sq)
		}
	})
}

func (e *enumerator) addAnyOn(p *partial, squares uint64) {
	e.addOn(p, e.defender, e.alive[e.defender&1], squares)
	e.addOn(p, e.attacker, e.alive[e.attacker&1], squares)
}

// attack asks for a unit of the attacker that bears on a target, were these squares occupied.
type attack struct {
	target   uint
	occupied uint64
	// The unit does not stand on avoided. Its line may cross vacated, which is occupied in the partial position.
	avoided, vacated uint64
	checks           bool
}

// addAttacker tries each such unit, and keeps its line clear. The caller must unbar.
func (e *enumerator) addAttacker(p *partial, a attack) {
	var next partial
	var bearing [board.King + 1]uint64
	bearing[board.Bishop] = orthodox.Attacks(board.Piece{Kind: board.Bishop}, a.target, a.occupied)
	bearing[board.Rook] = orthodox.Attacks(board.Piece{Kind: board.Rook}, a.target, a.occupied)
	bearing[board.Queen] = bearing[board.Bishop] | bearing[board.Rook]
	for _, kind := range [...]board.Kind{board.Pawn, board.Knight, board.King} {
		bearing[kind] = orthodox.Attacks(board.Piece{Side: e.defender, Kind: kind}, a.target, 0)
	}
	among := (bearing[board.Queen] | bearing[board.Knight]) &^ a.avoided
	e.eachEnding(p, e.attacker, e.alive[e.attacker&1], among, func(u uint, kind board.Kind, reach uint64) {
		for sq := range bitboard.Indices(reach & bearing[kind]) {
			line := orthodox.Between(sq, a.target)
			checks := a.checks && line&a.vacated == 0
			if checks && !e.mayCheck(p, u, kind, sq) || !e.place(p, &next, e.attacker, u, kind, sq) {
				continue
			}
			next.clear |= line &^ p.occupied
			if checks {
				next.checking |= bitboard.Of(sq)
			}
			e.extend(&next)
			if line == 0 {
				e.bar(u, kind, sq)
			}
		}
	})
}

// mayCheck reports whether one move could give a check from sq together with those of the partial position.
// Of two checks one is discovered: by the other unit's move, en passant, or in castling.
func (e *enumerator) mayCheck(p *partial, u uint, kind board.Kind, sq uint) bool {
	if e.stalemate || p.checking&(p.checking-1) != 0 {
		return false
	}
	if p.checking == 0 || e.castling != 0 {
		return true
	}
	other := bitboard.Lowest(p.checking)
	v, own, its := e.placedOn(p, other), orthodox.Between(sq, e.king), orthodox.Between(other, e.king)
	return e.mayUncover(u, kind, sq, its) || e.mayUncover(v, e.as[v], other, own) ||
		own != 0 && its != 0 && e.hasPawns()
}

// mayUncover reports whether a unit could have come to sq from a line. Pawns and what they become always pass.
func (e *enumerator) mayUncover(u uint, kind board.Kind, sq uint, line uint64) bool {
	return line != 0 && (e.kinds[u%maxUnits] == board.Pawn ||
		orthodox.Attacks(board.Piece{Kind: kind}, sq, 0)&line != 0)
}

func (e *enumerator) hasPawns() bool { return e.pawns[0] != 0 && e.pawns[1] != 0 }

// extend adds units to a partial position, in every way, until it has no flaw.
func (e *enumerator) extend(p *partial) {
	if e.steps == 0 {
		e.steps = e.moreSteps()
	}
	e.steps--
	if e.steps < 0 || !e.vacateHomes(p) || !e.stalemate && !e.chargeMatingMove(p) {
		return
	}
	mark := len(e.undo)
	e.removeFlaw(p)
	e.unbar(mark)
}

func (e *enumerator) removeFlaw(p *partial) {
	checkers := p.attackers(e.attacker, e.king, p.occupied)
	if chance := checkers &^ p.checking; chance != 0 {
		e.decideCheck(p, bitboard.Lowest(chance))
		return
	}
	if king := p.units[e.attacker&1].King; king != 0 {
		// The side that has just moved is not in check.
		if checkers := p.attackers(e.defender, bitboard.Lowest(king), p.occupied); checkers != 0 {
			e.addAnyOn(p, orthodox.Between(bitboard.Lowest(king), bitboard.Lowest(checkers)))
			return
		}
	}
	f, defends := e.defence(p, checkers)
	if defends && !e.stalemate {
		e.prevent(p, f)
		return
	}
	flights := e.flights(p)
	blocks, possible := e.selfBlocks(p, flights)
	switch {
	case !possible:
	case blocks != 0:
		if dearest, affordable := e.dearestBlock(p, blocks); affordable {
			e.addOn(p, e.defender, e.alive[e.defender&1], bitboard.Of(dearest))
		}
	case defends:
		e.prevent(p, f)
	case flights != 0:
		e.addOn(p, e.defender, e.alive[e.defender&1], flights&-flights)
		e.addAttacker(p, attack{target: bitboard.Lowest(flights), occupied: p.occupied &^ bitboard.Of(e.king)})
	case e.stalemate:
		e.decideDefenders(p)
	default:
		e.decideBystanders(p, checkers)
	}
}

// decideCheck tries a unit that has come to check by chance both screened and not.
func (e *enumerator) decideCheck(p *partial, sq uint) {
	line := orthodox.Between(e.king, sq)
	if u := e.placedOn(p, sq); e.mayCheck(p, u, e.as[u], sq) {
		next := *p
		next.checking, next.clear = p.checking|bitboard.Of(sq), p.clear|line
		e.extend(&next)
	}
	e.addAnyOn(p, line)
}

func (e *enumerator) placedOn(p *partial, sq uint) uint {
	for u := range unitsOf(p.placed) {
		if uint(e.ends[u%maxUnits]) == sq {
			return u % maxUnits
		}
	}
	panic("no unit is placed there")
}

// prevent tries every way to take away a move of a unit other than the king.
func (e *enumerator) prevent(p *partial, f flaw) {
	way := orthodox.Between(f.from, f.to)
	if f.pushes {
		way |= bitboard.Of(f.to)
	} else {
		e.addOn(p, e.defender, e.alive[e.defender&1], bitboard.Of(f.to))
	}
	e.addAnyOn(p, way)
	from, to := bitboard.Of(f.from), bitboard.Of(f.to)
	e.addAttacker(p, attack{target: e.king, occupied: p.occupied&^from | to, avoided: to, vacated: from, checks: true})
}
