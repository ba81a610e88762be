package solution

import "slices"

// View says which rows are wanted.
type View struct {
	// From counts the rows that are not folded away. A try starts folded, and Toggled lists the rows that have changed.
	From    int   `json:"from"`
	Toggled []int `json:"toggled"`
}

// Rows is a stretch of the result in Popeye's notation.
type Rows struct {
	Total int   `json:"total"`
	Rows  []Row `json:"rows"`
	// Verdict is the last row, if it is one.
	Verdict *Row `json:"verdict,omitempty"`
}

// Row is a line of moves, a heading, a note or a verdict.
type Row struct {
	Index  int    `json:"index"`
	Kind   string `json:"kind"`
	Depth  int32  `json:"depth"`
	Node   int32  `json:"node"`
	Before string `json:"before"`
	Moves  []Move `json:"moves"`
	After  string `json:"after"`
	// Fold is open or closed if the row has others under it.
	Fold string `json:"fold,omitempty"`
}

// Move leads to the position at its node.
type Move struct {
	Node int32  `json:"node"`
	Text string `json:"text"`
}

const rowsAtOnce = 100

var verdictKinds = []string{"complete", "restricted", "partial", "refused"}

// Rows returns those in view.
func (r *Result) Rows(view View) (out Rows) {
	r.mu.Lock()
	defer r.mu.Unlock()
	out.Rows = []Row{}
	for i := 0; i < len(r.rows); i++ {
		index, fold, depth := i, "", r.rows[i].depth
		hasUnder := func() bool { return i+1 < len(r.rows) && r.rows[i+1].depth > depth }
		if hasUnder() {
			// A try is closed at first, and all else is open.
			fold = "open"
			if isTry := r.rows[i].kind == "try"; isTry != slices.Contains(view.Toggled, i) {
				fold = "closed"
			}
		}
		for fold == "closed" && hasUnder() {
			i++
		}
		out.Total++
		if out.Total > view.From && len(out.Rows) < rowsAtOnce {
			out.Rows = append(out.Rows, r.show(index, fold))
		}
	}
	if last := len(r.rows) - 1; last >= 0 && slices.Contains(verdictKinds, r.rows[last].kind) {
		out.Verdict = new(r.show(last, ""))
	}
	return out
}

func (r *Result) show(index int, fold string) Row {
	entry := r.rows[index]
	moves := make([]Move, entry.moves)
	for i, id := entry.moves-1, entry.node; i >= 0; i, id = i-1, r.nodes[id].parent {
		moves[i] = Move{id, r.nodes[id].text}
	}
	return Row{index, entry.kind, entry.depth, entry.node, entry.before, moves, entry.after, fold}
}
