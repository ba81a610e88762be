package kingfield

import (
	"math/bits"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// partial is a partial position. It stands for all final positions that have its units, leave its clear squares empty,
// and have some unit on each of its hurdles.
type partial struct {
	men            [2]uint64
	clear, hurdles uint64
	// free has a bit for each unit of the diagram that is neither placed nor captured.
	free uint64
	// slack is each side's budget less the moves of its placed units.
	slack [2]int
	// captures is how many more of the defender's units can be captured.
	captures int
	// enemyKing is the square of the attacker's king as a bit, once he is placed.
	enemyKing uint64
}

func (p *partial) occupied() uint64 { return p.men[0] | p.men[1] }

// enumerator lists the mate positions with the defender's king on one square.
//
// It adds to a partial position only to mend a flaw, and tries all that could. That loses no final position: one that
// the partial position stands for has no flaw, so it has some further unit that mends this one.
type enumerator struct {
	*request
	king uint
	// sorts holds those of the placed units, by square.
	sorts [64]uint8
	// barred holds, by unit and sort, the squares whose mate positions an earlier branch has listed already.
	barred [][]uint64
	undo   []placement
	// batteries holds the squares of the attacker's king on which a step of the defender's might check him.
	batteries uint64

	// line holds the partial positions in hand, up to depth, so that they need not be allocated.
	line  []*partial
	depth int

	found []matePosition
	// steps is how many more partial positions may be tried before moreSteps is called.
	steps     int
	moreSteps func() int
}

type placement struct{ unit, sort, square uint8 }

func (e *enumerator) enumerateAround(king uint) {
	e.king = king
	empty := partial{free: e.units[0] | e.units[1], slack: e.budget, captures: e.mostCaptures(e.budget)}
	e.eachEnding(&empty, e.kings[e.defender], bitboard.Of(king), func(at placement) {
		p := e.place(&empty, at)
		if !e.MayNotCheck || e.kings[e.attacker] == 0 {
			e.begin(&p)
			return
		}
		// Whether a move is legal depends on where the other king stands.
		e.batteries = 0
		for u := range bitboard.Indices(e.units[e.defender]) {
			targets := e.effects(e.men[u].node, board.Square(king)).batteries
			e.batteries |= within(targets, p.slack[e.defender]).Bits()
		}
		e.eachEnding(&p, e.kings[e.attacker], bitboard.All, func(at placement) {
			next := e.place(&p, at)
			e.begin(&next)
		})
	})
}

func (e *enumerator) begin(p *partial) {
	if e.aim.Goal != problem.Mate {
		e.extend(*p)
		return
	}
	e.addAttack(p, &attack{by: e.attacker, target: e.king})
	e.unbar(0)
}

// eachEnding calls try with each way in which a free one of the units can end on one of the squares.
func (e *enumerator) eachEnding(p *partial, units, squares uint64, try func(placement)) {
	squares &^= p.occupied() | p.clear
	if squares == 0 {
		return
	}
	for u := range bitboard.Indices(units & p.free) {
		m := &e.men[u]
		for _, end := range within(m.ends, p.slack[m.side&1]) {
			for sq := range bitboard.Indices(end.squares & squares &^ e.barred[u][end.sort]) {
				try(placement{uint8(u), end.sort, uint8(sq)})
			}
		}
	}
}

// place returns the partial position with one more unit.
func (e *enumerator) place(p *partial, at placement) partial {
	next, m, here := *p, &e.men[at.unit], bitboard.Of(uint(at.square))
	next.men[m.side&1] |= here
	next.free &^= 1 << at.unit
	next.slack[m.side&1] -= int(m.distances[at.sort][at.square&63])
	if e.kings[e.attacker&1]>>at.unit&1 != 0 {
		next.enemyKing = here
	}
	e.sorts[at.square&63] = at.sort
	return next
}

func (e *enumerator) bar(at placement) {
	e.barred[at.unit][at.sort] |= bitboard.Of(uint(at.square))
	e.undo = append(e.undo, at)
}

// unbar ends the bars set since a mark.
func (e *enumerator) unbar(mark int) {
	for _, at := range e.undo[mark:] {
		e.barred[at.unit][at.sort] &^= bitboard.Of(uint(at.square))
	}
	e.undo = e.undo[:mark]
}

// addOn tries each of the units on each of the squares. The caller must unbar.
func (e *enumerator) addOn(p *partial, units, squares uint64) {
	e.eachEnding(p, units, squares, func(at placement) {
		e.extend(e.place(p, at))
		e.bar(at)
	})
}

// attack asks for an open way from a side's unit to a target, after a move of the defender if there is one.
type attack struct {
	by     board.Side
	target uint
	// from and to are the squares of the move, as bits.
	from, to uint64
	// isNew says that the way cannot have been open before the move.
	isNew bool
}

// open returns p with what it takes for a way to be open after the move. It fails if p does not allow that.
func (a *attack) open(p *partial, w *piece.Way) (next partial, ok bool) {
	hurdles, moved := w.Hurdles.Bits(), a.from|a.to
	empty := w.Crossed.Bits() &^ hurdles
	if empty&a.to != 0 || hurdles&a.from != 0 || a.isNew && (empty|hurdles)&moved == 0 {
		return next, false
	}
	empty, hurdles = empty&^moved, hurdles&^moved
	if empty&(p.occupied()|p.hurdles) != 0 || hurdles&p.clear != 0 {
		return next, false
	}
	next = *p
	next.clear |= empty
	next.hurdles |= hurdles
	return next, true
}

// addAttack tries each free unit that could make an attack, and each placed one that lacks only hurdles for it.
// The caller must unbar.
func (e *enumerator) addAttack(p *partial, a *attack) {
	target, moved := board.Square(a.target), a.from|a.to
	for men := p.men[a.by&1] &^ moved; men != 0; men &= men - 1 {
		from := bitboard.Lowest(men) & 63
		if sort := e.sorts[from]; e.hops[sort][from]&bitboard.Of(a.target) != 0 {
			e.addHurdles(p, a, e.sights[sort].Attacks(board.Square(from), target))
		}
	}
	open := ^(p.occupied() | p.clear | moved)
	for units := e.units[a.by&1] & p.free; units != 0; units &= units - 1 {
		u := bitboard.Lowest(units)
		for _, end := range within(e.men[u].ends, p.slack[a.by&1]) {
			squares := end.squares & open & e.sights[end.sort].Attackers[target].Bits() &^ e.barred[u][end.sort]
			for ; squares != 0; squares &= squares - 1 {
				e.addAttacker(p, a, placement{uint8(u), end.sort, uint8(bitboard.Lowest(squares))})
			}
		}
	}
}

// addAttacker tries each way by which one more unit could make an attack.
func (e *enumerator) addAttacker(p *partial, a *attack, at placement) {
	ways, placed := e.sights[at.sort].Attacks(board.Square(at.square), board.Square(a.target)), e.place(p, at)
	for i := range ways {
		if next, ok := a.open(&placed, &ways[i]); ok {
			e.extend(next)
			if next.clear == p.clear && next.hurdles == p.hurdles {
				e.bar(at)
				return
			}
		}
	}
}

// addHurdles tries those of the ways that lack hurdles.
func (e *enumerator) addHurdles(p *partial, a *attack, ways []piece.Way) {
	for i := range ways {
		if ways[i].Hurdles.Bits()&^(p.occupied()|a.to) == 0 {
			continue
		}
		if next, ok := a.open(p, &ways[i]); ok {
			e.extend(next)
		}
	}
}

// extend adds units to a partial position, in every way, until it has no flaw.
func (e *enumerator) extend(p partial) {
	if e.steps == 0 {
		e.steps = e.moreSteps()
	}
	e.steps--
	if e.steps < 0 {
		return
	}
	if e.depth == len(e.line) {
		e.line = append(e.line, new(partial))
	}
	mark, kept := len(e.undo), e.line[e.depth]
	*kept = p
	e.depth++
	e.mendFlaw(kept)
	e.depth--
	e.unbar(mark)
}

func (e *enumerator) mendFlaw(p *partial) {
	flights := e.flights(p)
	dearest, possible := e.dearestFlight(p, flights)
	if !possible {
		return
	}
	if lacking := p.hurdles &^ p.occupied(); lacking != 0 {
		e.addOn(p, p.free, lacking&-lacking)
		return
	}
	if w := e.forbiddenCheck(p); w != nil {
		e.addOn(p, p.free, w.Crossed.Bits())
		return
	}
	f, defends := e.defence(p)
	switch {
	case defends && (f.line == 0 || flights == 0):
		e.prevent(p, f)
	case flights != 0:
		e.prevent(p, flaw{from: e.king, to: dearest, kind: board.King, captures: e.Captures})
	case e.aim.Goal != problem.Mate && p.free&e.units[e.defender&1] != 0 && e.Defends:
		e.decideDefender(p)
	default:
		e.record(p)
	}
}

// decideDefender tries a free unit of the defender both captured and on each square, since stalemate concerns them all.
func (e *enumerator) decideDefender(p *partial) {
	unit := uint64(1) << bits.TrailingZeros64(p.free&e.units[e.defender&1])
	if p.captures > 0 {
		next := *p
		next.free &^= unit
		next.captures--
		e.extend(next)
	}
	e.addOn(p, unit, bitboard.All)
}

func (e *enumerator) record(p *partial) {
	var mate matePosition
	for side, men := range p.men {
		if bits.OnesCount64(men) > len(mate[side]) {
			e.steps = -1
			return
		}
		nodes := mate[side][:0]
		for sq := range bitboard.Indices(men) {
			nodes = append(nodes, codeOf(e.sorts[sq&63], sq, sq == e.king))
		}
		slices.Sort(nodes)
	}
	e.found = append(e.found, mate)
}
