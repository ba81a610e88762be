package bound

import (
	"github.com/kelpie-chess/kelpie/internal/assignment"
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// The assignment bound takes each capture and each rebirth for granted. The bound in this file asks the other side.
// It loses nothing, because a capture needs a square that the captor and the victim can both reach, each within the
// free moves of its own side. Squares are those on which the captor arrives.

// meetings holds what one goroutine knows of the captures that the sides can afford.
type meetings struct {
	prospects memo[game.Key, *prospect]
	interned  map[prospect]*prospect
	routes    memo[uint64, contacts]
	reaches   map[uint64]movegraph.Layers
	// extra is the scratch space of findExtras.
	extra *[mostMeeting][mostMeeting]int16
}

const (
	// A side with more units, or more free moves, is taken to meet the other anywhere.
	mostMeeting   = 16
	mostFreeMoves = 5
	mostRebirths  = 8
	// A side's demands beyond so many are dropped.
	mostMeetings = 4
	// So many distinct prospects are kept.
	mostProspects = 1 << 15
)

// contacts holds the squares on which some units can capture, and those on which they can be captured.
type contacts struct {
	takes, gives uint64
	// removes holds the squares on which they can capture, or make an enemy vanish by an attack.
	removes uint64
	// lostAs holds the kinds as which they can leave the board.
	lostAs kindSet
}

func (c *contacts) add(more contacts) {
	c.takes |= more.takes
	c.gives |= more.gives
	c.removes |= more.removes
	c.lostAs |= more.lostAs
}

// prospect is what a side can do about captures, and what it has to.
type prospect struct {
	contacts
	// The side must capture on a square of each set in mustTake, and be captured on one of each in mustGive.
	mustTake, mustGive demandedSquares
	// captures is the fewest that it makes, and victims the fewest that it suffers.
	captures, victims int16
	// casualties is nil unless a capture removes a unit of its victim's kind.
	casualties *casualties
}

type demandedSquares struct {
	sets  [mostMeetings]uint64
	count uint8
}

// add drops a set that a smaller one makes needless.
func (d *demandedSquares) add(squares uint64) {
	for _, set := range d.sets[:d.count] {
		if set&^squares == 0 {
			return
		}
	}
	if d.count < mostMeetings {
		d.sets[d.count] = squares
		d.count++
	}
}

func (d *demandedSquares) areMetBy(squares uint64) bool {
	for _, set := range d.sets[:d.count] {
		if set&squares == 0 {
			return false
		}
	}
	return true
}

func (f *fairyTarget) prepareMeetings(g fairy.Tuned) {
	f.meets = !f.joint && !f.Exchanges && !f.Overruns && !f.Drifts && f.Offspring == nil && !f.returnsAnywhere()
	if !f.meets {
		return
	}
	if f.Strays || f.LostBy == movegraph.Attack {
		f.strikes = make([][64]uint64, len(f.Sorts))
		for sort, u := range f.Sorts {
			for sq := range board.Square(g.Size()) {
				f.strikes[sort][sq] = g.CapturesFrom(fairy.Node{Unit: u, Square: sq}).Bits()
			}
		}
	}
	f.crossed = make([][64]uint64, len(f.Sorts))
	bySide := [2][]board.Set{g.CrossedTo(board.White), g.CrossedTo(board.Black)}
	for sort, u := range f.Sorts {
		for sq, crossed := range bySide[u.Side&1] {
			if piece.IsPawn(u.Kind) || f.changesSort>>sq&1 != 0 {
				f.crossed[sort][sq] = crossed.Bits()
			}
		}
	}
}

// returnsAnywhere reports whether some victim has so many squares of rebirth that the test would cost more than it
// saves.
func (f *fairyTarget) returnsAnywhere() bool {
	for _, bySquare := range f.Edges {
		for _, edges := range bySquare {
			for _, e := range edges {
				if e.By == movegraph.BeingTaken && e.To.Count() > mostRebirths {
					return true
				}
			}
		}
	}
	return false
}

// mayMeet is false only if a side, in the position last read, needs a capture that the other cannot afford.
func (c *Fairy) mayMeet(moves [2]int) bool {
	if !c.needsMeetings() {
		return true
	}
	white, black := c.prospectOf(board.White, moves), c.prospectOf(board.Black, moves)
	return c.isMet(board.White, white, black, moves) && c.isMet(board.Black, black, white, moves)
}

// needsMeetings is false if the test is off, or no capture is left to make.
func (c *Fairy) needsMeetings() bool {
	return c.meets && (c.Returns || c.spare(board.White) > 0 || c.spare(board.Black) > 0)
}

// isMet reports whether the other side can do what a side needs of it.
func (c *Fairy) isMet(side board.Side, own, other *prospect, moves [2]int) bool {
	return own.mustTake.areMetBy(other.gives) && own.mustGive.areMetBy(other.removes) && own.mayLose(other) &&
		int(own.victims) <= moves[side&1^1] && (c.Returns || int(own.captures) <= c.spare(side))
}

func (c *Fairy) prospectOf(side board.Side, moves [2]int) *prospect {
	t, key := c.termsOf(side, moves), c.sideKeys[side&1]
	key.Lo += uint64(moves[side&1]*allTerms+t.index()) + 1
	p, known := c.prospects.recall(key, key.Lo, mostAssignments)
	if !known {
		*p = c.intern(c.findProspect(t, moves[side&1]))
	}
	return *p
}

// intern lets equal prospects share their memory.
func (c *meetings) intern(p prospect) *prospect {
	kept := c.interned[p]
	if kept == nil {
		if c.interned == nil || len(c.interned) >= mostProspects {
			c.interned = map[prospect]*prospect{}
		}
		kept = new(p)
		c.interned[p] = kept
	}
	return kept
}

// findProspect tries each unit on each square of the diagram, with the moves that the other units then leave to it.
func (c *Fairy) findProspect(t terms, moves int) (p prospect) {
	var room [64]node
	var targetRoom [64]board.Square
	units, targets := room[:0], targetRoom[:0]
	for sq := range bitboard.Squares(c.men[t.side&1]) {
		units = append(units, node{c.sorts[sq], sq})
	}
	for sq := range bitboard.Squares(c.owned[t.side&1]) {
		targets = append(targets, sq)
	}
	surcharge := c.settleCastling(&t, moves)
	quiet, mortal := t, t
	quiet.captures, mortal.reborn = 0, false
	mustTake, mustGive := c.needs(quiet) > moves, c.needs(mortal) > moves
	if mustTake && !c.Returns && t.captures > 0 {
		p.captures = int16(c.costs(units, c.owned[t.side&1], c.capturesTo).Cheapest())
	}
	m := c.costs(units, c.owned[t.side&1], func(target board.Square) movegraph.Table { return c.to(target, t).table })
	free := moves - m.Cheapest()
	if free < 0 || free > mostFreeMoves || len(units) > mostMeeting {
		p.contacts = contacts{takes: bitboard.All, gives: bitboard.All, removes: bitboard.All}
		return p
	}
	c.findExtras(m, free)
	var kinds [kindClasses]kindProspect
	// Unless a loss takes an attack, the other side need not come near a unit that vanishes.
	sought := !c.Losses || c.LostBy == movegraph.Attack
	for i, u := range units {
		var all contacts
		kind := &kinds[classOf(c.Sorts[u.sort].Kind)]
		kind.units++
		takes, gives := true, true
		for j := range units {
			row := m.RowOf(j)
			own := free - int(c.extra[j][i]) + costOf(m, m.RowOf(i), i)
			if !c.Sorts[u.sort].IsRoyal() {
				own -= surcharge
			}
			if cost := costOf(m, row, i); cost >= far || own < cost {
				continue
			}
			if row < 0 {
				found := c.contactsOn(route{u, board.NoSquare, uint8(own), t})
				all.add(found)
				kind.lost.add(found)
				takes, gives = false, gives && sought
				continue
			}
			kind.rows |= 1 << row
			all.add(c.contactsOn(route{u, targets[row], uint8(own), t}))
			takes = takes && int(c.to(targets[row], quiet).table[u.sort][u.square&63]) > own
			gives = gives && int(c.to(targets[row], mortal).table[u.sort][u.square&63]) > own
		}
		p.add(all)
		if takes {
			p.mustTake.add(all.takes)
		}
		if gives {
			p.mustGive.add(all.gives)
		}
		if gives && c.LostBy != movegraph.Attack {
			p.victims++
		}
	}
	if mustTake {
		p.mustTake.add(p.takes)
	}
	if len(units) > len(targets) && sought {
		p.demandVictims(&kinds)
	}
	if c.LostBy == movegraph.LikeCapture {
		p.casualties = casualtiesOf(&kinds)
	}
	if mustGive && t.reborn {
		p.mustGive.add(p.gives)
	}
	return p
}

// settleCastling takes castling out of the terms if the side cannot afford it. If the side cannot do without, it
// returns the free moves that this costs the king.
func (c *Fairy) settleCastling(t *terms, moves int) (surcharge int) {
	if !t.castles || c.kingTargets[t.side] == board.NoSquare {
		return 0
	}
	without := *t
	without.castles = false
	_, surcharge = c.castlingCost(*t)
	switch {
	case c.needs(without) > moves:
		return surcharge
	case c.assign(*t)+surcharge > moves:
		*t = without
	}
	return 0
}

// costOf returns what a unit pays for a row. One that is left over pays nothing.
func costOf(m *assignment.Matrix, row, unit int) int {
	if row < 0 {
		return 0
	}
	return int(m.Cost[row][unit])
}

// findExtras works out extra[j][i] for the assignment just found: how many more moves the other units need if unit i
// takes the row of unit j. They pass their rows along a shortest path, which the Floyd-Warshall algorithm finds.
// A path that wastes more than so many moves, net of the prices of the rows, may be given as longer than it is.
func (c *Fairy) findExtras(m *assignment.Matrix, mostWasted int) {
	if c.extra == nil {
		c.extra = new([mostMeeting][mostMeeting]int16)
	}
	extra, n := c.extra, m.Columns
	var rows [mostMeeting]int
	var prices [mostMeeting]int16
	for i := range n {
		if rows[i] = m.RowOf(i); rows[i] >= 0 {
			prices[i] = int16(m.Price(rows[i]))
		}
	}
	// Net of prices no step gains, so only the short ones need be followed. Short has a bit for each of them.
	var short [mostMeeting]uint64
	for i := range n {
		now := int16(costOf(m, rows[i], i)) - prices[i]
		for j, row := range rows[:n] {
			extra[i][j] = assignment.Impossible
			if cost := costOf(m, row, i); cost < far && int(int16(cost)-prices[j]-now) <= mostWasted {
				extra[i][j] = int16(cost) - prices[j] - now
				short[i] |= 1 << j
			}
		}
		short[i] &^= 1 << i
	}
	for via := range n {
		for i := 0; i < n && short[via] != 0; i++ {
			if short[i]>>via&1 == 0 {
				continue
			}
			for j := range bitboard.Indices(short[via]) {
				if both := extra[i][via] + extra[via][j%mostMeeting]; both < extra[i][j%mostMeeting] &&
					int(both) <= mostWasted {
					extra[i][j%mostMeeting] = both
					short[i] |= 1 << j
				}
			}
		}
	}
	for i := range n {
		for j := range n {
			extra[i][j] += prices[j] - prices[i]
		}
	}
}

// capturesTo returns the fewest captures with which each node fills a square of the diagram, if no victim returns.
func (f *fairyTarget) capturesTo(target board.Square) movegraph.Table {
	slot := &f.knownCaptures[target&63]
	table := slot.Load()
	if table == nil {
		metric := movegraph.Metric{Paid: movegraph.OwnCapture, Free: movegraph.OwnMove | movegraph.Escorting}
		table = new(f.reversed().Distances(f.fillers(target), metric).Table(far))
		slot.Store(table)
	}
	return *table
}
