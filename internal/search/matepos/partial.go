package matepos

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// partial is a partial position. It stands for all final positions that have its units, leave its clear squares empty,
// and agree with what it says of the other units.
type partial struct {
	units [2]orthodox.Units
	// occupied includes the holes.
	occupied uint64
	// men holds the squares of each side's placed units.
	men   [2]uint64
	clear uint64
	// Units are placed, captured or free. A free one may be known to have left home, or be exempt from that question.
	placed, captured, left, exempt uint32
	// slack is each side's budget less the moves accounted for, and captures the fewest that its pawns must make.
	slack, captures [2]int
	// checking holds the squares of the units that are known to give check.
	checking uint64
	// last is the unit that is known to give the mate, or maxUnits, and lastExtra what its detour has been charged.
	last      uint8
	lastExtra int
}

func (p *partial) add(side board.Side, kind board.Kind, sq uint) {
	p.units[side&1].Toggle(kind, bitboard.Of(sq))
	p.occupied |= bitboard.Of(sq)
	p.men[side&1] |= bitboard.Of(sq)
}

// attackers returns the units of a side that attack a square.
func (p *partial) attackers(side board.Side, sq uint, occupied uint64) uint64 {
	return p.units[side&1].Attackers(side, sq, occupied)
}

// A flaw is a move that the defender has in a partial position.
type flaw struct {
	from, to uint
	// pushes marks a pawn's move straight ahead, which any unit can block.
	pushes bool
}

// flights returns the squares to which the defender's king can go.
func (e *enumerator) flights(p *partial) uint64 {
	return e.field &^ (p.men[e.defender&1] | e.holes |
		p.units[e.attacker&1].Guarded(e.attacker, p.occupied&^bitboard.Of(e.king)))
}

// defence finds a legal move of a unit of the defender other than its king. Moves en passant are not
// looked for, which only lets more mate positions pass.
func (e *enumerator) defence(p *partial, checkers uint64) (found flaw, ok bool) {
	allowed := ^(p.men[e.defender&1] | e.holes)
	if checkers&(checkers-1) != 0 {
		return found, false
	} else if checkers != 0 {
		allowed = checkers | orthodox.Between(e.king, bitboard.Lowest(checkers))
	}
	own, best := &p.units[e.defender&1], 99
	for from := range bitboard.Indices(p.men[e.defender&1] &^ own.King) {
		kind, pushes := own.KindAt(from), uint64(0)
		targets := orthodox.Attacks(board.Piece{Side: e.defender, Kind: kind}, from, p.occupied)
		if kind == board.Pawn {
			pushes = e.pushes(from, p.occupied)
			targets = targets&p.occupied | pushes
		}
		for to := range bitboard.Indices(targets & allowed) {
			// The shorter the move, the fewer ways there are to stop it.
			length := bits.OnesCount64(orthodox.Between(from, to))
			after := p.occupied&^bitboard.Of(from) | bitboard.Of(to)
			if length < best && p.attackers(e.attacker, e.king, after)&^bitboard.Of(to) == 0 {
				found = flaw{from, to, pushes&bitboard.Of(to) != 0}
				ok, best = true, length
				if length == 0 {
					return found, true
				}
			}
		}
	}
	return found, ok
}

func (e *enumerator) pushes(from uint, occupied uint64) uint64 {
	forward := 8 * e.defender.Forward()
	step := bitboard.Of(uint(int(from)+forward)) &^ occupied
	if from/8 == 1+5*uint(e.defender) {
		step |= bits.RotateLeft64(step, forward) &^ occupied
	}
	return step
}
