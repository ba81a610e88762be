package bound

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/assignment"
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
)

// The bound in this file is that of orthodox.go for fairy games. It loses nothing, because each square of the diagram
// is filled by a unit of its own that is on the board now or is among the graph's offspring, and that gets there along
// its edges. Unless victims return or units are added, all captures together take just the units to spare.

// Fairy is a fairy game.Targeted that is also a game.Bounder.
type Fairy struct {
	fairy.Tuned
	*fairyTarget

	// These are the position as last read.
	units    [64]fairy.Unit
	sorts    [64]uint8
	men      [2]uint64
	sideKeys [2]game.Key
	// filled holds the squares of the diagram that have their units.
	filled uint64

	assigner
	known memo[game.Key, int]
	bills [len(tariffs)]bill
	meetings
	leeways
}

// NewFairy returns g with the diagram as its destination, or nil if its rules have not even a blank graph.
func NewFairy(g fairy.Tuned, diagram *board.Diagram) *Fairy {
	graph := g.AnyMoveGraph()
	if graph == nil {
		return nil
	}
	return &Fairy{Tuned: g, fairyTarget: newFairyTarget(g, graph, diagram)}
}

// IsTooFar is true only if the diagram differs from the position in more squares than so many moves can fill.
// It costs no graph, and so dismisses most Chess960 arrays at once.
func IsTooFar(g fairy.Tuned, diagram *board.Diagram, moves int) bool {
	fills := g.MostFills(moves)
	for sq, shown := range diagram.Units() {
		if !shown.Admits(g.At(sq)) {
			fills--
		}
	}
	return fills < 0
}

// Clone implements game.Game.
func (c *Fairy) Clone() game.Game {
	return &Fairy{Tuned: c.Tuned.Clone().(fairy.Tuned), fairyTarget: c.fairyTarget}
}

// Arrived implements game.Targeted.
func (c *Fairy) Arrived() bool {
	return c.Units().Count() == bits.OnesCount64(c.occupied) && game.Shows(c, c.diagram)
}

// Aim implements game.Bounder.
func (c *Fairy) Aim() game.Aim { return game.Aim{Goal: problem.ProofGame} }

func (c *Fairy) readPosition() {
	present := c.Units()
	for all := (c.men[0] | c.men[1] | present.Bits()) & c.ChangedFor(&c.units).Bits(); all != 0; all &= all - 1 {
		sq := board.Square(bits.TrailingZeros64(all) & 63)
		var u fairy.Unit
		if present.Has(sq) {
			u = c.Unit(sq)
		}
		if old := c.units[sq]; u != old {
			if !old.IsEmpty() {
				c.toggle(old.Side, c.sorts[sq], sq)
			}
			c.units[sq] = u
			if !u.IsEmpty() {
				c.toggle(u.Side, uint8(c.Sort(u)), sq)
			}
			if c.Blank {
				c.filled &^= bitboard.Of(sq)
				if !u.IsEmpty() && c.diagram.At(sq).Admits(c.At(sq)) {
					c.filled |= bitboard.Of(sq)
				}
			}
		}
	}
}

func (c *Fairy) toggle(side board.Side, sort uint8, sq board.Square) {
	c.sorts[sq&63] = sort
	c.men[side&1] ^= bitboard.Of(sq)
	c.sideKeys[side&1] = c.sideKeys[side&1].With(c.keys[sort][sq&63])
	c.filled ^= c.fills[sort] & bitboard.Of(sq)
}

// spare returns how many units a side may capture, and has to unless the graph has losses.
func (c *Fairy) spare(side board.Side) int {
	if c.joint {
		return bits.OnesCount64(c.men[0]|c.men[1]) - bits.OnesCount64(c.occupied)
	}
	return bits.OnesCount64(c.men[side&1^1]) - bits.OnesCount64(c.owned[side&1^1])
}

// replenishes reports whether more units can be captured than there are to spare.
func (c *Fairy) replenishes() bool { return c.Returns || c.Offspring != nil }

