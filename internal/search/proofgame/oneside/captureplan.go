package oneside

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/poll"
)

// capturePlan holds the part of each side.
type capturePlan [2]*part

// candidate is a capture plan, with what each group of each side has still to do.
type candidate struct {
	*capturePlan
	subGoals [2]division
}

// Beyond these the capture plans would cost more than they save.
const (
	mostPairs      = 1 << 19
	mostCandidates = 1 << 10
)

// fewPairs are so quickly listed that even a short search may try.
const fewPairs = 1 << 12

// planFinder finds the capture plans that both sides can play from the start.
// Threads work at it in between their searches.
type planFinder struct {
	// prepare returns the graphs, or nil. It also lists the squares on which each side can lose units.
	prepare func() *graphs
	losses  [2][]captureSquares

	lock        sync.Mutex
	taken, done int
	found       []candidate
	// candidates is set once all are found, and useless once they are known to be too many.
	candidates atomic.Pointer[[]candidate]
	useless    atomic.Bool
}

// newPlanFinder returns a finder that gives up beyond so many lists of capture squares, or pairs of them.
func newPlanFinder(newGraphs func() *graphs, most int) *planFinder {
	v := new(planFinder)
	v.prepare = sync.OnceValue(func() *graphs {
		s := newGraphs()
		for side := board.White; side <= board.Black && s != nil; side++ {
			var ok bool
			if v.losses[side], ok = s.allLossSquares(side, most); !ok {
				s = nil
			}
		}
		if s == nil || v.pairs() > most {
			v.useless.Store(true)
			return nil
		}
		return s
	})
	return v
}

func (v *planFinder) pairs() int {
	return len(v.losses[board.White]) * len(v.losses[board.Black])
}

// testNext tests one more pair of lists, and is false if there is none.
func (v *planFinder) testNext(w *search) bool {
	s := v.prepare()
	v.lock.Lock()
	i := v.taken
	v.taken++
	v.lock.Unlock()
	if s == nil || v.useless.Load() || i >= max(1, v.pairs()) {
		return false
	}
	var found []candidate
	if n := len(v.losses[board.White]); i < v.pairs() {
		found = w.candidatesFor(s, [2]captureSquares{v.losses[board.White][i%n], v.losses[board.Black][i/n]})
	}
	v.lock.Lock()
	defer v.lock.Unlock()
	v.done, v.found = v.done+1, append(v.found, found...)
	if len(v.found) > mostCandidates {
		v.found = nil
		v.useless.Store(true)
	} else if v.done >= v.pairs() && !v.useless.Load() {
		v.candidates.Store(&v.found)
	}
	return true
}

// tableNodes is what one table of distances costs, in nodes of a one-side search.
const tableNodes = 32

// candidatesFor returns the candidates of the capture plan with these losses.
func (w *search) candidatesFor(s *graphs, losses [2]captureSquares) (candidates []candidate) {
	walls, _ := s.walls([2]uint64{losses[1].bits(), losses[0].bits()})
	parts, divisions := new(capturePlan), [2][]division{}
	// The side with fewer captures has the smaller tables.
	first := 0
	if len(losses[0]) < len(losses[1]) {
		first = 1
	}
	for _, side := range [...]int{first, first ^ 1} {
		c := &s.sides[side]
		w.nodes += tableNodes + 4<<c.captures
		parts[side] = w.newPart(c, walls, losses[side^1], losses[side])
		if divisions[side] = w.divisions(parts[side]); divisions[side] == nil {
			return nil
		}
	}
	// The sides get ever more nodes in turn, since one refutation is enough and either may be far cheaper.
	defer func(bytes int64) { w.limit, w.bytes = math.MaxUint64, bytes }(w.bytes)
	graphs := [2]*partGraph{newPartGraph(parts[0]), newPartGraph(parts[1])}
	// The side with fewer free moves is the likelier to fail, and the quicker.
	free := [2]int{w.freeMoves(graphs[0], divisions[0]), w.freeMoves(graphs[1], divisions[1])}
	var known [2]bool
	for nodes := uint64(256); known != [2]bool{true, true} && poll.Err(w.ctx) == nil; nodes += nodes / 4 {
		for side, g := range graphs {
			w.limit = w.nodes + nodes>>min(2*max(0, free[side]-free[side^1]), 6)
			if !known[side] {
				divisions[side], known[side] = w.playable(g, divisions[side])
			}
			if len(divisions[side]) == 0 {
				return nil
			}
		}
	}
	for _, white := range divisions[0] {
		for _, black := range divisions[1] {
			candidates = append(candidates, candidate{parts, [2]division{white, black}})
		}
	}
	return candidates
}
