package kingfield

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// A flaw is a move that the rules are sure to allow the defender, were the placed units all that there is.
type flaw struct {
	from, to uint
	// line holds the squares that the move needs empty, besides that of arrival.
	line uint64
	// kind is the one that arrives.
	kind board.Kind
	// captures says that the move would be as sure with a victim on the square of arrival.
	captures bool
}

// openWay returns a way to the target from one of some placed units, or nil.
func (e *enumerator) openWay(men uint64, target uint, occupied uint64) *piece.Way {
	for ; men != 0; men &= men - 1 {
		from := bitboard.Lowest(men)
		if sort := e.sorts[from&63]; e.attacks[sort][from&63]&bitboard.Of(target) != 0 {
			if w := firstOpen(e.sights[sort].Attacks(board.Square(from), board.Square(target)), occupied); w != nil {
				return w
			}
		}
	}
	return nil
}

func firstOpen(ways []piece.Way, occupied uint64) *piece.Way {
	for i := range ways {
		if w := &ways[i]; w.Crossed.Bits()&occupied == w.Hurdles.Bits() {
			return w
		}
	}
	return nil
}

// forbiddenCheck returns the way of a check that the final position cannot have, or nil.
func (e *enumerator) forbiddenCheck(p *partial) *piece.Way {
	if p.enemyKing != 0 && e.SafeEnemy && e.SureChecks[e.defender&1] {
		if w := e.openWay(p.men[e.defender&1], bitboard.Lowest(p.enemyKing), p.occupied()); w != nil {
			return w
		}
	}
	if e.bansCheck() {
		return e.openWay(p.men[e.attacker&1], e.king, p.occupied())
	}
	return nil
}

// bansCheck reports whether no way to the defender's king may be open in the final position.
func (e *enumerator) bansCheck() bool {
	return e.aim.Goal != problem.Mate && e.aim.Goal != problem.MateOrStalemate && e.SureChecks[e.attacker&1]
}

// isLegal reports whether no way leads to the defender's king after a move, nor to the other if that matters.
func (e *enumerator) isLegal(p *partial, from, to uint, kind board.Kind) bool {
	king, after := e.king, p.occupied()&^bitboard.Of(from)|bitboard.Of(to)
	if from == king {
		king = to
	}
	if e.openWay(p.men[e.attacker&1]&^bitboard.Of(to), king, after) != nil {
		return false
	}
	if e.Rebirths && p.men[e.attacker&1]&bitboard.Of(to) != 0 && e.mayReturnWithCheck(to, king, after) {
		return false
	}
	if !e.MayNotCheck || p.enemyKing == 0 {
		return true
	}
	enemy := bitboard.Lowest(p.enemyKing)
	return e.openWay(p.men[e.defender&1]&^bitboard.Of(from), enemy, after) == nil &&
		firstOpen(e.rules.Table(e.defender, kind).Attacks(board.Square(to), board.Square(enemy)), after) == nil
}

// mayReturnWithCheck reports whether the placed unit on a square could attack the king as soon as it is reborn.
func (e *enumerator) mayReturnWithCheck(victim, king uint, occupied uint64) bool {
	for _, edge := range e.Edges[e.sorts[victim&63]][victim] {
		if edge.By != movegraph.BeingTaken {
			continue
		}
		sight := e.sights[edge.Sort]
		for from := range bitboard.Indices(edge.To.Common(sight.Attackers[king]).Bits() &^ occupied) {
			if firstOpen(sight.Attacks(board.Square(from), board.Square(king)), occupied|bitboard.Of(from)) != nil {
				return true
			}
		}
	}
	return false
}

// prey returns the placed units whose capture nothing but check can forbid.
func (e *enumerator) prey(p *partial) uint64 {
	if !e.Captures && !e.Rebirths {
		return 0
	}
	return p.men[e.attacker&1] &^ p.enemyKing
}

// flights returns the squares to which the defender's king can go.
func (e *enumerator) flights(p *partial) (flights uint64) {
	field := e.field[e.king].Minus(e.Barred[e.king]).Bits()
	flights = field & (^p.occupied() | e.prey(p))
	// Only on the doubtful squares can a step be illegal.
	doubtful := p.men[e.attacker&1]
	for men := doubtful; men != 0; men &= men - 1 {
		from := bitboard.Lowest(men) & 63
		flights &^= e.leaps[e.sorts[from]][from] &^ bitboard.Of(from)
		doubtful |= e.attacks[e.sorts[from]][from]
	}
	if e.MayNotCheck && p.enemyKing != 0 {
		doubtful |= e.sights[e.sorts[e.king&63]].Attackers[bitboard.Lowest(p.enemyKing)].Bits()
		if e.batteries&p.enemyKing != 0 {
			doubtful = bitboard.All
		}
	}
	for doubtful &= flights; doubtful != 0; doubtful &= doubtful - 1 {
		if to := bitboard.Lowest(doubtful); !e.isLegal(p, e.king, to, board.King) {
			flights &^= bitboard.Of(to)
		}
	}
	return flights
}

