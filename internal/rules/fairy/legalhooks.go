package fairy

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// The hooks that change check, legality and the goals.

// Check wraps the test of whether a side that r binds is in check.
func (r Rules) Check(stage CheckStage, wrap func(next SideTest) SideTest) {
	r.add(byCheck, func(h *sideHooks) { add(&h.checkers, stage, wrap) })
}

// Require adds a test, which changes nothing, of the position after a move. It also binds the
// capture of a king that LimitByPlaying tries.
func (r Rules) Require(test Effect) {
	r.add(byRequire, func(h *sideHooks) { h.requires = append(h.requires, test) })
}

// RequireLast is Require for a test that comes after the one for self-check, and binds real moves only.
func (r Rules) RequireLast(test Effect) {
	r.add(byRequire, func(h *sideHooks) { h.finals = append(h.finals, test) })
}

// RequireOfChecks is RequireLast for the moves that give check. The others need not be played for it.
func (r Rules) RequireOfChecks(test Effect) {
	r.add(byRequireOfChecks, func(h *sideHooks) { h.ofChecks = append(h.ofChecks, test) })
}

// RequireCheck makes a move illegal that gives no check, while the test holds. That must not depend on the move.
func (r Rules) RequireCheck(while SideTest) {
	r.add(byRequireCheck, func(h *sideHooks) { h.mustCheck = while })
}

// Prefer obliges a side to make one of its legal moves with the highest measure. It reports false
// if the side has such an obligation already.
func (r Rules) Prefer(measure Measure) (ok bool) {
	ok = true
	r.add(byPrefer, func(h *sideHooks) {
		ok = ok && h.measure == nil
		h.measure, h.mustCapture = measure, false
	})
	return ok
}

// MustCapture is Prefer for captures.
func (r Rules) MustCapture() (ok bool) {
	ok = r.Prefer(func(_ *Game, _ board.Side, m Move) int {
		if m.Captures() {
			return 1
		}
		return 0
	})
	r.each(func(h *sideHooks) { h.mustCapture = true })
	return ok
}

// Select narrows the list of a side's legal moves, perhaps to none. The Lister gets the whole list.
func (r Rules) Select(narrow Lister) {
	r.add(bySelect, func(h *sideHooks) { h.selections = append(h.selections, narrow) })
}

// Mobility wraps the test of whether the side to move escapes mate and stalemate.
func (r Rules) Mobility(wrap func(next SideTest) SideTest) {
	r.add(byMobility, func(h *sideHooks) { add(&h.mobilities, FirstEffect, wrap) })
}

// Redefine lets a judge decide a goal. It must not call mate or check a position without check.
func (b *RuleSet) Redefine(goal problem.GoalKind, judge Judge) {
	b.judges[goal] = append(b.judges[goal], judge)
}

// Redefines reports whether a goal has a judge.
func (b *RuleSet) Redefines(goal problem.GoalKind) bool { return b.judges[goal] != nil }

// MayDoubt lets a rule say of the move just played that it has let it pass without being able to decide.
func (b *RuleSet) MayDoubt(doubt func(*Game) problem.Doubt) { b.doubt = doubt }
