package forward

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// graph holds the nodes that a dfpn has expanded, and the edges of those that it has expanded lately.
type graph struct {
	// nodes are chained from heads by their position alone. Index 0 stands for none.
	nodes     []node
	heads     []int32
	mostNodes int
	// ring holds the last ringSize of all the edges that were written. A list may run over its end.
	ring              []edge
	ringSize, written uint64
}

// node is a position with so many half-moves left, under the restriction of one rung.
type node struct {
	key game.Key
	numbers
	// Its edges are so many from firstEdge on, among all that were written.
	firstEdge uint64
	next      int32
	edges     int32
	left      int16
	rung      uint8
}

const (
	// bytesPerNode allows for the heads, and for the copies that are made as the slices grow.
	bytesPerNode = 128
	bytesPerEdge = 16
	largestRing  = 1 << 21
)

func newGraph(bytes int64) graph {
	ringSize := uint64(min(largestRing, bytes/8/bytesPerEdge))
	return graph{
		nodes: make([]node, 1), heads: make([]int32, 1<<10), mostNodes: int(min(bytes/bytesPerNode, 1<<30)),
		ringSize: 1 << bits.Len64(ringSize/2),
	}
}

func (g *graph) isFull() bool { return len(g.nodes) >= g.mostNodes }

func (g *graph) head(key game.Key) *int32 { return &g.heads[key.Lo&uint64(len(g.heads)-1)] }

// find returns a node that decides the position, or else the one for just this length and rung, or else index 0.
// The proof number is never less than that of the position with more moves left.
func (g *graph) find(key game.Key, left int, rung uint8) (index int32, n numbers) {
	var longer float32
	for i := *g.head(key); i != 0; i = g.nodes[i].next {
		switch at := &g.nodes[i]; {
		case at.key != key:
		case at.isProved():
			if at.length() <= left {
				return i, at.numbers
			}
		case int(at.left) < left:
		case at.disproof == 0 && (at.rung == rung || at.rung < firstRestricted):
			return i, disproved
		case at.rung != rung:
		case int(at.left) == left:
			index, n = i, at.numbers
		default:
			longer = max(longer, at.proof)
		}
	}
	n.proof = max(n.proof, longer)
	return index, n
}

func (g *graph) add(key game.Key, left int, rung uint8) int32 {
	if len(g.nodes) >= len(g.heads) {
		g.heads = make([]int32, 4*len(g.heads))
		for i := 1; i < len(g.nodes); i++ {
			g.link(int32(i))
		}
	}
	g.nodes = append(g.nodes, node{key: key, left: int16(left), rung: rung})
	index := int32(len(g.nodes) - 1)
	g.link(index)
	return index
}

func (g *graph) link(index int32) {
	head := g.head(g.nodes[index].key)
	g.nodes[index].next, *head = *head, index
}

// edgesOf returns the edges of a node, or nil if later ones may have taken their place.
func (g *graph) edgesOf(n *node) []edge {
	if n.edges == 0 || g.written-n.firstEdge > g.ringSize {
		return nil
	}
	return g.ring[n.firstEdge&(g.ringSize-1):][:n.edges]
}

// appendEdges appends the edges of a node, and reports whether they are still known.
func (g *graph) appendEdges(list []edge, index int32) ([]edge, bool) {
	edges := g.edgesOf(&g.nodes[index])
	return append(list, edges...), edges != nil
}

// update keeps the numbers of a node, and its edges unless it is decided.
func (g *graph) update(index int32, n numbers, edges []edge) {
	at := &g.nodes[index]
	at.numbers = n
	if n.isDecided() {
		return
	}
	if old := g.edgesOf(at); old != nil {
		copy(old, edges)
		return
	}
	at.firstEdge, at.edges = g.written, int32(len(edges))
	g.written += uint64(len(edges))
	copied := copy(g.ring[min(int(at.firstEdge&(g.ringSize-1)), len(g.ring)):], edges)
	g.ring = append(g.ring, edges[copied:]...)
}
