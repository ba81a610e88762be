package bound

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// A side without a free move, and with nothing to capture, has few moves to choose from. If all of them are borrowed
// and the sides alternate, the opponent must leave a donor for one of them. This loses nothing, because the side can
// neither wait nor stop short of the diagram.

// Alternate tells the bound that the sides move in turn, and never pass.
func (d *Borrowing) Alternate() { d.alternates = true }

// replyTest tells whether a quiet move leaves a donor for the reply. The zero value lets every move pass.
type replyTest struct {
	// wanted holds, by sort, the squares on which it is a donor for some reply.
	wanted []uint64
	// ready holds the squares on which such a donor stands now.
	ready uint64
}

func (r *replyTest) passes(sort uint8, from, to board.Square) bool {
	return r.wanted == nil || r.ready&^bitboard.Of(from) != 0 || r.wanted[sort]&bitboard.Of(to) != 0
}

// replyTestFor works on the position last read.
func (d *Borrowing) replyTestFor(replier board.Side, moves [2]int) (r replyTest) {
	t, left := d.termsOf(replier, moves), moves[replier&1]
	if !d.alternates || left <= 0 || d.spare(replier) != 0 || d.needs(t) != left {
		return r
	}
	key := d.sideKey(replier, moves).With(game.KeyOf(1<<33 | uint64(t.index())))
	wanted, known := d.replies.recall(key, key.Lo, mostAssignments)
	if !known {
		*wanted = d.donorsForReply(t, moves)
	}
	r.wanted = *wanted
	if r.wanted != nil {
		for sq := range bitboard.Squares(d.men[0] | d.men[1]) {
			r.ready |= r.wanted[d.sorts[sq]] & bitboard.Of(sq)
		}
	}
	return r
}

// donorsForReply returns nil if the side may have a move that needs no donor.
func (d *Borrowing) donorsForReply(t terms, moves [2]int) []uint64 {
	men, leeway := d.men[t.side&1], d.leewayOf(t.side, moves)
	if leeway.movers != men || d.affordsCastling(t, moves[t.side&1]) {
		return nil
	}
	wanted := make([]uint64, len(d.Sorts))
	for from := range bitboard.Squares(men &^ leeway.idle) {
		ends := leeway.ends[bits.OnesCount64(men&(bitboard.Of(from)-1))]
		if d.walksTo(from, d.sorts[from], ends) {
			return nil
		}
		for sort := range bitboard.Squares(d.relaxed.donors[t.side&1]) {
			if d.walksTo(from, uint8(sort), ends) {
				wanted[sort] |= d.relaxed.nodes[d.sorts[from]][from].donor
			}
		}
	}
	return wanted
}

// walksTo reports whether a unit gets to one of some squares by the walk of a sort, past the units of its own side.
func (d *Borrowing) walksTo(from board.Square, walk uint8, ends uint64) bool {
	side := d.Sorts[d.sorts[from]].Side
	ways, others := d.Table(side, d.Sorts[walk].Kind).From[from], d.men[side&1]&^bitboard.Of(from)
	for i := range ways {
		w := &ways[i]
		if w.Quiet && ends&bitboard.Of(w.To) != 0 && w.Crossed.Minus(w.Hurdles).With(w.To).Bits()&others == 0 {
			return true
		}
	}
	return false
}

// affordsCastling is false only if a side that castles now cannot finish in so many moves.
func (d *Borrowing) affordsCastling(t terms, moves int) (affords bool) {
	home, arrivals := d.relaxed.homes[t.side&1], d.castlingArrivals(t.side)
	if arrivals == 0 || d.men[t.side&1]&bitboard.Of(home) == 0 {
		return arrivals != 0
	}
	king := d.sorts[home]
	d.toggle(t.side, king, home)
	for to := range bitboard.Squares(arrivals) {
		standing := d.sorts[to]
		if d.men[t.side&1]&bitboard.Of(to) != 0 {
			affords = affords || d.relaxed.nodes[standing][to].escorted != 0 // in Chess960 the rook may stand there
			continue
		}
		// The assignment takes the rook along for nothing.
		d.toggle(t.side, king, to)
		affords = affords || d.assign(t) < moves
		d.toggle(t.side, king, to)
		d.sorts[to] = standing
	}
	d.toggle(t.side, king, home)
	return affords
}
