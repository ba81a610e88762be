package retro

import (
	"reflect"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
)

// Forward play must be legal after one and the same last move as the retraction before it. Castling is allowed
// unless every such move ends the right, and en passant only if every one is that long step.

// playsForward reports whether the forward play has a solution when a side starts it. Then the position is legal too.
func (w *worker) playsForward(later *fairy.RetroConstraints, starter board.Side) (holds bool) {
	w.eachOpening(later, starter, func() bool {
		holds = true
		return false
	})
	return holds
}

// forwardLines returns those solutions.
func (w *worker) forwardLines(later *fairy.RetroConstraints, starter board.Side) (lines []problem.Line) {
	w.eachOpening(later, starter, func() bool {
		forward.Search{
			Game: w.forward, Play: w.Forward, Options: new(problem.Options), AsLines: true, Threads: 1,
			Emit: func(event problem.Event) {
				line, ok := event.(problem.Line)
				if ok && !slices.ContainsFunc(lines, func(old problem.Line) bool {
					return reflect.DeepEqual(old.Steps, line.Steps)
				}) {
					lines = append(lines, line)
				}
			},
		}.Run(w.ctx)
		return true
	})
	return lines
}

// eachOpening calls visit, until that is false, in each state of the position in which the forward play has a solution.
func (w *worker) eachOpening(later *fairy.RetroConstraints, starter board.Side, visit func() bool) {
	solved := func(then func() bool) bool {
		if w.ToMove() != starter {
			if w.InCheck(w.ToMove()) {
				return false
			}
			w.Idle()
			defer w.Undo()
		}
		return w.provers[starter].Holds() && then()
	}
	// Real last moves are dear to list, and are among those that are merely supposed.
	maySolve := w.isArray() || w.AfterAnyLast(later, func() bool { return solved(func() bool { return true }) })
	if !maySolve && !w.Plain {
		return
	}
	var moved, stepped uint64
	if w.Judge != nil && maySolve {
		moved, stepped = w.Judge.Rights(w.retracted)
		w.Emit(problem.Footnote{Retracted: w.retracted})
	}
	lasts := slices.DeleteFunc(w.unmoves(later), func(u fairy.Unmove) bool {
		isStep := u.Move.Manner() == fairy.LongStep && bitboard.Of(u.End) == stepped
		return stepped != 0 && !isStep || !w.isLegal(&u, w.Depth-1)
	})
	if slices.ContainsFunc(lasts, func(u fairy.Unmove) bool { return u.Move != lasts[0].Move }) {
		// A long step that is not proved counts as any other move of its pawn.
		for i := range lasts {
			if m := &lasts[i].Move; m.Manner() == fairy.LongStep {
				*m = m.In(fairy.Ordinary)
			}
		}
	}
	seen, enough := map[game.Key]bool{}, false
	open := func() {
		for _, sq := range w.Options.NoCastling {
			w.RevokeRight(sq)
		}
		for sq := range bitboard.Squares(moved) {
			w.RevokeRight(sq)
		}
		if key := w.Key(); !seen[key] {
			seen[key] = true
			enough = solved(func() bool { return !visit() })
		}
	}
	if w.isArray() {
		w.Suppose()
		w.GrantRights()
		open()
		w.Undo()
	}
	for i := 0; i < len(lasts) && !enough; i++ {
		w.Retract(&lasts[i])
		w.GrantRights()
		w.Replay(&lasts[i])
		open()
		w.Undo()
		w.Undo()
	}
}
