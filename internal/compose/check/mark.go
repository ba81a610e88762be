package check

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
)

// Mark is a place in the written solution that is wrong, or was not understood.
type Mark struct {
	intention.Span
	Cause string
	// Meant names the moves that may be meant, as they would be written in that place. It may be empty.
	Meant string
}

const notUnderstood = "this is not understood"

func (t *test) mark(m Mark) {
	// A move may have come from another text.
	if m.From < m.To && m.To <= len(t.intent.Plain) && !slices.Contains(t.Marks, m) {
		t.Marks = append(t.Marks, m)
	}
}

// suggestion names the moves that may be meant. It is empty if there are none, or too many.
type suggestion struct {
	// clause ends the sentence about the fault, and meant is as in a Mark.
	clause, meant string
}

// suggest offers some moves of the present position in place of a written one.
func (w *walker) suggest(likely []problem.Step, written *intention.Node) suggestion {
	const most = 3
	if len(likely) == 0 || len(likely) > most {
		return suggestion{}
	}
	legal := w.Among(w.Game(), w.Moves())
	var numbered, respelt []string
	for _, step := range likely {
		numbered = append(numbered, w.Spell(problem.NewNode(step, written.Ply+1)))
		respelt = append(respelt, intention.Respell(written.Texts[0], legal, &step))
	}
	return suggestion{"; perhaps " + strings.Join(numbered, " or ") + " is meant", strings.Join(respelt, " or ")}
}
