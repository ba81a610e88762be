package proofgame

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/game"
	"github.com/kelpie-chess/kelpie/internal/orthodox"
	"github.com/kelpie-chess/kelpie/internal/table"
)

// player is one thread's state while it plays a pair of strategies.
type player struct {
	table *table.Table
	halt  *atomic.Bool
	// emit is nil in an assistant, which takes the moves in another order so as to meet the owner late.
	emit   func([]board.Move)
	worker int
	nodes  uint64

	armies   [2]army
	men      [2]orthodox.Army
	occupied uint64
	stack    []move
	line     []played

	constraints *Constraints
	kept        Kept
}

// played is a move of the game in hand.
type played struct {
	move
	side   board.Side
	stage  *stage
	victim *stage
}

var (
	dead  = table.Bounds{Refuted: 1, Proved: table.Never}
	alive = table.Bounds{Proved: 1}
)

// counted ties a key to a number of moves.
func counted(key game.Key, n int) game.Key {
	return game.Key{Hi: key.Hi + uint64(n)*0x9e3779b97f4a7c15, Lo: key.Lo + uint64(n)*0xc2b2ae3d27d4eb4f}
}

// viable reports whether the army could finish its strategy in exactly so many moves if it had the
// board to itself and the enemy's standing units. Whatever it can play in the real game it can play
// here, so a position that is not viable is dead. This finds every wrong order of one side's moves,
// once for all positions of the other side.
func (p *player) viable(a *army, left int) bool {
	if left == 0 {
		return true
	}
	key := counted(a.key.With(a.salt), left)
	if known := p.table.Lookup(key); known == dead || known == alive {
		return known == alive
	}
	if p.halt.Load() {
		return false
	}
	p.nodes++
	start, nodes, before, found := len(p.stack), p.nodes, a.tally, false
	p.stack = a.moves(p.stack, a.solid|a.obstacles)
	// Moves that make progress come first, and free moves are spent only when they have to be.
	for spend := 0; spend < 2 && !found && (spend == 0 || before.free > 0); spend++ {
		for _, m := range p.stack[start:] {
			st := a.stages[m.unit%maxUnits]
			if progress := m.does || st.way.from[m.to&63] < st.way.from[m.from&63]; progress != (spend == 0) {
				continue
			}
			a.play(m)
			found = p.viable(a, left-1)
			if a.takeBack(m, st, &before); found {
				break
			}
		}
	}
	p.stack = p.stack[:start]
	switch {
	case found:
		p.table.Store(key, alive, p.nodes-nodes+4)
	case !p.halt.Load():
		p.table.Store(key, dead, p.nodes-nodes+4)
	}
	return found
}

// begin sets up the board for the strategies that the armies have loaded.
func (p *player) begin(start *board.Setup) {
	p.men, p.occupied, p.kept = [2]orthodox.Army{}, 0, Kept{}
	for side := range p.armies {
		a := &p.armies[side]
		a.face(p.armies[side^1].standing, &start.Diagram)
		for _, unit := range a.homes {
			p.men[side].Toggle(unit.Kind, bit(unit.square))
			p.occupied |= bit(unit.square)
		}
	}
}

func (p *player) key(side board.Side, plies int, passer board.Square) game.Key {
	key := counted(p.armies[board.White].key.With(p.armies[board.Black].key), plies<<9|int(passer)<<1|int(side))
	if p.constraints != nil {
		key = key.With(p.constraints.Key(&p.kept))
	}
	return key
}

// search plays the remaining half-moves in every way, and reports whether one reached the diagram.
// The passer is a pawn that has just made the double step on which it is to be captured en passant.
func (p *player) search(side board.Side, plies int, passer board.Square) (found bool) {
	if plies == 0 {
		return p.finish()
	}
	key := p.key(side, plies, passer)
	if p.table.Lookup(key) == dead || p.halt.Load() {
		return false
	}
	p.nodes++
	start, nodes := len(p.stack), p.nodes
	p.stack = p.armies[side].moves(p.stack, p.occupied)
	moves := p.stack[start:]
	if p.emit == nil && (p.worker < 2 || p.worker>>(plies%6)&1 == 0) {
		slices.Reverse(moves)
	}
	for _, m := range moves {
		if found = p.try(side, m, plies, passer) || found; found && p.emit == nil {
			break
		}
	}
	if p.stack = p.stack[:start]; !found && !p.halt.Load() {
		p.table.Store(key, dead, p.nodes-nodes)
	}
	return found
}

