package solution

import (
	"fmt"

	"github.com/kelpie-chess/kelpie/internal/app/screen"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// Position is the board at a node, and the way to the nodes around it.
type Position struct {
	screen.Picture
	Text string `json:"text"`
	// Parent and Child, the first move after the node, are None if there is none. Row is the first that shows the node.
	Parent int32 `json:"parent"`
	Child  int32 `json:"child"`
	Row    int32 `json:"row"`
	// Printed is the node that stands for this one on the sheet, where equal variations are merged.
	Printed int32 `json:"printed"`
}

// Position draws the board at a node.
func (r *Result) Position(id int32, turned bool) (Position, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if id < 0 || int(id) >= len(r.nodes) {
		return Position{}, fmt.Errorf("the solution has no position %d", id)
	}
	n := &r.nodes[id]
	units, part := r.unitsAt(id)
	picture := screen.After(r.problem, part.Conditions, &units, n.effects, turned)
	return Position{picture, n.text, n.parent, n.child, n.row, n.printed}, nil
}

// unitsAt returns the units at a node, and its twin.
func (r *Result) unitsAt(id int32) (board.Diagram, *problem.Part) {
	n := &r.nodes[id]
	if n.start != nil {
		return *n.start.units, n.start.Part
	}
	units, part := r.unitsAt(n.parent)
	units.Apply(n.effects)
	return units, part
}
