package forward

import (
	"context"
	"math"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// The hunt for keys and cooks comes before the full search of the first moves. It runs on one thread, with tables of
// its own, and counts nodes. What it finds is proved. What it misses is left to the full search.

const (
	// shortestHunt is the least length that is worth a hunt, and leastSearch the least nodes of the full search.
	shortestHunt = 7
	leastSearch  = 100_000
	// longSearch is the least nodes of a full search that EnoughKeys spares.
	longSearch = 20_000_000
	// The hunt may take one node for so many of the full search on each thread. If it can end the search, it may take
	// one for so many on all threads, since its result is then part of the output.
	huntShare       = 8
	endingHuntShare = 1
	// trust is how far the hunt may run ahead of the trial on which the estimate of the full search rests.
	trust = 32
	// After a key, the hunt for cooks goes on until it has so many times the nodes.
	cookFactor = 3
	// firstSlice is the least nodes of a turn on one rung, and lastSlice the most.
	firstSlice = 1 << 14
	lastSlice  = 1 << 18
)

// hunter looks for the keys among some first moves.
type hunter struct {
	dfpn
	first  *turn
	length int
	// moves are all first moves, in their fixed order. Those still to be tried are in candidates, for each rung.
	moves      []game.Move
	candidates [][]edge
	// restricted is the lowest rung that is not disproved, or past the ladder.
	restricted int
	keys       []game.Move
	wanted     int // or 0 for all
	// mostNodes ends the hunt for cooks.
	mostNodes uint64
	found     func(game.Move)
}

// isHunted reports whether the keys of a branch are looked for before the full search.
func (r *run) isHunted(p *plan) bool {
	o := r.Options
	// A scheduler runs a search many times over, mostly with nobody to see an early key.
	watched := r.Scope.Scheduler == nil || r.Progress != nil && !r.Scope.Idle
	return watched && r.Table != nil && r.Phase.Tree && p.Length >= shortestHunt && p.MinLength <= 1 &&
		p.first.right == problem.Always && p.first.other.right == problem.Always &&
		p.first.other.role == problem.Defend && o.MaxThreat == nil && o.MaxFlights == nil && o.NonTrivial == nil
}

// huntKeys announces the keys that it can prove at small cost. If they are all that is asked for, it returns the
// tasks with theirs first. Stored tasks, tries and move numbers keep the fixed order.
func (r *run) huntKeys(p *plan, paths []task.Path) []task.Path {
	r.early = nil
	if !r.isHunted(p) || r.over() {
		return paths
	}
	memory, giveBack := r.Table.Reserve()
	defer giveBack()
	halt := new(poll.Flag)
	defer context.AfterFunc(r.ctx, func() { halt.Store(true) })()
	if r.Progress != nil {
		r.Progress(problem.Progress{Stage: "looking for a key", Tasks: 1})
	}
	h := r.newHunter(p, paths, memory-memory/8, halt)
	share := float64(huntShare * r.Threads)
	mayEnd := h.wanted > 0 && p.Play == r.Play && r.Scope.Scheduler == nil &&
		r.Options.Refutations == 0 && !r.Options.MoveNumbers
	if mayEnd {
		share = endingHuntShare
	}
	trial := r.loneSearcher(transposition.New(memory/8), halt)
	estimate := r.pace(h, &trial, share)
	r.Nodes += h.nodes + trial.nodes
	if mayEnd && h.hasEnough() && estimate >= longSearch {
		options := *r.Options
		options.MaxSolutions = min(h.wanted, len(h.keys))
		r.Options, h.wanted = &options, options.MaxSolutions
	}
	if !mayEnd || len(h.keys) < h.wanted {
		return paths
	}
	var keys, others []task.Path
	for _, path := range paths {
		if slices.Contains(h.keys, h.moves[path[0]]) {
			keys = append(keys, path)
		} else {
			others = append(others, path)
		}
	}
	return append(keys, others...)
}

func (r *run) loneSearcher(table *transposition.Table, halt *poll.Flag) searcher {
	s := loneSearcher(r.Game.Clone(), r.Play, table, halt)
	s.options, s.reacher = r.Options, r.Reacher
	if s.leafSolver == nil {
		s.keepsRecent = true
	}
	return s
}

func (r *run) newHunter(p *plan, paths []task.Path, memory int64, halt *poll.Flag) *hunter {
	h := &hunter{
		dfpn:  dfpn{searcher: r.loneSearcher(nil, halt), graph: newGraph(memory), proofs: r.Table},
		first: p.first, length: p.Length, wanted: r.Options.MaxSolutions, mostNodes: math.MaxUint64,
		candidates: make([][]edge, len(ladder)), restricted: firstRestricted,
	}
	h.counter, _ = h.Game.(game.ReplyCounter)
	h.moves = h.ordered(h.open(p.first))
	for i, m := range h.moves {
		if slices.ContainsFunc(paths, func(path task.Path) bool { return len(path) > 0 && path[0] == i }) {
			h.candidates[unrestricted] = append(h.candidates[unrestricted], edge{move: m})
		}
	}
	h.found = func(key game.Move) { r.announce(&h.searcher, p.first, key) }
	return h
}

// pace lets the hunter have its share of the nodes that the full search will take. To estimate those, a trial runs the
// full search at one length after another, up to two moves short, and the growth from one to the next is carried on.
// It returns the last estimate.
func (r *run) pace(h *hunter, trial *searcher, share float64) (whole float64) {
	var reported uint64
	last := 1.0
	for length := inMoves(1, h.length); length <= h.length-4; length += 2 {
		before := trial.nodes
		for _, e := range h.candidates[unrestricted] {
			trial.nodes++
			trial.Play(e.move)
			trial.attackSucceeds(h.first, length-1, 0)
			trial.Undo()
		}
		nodes := float64(trial.nodes - before)
		growth := max(1, nodes/last)
		last = nodes
		whole = nodes
		for range (h.length - length) / 2 {
			whole = min(whole*growth, largest)
		}
		budget := uint64(min(whole/share, trust*nodes*growth, math.MaxInt64))
		for length > 2 && whole >= leastSearch && h.nodes < budget && !h.isOver() {
			h.climb(min(max(h.nodes/4, firstSlice), lastSlice))
			if r.Spent != nil {
				r.Spent(h.nodes + trial.nodes - reported)
				reported = h.nodes + trial.nodes
			}
		}
		if trial.nodes > firstSlice/4 && nodes*growth > whole/share/2 {
			break // the next trial would cost about as much as the hunt may
		}
		// The first estimates are much too high, so EnoughKeys waits for a better one.
		if h.isOver() && (!h.hasEnough() || nodes*growth > longSearch/128 || h.halt.Load()) {
			break
		}
	}
	return whole
}

func (h *hunter) hasEnough() bool {
	return h.options.EnoughKeys > 0 && len(h.keys) >= h.options.EnoughKeys
}

func (h *hunter) isOver() bool {
	return len(h.candidates[unrestricted]) == 0 || h.wanted > 0 && len(h.keys) >= h.wanted ||
		h.hasEnough() || h.nodes >= h.mostNodes || h.graph.isFull() || h.halt.Load()
}

// climb searches so many nodes without a restriction, half as many with weak sums, and half as many on the lowest rung
// that may yet hold a key. One of the three is often many times faster than the others.
func (h *hunter) climb(nodes uint64) {
	h.searchRung(unrestricted, h.nodes+nodes)
	if !h.isOver() {
		h.searchRung(weakSums, h.nodes+nodes/2)
	}
	for budget := h.nodes + nodes/2; h.restricted < len(ladder) && h.nodes < budget && !h.isOver(); {
		if h.searchRung(h.restricted, budget) {
			h.restricted++
		}
	}
}

// searchRung looks for one more key on a rung, and reports whether the rung has none.
func (h *hunter) searchRung(rung int, budget uint64) (isDisproved bool) {
	h.rung, h.budget = uint8(rung), budget
	if h.candidates[rung] == nil {
		for _, e := range h.candidates[unrestricted] {
			h.candidates[rung] = append(h.candidates[rung], edge{move: e.move})
		}
	}
	edges := h.candidates[rung]
	for i := range edges {
		if edges[i].numbers == (numbers{}) {
			h.Play(edges[i].move)
			edges[i].numbers = h.rateAttack(h.first, h.length-1)
			h.Undo()
		}
	}
	n, best := h.descend(h.first, h.length, edges, unlimited)
	switch {
	case h.halt.Load():
	case n.isProved():
		h.addKey(edges[best].move)
	case n == disproved && rung < firstRestricted:
		h.candidates[unrestricted] = nil
	}
	return n == disproved
}

func (h *hunter) addKey(key game.Move) {
	h.keys = append(h.keys, key)
	h.mostNodes = cookFactor*h.nodes + lastSlice
	for rung, edges := range h.candidates {
		h.candidates[rung] = slices.DeleteFunc(edges, func(e edge) bool { return e.move == key })
	}
	h.found(key)
}

// announce emits a key ahead of its place in the solution.
func (r *run) announce(s *searcher, t *turn, key game.Move) {
	s.output = output{tree: true, ply: r.Passes, emit: func(event problem.Event) {
		early := problem.EarlyKey{Variation: event.(problem.Variation)}
		r.early = append(r.early, early.Variation)
		r.Emit(early)
	}}
	s.each([]game.Move{key}, func(game.Move) {
		if s.reaches(t) {
			s.showEnd(t.goal, problem.Key)
		} else {
			s.showVariation(problem.Key, problem.NoOutlook)
		}
	})
}

// noteKey strikes a key that the solution has come to off the early ones.
func (r *run) noteKey(event problem.Event) {
	if key, ok := event.(problem.Variation); ok && key.Mark == problem.Key {
		r.early = slices.DeleteFunc(r.early, func(v problem.Variation) bool { return v.Compare(&key.Move) == 0 })
	}
}

// keepEarlyKeys adds to the solution of a search that was stopped the keys that it has not come to.
func (r *run) keepEarlyKeys() {
	if !r.Stopped {
		return
	}
	for _, key := range r.early {
		if r.Options.MaxSolutions == 0 || r.found < r.Options.MaxSolutions {
			r.Emit(key)
			r.Emit(problem.Close{})
			r.found++
			r.Solutions++
		}
	}
}
