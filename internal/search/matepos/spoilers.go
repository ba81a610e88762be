package matepos

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// A spoiler is a free unit that cannot stay where it now is: its square is needed, or it would parry the mate from
// there, wherever the other free units go. Each spoiler must spend a spare move or be captured.

// outline is what the search for spoilers needs to know of a mate position.
type outline struct {
	occupied, clear uint64
	// parries holds the checking unit and its line. It is empty in a double check and in stalemate.
	parries uint64
	// pinned holds the squares on which a placed unit might pin a free one.
	pinned uint64
	// departures holds the squares from which the mating move might come.
	departures uint64
	king       uint8
}

func (e *enumerator) outlineOf(p *partial) outline {
	o := outline{occupied: p.occupied, clear: p.clear, departures: bitboard.All, king: uint8(e.king)}
	if e.stalemate || p.checking&(p.checking-1) != 0 {
		return o
	}
	checker := bitboard.Lowest(p.checking)
	o.parries = p.checking | orthodox.Between(checker, e.king)
	for sq := range bitboard.Indices(p.units[e.attacker&1].Diagonal | p.units[e.attacker&1].Straight) {
		if line := orthodox.Between(sq, e.king); line&p.occupied == 0 {
			o.pinned |= line
		}
	}
	if u := p.last % maxUnits; p.last != maxUnits && e.kinds[u] != board.Pawn {
		o.departures = orthodox.Attacks(board.Piece{Kind: e.as[u]}, checker, p.occupied)
	}
	return o
}

// canRemoveSpoilers reports whether both sides can afford to be rid of their spoilers.
func (r *router) canRemoveSpoilers(mate *target) bool {
	o := &r.list.outlines[mate.position]
	for side := board.White; side <= board.Black; side++ {
		idle := r.alive[side] &^ (r.survivors | r.due)
		if bits.OnesCount32(idle) <= r.slack[side] {
			continue
		}
		var spoilers uint32
		for u := range unitsOf(idle) {
			if bitboard.Of(r.square(u))&(o.occupied|o.clear)&^r.list.castling != 0 {
				spoilers |= 1 << u
			}
		}
		if side == r.list.defender && o.parries != 0 {
			spoilers |= r.parriers(o, idle&^spoilers, mate.last != maxUnits)
		}
		if !r.canRemove(side, spoilers) {
			return false
		}
	}
	return true
}

func (r *router) canRemove(side board.Side, spoilers uint32) bool {
	captures := bits.OnesCount32(spoilers) - r.slack[side&1]
	if captures <= 0 {
		return true
	}
	if captures > r.budget[side&1^1] {
		return false
	}
	threatened := r.captureSquares(side.Other())
	for u := range unitsOf(spoilers & r.victims(side)) {
		if threatened&withPassing(bitboard.Of(r.square(u)), r.kinds[u%maxUnits], side) != 0 {
			captures--
		}
	}
	return captures <= 0
}

// parriers returns those of the defender's units that are sure to parry the mate if they stay where they are.
func (r *router) parriers(o *outline, idle uint32, lastIsKnown bool) (sure uint32) {
	defender := r.list.defender
	for u := range unitsOf(idle) {
		if r.parries(o, u, o.occupied) {
			sure |= 1 << u
		}
	}
	if sure == 0 {
		return 0
	}
	screens, pinned, doubleCheck := r.freeAttackers(o, lastIsKnown)
	if doubleCheck {
		return 0
	}
	if r.slack[defender&1] > 0 {
		screens = bitboard.All
	} else {
		for u := range unitsOf(r.victims(defender)) {
			screens |= bitboard.Of(r.square(u))
			if r.due>>u&1 != 0 || r.list.castling&bitboard.Of(r.square(u)) != 0 {
				screens |= r.optionsOf(defender, u).reach(board.NoKind, int(r.due>>u&1))
			}
		}
	}
	for u := range unitsOf(sure) {
		if bitboard.Of(r.square(u))&(pinned|r.list.castling) != 0 || !r.parries(o, u, o.occupied|screens&^o.clear) {
			sure &^= 1 << u
		}
	}
	return sure
}

// parries reports whether a unit of the defender could capture the checking unit or step into its line.
func (r *router) parries(o *outline, u uint, occupied uint64) bool {
	unit, sq := board.Piece{Side: r.list.defender, Kind: r.kinds[u%maxUnits]}, r.square(u)
	targets := orthodox.Attacks(unit, sq, occupied)
	if unit.Kind == board.Pawn {
		targets = targets&o.occupied | bits.RotateLeft64(bitboard.Of(sq), 8*unit.Side.Forward())&o.clear
	}
	return targets&o.parries != 0
}

// freeAttackers says where the attacker's free units might end, where they or the placed ones might pin, and whether
// one might give a second check. If the checking unit moves last, only that move can discover a second check.
func (r *router) freeAttackers(o *outline, lastIsKnown bool) (ends, pinned uint64, doubleCheck bool) {
	attacker, king := r.list.attacker, uint(o.king)
	var diagonal, straight, knights, pawns uint64
	for u := range unitsOf(r.alive[attacker&1] &^ r.survivors) {
		options, moves := r.optionsOf(attacker, u), r.slack[attacker&1]+int(r.due>>u&1)
		ends |= options.reach(board.NoKind, moves)
		diagonal |= options.reach(board.Bishop, moves) | options.reach(board.Queen, moves)
		straight |= options.reach(board.Rook, moves) | options.reach(board.Queen, moves)
		knights |= options.reach(board.Knight, moves)
		pawns |= options.reach(board.Pawn, moves)
	}
	open := ^(o.occupied | o.clear)
	leapers := knights&orthodox.Attacks(board.Piece{Kind: board.Knight}, king, 0) |
		pawns&orthodox.Attacks(board.Piece{Side: attacker.Other(), Kind: board.Pawn}, king, 0)
	riders := diagonal&orthodox.Attacks(board.Piece{Kind: board.Bishop}, king, o.occupied) |
		straight&orthodox.Attacks(board.Piece{Kind: board.Rook}, king, o.occupied)
	var lines uint64
	for sq := range bitboard.Indices(riders & open) {
		lines |= orthodox.Between(sq, king)
	}
	if lastIsKnown {
		return ends, o.pinned | lines, lines&o.departures != 0
	}
	return ends, o.pinned | lines, (leapers|riders)&open != 0
}
