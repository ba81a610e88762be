package retro

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/search/dead"
)

// dropDead removes the first retractions that lead to a dead position. No later one can break the rule, because
// whatever leads to a living position is alive. A choice that is left empty keeps its place, which numbers the tasks.
func (w *worker) dropDead(choices [][]fairy.Unmove) {
	if w.DeadRule == nil {
		return
	}
	for i := range choices {
		choices[i] = slices.DeleteFunc(choices[i], func(u fairy.Unmove) bool {
			w.Retract(&u)
			defer w.Undo()
			p := w.positionAfter(&u)
			return dead.Proved(&p, w.DeadRule[0].CastlingRooks(&p))
		})
	}
}
