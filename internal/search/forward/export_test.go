package forward

import (
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// HuntOnEveryRung emits the keys that each rung finds, an unrestricted one last, and counts those of the others.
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
	if start := h.first.other; start.constraint != nil && !h.holds(start.constraint) {
		return 0 // a reflex mate in the diagram ends the search before the hunt
	}
	h.graph.ringSize = edges
	exhaust := func(rung int) {
		for isDisproved := false; !isDisproved; {
			isDisproved = h.searchRung(rung, h.nodes+500)
		}
	}
	for rung := firstRestricted; rung < len(ladder); rung++ {
		exhaust(rung)
	}
	restricted = len(h.keys)
	exhaust(len(paths) % firstRestricted)
	return restricted
}
