package strategy

import (
	"math/bits"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame"
)

// stage is a segment of a route, ready to be played.
type stage struct {
	segment
	index uint8
	later int // the moves of the stages after this one
	way   *proofgame.Distances
	edges *movegraph.Steps
	next  *stage
	// key stands for all that the unit has still to do, and for nothing else. So positions with the
	// same tasks ahead share their facts, whatever strategy or start array they came from.
	key game.Key
}

// squareKeys are odd factors that tie the key of a stage to a square.
var squareKeys = func() (keys [64]game.Key) {
	for sq := range keys {
		key := game.KeyOf(1<<57 | uint64(sq))
		keys[sq] = game.Key{Hi: key.Hi | 1, Lo: key.Lo | 1}
	}
	return keys
}()

func (s *stage) keyOn(sq board.Square) game.Key {
	return game.Key{Hi: game.Fold(s.key.Hi, squareKeys[sq&63].Hi), Lo: game.Fold(s.key.Lo, squareKeys[sq&63].Lo)}
}

// needs returns the moves that the rest of the route takes from a square.
func (s *stage) needs(sq board.Square) int {
	switch s.action {
	case castles:
		return s.later + 1
	case awaits:
		return s.later
	}
	return s.later + int(s.way.From[sq&63])
}

// solidOn returns the square as a set, unless the unit could be captured there at any time now.
func (s *stage) solidOn(sq board.Square) uint64 {
	if s.action == isCaptured && s.square == sq {
		return 0
	}
	return bitboard.Of(sq)
}

// sideState is one side in the middle of its strategy.
type sideState struct {
	totals
	at     [maxUnits]board.Square
	stages [maxUnits]*stage

	side      board.Side
	homes     []placed
	moveCount int
	store     []stage
	losses    []uint8 // the stages in which a unit is captured
	king      int     // or -1
	castles   *proofgame.Castling
	awaiting  *stage // of the rook that castles
	// Sets of units: those that castle, that are to be captured, and that are mobile at the start.
	castlers, victims, movers uint

	// obstacles are the units of both sides that never move, barred the squares that the enemy's
	// attack at close range, and salt the key of the terrain.
	obstacles, barred uint64
	salt              game.Key

	groups []conflictGroup
	// suspects is the culprits of the latest refutation, whose moves are tried first.
	suspects uint
}

// totals is the sums over the units of a side. A move is taken back by restoring it.
type totals struct {
	// key is a sum and not an XOR: when a side plays alone, two of its units may share a square.
	key    game.Key
	solid  uint64
	mobile uint
	need   int // the moves that the routes still take
	free   int // the moves left, less those that the routes need
}

// load sets the side at the start of a strategy, yet to be settled.
// With identities, like units get keys of their own.
func (a *sideState) load(c *sideAnalysis, s *strategy, identities bool) {
	*a = sideState{side: c.side, homes: c.units, castles: s.castles, moveCount: c.moves, king: -1, losses: a.losses[:0],
		groups: append(a.groups[:0], conflictGroup{units: ^uint(0)}),
		store:  slices.Grow(a.store[:0], len(s.segments))[:len(s.segments)]}
	for i, l := range slices.Backward(s.segments) {
		st := &a.store[i]
		*st = stage{segment: l, index: uint8(i), next: a.stages[l.unit]}
		code := uint64(c.side) | uint64(l.kind)<<8 | uint64(l.action)<<16 | uint64(l.square)<<24 | uint64(l.event)<<32
		if identities {
			code |= uint64(c.units[l.unit].square+1) << 40
		}
		st.key = game.KeyOf(code)
		if st.next != nil {
			st.key = st.key.With(game.Key{Hi: game.KeyOf(st.next.key.Hi).Hi, Lo: game.KeyOf(st.next.key.Lo).Lo})
		}
		a.stages[l.unit] = st
		switch l.action {
		case isCaptured:
			a.victims, a.losses = a.victims|1<<l.unit, append(a.losses, st.index)
		case awaits:
			a.awaiting = st
		}
	}
	for u, unit := range c.units {
		st := a.stages[u]
		if st.action >= castles {
			a.castlers |= 1 << u
		}
		if unit.Kind == board.King {
			a.king = u
		}
		a.enter(uint8(u), st, unit.square)
	}
}

