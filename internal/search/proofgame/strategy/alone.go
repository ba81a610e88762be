package strategy

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// This file plays one side alone, with no enemy but the units that stand still. Whatever it can play
// in the real game it can play alone, so a position in which it runs out of moves alone is dead. That
// finds every wrong order of one side's moves, once for all positions of the other side.
//
// The same holds for any part of the side. A conflict group is a few units that have been seen to stand
// in each other's way. The free moves that a group needs by itself are a lower bound for the whole, and
// groups that share no unit add up. They are small enough to solve exactly, and spare the search
// from proving the same obstruction again for each order of all the other moves.

// stuck is the free moves needed by a side that cannot finish with those it has.
const stuck = transposition.Never

// viable reports whether the side could finish its strategy alone.
func (p *pairSearch) viable(a *sideState) bool {
	return a.canSpend() && p.detour(a, whole).free != stuck
}

// canSpend reports whether an odd number of free moves could be used up. Without a unit that can lose
// a tempo, the side would have a move left over, and it may not pass.
func (a *sideState) canSpend() bool {
	if a.free%2 == 0 {
		return true
	}
	for units := a.mobile; units != 0; units &= units - 1 {
		u := bits.TrailingZeros(units) % maxUnits
		for st, sq := a.stages[u], a.at[u]; st != nil; st, sq = st.next, st.square {
			if st.action < castles && (st.way.Tempo&bitboard.Of(sq) != 0 || a.free > 1 && st.kind > board.Knight) {
				return true
			}
		}
	}
	return false
}

// whole is the index of the group that holds all units.
const whole = 0

// detour returns a number of free moves with which the units of a group finish. If they have too few, it returns
// stuck and the culprits. The side holds no other units. In the table, Proved is one more than the free moves that do.
func (p *pairSearch) detour(a *sideState, scope int) groupCost {
	if a.need == 0 {
		return groupCost{}
	}
	key := a.key.With(a.salt)
	known := p.table.Lookup(key)
	switch {
	case known.Proved <= a.free+1:
		return groupCost{free: known.Proved - 1}
	case known.Refuted > a.free || p.halt.Load():
		return groupCost{stuck, a.mobile}
	}
	if r := p.refutation(key); r.least() > a.free {
		return groupCost{stuck, a.culprits(r)}
	}
	p.count()
	nodes := p.nodes
	found := p.searchAlone(a, scope)
	switch work := p.nodes - nodes + aloneWorth; {
	case found.free != stuck:
		p.table.Store(key, transposition.Bounds{Proved: found.free + 1}, work)
	case p.halt.Load():
	case a.free < mostRefuted:
		p.table.StoreValue(refutationKey(key), int(a.refutation(found.units)), work)
	default:
		p.table.Store(key, transposition.Bounds{Refuted: a.free + 1, Proved: transposition.Never}, work)
	}
	return found
}

// aloneWorth keeps these facts in the table a little longer, since each is asked for many times.
const aloneWorth = 8

// searchAlone tries only the moves of the suspects: at first a unit that has yet to move, then also the units that
// block a suspect or are to blame for the failure of its move. If all fail, the suspects are the culprits: by
// themselves they must move, and each of their moves is blocked or refuted by some of them.
func (p *pairSearch) searchAlone(a *sideState, scope int) groupCost {
	due := p.groupCosts(a, scope)
	if due.free > a.free {
		return groupCost{stuck, due.units}
	}
	suspects := due.units
	if suspects == 0 {
		suspects = a.firstSuspect()
	}
	// The units whose direct moves have been tried, those whose detours have, and those whose blockers are suspects.
	var direct, indirect, unblocked uint
	for {
		var found groupCost
		var settled bool
		switch {
		case suspects&^direct != 0:
			u := firstUnit(suspects &^ direct)
			direct |= 1 << u
			found, settled = p.tryAlone(a, scope, u, 0)
			if !settled {
				found.units = p.withBlockers(a, suspects|found.units, u, 0)
			}
		case a.free > 0 && suspects&^indirect != 0:
			u := firstUnit(suspects &^ indirect)
			indirect |= 1 << u
			if free := due.leaves(a, u); free > 0 {
				found, settled = p.tryAlone(a, scope, u, free)
			}
		case a.free > 0 && suspects&^unblocked != 0:
			u := firstUnit(suspects &^ unblocked)
			unblocked |= 1 << u
			found.units = p.withBlockers(a, suspects, u, due.leaves(a, u))
		default:
			a.remember(suspects)
			return groupCost{stuck, suspects}
		}
		if settled {
			return found
		}
		suspects |= found.units
	}
}