func (c *Fairy) termsOf(side board.Side, moves [2]int) terms {
	t := terms{side: side, captures: max(0, min(c.spare(side), anyCaptures))}
	if c.replenishes() {
		t.captures, t.reborn = anyCaptures, c.Returns && (c.joint || moves[side&1^1] > 0)
	}
	t.castles = c.MayYetCastle(side) || c.joint && c.MayYetCastle(side&1^1)
	return t
}

// MayArrive implements game.Bounder.
func (c *Fairy) MayArrive(moves [2]int) bool {
	if c.exchanges != nil {
		return c.mayArriveByExchanges(moves)
	}
	if !c.mayAssign(moves) {
		return false
	}
	if c.Blank || c.IsAwaiting() {
		return true
	}
	if c.Swaps && !c.mayFill(moves, c.EnPassantVictim() != board.NoSquare, sharpCount) {
		return false
	}
	// No declared rule fills a hole.
	holes := c.Occupied().Minus(c.Units()).Bits()
	return holes&c.occupied == 0 && c.hasArrivals(board.White, moves, 0) && c.hasArrivals(board.Black, moves, 0) &&
		c.mayExchange(moves[0]+moves[1]) && c.mayPayTolls(c.termsOf(board.White, moves), moves[0]) &&
		c.mayPayTolls(c.termsOf(board.Black, moves), moves[1]) && c.mayMeet(moves)
}

// mayAssign reads the position, and applies the counts of squares and the assignment bound.
func (c *Fairy) mayAssign(moves [2]int) bool {
	c.readPosition()
	if !c.margins(moves[0] + moves[1]).suffice() {
		return false
	}
	if c.Blank || c.IsAwaiting() {
		return true
	}
	if !c.mayFill(moves, c.EnPassantVictim() != board.NoSquare, steadyCount) {
		return false
	}
	// The side that has just moved is the likelier to have strayed.
	for _, side := range [...]board.Side{c.ToMove().Other(), c.ToMove()} {
		budget := moves[side]
		if c.joint {
			budget += moves[side^1]
		}
		if spare := c.spare(side); spare < 0 && c.Offspring == nil || spare > budget && !c.Losses {
			return false
		}
		// Where any unit may be converted, a side could leave all its work to the other.
		if !c.Converts && c.needs(c.termsOf(side, moves)) > moves[side] {
			return false
		}
	}
	return !c.joint || c.needs(c.termsOf(board.Neutral, moves)) <= moves[0]+moves[1]
}

// mayFill applies the counts that serve where victims return. Offered says that the next move may capture en passant.
func (c *Fairy) mayFill(moves [2]int, offered bool, by ringCount) bool {
	switch {
	case !c.Returns || c.Escorts || c.Drifts || c.Converts || c.Offspring != nil:
		return true
	case offered:
		moves[c.ToMove()&1]++
	}
	if c.Losses || c.Strays {
		return c.spareFills(moves) >= 0
	}
	return !c.Swaps || c.leastSwaps(by) <= moves[0]+moves[1]
}

// spareFills serves where rebirths make distances too short to tell. A move puts a unit on one square and a
// rebirth on another. But a capture ends where a unit stood, so together they fill just one square that was
// empty. En passant fills two, and undoes the double step before it.
func (c *Fairy) spareFills(moves [2]int) int {
	all, wrong := c.men[0]|c.men[1], c.occupied&^c.filled
	fills := moves[0] + moves[1]
	spare := 2*fills - bits.OnesCount64(wrong)
	if c.Strays {
		return spare
	}
	for side, castles := range c.castlingFills {
		if castles {
			fills += moves[side]
		}
	}
	return min(spare, fills-bits.OnesCount64(c.occupied&^all))
}