func (a *sideState) enter(u uint8, st *stage, sq board.Square) {
	key := st.keyOn(sq)
	a.at[u%maxUnits], a.stages[u%maxUnits] = sq, st
	a.key.Hi, a.key.Lo, a.solid = a.key.Hi+key.Hi, a.key.Lo+key.Lo, a.solid|st.solidOn(sq)
}

func (a *sideState) leave(u uint8) {
	st, sq := a.stages[u%maxUnits], a.at[u%maxUnits]
	key := st.keyOn(sq)
	a.key.Hi, a.key.Lo, a.solid = a.key.Hi-key.Hi, a.key.Lo-key.Lo, a.solid&^st.solidOn(sq)
}

// move is a move that the strategy can afford.
type move struct {
	unit     uint8
	from, to board.Square
	does     bool // the action of the stage
}

// moves appends the moves over the occupied squares that leave enough for all routes. Any other
// move would make the side run out of moves, so none of a solution is left out. A capture is listed
// whether or not its victim is there.
func (a *sideState) moves(list []move, occupied uint64) []move {
	for units := a.mobile; units != 0; units &= units - 1 {
		u := uint8(bits.TrailingZeros(units)) % maxUnits
		list = a.movesOf(list, u, occupied, a.solid, a.free)
	}
	return list
}

// movesOf appends the moves of one unit that use at most so many free moves. It takes no action on a solid square.
func (a *sideState) movesOf(list []move, u uint8, occupied, solid uint64, free int) []move {
	st, from := a.stages[u%maxUnits], a.at[u%maxUnits]
	distance := int(st.way.From[from&63])
	if st.action >= castles {
		if st.action == castles && a.castles.Path()&occupied == 0 && a.castles.Crossed()&a.barred == 0 {
			list = append(list, move{u, from, st.square, true})
		}
		return list
	}
	// A unit that has arrived is at least one move away after another.
	if distance == 0 && free < 2 {
		return list
	}
	var reach uint64
	if st.kind == board.Pawn {
		reach = proofgame.PawnSteps(a.side, from, occupied)
	} else {
		reach = orthodox.Attacks(board.Piece{Kind: st.kind}, uint(from), occupied) & st.edges[from&63]
	}
	if distance == 1 && st.action >= captures {
		if (st.action == captures && st.kind == board.Pawn || reach&bitboard.Of(st.square) != 0) &&
			solid&bitboard.Of(st.square) == 0 {
			list = append(list, move{u, from, st.square, true})
		}
		if st.action == promotes {
			return list
		}
	}
	reach &= st.way.Within[min(distance-1+free, far-1)] &^ occupied
	for ; reach != 0; reach &= reach - 1 {
		list = append(list, move{u, from, bitboard.First(reach), false})
	}
	return list
}

// waste returns the free moves that a move uses up.
func (a *sideState) waste(m move) int {
	if m.does {
		return 0
	}
	way := a.stages[m.unit%maxUnits].way
	return 1 + int(way.From[m.to&63]) - int(way.From[m.from&63])
}

// play makes a move. To take it back the caller keeps the totals and the stage that it returns.
func (a *sideState) play(m move) *stage {
	st := a.stages[m.unit%maxUnits]
	waste := a.waste(m)
	a.need, a.free = a.need+waste-1, a.free-waste
	a.leave(m.unit)
	if !m.does {
		a.enter(m.unit, st, m.to)
		return st
	}
	if st.action == castles {
		a.leave(a.awaiting.unit)
		a.enter(a.awaiting.unit, a.awaiting.next, a.castles.RookTo)
	}
	a.enter(m.unit, st.next, m.to)
	return st
}

func (a *sideState) takeBack(m move, st *stage, before *totals) {
	a.totals, a.at[m.unit%maxUnits], a.stages[m.unit%maxUnits] = *before, m.from, st
	if st.action == castles {
		a.at[a.awaiting.unit], a.stages[a.awaiting.unit] = a.castles.RookFrom, a.awaiting
	}
}
