package kingfield

import (
	"cmp"
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
)

// code is a node as a number above zero. That of the defender's king comes before all others.
type code uint16

func codeOf(sort uint8, sq uint, first bool) code {
	c := code(sort)<<6 | code(sq)
	if first {
		return c | 1<<12
	}
	return c | 1<<13
}

func (c code) sort() uint8 { return uint8(c >> 6 & (movegraph.MaxSorts - 1)) }

// formation is one side's part of a mate position: its codes in order, and then zeros.
type formation [12]code

// matePosition goes by side. It does not say which unit of the diagram ends where, so that play need not be followed.
type matePosition [2]formation

// trie holds the formations of one side. Its first vertex is the root.
type trie struct {
	vertices []vertex
	branches []branch
}

type vertex struct {
	// formation is the index of the one that ends here, or -1.
	formation int32
	// The vertex has the branches from first to before last.
	first, last int32
}

// branch leads to a vertex for each of some squares of one sort. Those follow each other from first on.
type branch struct {
	squares uint64
	first   int32
	sort    uint8
}

func compareFormations(a, b formation) int {
	for i := range a {
		if a[i] != b[i] {
			return cmp.Compare(a[i], b[i])
		}
	}
	return 0
}

// newTrie takes distinct formations in order.
func newTrie(formations []formation) trie {
	type span struct{ start, end, depth int }
	var t trie
	for queue := []span{{0, len(formations), 0}}; len(t.vertices) < len(queue); {
		s, v := queue[len(t.vertices)], vertex{formation: -1, first: int32(len(t.branches))}
		if s.start < s.end && (s.depth == len(formation{}) || formations[s.start][s.depth] == 0) {
			v.formation = int32(s.start)
			s.start++
		}
		for s.start < s.end {
			c, end := formations[s.start][s.depth], s.start
			for end < s.end && formations[end][s.depth] == c {
				end++
			}
			if len(t.branches) == int(v.first) || t.branches[len(t.branches)-1].sort != c.sort() {
				t.branches = append(t.branches, branch{first: int32(len(queue)), sort: c.sort()})
			}
			t.branches[len(t.branches)-1].squares |= 1 << (c & 63)
			queue = append(queue, span{s.start, end, s.depth + 1})
			s.start = end
		}
		v.last = int32(len(t.branches))
		t.vertices = append(t.vertices, v)
	}
	return t
}

// matcher finds the formations that some units can take up, by trying each unit for each node.
type matcher struct {
	*trie
	layers    []movegraph.Layers
	distances []movegraph.Table
	// spare is how many of the units may stay out of the formation.
	spare int
	// steps is how many more vertices may be visited. Below zero, some formations have been missed.
	steps int
	// found has a bit for each formation.
	found []uint64
}

func (m *matcher) visit(at int32, free uint64, slack int) {
	m.steps--
	if m.steps < 0 {
		return
	}
	v := &m.vertices[at]
	if v.formation >= 0 && bits.OnesCount64(free) <= m.spare {
		m.found[v.formation>>6] |= 1 << (v.formation & 63)
	}
	branches := m.branches[v.first:v.last]
	if len(branches) == 0 {
		return
	}
	for u := range bitboard.Indices(free) {
		nodes := m.layers[u].Within(slack)
		for i := range branches {
			b := &branches[i]
			for sq := range bitboard.Indices(b.squares & nodes[b.sort].Bits()) {
				child := b.first + int32(bits.OnesCount64(b.squares&(bitboard.Of(sq)-1)))
				m.visit(child, free&^(1<<u), slack-int(m.distances[u][b.sort][sq&63]))
			}
		}
	}
}