// Approaches implements game.Bounder. It judges a move first by the margins, and then by what its own side
// needs after it.
func (c *Fairy) Approaches(moves [2]int, buffer []game.Move) []game.Move {
	c.readPosition()
	side, margins := c.ToMove()&1, c.margins(moves[0]+moves[1])
	if c.Blank || c.IsAwaiting() {
		return c.LegalWhere(c.frozenUnits(&margins), margins.allow, buffer)
	}
	if c.exchanges != nil {
		return c.LegalWhere(board.Set{}, func(m fairy.Move) bool {
			return margins.allow(m) && c.mayPayAfter(m, moves[0]+moves[1]-1)
		}, buffer)
	}
	leeway := c.leewayOf(side, moves)
	moves[side]--
	t, idles := c.termsOf(side, moves), c.joint || c.Losses || c.spare(side) <= moves[side]
	steps := stepTest{Fairy: c, leeway: leeway, terms: t, moves: moves}
	// A move to a square outside the diagram fills none, and so mends no count that fails now.
	mustFill := !c.mayFill(moves, false, sharpCount)
	// Few of the moves that these tests leave are refused later, unless victims return anywhere.
	sifted := leeway.movers != 0 && (c.meets || !c.Returns)
	return c.LegalWhere(c.frozenUnits(&margins).Union(c.idleUnits(leeway)), func(m fairy.Move) bool {
		switch {
		case !margins.allow(m):
			return false
		case m.Captures() && !c.Escorts && leeway.harmless&bitboard.Of(m.From()) != 0:
			return false
		case m.Manner() > fairy.LongStep || m.Victim() != m.To() || m.From() == m.To():
			return true
		case (c.Escorts || c.Drifts || c.Strays && m.Captures()) && !c.IsPlain(m):
			return true
		case !leeway.allows(m):
			return false
		case mustFill && m.Manner() == fairy.Ordinary && !m.Captures() && c.occupied&bitboard.Of(m.To()) == 0:
			return false
		case !m.Captures():
			return idles && steps.passes(m) && (sifted || c.mayLead(m, movegraph.OwnMove, t, moves))
		case c.Returns && c.joint:
			return true
		}
		victim, sort := c.units[m.To()&63].Side, c.sorts[m.To()&63]
		c.toggle(victim, sort, m.To())
		wanted := (c.replenishes() || c.spare(side) >= 0) && c.mayLead(m, movegraph.OwnCapture,
			c.termsOf(side, moves), moves)
		c.toggle(victim, sort, m.To())
		return wanted
	}, buffer)
}

// mayLead tries each sort as which the graph lets the mover arrive. Its victim is off the board. If that returns,
// it is no unit of the side that is counted, and the removal of any other unit shortens no path.
func (c *Fairy) mayLead(m fairy.Move, by movegraph.Cause, t terms, moves [2]int) (wanted bool) {
	from, to := m.From()&63, m.To()&63
	side, sort := c.units[from].Side, c.sorts[from]
	// A rebirth or a loss may follow a capture, and take the place of a later one.
	unfinished := m.Captures() && (c.Returns || c.LostBy == movegraph.LikeCapture)
	c.toggle(side, sort, from)
	for _, edge := range c.Edges[sort][from] {
		if wanted || edge.By != by || !edge.To.Has(to) {
			continue
		}
		c.toggle(c.Sorts[edge.Sort].Side, uint8(edge.Sort), to)
		wanted = (m.Captures() || c.mayFill(moves, m.Manner() == fairy.LongStep, sharpCount)) &&
			c.isInTime(t, moves) && c.hasArrivals(t.side, moves, bitboard.Of(from)) && (unfinished || c.mayMeet(moves))
		c.toggle(c.Sorts[edge.Sort].Side, uint8(edge.Sort), to)
	}
	c.toggle(side, sort, from)
	return wanted
}

// isInTime applies the assignment bound to a side that has just moved. Unless the sides are counted jointly, its
// answer is kept in a step, and so may depend on the other side only by the units to spare.
func (c *Fairy) isInTime(t terms, moves [2]int) bool {
	if c.Converts {
		return c.needs(c.termsOf(board.Neutral, moves)) <= moves[0]+moves[1]
	}
	return c.needs(t) <= moves[t.side&1] && c.mayPayTolls(t, moves[t.side&1])
}

