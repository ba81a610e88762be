package api

import (
	"context"
	"fmt"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
)

func init() { offer("step", (*Service).step) }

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
	// Printed is the node that stands for this one on the sheet, where equal variations are merged.
	Printed int32 `json:"printed"`
}

// step draws the position at a node.
func (s *Service) step(_ context.Context, r stepRequest) (stepAnswer, error) {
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
	showEffects(scene, n.effects)
	picture := onScreen(scene, r.Turned)
	return stepAnswer{picture, diagram.Count(&units), n.text, n.parent, n.child, n.row, n.printed}, nil
}

// showEffects draws what has moved with an arrow, and all else that has happened with a ring.
func showEffects(scene *diagram.Scene, effects []board.Effect) {
	for _, e := range effects {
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
}
