package captureplan

import "github.com/kelpie-chess/kelpie/internal/rules/unmove"

// Refuter remembers the answers of Refute. Positions that differ only by moves of officers mostly share one search,
// and so do many arrays of Chess960. The zero Refuter is ready for use, by one goroutine at a time.
type Refuter struct {
	answers map[question]answer
	round   int
	// Spent counts the nodes of the different searches asked for since Begin. One that is remembered from before
	// counts in full, so that a limit on Spent is reached at the same point whatever was asked earlier.
	Spent int
}

type answer struct {
	reason string
	// nodes is what the search cost, and round the last in which that was counted.
	nodes, round int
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

const mostAnswers = 1 << 13

// Begin starts a new count of nodes. Answers are dropped only here, or a search might be counted twice.
func (r *Refuter) Begin() {
	r.round++
	r.Spent = 0
	if len(r.answers) >= mostAnswers {
		clear(r.answers)
	}
}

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
	found, isKnown := r.answers[q]
	if isKnown && found.round == r.round {
		return found.reason
	}
	if !isKnown {
		found.reason = s.refute()
		found.nodes = nodes - s.nodes
	}
	if r.answers == nil {
		r.answers = map[question]answer{}
	}
	found.round = r.round
	r.answers[q] = found
	r.Spent += found.nodes
	return found.reason
}
