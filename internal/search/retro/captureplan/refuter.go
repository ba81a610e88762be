package captureplan

import "github.com/kelpie-chess/kelpie/internal/rules/unmove"

// Refuter remembers the answers of Refute. Positions that differ only by moves of officers mostly share one search,
// and so do many arrays of Chess960. The zero Refuter is ready for use, by one goroutine at a time.
type Refuter struct {
	reasons map[question]string
	// Spent counts the nodes of all its searches.
	Spent int
}

// question holds all that a search and its reason depend on.
type question struct {
	columns  [files]list
	walls    uint64
	exits    [2]uint64
	start    stocks
	promoted [2]int
	// limited has the confined and the buried officers. Knights are never among them.
	limited [2][5]officer
	nodes   int
}

const mostReasons = 1 << 13

// Refute gives the answer of the function of that name.
func (r *Refuter) Refute(p *unmove.Position, a *unmove.Array, nodes int) (reason string) {
	s, reason := newSearch(p, a, nodes)
	if s == nil {
		return reason
	}
	q := question{
		columns: s.columns, walls: s.walls, exits: s.exits, start: s.start, promoted: s.promoted, nodes: nodes,
	}
	for side := range q.limited {
		n := copy(q.limited[side][:], s.confined[side])
		copy(q.limited[side][n:], s.buried[side])
	}
	reason, isKnown := r.reasons[q]
	if isKnown {
		return reason
	}
	if r.reasons == nil || len(r.reasons) == mostReasons {
		r.reasons = map[question]string{}
	}
	r.reasons[q] = s.refute()
	r.Spent += nodes - s.nodes
	return r.reasons[q]
}
