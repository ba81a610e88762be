package strategy

import (
	"math/bits"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame"
)

// A strategy fixes more than the diagram does. Units without moves to spare stand still, and a pawn
// that only advances is always on one of a few squares of its file: a barrier, which no move can
// cover whole. Both take edges from the move graph that no game of the strategy can use, so routes
// grow longer, which may leave further units without moves to spare.

// addBarriers adds those of the pawns that only advance.
func (a *sideState) addBarriers(t *proofgame.Terrain) {
	for u, home := range a.homes {
		if st := a.stages[u]; st.kind == board.Pawn && st.action == stays && st.square != home.square {
			t.AddBarrier(home.square, st.square)
		}
	}
}

// mostGraphs is how many graphs of strategies an inventory keeps.
const mostGraphs = 32

// settle measures the routes of sides at their start, over the terrain that they make together.
// It reports whether all still have the moves for them.
func (s *inventory) settle(states ...*sideState) bool {
	t := s.terrain
	for _, a := range states {
		a.addBarriers(&t)
	}
	for {
		if s.graphs[t] == nil {
			if len(s.graphs) == mostGraphs {
				clear(s.graphs)
			}
			s.graphs[t] = t.Graph()
		}
		g, measured := s.graphs[t], t
		for _, a := range states {
			t.AddWalls(a.measure(g, &measured), &s.start.Diagram)
		}
		if short := slices.ContainsFunc(states, func(a *sideState) bool { return a.free < 0 }); short || t == measured {
			return !short
		}
	}
}

// measure works out the moves that the routes take, and returns the units that must stand still.
func (a *sideState) measure(g *proofgame.Graph, t *proofgame.Terrain) (standing uint64) {
	a.obstacles, a.barred, a.salt = t.Walls, t.Barred[a.side], t.Key()
	for i := range slices.Backward(a.store) {
		st := &a.store[i]
		st.way = g.Towards(a.side, st.kind, st.square, st.action == captures)
		st.edges = &g.Quiet[a.side][st.kind]
		if st.next != nil {
			st.later = st.next.needs(st.square)
		}
	}
	a.need, a.mobile = 0, 0
	for u := range a.homes {
		a.need += a.needs(u)
	}
	a.free = a.moveCount - a.need
	for u, home := range a.homes {
		// To leave and come back takes two free moves, and a way back.
		st := a.stages[u]
		if st.action == stays && st.square == home.square &&
			(a.free < 2 || st.way.Within[far-1] == bitboard.Of(home.square)) {
			standing |= bitboard.Of(home.square)
		} else {
			a.mobile |= 1 << u
		}
	}
	a.movers = a.mobile
	return standing
}

// shutsOut reports whether a pawn's last move leaves the other side too few moves. From now on that
// pawn is a wall like all that have arrived, so no route can do with less than the way round them.
func (p *pairSearch) shutsOut(m *played, a *sideState) bool {
	if p.live != nil || !m.stage.isFinalFor(m.to) && (!m.does || !m.stage.next.isFinalFor(m.to)) {
		return false
	}
	walls := a.obstacles | p.states[board.White].arrivedPawns() | p.states[board.Black].arrivedPawns()
	free := a.free
	for units := a.mobile; units != 0 && free >= 0; units &= units - 1 {
		u := bits.TrailingZeros(units) % maxUnits
		for st, from := a.stages[u], a.at[u]; st != nil; st, from = st.next, st.square {
			if st.kind != board.Pawn && st.action < castles && free >= 0 {
				free -= st.detour(from, walls, free)
			}
		}
	}
	return free < 0
}

// isFinalFor reports whether a pawn in this stage, on that square, will never move again.
func (s *stage) isFinalFor(sq board.Square) bool {
	return s.kind == board.Pawn && s.action == stays && s.square == sq
}

func (a *sideState) arrivedPawns() (pawns uint64) {
	for u := range a.homes {
		if a.stages[u].isFinalFor(a.at[u]) {
			pawns |= bitboard.Of(a.at[u])
		}
	}
	return pawns
}

// detour returns how many moves longer further walls make an officer's segment, or free+1 if that is more.
func (s *stage) detour(from board.Square, walls uint64, free int) int {
	direct := int(s.way.From[from])
	if direct == 0 {
		return 0
	}
	frontier, reached := bitboard.Of(from), uint64(0)
	for moves := 1; moves <= direct+free && frontier != 0; moves++ {
		var next uint64
		for sq := range bitboard.Squares(frontier) {
			next |= orthodox.Attacks(board.Piece{Kind: s.kind}, uint(sq), walls) & s.edges[sq&63]
		}
		next &^= walls
		if next&bitboard.Of(s.square) != 0 {
			return moves - direct
		}
		frontier = next &^ reached & s.way.Within[min(direct+free-moves, far-1)]
		reached |= frontier
	}
	return free + 1
}
