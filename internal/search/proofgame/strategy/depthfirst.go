package strategy

import (
	"math/bits"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame/constraint"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// pairSearch is one thread's state while it plays a pair of strategies.
type pairSearch struct {
	table *transposition.Table
	halt  *poll.Flag
	// emit is nil in an assistant, which takes the moves in another order so as to meet the owner late.
	emit   func([]board.Move)
	worker int
	nodes  uint64
	// spent, if set, gets the nodes every so often. It has had the reported ones.
	spent    func(nodes uint64)
	reported uint64

	states   [2]sideState
	men      [2]orthodox.Units
	occupied uint64
	stack    []move
	line     []played
	live     liveSets // or nil
	opening  opening
	crew     *crew // or nil
	recent   [1 << 12]groupFact

	// limit is the nodes at which the search gives up. Of the games of the pair it has met so many
	// in this search, and emitted so many in all.
	limit        uint64
	met, emitted int

	constraints *constraint.Set
	kept        constraint.State
}

// played is a move of the game in hand.
type played struct {
	move
	side   board.Side
	stage  *stage
	victim *stage
}

var dead = transposition.Bounds{Refuted: 1, Proved: transposition.Never}

// counted ties a key to a number of moves.
func counted(key game.Key, n int) game.Key {
	return game.Key{Hi: key.Hi + uint64(n)*0x9e3779b97f4a7c15, Lo: key.Lo + uint64(n)*0xc2b2ae3d27d4eb4f}
}

// nodesPerReport is few enough for a budget to end even a single pair of strategies in time.
const nodesPerReport = 1 << 10

// count adds a node.
func (p *pairSearch) count() {
	p.nodes++
	if p.nodes%nodesPerReport == 0 {
		p.report()
	}
}

func (p *pairSearch) report() {
	if p.spent != nil {
		p.spent(p.nodes - p.reported)
	}
	p.reported = p.nodes
}

// begin sets up the board for the strategies that the sides have loaded.
func (p *pairSearch) begin() {
	p.men, p.occupied, p.kept, p.emitted = [2]orthodox.Units{}, 0, constraint.State{}, 0
	for side := range p.states {
		for _, unit := range p.states[side].homes {
			p.men[side].Toggle(unit.Kind, bitboard.Of(unit.square))
			p.occupied |= bitboard.Of(unit.square)
		}
	}
}

func (p *pairSearch) key(side board.Side, plies int, passer board.Square) game.Key {
	key := counted(p.states[board.White].key.With(p.states[board.Black].key), plies<<9|int(passer)<<1|int(side))
	if p.constraints != nil {
		key = key.With(p.constraints.Key(&p.kept))
	}
	return key
}

// nodesPerGame is how much longer a limited search may go on for each game that it finds.
const nodesPerGame = 100

// unlimited is a number of nodes that no search comes to.
const unlimited = 1 << 62

// playOut searches the pair from its start for about so many nodes, and reports whether that was
// enough. The games come in a fixed order, so a later call goes on after those already emitted.
func (p *pairSearch) playOut(starter board.Side, plies int, nodes uint64) bool {
	p.met, p.limit = 0, p.nodes+nodes
	p.search(starter, plies, board.NoSquare)
	return !p.givesUp()
}

func (p *pairSearch) givesUp() bool { return p.nodes > p.limit || p.halt.Load() }

// search plays the remaining half-moves in every way, and reports whether one reached the diagram.
// The passer is a pawn that has just made the double step on which it is to be captured en passant.
func (p *pairSearch) search(side board.Side, plies int, passer board.Square) (found bool) {
	if p.givesUp() {
		return false
	}
	if plies == 0 {
		return p.finish()
	}
	key := p.key(side, plies, passer)
	if p.table.Lookup(key) == dead {
		return false
	}
	p.count()
	start, nodes := len(p.stack), p.nodes
	p.stack = p.states[side].moves(p.stack, p.occupied)
	moves := p.stack[start:]
	if p.emit == nil && (p.worker < 2 || p.worker>>(plies%6)&1 == 0) {
		slices.Reverse(moves)
	}
	for _, m := range moves {
		if !p.opening.allows(len(p.line), m) {
			continue
		}
		if found = p.try(side, m, plies, passer) || found; found && p.emit == nil {
			break
		}
	}
	p.stack = p.stack[:start]
	if !found && !p.givesUp() && len(p.line) >= len(p.opening) {
		p.table.Store(key, dead, p.nodes-nodes)
	}
	return found
}

// try plays a move if the real position allows it, and searches on.
func (p *pairSearch) try(side board.Side, m move, plies int, passer board.Square) (found bool) {
	us, them := &p.states[side&1], &p.states[side&1^1]
	st := us.stages[m.unit%maxUnits]
	men, occupied := p.men, p.occupied
	var victim *stage
	arriving := st.kind
	if m.does {
		arriving = st.next.kind
		switch st.action {
		case captures:
			if victim = them.victim(st.event); victim == nil || st.event >= enPassant && passer != victim.square {
				return false
			}
			p.men[side&1^1].Toggle(victim.kind, bitboard.Of(victim.square))
			p.occupied ^= bitboard.Of(victim.square)
		case castles:
			if !p.castle(side, us.castles) {
				return false
			}
		}
	}
	ours := &p.men[side&1]
	ours.Toggle(st.kind, bitboard.Of(m.from))
	ours.Toggle(arriving, bitboard.Of(m.to))
	p.occupied = p.occupied&^bitboard.Of(m.from) | bitboard.Of(m.to)
	if st.action == castles {
		p.occupied |= bitboard.Of(us.castles.RookTo)
	}
	if ours.King == 0 || !p.men[side&1^1].Attacks(side.Other(), uint(bitboard.First(ours.King)), p.occupied) {
		before := us.totals
		us.play(m)
		if p.isWorthPlaying(us, plies-1) {
			found = p.descend(played{m, side, st, victim}, plies)
		}
		us.takeBack(m, st, &before)
	}
	p.men, p.occupied = men, occupied
	return found
}

// isWorthPlaying reports whether the placement of a side can be part of a solution with so many plies to go.
func (p *pairSearch) isWorthPlaying(a *sideState, plies int) bool {
	if p.live != nil {
		return p.live[len(p.live)-1-plies][a.side][a.key]
	}
	return p.viable(a)
}

// victim returns the stage of the unit that is ready to be captured in the event, if there is one.
func (a *sideState) victim(e event) *stage {
	for units := a.victims & a.mobile; units != 0; units &= units - 1 {
		u := bits.TrailingZeros(units) % maxUnits
		if st := a.stages[u]; st.action == isCaptured && st.event == e && a.at[u] == st.square {
			return st
		}
	}
	return nil
}

// castle moves the rook, if the king starts on and crosses no attacked square.
func (p *pairSearch) castle(side board.Side, c *proofgame.Castling) bool {
	for sq := range bitboard.Squares(c.Crossed()) {
		if p.men[side.Other()].Attacks(side.Other(), uint(sq), p.occupied) {
			return false
		}
	}
	p.men[side].Toggle(board.Rook, bitboard.Of(c.RookFrom)^bitboard.Of(c.RookTo))
	p.occupied &^= bitboard.Of(c.RookFrom)
	return true
}

// descend takes the victim of a legal move from its side, and searches the position after it.
func (p *pairSearch) descend(m played, plies int) (found bool) {
	side := m.side
	them := &p.states[side&1^1]
	before, kept := them.totals, p.kept
	if m.victim != nil {
		them.leave(m.victim.unit)
		them.mobile &^= 1 << m.victim.unit
	}
	passer := board.NoSquare
	if m.stage.action == isCaptured && m.stage.event >= enPassant && m.from^m.to == 16 {
		passer = m.to
	}
	p.line = append(p.line, m)
	if (p.constraints == nil || p.keeps(&m)) && !p.shutsOut(&m, them) {
		found = p.search(side.Other(), plies-1, passer)
	}
	p.line, them.totals, p.kept = p.line[:len(p.line)-1], before, kept
	return found
}

// keeps reports whether the move keeps the constraints, and leaves the free moves that they call for.
func (p *pairSearch) keeps(m *played) bool {
	side := m.side
	us := &p.states[side]
	victim, rook := board.NoSquare, board.NoSquare
	if m.victim != nil {
		victim = p.states[side.Other()].homes[m.victim.unit].square
	}
	if m.stage.action == castles {
		rook = us.castles.RookFrom
	}
	if described := p.describe(m); !p.constraints.Step(&p.kept, &described, us.homes[m.unit].square, victim, rook) {
		return false
	}
	free := us.free
	for u, home := range us.homes {
		if p.constraints.Units()&bitboard.Of(home.square) != 0 {
			free -= max(0, p.constraints.MovesDue(&p.kept, home.square)-us.needs(u))
		}
	}
	return free >= 0
}

// needs returns the moves that the route of a unit still takes.
func (a *sideState) needs(u int) int { return a.stages[u].needs(a.at[u]) }

func (p *pairSearch) describe(m *played) board.Move {
	side := m.side
	described := board.Move{Piece: board.Piece{Side: side, Kind: m.stage.kind}, From: m.from, To: m.to}
	if m.victim != nil {
		described.Captured, described.CapturedOn = board.Piece{Side: side.Other(), Kind: m.victim.kind}, m.victim.square
	}
	if m.does && m.stage.next.kind != m.stage.kind {
		described.Promotion = m.stage.next.kind
	}
	if c := p.states[side].castles; m.stage.action == castles {
		described.Castles, described.Wing, described.RookFrom, described.RookTo = true, c.Wing, c.RookFrom, c.RookTo
	}
	return described
}

// finish emits the game. No move went beyond the free moves, so with none left every route is complete.
func (p *pairSearch) finish() bool {
	if p.constraints != nil && !p.constraints.Met(&p.kept, p.whereIs) {
		return false
	}
	p.limit += nodesPerGame
	p.met++
	if p.emit != nil && p.met > p.emitted {
		p.emitted++
		moves := make([]board.Move, len(p.line))
		for i := range moves {
			moves[i] = p.describe(&p.line[i])
		}
		p.emit(moves)
	}
	return true
}

func (p *pairSearch) whereIs(home board.Square) board.Square {
	for side := range p.states {
		a := &p.states[side]
		for u, unit := range a.homes {
			if unit.square == home && a.victims>>u&1 == 0 {
				return a.at[u]
			}
		}
	}
	return board.NoSquare
}
