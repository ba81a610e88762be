package bound

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// The move graph takes every borrowed move for granted. The bound in this file also counts the moves of the donors.
// It loses nothing, because a unit that borrows needs a donor on a known square: one that stands there now, or gets
// there by a move of either side. A side with few free moves can avoid or supply only few of its donors, and the other
// side must find the moves for the rest.

// Borrowing is a Fairy under a rule that lends walks.
type Borrowing struct {
	*Fairy
	relaxed lagrangian
	finder  demandFinder

	// A demand depends on one side's units alone, and so does whether a given demand can be met.
	demands  memo[game.Key, *demand]
	afforded memo[game.Key, bool]
	distinct map[game.Key]*demand
	replies  memo[game.Key, []uint64]

	alternates bool
}

// infeasible stands for the demand of a side that has too few moves even with every donor in place. It has no choices.
var infeasible = new(demand)

// WithDonors returns c with the moves of donors in its bound.
// It returns nil if c is nil, or its rules do more or less than lend walks.
func WithDonors(c *Fairy) *Borrowing {
	if c == nil || c.joint || c.Losses || c.replenishes() || c.Escorts {
		return nil
	}
	donors, ok := c.Donors()
	if !ok {
		return nil
	}
	return &Borrowing{Fairy: c, relaxed: lagrangian{donorGraph: newDonorGraph(c.Tuned, c.fairyTarget, donors)}}
}

// Sharpest returns c with the moves of donors or with the walls in its bound, if that adds anything.
func (c *Fairy) Sharpest() game.BoundedTarget {
	if borrowing := WithDonors(c); borrowing != nil {
		return borrowing
	}
	if walled := c.walled(c.Tuned); walled != c.fairyTarget {
		return &Fairy{Tuned: c.Tuned, fairyTarget: walled}
	}
	return c
}

// Clone implements game.Game.
func (d *Borrowing) Clone() game.Game {
	relaxed := lagrangian{donorGraph: d.relaxed.donorGraph}
	return &Borrowing{Fairy: d.Fairy.Clone().(*Fairy), relaxed: relaxed, alternates: d.alternates}
}

// MayArrive implements game.Bounder.
func (d *Borrowing) MayArrive(moves [2]int) bool {
	return d.Fairy.MayArrive(moves) && d.hasDonors(moves)
}

// hasDonors is false only if a side, in the position last read, cannot meet the demand of the other.
func (d *Borrowing) hasDonors(moves [2]int) bool {
	side := d.ToMove()
	return d.affords(side.Other(), moves, d.demandOf(side, moves)) &&
		d.affords(side, moves, d.demandOf(side.Other(), moves))
}

// Approaches implements game.Bounder. A quiet move is judged with the rights to castle that it may end.
func (d *Borrowing) Approaches(moves [2]int, buffer []game.Move) []game.Move {
	d.readPosition()
	side := d.ToMove() & 1
	reply := d.replyTestFor(side.Other(), moves)
	leeway := d.leewayOf(side, moves)
	moves[side]--
	t, victims, theirs := d.termsOf(side, moves), d.spare(side), d.demandOf(side.Other(), moves)
	steps := stepTest{Fairy: d.Fairy, leeway: leeway, terms: t, moves: moves}
	return d.LegalWhere(d.idleUnits(leeway), func(m fairy.Move) bool {
		if !d.IsPlain(m) {
			return true
		}
		if !leeway.allows(m) {
			return false
		}
		if m.Captures() || victims > moves[side] {
			return m.Captures() && victims > 0
		}
		sort := d.sorts[m.From()&63]
		if !reply.passes(sort, m.From(), m.To()) || !steps.passes(m) {
			return false
		}
		d.toggle(side, sort, m.From())
		d.toggle(side, sort, m.To())
		wanted := d.affords(side, moves, theirs) && d.affords(side.Other(), moves, d.demandOf(side, moves))
		d.toggle(side, sort, m.To())
		d.toggle(side, sort, m.From())
		return wanted
	}, buffer)
}

// sideKey identifies all that the relaxation of a side depends on.
func (d *Borrowing) sideKey(side board.Side, moves [2]int) game.Key {
	state := 1<<32 | uint64(moves[side&1])<<8 | uint64(side)<<4
	for wing := board.QueenSide; wing <= board.KingSide; wing++ {
		if d.HasRights(side, wing) {
			state |= 1 << wing
		}
	}
	if d.spare(side) > 0 {
		state |= 1 << 2
	}
	return d.sideKeys[side&1].With(game.KeyOf(state))
}

// demandOf returns the demand of a side in the position last read, or nil if none is known.
func (d *Borrowing) demandOf(side board.Side, moves [2]int) *demand {
	key := d.sideKey(side, moves)
	needed, known := d.demands.recall(key, key.Lo, mostDonorAnswers)
	if !known {
		*needed = d.findDemand(side, moves[side&1])
	}
	return *needed
}

func (d *Borrowing) findDemand(side board.Side, moves int) *demand {
	d.relaxed.relax(d.Fairy, side, moves)
	if d.relaxed.free < 0 {
		return infeasible
	}
	b := &d.finder
	if d.relaxed.free > horizon || !b.find(&d.relaxed, d.spare(side) > 0) {
		return nil
	}
	needed := d.distinct[b.key]
	if needed == nil {
		if d.distinct == nil || len(d.distinct) >= mostDemands {
			d.distinct = map[game.Key]*demand{}
		}
		needed = &demand{slices.Clone(b.wanted), slices.Clone(b.choices), b.key}
		d.distinct[b.key] = needed
	}
	return needed
}

// affords is false only if a side, in the position last read, cannot meet the demand of the other.
func (d *Borrowing) affords(side board.Side, moves [2]int, needed *demand) bool {
	if needed == nil || needed == infeasible {
		return needed == nil
	}
	key := d.sideKey(side, moves).With(needed.key)
	affords, known := d.afforded.recall(key, key.Lo, mostDonorAnswers)
	if !known {
		d.relaxed.relax(d.Fairy, side, moves[side&1])
		*affords = d.relaxed.affords(needed)
	}
	return *affords
}

// mostDemands is how many distinct demands are kept, so that equal ones share their memory.
const mostDemands = 1 << 14
