// Package solution keeps the result of a search for the app's page. It is a tree of positions, which is read as Rows
// in Popeye's notation, or as a Sheet in short notation with a verdict in plain words.
package solution

import (
	"fmt"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
)

// Result keeps what a search finds, so that the page need hold only the rows that it shows.
// It may be read while the search goes on.
type Result struct {
	problem  *problem.Problem
	notation popeye.Notation

	mu    sync.Mutex
	nodes []node
	rows  []row
	found int
	// part is the twin under way, and root the node at which its present lines begin.
	part *problem.Part
	root int32
	// above lists the variations over the next, and last the nodes of the line before.
	above []variation
	last  []int32
	// sheet is nil unless the result is wanted in short notation.
	sheet *sheet
}

// node is a position: a start, or what a move has made of its parent.
type node struct {
	parent, child, row int32
	// printed is the node that stands for this one where equal variations are merged.
	printed int32
	text    string
	start   *start
	effects []board.Effect
}

// None is the parent of a start, and the child of a last move.
const None = -1

type start struct {
	*problem.Part
	units *board.Diagram
}

// row is a line of the result. Its moves are the last so many up to a node.
type row struct {
	kind, before, after string
	depth, node, moves  int32
}

type variation struct {
	node int32
	ply  int
	// idling happens in the pass before a threat.
	idling []board.Effect
}

// mostNodes bounds the memory of one result.
const mostNodes = 2_000_000

// New returns an empty result. Only one in short notation has a Sheet, and can be printed.
func New(p *problem.Problem, short bool) *Result {
	r := &Result{problem: p, notation: popeye.NotationOf(p, p.Language)}
	if short {
		r.sheet = &sheet{result: r, nodes: map[*problem.Step]int32{}}
	}
	return r
}

// Size says how far a result has grown.
type Size struct {
	Solutions, Rows int
	// IsFull says that the search must be stopped.
	IsFull bool
}

// Add takes the next event of the search.
func (r *Result) Add(event problem.Event) Size {
	r.mu.Lock()
	defer r.mu.Unlock()
	wasFull := r.isFull()
	r.add(event)
	if r.sheet != nil {
		r.sheet.add(event)
	}
	if !wasFull && r.isFull() {
		r.say("note", fmt.Sprintf(
			"the page keeps %d moves, so the search is stopped; the command line has no such limit", mostNodes))
	}
	return Size{r.found, len(r.rows), r.isFull()}
}

func (r *Result) isFull() bool {
	return len(r.nodes) > mostNodes || r.sheet != nil && r.sheet.moves > mostSheetMoves
}
