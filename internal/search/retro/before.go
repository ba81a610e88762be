package retro

import (
	"fmt"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// Before calls visit in the position before some retractions, the last move first, with what they demand of it.
// It is false only if Reason refutes a position on the way.
func (e *Examiner) Before(
	later *fairy.RetroConstraints, retracted []problem.Step, visit func(*fairy.RetroConstraints),
) (possible bool) {
	if len(retracted) == 0 {
		visit(later)
		return true
	}
	isKnown := false
	for _, u := range e.unmoves(later) {
		if possible || u.Start.Square != retracted[0].From || fmt.Sprint(e.step(&u)) != fmt.Sprint(retracted[0]) {
			continue
		}
		isKnown = true
		e.Retract(&u)
		possible = e.Reason(&u.Before) == (Fault{}) && e.Before(&u.Before, retracted[1:], visit)
		e.Undo()
	}
	return possible || !isKnown
}
