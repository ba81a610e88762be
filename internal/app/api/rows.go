package api

import (
	"context"
	"slices"
)

func init() { offer("rows", (*Service).rows) }

type rowsRequest struct {
	ticket
	// From counts the rows that are not folded away. A try starts folded, and Toggled lists the rows that have changed.
	From    int   `json:"from"`
	Toggled []int `json:"toggled"`
}

type rowsAnswer struct {
	Total int        `json:"total"`
	Rows  []shownRow `json:"rows"`
	// Verdict is the last row, if it is one.
	Verdict *shownRow `json:"verdict,omitempty"`
}

type shownRow struct {
	Index  int         `json:"index"`
	Kind   string      `json:"kind"`
	Depth  int32       `json:"depth"`
	Node   int32       `json:"node"`
	Before string      `json:"before"`
	Moves  []shownMove `json:"moves"`
	After  string      `json:"after"`
	// Fold is open or closed if the row has others under it.
	Fold string `json:"fold,omitempty"`
}

type shownMove struct {
	Node int32  `json:"node"`
	Text string `json:"text"`
}

const rowsAtOnce = 100

func (s *Service) rows(_ context.Context, r rowsRequest) (out rowsAnswer, err error) {
	p, err := s.playOf(r.ticket)
	if err != nil {
		return out, err
	}
	defer p.mu.Unlock()
	out.Rows = []shownRow{}
	for i := 0; i < len(p.rows); i++ {
		index, fold, depth := i, "", p.rows[i].depth
		hasUnder := func() bool { return i+1 < len(p.rows) && p.rows[i+1].depth > depth }
		if hasUnder() {
			// A try is closed at first, and all else is open.
			fold = "open"
			if isTry := p.rows[i].kind == "try"; isTry != slices.Contains(r.Toggled, i) {
				fold = "closed"
			}
		}
		for fold == "closed" && hasUnder() {
			i++
		}
		out.Total++
		if out.Total > r.From && len(out.Rows) < rowsAtOnce {
			out.Rows = append(out.Rows, p.show(index, fold))
		}
	}
	if last := len(p.rows) - 1; last >= 0 && slices.Contains([]string{"complete", "restricted", "partial", "refused"},
		p.rows[last].kind) {
		out.Verdict = new(p.show(last, ""))
	}
	return out, nil
}

func (p *play) show(index int, fold string) shownRow {
	r := p.rows[index]
	moves := make([]shownMove, r.moves)
	for i, id := r.moves-1, r.node; i >= 0; i, id = i-1, p.nodes[id].parent {
		moves[i] = shownMove{id, p.nodes[id].text}
	}
	return shownRow{index, r.kind, r.depth, r.node, r.before, moves, r.after, fold}
}
