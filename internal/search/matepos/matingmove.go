package matepos

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// The defender is not in check before the mating move. So a checking unit makes that move itself, unless its check is
// discovered. Where no check can be discovered, the unit must afford a square from which it comes to its place.

// chargeMatingMove finds out which unit gives the mate, and charges it for that. It fails if that is too dear.
func (e *enumerator) chargeMatingMove(p *partial) bool {
	if p.last == maxUnits {
		for sq := range bitboard.Indices(p.checking) {
			if u := e.placedOn(p, sq); !e.mayCheckWithoutMoving(p, u, orthodox.Between(sq, e.king)) {
				p.last = uint8(u)
			}
		}
		if p.last == maxUnits {
			return true
		}
	}
	u := uint(p.last) % maxUnits
	kind, end := e.as[u], uint(e.ends[u])
	// From these squares the unit would have given check already.
	checks := orthodox.Between(end, e.king) |
		orthodox.Attacks(board.Piece{Side: e.defender, Kind: kind}, e.king, bitboard.All)
	free := ^(p.occupied | checks)
	var asOfficer, asPawn uint64
	if kind != board.Pawn {
		asOfficer = orthodox.Attacks(board.Piece{Kind: kind}, end, p.occupied) & free
	}
	o := &e.options[u][e.topLevel(e.attacker, u)]
	if e.kinds[u] == board.Pawn {
		asPawn = e.distancesFor(o.first.endingAs(kind, end)).rings[1][1] &^ p.occupied
	}
	paid := int(e.paid[u]) + p.lastExtra
	for extra := range p.slack[e.attacker&1] + 1 {
		if before := paid + extra - 1; before >= 0 &&
			o.reach(kind, before)&asOfficer|o.reach(board.Pawn, before)&asPawn != 0 {
			p.slack[e.attacker&1] -= extra
			p.lastExtra += extra
			return true
		}
	}
	return false
}

// mayCheckWithoutMoving reports whether a unit's check along a line could be discovered, or come about in castling.
func (e *enumerator) mayCheckWithoutMoving(p *partial, checker uint, line uint64) bool {
	if castling := e.obstaclesOf[e.attacker&1].castling; castling != 0 &&
		(castling&bitboard.Of(e.square(checker)) != 0 || line&(bitboard.Rank1<<(56*e.attacker)) != 0) {
		return true
	}
	if line == 0 {
		return false
	}
	if line&passingRank(e.attacker) != 0 && e.hasPawns() {
		return true
	}
	for u := range unitsOf(e.alive[e.attacker&1] &^ (1 << checker)) {
		u %= maxUnits
		o, moves, screens := &e.options[u][e.topLevel(e.attacker, u)], p.allowance(e.attacker, u), line
		if p.placed>>u&1 != 0 {
			d := e.distancesFor(o.first.endingAs(e.as[u], uint(e.ends[u])))
			moves, screens = moves+int(e.paid[u]), line&(d.rings[0][1]|d.rings[1][1])
		}
		if moves > 0 && o.reach(board.NoKind, moves-1)&screens != 0 {
			return true
		}
	}
	return false
}
