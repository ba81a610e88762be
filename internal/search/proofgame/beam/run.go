package beam

import (
	"context"
	"math"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/poll"
)

// run is one beam search. It keeps its positions as a tree, which it walks by playing and taking back moves.
type run struct {
	*Search
	ctx context.Context
	// layers holds the survivors of each ply, in the order of their parents.
	layers [][]entry
	// next holds, for each layer, the first entry that the present walk has not passed.
	next []int

	selection *selection
	moves     []game.Move

	found []Game
	// miss is the best position of the last ply.
	miss                    placement
	missEstimate, missStart int
}

func (r *run) play(starts []int) {
	roots := make([]entry, len(starts))
	for i, start := range starts {
		roots[i].parent = int32(start)
	}
	r.layers, r.missEstimate = [][]entry{roots}, math.MaxInt
	r.selection = &selection{sorts: r.sorts, width: r.width, seen: map[game.Key]struct{}{}}
	for range r.Plies {
		r.next = make([]int, len(r.layers))
		r.selection.reset()
		for i, root := range r.layers[0] {
			r.walk(int(root.parent), 0, i, nil)
		}
		if len(r.layers) < r.Plies {
			r.layers = append(r.layers, r.selection.survivors())
			r.dropDeadEnds()
		}
	}
}

// walk expands the leaves below an entry. The matching is that of an earlier position, or nil.
func (r *run) walk(start, ply, index int, earlier *matching) {
	g := r.game(start)
	var p placement
	var m matching
	g.read(&p)
	if earlier == nil {
		r.estimator.match(&m, &p)
	} else {
		m = *earlier
		r.estimator.update(&m, &p)
	}
	if ply == len(r.layers)-1 {
		r.expand(start, index, &m)
		return
	}
	children, next := r.layers[ply+1], &r.next[ply+1]
	for ; *next < len(children) && int(children[*next].parent) == index && poll.Err(r.ctx) == nil; *next++ {
		g.Play(children[*next].move)
		r.Nodes++
		r.walk(start, ply+1, *next, &m)
		g.Undo()
	}
}

func (r *run) expand(start, index int, parent *matching) {
	g, plies := r.game(start), r.Plies-len(r.layers)
	var left [2]int
	left[g.ToMove()], left[g.ToMove().Other()] = plies/2, (plies+1)/2
	r.moves = g.approaches(left, r.moves[:0])
	r.Nodes += len(r.moves) + 1
	var p placement
	var m matching
	for _, code := range r.moves {
		g.Play(code)
		g.read(&p)
		m = *parent
		r.estimator.update(&m, &p)
		estimate := r.estimator.estimate(&m, left)
		switch {
		case plies > 0:
			rank := estimate<<8 + r.random.IntN(noisePrice<<8)
			r.selection.offer(entry{move: code, parent: int32(index), rank: int32(rank)}, g, start, &m, left)
		case g.Arrived():
			r.found = append(r.found, r.describe(start, index, code))
		case estimate < r.missEstimate:
			r.miss, r.missEstimate, r.missStart = p, estimate, start
		}
		g.Undo()
	}
}

// dropDeadEnds removes the entries that have no descendant in the last layer.
func (r *run) dropDeadEnds() {
	for ply := len(r.layers) - 1; ply > 0; ply-- {
		parents, kept, last := r.layers[ply-1], 0, int32(-1)
		for i := range r.layers[ply] {
			child := &r.layers[ply][i]
			if child.parent != last {
				last, parents[kept] = child.parent, parents[child.parent]
				kept++
			}
			child.parent = int32(kept - 1)
		}
		r.layers[ply-1] = parents[:kept]
	}
}

// describe returns the game that goes through a leaf and ends with a move.
func (r *run) describe(start, index int, last game.Move) Game {
	codes := []game.Move{last}
	for _, layer := range slices.Backward(r.layers[1:]) {
		codes = append(codes, layer[index].move)
		index = int(layer[index].parent)
	}
	slices.Reverse(codes)
	g, moves := r.game(start), make([]board.Move, len(codes))
	for range codes {
		g.Undo()
	}
	for i, code := range codes {
		g.Play(code)
		moves[i] = g.Last()
	}
	return Game{start, moves}
}
