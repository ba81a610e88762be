package oneside

import (
	"math/bits"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

type terrainKey struct {
	*sideGraph
	walls uint64
}

// terrain holds a side's strides round some walls, and its distances there. Many capture plans have the same walls.
type terrain struct {
	terrainKey
	// arriving holds the quiet strides by their last node, and capturing the others by their victim's square.
	arriving  [][]arrival
	capturing [64][]*stride
	distances map[errand][]row
}

// arrival is a quiet stride seen from its end. A rook that castles has its move paid by the king.
type arrival struct {
	from  node
	moves uint8
}

// errand is some captures to make, and then the square on which to be captured, or NoSquare for those of the diagram.
type errand struct {
	captures [mostCaptures]board.Square
	count    uint8
	loss     board.Square
}

func (w *search) terrainOf(c *sideGraph, walls uint64) *terrain {
	if w.terrains == nil || w.tableBytes > w.mostBytes {
		w.terrains, w.tableBytes = map[terrainKey]*terrain{}, 0
	}
	key := terrainKey{c, walls}
	t := w.terrains[key]
	if t != nil {
		return t
	}
	t = &terrain{terrainKey: key, arriving: make([][]arrival, len(c.strides)), distances: map[errand][]row{}}
	for _, strides := range c.strides {
		w.tableBytes += 8 * int64(len(strides))
		for i := range strides {
			switch st := &strides[i]; {
			case !st.isOpen(walls, ^uint64(0)):
			case st.victim != 0:
				t.capturing[st.victimSquare()] = append(t.capturing[st.victimSquare()], st)
			case st.rook != noNode:
				t.arriving[st.rookTo] = append(t.arriving[st.rookTo], arrival{st.rook, 0})
				fallthrough
			default:
				t.arriving[st.to] = append(t.arriving[st.to], arrival{st.from, 1})
			}
		}
	}
	w.terrains[key] = t
	return t
}

// distances returns, by node, the moves in which a unit makes just some of the captures and gets to each square of the
// diagram that is no wall. If a loss is given, that square is the only end.
func (w *search) distances(t *terrain, captures captureSquares, made subset, loss board.Square) []row {
	e := errand{loss: loss}
	for i, sq := range captures {
		if made>>i&1 != 0 {
			e.captures[e.count] = sq
			e.count++
		}
	}
	rows := t.distances[e]
	if rows != nil {
		return rows
	}
	rows = slices.Repeat([]row{nowhere}, len(t.strides))
	if made == 0 {
		t.markEnds(rows, loss)
	}
	for i, sq := range captures {
		if made>>i&1 != 0 {
			after := w.distances(t, captures, made&^(1<<i), loss)
			for _, st := range t.capturing[sq] {
				rows[st.from].lower(&after[st.to], 1)
			}
		}
	}
	t.relax(rows)
	t.distances[e] = rows
	w.tableBytes += int64(len(rows) * len(nowhere))
	w.nodes += tableNodes
	return rows
}

func (t *terrain) markEnds(rows []row, loss board.Square) {
	ends := t.targets &^ t.walls
	for at := range node(len(rows)) {
		switch {
		case at.square() == loss && !t.royal[at>>6]:
			rows[at][0] = 0
		case loss == board.NoSquare && at.bit()&ends != 0 && t.isRight(at):
			rows[at][bits.OnesCount64(ends&(at.bit()-1))] = 0
		}
	}
}

// relax carries the distances back along the quiet strides, by the Bellman-Ford algorithm with a queue.
func (t *terrain) relax(rows []row) {
	queue, queued := make([]node, 0, 4*len(rows)), make([]bool, len(rows))
	for at := range node(len(rows)) {
		if rows[at] != nowhere {
			queue, queued[at] = append(queue, at), true
		}
	}
	for next := 0; next < len(queue); next++ {
		to := queue[next]
		queued[to] = false
		for _, a := range t.arriving[to] {
			if rows[a.from].lower(&rows[to], uint64(a.moves)) && !queued[a.from] {
				queue, queued[a.from] = append(queue, a.from), true
			}
		}
	}
}