// tryAlone plays the direct moves of a unit or, given free moves, its detours. It settles the position if one finishes,
// or if one fails for a reason that was there before. Otherwise it returns the culprits of all.
func (p *pairSearch) tryAlone(a *sideState, scope int, u uint8, free int) (found groupCost, settled bool) {
	start, before := len(p.stack), a.totals
	p.stack = a.movesOf(p.stack, u, a.solid|a.obstacles, a.solid, free)
	for _, m := range p.stack[start:] {
		if free > 0 && a.waste(m) == 0 {
			continue
		}
		st := a.play(m)
		rest, spent := p.detour(a, scope), before.free-a.free
		a.takeBack(m, st, &before)
		if rest.free != stuck {
			found, settled = groupCost{free: rest.free + spent}, true
			break
		}
		if spent == 0 && rest.units>>u&1 == 0 && st.action != castles {
			found, settled = rest, true
			break
		}
		found.units |= rest.units
	}
	p.stack = p.stack[:start]
	return found, settled
}

// isolate takes all but some units from the side.
func (a *sideState) isolate(units uint) {
	all := a.totals
	a.totals = totals{mobile: all.mobile & units, free: all.free}
	for rest := a.mobile; rest != 0; rest &= rest - 1 {
		u := uint8(bits.TrailingZeros(rest)) % maxUnits
		a.enter(u, a.stages[u], a.at[u])
		a.need += a.needs(int(u))
	}
}

// groupCost is the free moves that some groups need together, and their units.
type groupCost struct {
	free  int
	units uint
}

// allows reports whether a move leaves enough to pay the cost, which a move by another unit does not lessen.
func (d groupCost) allows(a *sideState, m move) bool {
	return a.waste(m) <= d.leaves(a, m.unit)
}

// leaves returns the free moves that a unit can use.
func (d groupCost) leaves(a *sideState, u uint8) int {
	if d.units>>u&1 != 0 {
		return a.free
	}
	return a.free - d.free
}

// groupCosts adds up what the groups within a group need, as far as they share no unit that could spend a free move.
func (p *pairSearch) groupCosts(a *sideState, scope int) (total groupCost) {
	var costs [maxUnits]groupCost
	n := 0
	for _, inner := range a.groups[scope].inner {
		switch d := p.groupNeeds(a, inner); {
		case d.free == stuck:
			return d
		case d.free > 0 && n < len(costs):
			i := n
			for n++; i > 0 && costs[i-1].free < d.free; i-- {
				costs[i] = costs[i-1]
			}
			costs[i] = d
		}
	}
	if n < 2 {
		return costs[0]
	}
	spenders := a.spenders()
	for _, d := range costs[:n] {
		if d.units&total.units&spenders == 0 {
			total = groupCost{total.free + d.free, total.units | d.units}
		}
	}
	return total
}

// exactCost is the most free moves for which the need of a group is worked out exactly. Each one
// more costs several times as much, so beyond it only the moves at hand are tried.
const exactCost = 2

// groupNeeds returns a lower bound on the free moves that a group needs by itself, or stuck, and the culprits.
func (p *pairSearch) groupNeeds(a *sideState, scope int) groupCost {
	key := a.groupKey(a.groups[scope].units)
	slot := &p.recent[key.Lo%uint64(len(p.recent))]
	known := *slot
	if known.key != key {
		known = groupFact{key: key, enough: stuck}
	}
	if free := int16(a.free); known.least <= free && known.enough > free {
		all := a.totals
		a.isolate(a.groups[scope].units)
		for known.least <= free && known.enough > free {
			a.free = int(known.least)
			if known.least > exactCost {
				a.free = all.free
			}
			if found := p.detour(a, scope); found.free == stuck {
				known.least, known.culprits = int16(a.free+1), uint16(found.units)
			} else {
				known.enough = int16(found.free)
			}
		}
		a.totals = all
		if !p.halt.Load() {
			*slot = known
		}
	}
	if int(known.least) > a.free {
		return groupCost{stuck, uint(known.culprits)}
	}
	return groupCost{int(known.least), uint(known.culprits)}
}

// groupFact bounds the free moves that a group needs. The latest are kept at hand, since the table is far slower.
type groupFact struct {
	key           game.Key
	least, enough int16
	culprits      uint16
}

// groupKey stands for the places and routes of some units. Unlike the key of a side, it tells like units apart.
func (a *sideState) groupKey(units uint) game.Key {
	key := a.salt
	for units &= a.mobile; units != 0; units &= units - 1 {
		u := firstUnit(units)
		unit := a.stages[u].keyOn(a.at[u])
		key.Hi, key.Lo = key.Hi+bits.RotateLeft64(unit.Hi, int(u)), key.Lo+bits.RotateLeft64(unit.Lo, int(u))
	}
	return key
}

// capturedUnits returns the units that have been captured. Those that will be are always mobile until then.
func (a *sideState) capturedUnits(t *totals) uint { return a.victims &^ t.mobile }