// try plays a move if the real position allows it, and searches on.
func (p *player) try(side board.Side, m move, plies int, passer board.Square) (found bool) {
	us, them := &p.armies[side&1], &p.armies[side&1^1]
	st := us.stages[m.unit%maxUnits]
	men, occupied := p.men, p.occupied
	var victim *stage
	arriving := st.kind
	if m.does {
		switch arriving = st.next.kind; st.deed {
		case captures:
			if victim = them.victim(st.event); victim == nil || st.event >= enPassant && passer != victim.square {
				return false
			}
			p.men[side&1^1].Toggle(victim.kind, bit(victim.square))
			p.occupied ^= bit(victim.square)
		case castles:
			if !p.castle(side, us.castles) {
				return false
			}
		}
	}
	ours := &p.men[side&1]
	ours.Toggle(st.kind, bit(m.from))
	ours.Toggle(arriving, bit(m.to))
	if p.occupied = p.occupied&^bit(m.from) | bit(m.to); st.deed == castles {
		p.occupied |= bit(us.castles.rookTo)
	}
	if ours.King == 0 || !p.men[side&1^1].Attacks(side.Other(), uint(lowest(ours.King)), p.occupied) {
		before := us.tally
		if us.play(m); p.viable(us, (plies-1)/2) {
			found = p.descend(played{m, side, st, victim}, plies)
		}
		us.takeBack(m, st, &before)
	}
	p.men, p.occupied = men, occupied
	return found
}

// victim returns the stage of the unit that is ready to be captured in the event, if there is one.
func (a *army) victim(e event) *stage {
	for units := a.mortal & a.mobile; units != 0; units &= units - 1 {
		u := bits.TrailingZeros(units) % maxUnits
		if st := a.stages[u]; st.deed == dies && st.event == e && a.at[u] == st.square {
			return st
		}
	}
	return nil
}

// castle moves the rook, if the king starts on and crosses no attacked square.
func (p *player) castle(side board.Side, c *castlingMove) bool {
	for sq := range squares(c.crossed()) {
		if p.men[side.Other()].Attacks(side.Other(), uint(sq), p.occupied) {
			return false
		}
	}
	p.men[side].Toggle(board.Rook, bit(c.rookFrom)^bit(c.rookTo))
	p.occupied &^= bit(c.rookFrom)
	return true
}

// descend takes the victim of a legal move from its army, and searches the position after it.
func (p *player) descend(m played, plies int) (found bool) {
	side := m.side
	them := &p.armies[side&1^1]
	before, kept := them.tally, p.kept
	if m.victim != nil {
		them.leave(m.victim.unit)
		them.mobile &^= 1 << m.victim.unit
	}
	passer := board.NoSquare
	if m.stage.deed == dies && m.stage.event >= enPassant && m.from^m.to == 16 {
		passer = m.to
	}
	p.line = append(p.line, m)
	if p.constraints == nil || p.keeps(&m) {
		found = p.search(side.Other(), plies-1, passer)
	}
	p.line, them.tally, p.kept = p.line[:len(p.line)-1], before, kept
	return found
}

// keeps reports whether the move keeps the constraints, and leaves the free moves that they call for.
func (p *player) keeps(m *played) bool {
	side := m.side
	us := &p.armies[side]
	victim, rook := board.NoSquare, board.NoSquare
	if m.victim != nil {
		victim = p.armies[side.Other()].homes[m.victim.unit].square
	}
	if m.stage.deed == castles {
		rook = us.castles.rookFrom
	}
	if described := p.describe(m); !p.constraints.Step(&p.kept, &described, us.homes[m.unit].square, victim, rook) {
		return false
	}
	free := us.free
	for u, home := range us.homes {
		if p.constraints.Units()&bit(home.square) != 0 {
			free -= max(0, p.constraints.Owed(&p.kept, home.square)-us.needs(u))
		}
	}
	return free >= 0
}

// needs returns the moves that the route of a unit still takes.
func (a *army) needs(u int) (moves int) {
	for st, sq := a.stages[u], a.at[u]; st != nil; st, sq = st.next, st.square {
		switch st.deed {
		case castles:
			moves++
		case awaits:
		default:
			moves += int(st.way.from[sq])
		}
	}
	return moves
}

func (p *player) describe(m *played) board.Move {
	side := m.side
	described := board.Move{Piece: board.Piece{Side: side, Kind: m.stage.kind}, From: m.from, To: m.to}
	if m.victim != nil {
		described.Captured, described.CapturedOn = board.Piece{Side: side.Other(), Kind: m.victim.kind}, m.victim.square
	}
	if m.does && m.stage.next.kind != m.stage.kind {
		described.Promotion = m.stage.next.kind
	}
	if c := p.armies[side].castles; m.stage.deed == castles {
		described.Castles, described.Wing, described.RookFrom, described.RookTo = true, c.wing, c.rookFrom, c.rookTo
	}
	return described
}

// finish emits the game. No move went beyond the free moves, so with none left every route is complete.
func (p *player) finish() bool {
	if p.constraints != nil && !p.constraints.Met(&p.kept, p.whereIs) {
		return false
	}
	if p.emit != nil {
		moves := make([]board.Move, len(p.line))
		for i := range moves {
			moves[i] = p.describe(&p.line[i])
		}
		p.emit(moves)
	}
	return true
}

func (p *player) whereIs(home board.Square) board.Square {
	for side := range p.armies {
		a := &p.armies[side]
		for u, unit := range a.homes {
			if unit.square == home && a.mortal>>u&1 == 0 {
				return a.at[u]
			}
		}
	}
	return board.NoSquare
}
