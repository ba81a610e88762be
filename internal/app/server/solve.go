package server

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// limit is the most seconds for a piece of work, or 0 for those of the server.
type limit struct {
	Seconds float64 `json:"seconds"`
}

func (l limit) within(most time.Duration) time.Duration {
	if asked := time.Duration(min(l.Seconds, 1e9) * float64(time.Second)); asked > 0 && (most == 0 || asked < most) {
		return asked
	}
	return most
}

type solveRequest struct {
	typed
	limit
	// Wait is how many seconds the answer may wait for the end of the job.
	Wait float64 `json:"wait"`
}

type solveAnswer struct {
	ticket
	// Result has the first rows, if the job has ended without an error. It need not be watched then.
	Result *rowsAnswer `json:"result,omitempty"`
}

func (s *Server) solve(ctx context.Context, r solveRequest) (out solveAnswer, err error) {
	p, err := r.whole()
	if err != nil {
		return out, err
	}
	out.ticket, err = s.start(newPlay(p), func(ctx context.Context, j *job, solver *solve.Solver) error {
		solver.MaxTime = r.within(solver.MaxTime)
		return solver.Solve(ctx, p, recorder{j})
	})
	if err != nil || r.Wait <= 0 || !s.jobs.succeedsWithin(out.ticket, limit{r.Wait}.within(time.Second)) {
		return out, err
	}
	result, err := s.rows(ctx, rowsRequest{ticket: out.ticket})
	out.Result = &result
	return out, err
}

// recorder is the solve.Writer of a job.
type recorder struct{ *job }

func (recorder) Begin(*problem.Problem) error { return nil }

func (recorder) End() error { return nil }

func (r recorder) Event(event problem.Event) error {
	p := r.play
	p.mu.Lock()
	defer p.mu.Unlock()
	wasFull := len(p.nodes) > mostNodes
	p.add(event)
	if !wasFull && len(p.nodes) > mostNodes {
		p.say("note", fmt.Sprintf(
			"the page keeps %d moves, so the search is stopped; the command line has no such limit", mostNodes))
		r.cancel()
	}
	r.tell(func(n *news) { n.Found, n.Rows = p.found, len(p.rows) })
	return nil
}

// playOf returns the result of a job, locked.
func (s *Server) playOf(t ticket) (*play, error) {
	j, err := s.jobs.find(t)
	if err != nil || j.play == nil {
		return nil, errForgotten
	}
	j.play.mu.Lock()
	return j.play, nil
}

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

func (s *Server) rows(_ context.Context, r rowsRequest) (out rowsAnswer, err error) {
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

type stepRequest struct {
	ticket
	Node   int32 `json:"node"`
	Turned bool  `json:"turned"`
}

type stepAnswer struct {
	Board string `json:"board"`
	Count string `json:"count"`
	Text  string `json:"text"`
	// Parent and Child, the first move after the node, are -1 if there is none. Row is the first that shows the node.
	Parent int32 `json:"parent"`
	Child  int32 `json:"child"`
	Row    int32 `json:"row"`
}

// step draws the position at a node: what has moved with an arrow, and all else that has happened with a ring.
func (s *Server) step(_ context.Context, r stepRequest) (stepAnswer, error) {
	p, err := s.playOf(r.ticket)
	if err != nil {
		return stepAnswer{}, err
	}
	defer p.mu.Unlock()
	if r.Node < 0 || int(r.Node) >= len(p.nodes) {
		return stepAnswer{}, fmt.Errorf("the solution has no position %d", r.Node)
	}
	n := &p.nodes[r.Node]
	units, part := p.position(r.Node)
	scene := diagram.OfProblem(p.problem, part.Conditions, &units)
	for _, e := range n.effects {
		switch e.Action {
		case board.Moved, board.Exchanged:
			scene.Lit, scene.Arrows = append(scene.Lit, e.From, e.To), append(scene.Arrows,
				diagram.Arrow{From: e.From, To: e.To})
		case board.Added, board.Changed, board.Transferred:
			scene.Marked = append(scene.Marked, e.To)
		case board.Removed:
			scene.Lit = append(scene.Lit, e.From)
		}
	}
	return stepAnswer{onScreen(scene, r.Turned), diagram.Count(&units), n.text, n.parent, n.child, n.row}, nil
}
