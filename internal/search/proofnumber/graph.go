// Package proofnumber is proof-number search (Allis, 1994), a best-first search of AND/OR graphs. Each step descends to
// the most proving leaf, expands it and backs its numbers up, which costs the depth times the number of moves.
// [Backup] is the core that all such searches use. With it [Graph] decides who wins a position when there is no limit
// on the moves, in memory that grows with the positions seen.
//
// Positions form a graph, in which each stands once however it is reached. A win is proved only from the ends of
// the game backwards, or from cycles in which the loser gives perpetual check. A side cannot win if it could not even
// were every position won that has not been looked at. Neither fact depends on a path.
// Proof numbers only choose where to look next.
package proofnumber

import (
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// Oracle may know who wins a position: Neutral stands for a draw.
type Oracle func(game.Game) (winner board.Side, known bool)

type node struct {
	key game.Key
	// via is the move from the parent by which the position was first reached.
	via    game.Move
	parent int32
	// Its children are so many edges from first on, once it is expanded.
	first, count int32
	// proof and disproof go by the side whose win they are about. A proof number of zero is not yet worked out.
	proof, disproof [2]float32
	toMove          board.Side
	expanded        bool
	// inCheck is known only where perpetual check loses. onLine says that the present descent has passed the node.
	inCheck, onLine bool
	// wins and fails say, by side, that it is proved to win, or not to.
	wins, fails [2]bool
}

// What a node and an edge take, with the index, the reversed edges and the room that slices need to grow.
const (
	nodeBytes = 160
	edgeBytes = 14
)

// Graph holds the positions that have been reached from one. One goroutine uses it at a time.
type Graph struct {
	ctx    context.Context
	game   game.Game
	oracle Oracle
	memory int64
	// most limits the positions, unless it is zero.
	most                int
	perpetualCheckLoses bool

	// transposes says that many moves lead to known positions.
	transposes bool
	// A second level lists in lent the nodes that it expands. Forgotten counts the positions of all such searches.
	mayForget, inSecondLevel bool
	lent                     []int32
	forgotten                int

	nodes []node
	edges []int32
	// index is an open hash table of one more than the numbers of the nodes.
	index []int32
	// path leads from the root, which it leaves out, to the position that the game is in.
	path, trail []int32
	moves       []game.Move
}

// New takes over a game in which every repetition draws. The oracle may be nil.
func New(ctx context.Context, g game.Game, memory int64, oracle Oracle) *Graph {
	return (&Graph{ctx: ctx, game: g, memory: memory}).begin(oracle)
}

// OfMatch starts from a copy of a match, and follows its rule on repetition. Earlier positions do not count.
func OfMatch(ctx context.Context, m *variant.Match, memory int64) *Graph {
	return (&Graph{ctx: ctx, game: m.Clone(), memory: memory, perpetualCheckLoses: m.Repeated != nil}).begin(nil)
}

func (g *Graph) begin(oracle Oracle) *Graph {
	g.memory, g.index = min(g.memory, 1<<34), make([]int32, 1<<10)
	g.enter(-1, 0)
	// The root is always expanded, since its moves are asked for.
	g.oracle = oracle
	g.expand(0)
	return g
}

// Allow lets the graph grow by only so many more positions.
func (g *Graph) Allow(positions int) { g.most = g.Size() + positions }

// IsAtAllowance reports whether they are used up.
func (g *Graph) IsAtAllowance() bool { return g.most > 0 && g.Size() >= g.most }

// Size returns the number of positions, including those that have been forgotten.
func (g *Graph) Size() int { return len(g.nodes) + g.forgotten }

// IsFull reports whether the memory is used up.
func (g *Graph) IsFull() bool {
	return int64(len(g.nodes))*nodeBytes+int64(len(g.edges))*edgeBytes >= g.memory
}

func (g *Graph) mustStop() bool { return g.IsFull() || g.IsAtAllowance() || poll.Err(g.ctx) != nil }

func (g *Graph) children(n int32) []int32 {
	return g.edges[g.nodes[n].first:][:g.nodes[n].count]
}

func (g *Graph) slot(key game.Key) *int32 {
	for i := key.Lo; ; i++ {
		if s := &g.index[i&uint64(len(g.index)-1)]; *s == 0 || g.nodes[*s-1].key == key {
			return s
		}
	}
}

// enter returns the node of the game's position, which it adds if it is new.
func (g *Graph) enter(parent int32, via game.Move) int32 {
	key := g.game.Key()
	slot := g.slot(key)
	if *slot != 0 {
		return *slot - 1
	}
	n := node{key: key, via: via, parent: parent, toMove: g.game.ToMove()}
	n.inCheck = g.perpetualCheckLoses && g.game.InCheck(n.toMove)
	winner, known := board.Neutral, false
	n.count = int32(len(g.game.Moves(g.moves[len(g.moves):])))
	if n.count == 0 {
		winner, known = game.ResultOf(g.game).Winner, true
	} else if g.oracle != nil {
		winner, known = g.oracle(g.game)
	}
	if known {
		n.expanded, n.count = true, 0
		for side := board.White; side <= board.Black; side++ {
			n.wins[side], n.fails[side] = winner == side, winner != side
		}
	}
	g.nodes = append(g.nodes, n)
	*slot = int32(len(g.nodes))
	if 2*len(g.nodes) > len(g.index) {
		g.index = make([]int32, 2*len(g.index))
		for i := range g.nodes {
			*g.slot(g.nodes[i].key) = int32(i + 1)
		}
	}
	return int32(len(g.nodes) - 1)
}

// visit brings the game to a node.
func (g *Graph) visit(n int32) {
	for g.trail = g.trail[:0]; n > 0; n = g.nodes[n].parent {
		g.trail = append(g.trail, n)
	}
	slices.Reverse(g.trail)
	shared := 0
	for shared < min(len(g.path), len(g.trail)) && g.path[shared] == g.trail[shared] {
		shared++
	}
	for range g.path[shared:] {
		g.game.Undo()
	}
	for _, step := range g.trail[shared:] {
		g.game.Play(g.nodes[step].via)
	}
	g.path, g.trail = g.trail, g.path
}

func (g *Graph) expand(n int32) {
	if g.nodes[n].expanded {
		return
	}
	g.visit(n)
	g.moves = slices.Grow(g.game.Moves(g.moves[:0]), 256)
	first := int32(len(g.edges))
	for _, m := range g.moves {
		g.game.Play(m)
		g.edges = append(g.edges, g.enter(n, m))
		g.game.Undo()
	}
	g.nodes[n].first, g.nodes[n].expanded = first, true
	if g.inSecondLevel {
		g.lent = append(g.lent, n)
	}
}

// Moves lists the moves of the first position, by the numbers that the other methods take. It leaves the game there.
func (g *Graph) Moves() []game.Move {
	g.visit(0)
	return g.game.Moves(nil)
}