// needs returns the least moves with which the units last read fill the diagram.
func (c *Fairy) needs(t terms) int {
	key, room := c.sideKeys[t.side&1], mostAssignments
	if c.joint {
		key, room = c.sideKeys[0].With(c.sideKeys[1]), mostJointAssignments
	}
	key.Lo += uint64(t.index()) + 1
	needs, known := c.known.recall(key, key.Lo, room)
	if !known {
		*needs = c.assignWithCastling(t)
	}
	return *needs
}

// assignWithCastling charges the king for the castling that takes a rook along.
func (c *Fairy) assignWithCastling(t terms) int {
	if !t.castles || c.joint || c.kingTargets[t.side] == board.NoSquare {
		return c.assign(t)
	}
	without := t
	without.castles = false
	least := c.assign(without)
	if castled, surcharge := c.castlingCost(t); castled < least {
		least = min(least, c.assign(t)+surcharge)
	}
	return least
}

// castlingCost returns the moves that the king needs if he castles on his way, and how many more than his distance.
func (c *Fairy) castlingCost(t terms) (castled, surcharge int) {
	d := c.to(c.kingTargets[t.side], t).table
	castled, surcharge = assignment.Impossible, assignment.Impossible
	for sort, u := range c.Sorts {
		if u.IsRoyal() && u.Side == t.side {
			castled = min(castled, 1+int(min(d[sort][c.castled[t.side][0]], d[sort][c.castled[t.side][1]])))
		}
	}
	for king := range bitboard.Squares(c.men[t.side]) {
		if sort := c.sorts[king]; c.Sorts[sort].IsRoyal() {
			surcharge = min(surcharge, max(0, castled-int(d[sort][king])))
		}
	}
	return castled, surcharge
}

func (c *Fairy) assign(t terms) int {
	units, targets := c.men[0]|c.men[1], c.occupied
	if !c.joint {
		units, targets = c.men[t.side&1], c.owned[t.side&1]
	}
	var room [64]node
	nodes, targets := c.unsettled(units, targets&^c.nursery, room[:0])
	m := c.costs(nodes, targets, func(target board.Square) movegraph.Table { return c.to(target, t).table })
	if c.Offspring != nil && !c.addNewborns(m, targets, t) {
		return 0
	}
	return m.Cheapest()
}

// unsettled appends the units and returns the targets, but for each unit that stands where only its sort can. If
// another took its place, the two could exchange the rest of their paths.
func (c *Fairy) unsettled(units, targets uint64, nodes []node) ([]node, uint64) {
	for sq := range bitboard.Squares(units) {
		if c.fills[c.sorts[sq]]&targets&c.sole&bitboard.Of(sq) != 0 {
			targets &^= bitboard.Of(sq)
		} else {
			nodes = append(nodes, node{c.sorts[sq], sq})
		}
	}
	return nodes, targets
}

// Obstacle says why MayArrive is false.
func (c *Fairy) Obstacle(moves [2]int) string {
	if moves[0] >= problem.MaxLength {
		return "the units cannot all reach their squares"
	}
	return TooFewMoves
}

// Estimate implements Estimator.
func (c *Fairy) Estimate() (moves, captures int, possible bool) {
	unlimited := [2]int{problem.MaxLength, problem.MaxLength}
	possible = c.MayArrive(unlimited)
	if c.Blank {
		return bits.OnesCount64(c.occupied &^ c.filled), c.spare(board.White), possible
	}
	if c.joint {
		return c.needs(c.termsOf(board.Neutral, unlimited)), c.spare(board.White), possible
	}
	for side := board.White; side <= board.Black; side++ {
		moves, captures = moves+c.needs(c.termsOf(side, unlimited)), captures+max(0, c.spare(side))
	}
	return moves, captures, possible
}
