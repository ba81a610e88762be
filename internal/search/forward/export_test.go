package forward

import (
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// HuntOnEveryRung emits the keys that each rung finds, the unrestricted last, and returns how many the others found.
// The search returns after every few nodes, and keeps about so many edges.
func (search Search) HuntOnEveryRung(edges uint64) (restricted int) {
	var c compiler
	_, c.hasLeafSolver = search.Game.(game.LeafSolver)
	var paths []task.Path
	for i := range search.Game.Moves(nil) {
		paths = append(paths, task.Path{i})
	}
	r := &run{Search: search}
	h := r.newHunter(c.compile(search.Play, search.Game.ToMove(), true), paths, 1<<30, new(atomic.Bool))
	h.graph.ringSize = edges
	for i := range ladder {
		restricted = len(h.keys)
		for !h.searchRung((i+1)%len(ladder), h.nodes+500) {
			continue
		}
	}
	return restricted
}