// dearestFlight picks the flight to mend first. It fails if the defender can't block all that the attacker can't deny:
// each takes a unit of its own, and costs at least what the nearest one needs.
func (e *enumerator) dearestFlight(p *partial, flights uint64) (dearest uint, possible bool) {
	if flights == 0 || e.batteries&p.enemyKing != 0 {
		return bitboard.Lowest(flights), true
	}
	blocks := flights
	for u := range bitboard.Indices(p.free & e.units[e.attacker&1]) {
		blocks &^= within(e.men[u].denies, p.slack[e.attacker&1])
	}
	for from := range bitboard.Indices(p.men[e.attacker&1]) {
		blocks &^= e.hops[e.sorts[from&63]][from&63]
	}
	if blocks == 0 {
		return bitboard.Lowest(flights), true
	}
	free, slack := p.free&e.units[e.defender&1], p.slack[e.defender&1]
	if blocks&(p.occupied()|p.clear) != 0 || bits.OnesCount64(blocks) > bits.OnesCount64(free) {
		return 0, false
	}
	cost := 0
	for moves := 0; blocks != 0 && cost <= slack; moves++ {
		dearest = bitboard.Lowest(blocks)
		for u := range bitboard.Indices(free) {
			blocks &^= within(e.men[u].squares, moves)
		}
		cost += bits.OnesCount64(blocks)
	}
	return dearest, cost <= slack
}

// defence finds a legal move of a unit other than the king. The shorter its line, the fewer ways there are to stop it.
// Moves that capture on another square than that of arrival are not looked for, which only lets more positions pass.
func (e *enumerator) defence(p *partial) (best flaw, found bool) {
	if !e.Defends {
		return best, false
	}
	occupied, prey, parries := p.occupied(), e.prey(p), bitboard.All
	check := e.openWay(p.men[e.attacker&1], e.king, occupied)
	if check != nil {
		parries = check.Crossed.Bits() | prey
	}
	for from := range bitboard.Indices(p.men[e.defender&1] &^ bitboard.Of(e.king)) {
		kind, targets := e.Sorts[e.sorts[from&63]].Kind, parries
		if check != nil && check.Hurdles.Bits()&bitboard.Of(from) != 0 {
			targets = bitboard.All
		}
		for w := range e.walks[e.sorts[from&63]][from&63].onto(targets & (^occupied | prey)) {
			to := bitboard.Of(uint(w.To))
			arrives := w.Quiet && to&occupied == 0 || w.Captures && to&prey != 0
			if !arrives || w.To != w.Victim || w.Crossed.Bits()&occupied != w.Hurdles.Bits() {
				continue
			}
			f := flaw{from, uint(w.To), w.Crossed.Bits() &^ (occupied | p.clear), kind, w.Captures && e.Captures}
			if found && bits.OnesCount64(f.line) >= bits.OnesCount64(best.line) || !e.hasLegalOutcome(p, &f) {
				continue
			}
			best, found = f, true
			if f.line == 0 {
				return best, true
			}
		}
	}
	return best, found
}

// hasLegalOutcome is isLegal, and sets the kind of a promotion to one that is legal.
func (e *enumerator) hasLegalOutcome(p *partial, f *flaw) bool {
	if !e.rules.Promotes(e.defender, f.kind, board.Square(f.to)) {
		return e.isLegal(p, f.from, f.to, f.kind)
	}
	for _, f.kind = range e.rules.Promotees {
		if e.Promotes && e.isLegal(p, f.from, f.to, f.kind) {
			return true
		}
	}
	return false
}

// prevent tries every way to take a move away: to block it, or to make it self-check, or a check where that is illegal.
func (e *enumerator) prevent(p *partial, f flaw) {
	from, to := bitboard.Of(f.from), bitboard.Of(f.to)
	blockers := p.free
	if f.captures {
		blockers = e.units[e.defender&1] | e.kings[e.attacker&1]
	}
	e.addOn(p, blockers, to)
	e.addOn(p, p.free, f.line)
	if f.from == e.king {
		e.addAttack(p, &attack{by: e.attacker, target: f.to, from: from, to: to})
	} else {
		e.addAttack(p, &attack{by: e.attacker, target: e.king, from: from, to: to, isNew: e.bansCheck()})
	}
	if e.MayNotCheck && p.enemyKing != 0 {
		a := attack{by: e.defender, target: bitboard.Lowest(p.enemyKing), from: from, to: to}
		e.addHurdles(p, &a, e.rules.Table(e.defender, f.kind).Attacks(board.Square(f.to), board.Square(a.target)))
		a.isNew = true
		e.addAttack(p, &a)
	}
}
