package fairy

import (
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/poll"
)

// Rules that tell check by playing a capture, or observe through other units, can lead from a question back to the
// same question in the same position. Nothing may rest on itself, so there the observation, or the check, does not
// count. Such a question would never have ended, and so no other answer changes.

// Circular says that a hook of the rule plays or generates moves, or looks at a level that is not below its own,
// and that another rule may therefore lead it back to itself.
func (r Rules) Circular() { r.circular = true }

// A question that leads to more, or to a longer chain of them, is given up, and the verdict says so.
const (
	maxQuestions = 1 << 16
	maxChain     = 1 << 8
)

// The context is polled after so many questions, or outcomes of one move.
const stepsPerPoll = 1 << 5

// Heed lets the general engine within a game, and its clones, give up long questions once the context has ended.
// No other thread may be using them yet.
func Heed(ctx context.Context, g game.Game) {
	if engine := Within(g); engine != nil {
		engine.ended = func() error { return poll.Err(ctx) }
	}
}

// isOutOfTime reports whether the context has ended. No verdict is then complete.
func (b *RuleSet) isOutOfTime() bool {
	if b.ended == nil || b.ended() == nil {
		return false
	}
	b.GiveUp("an interrupt or the time limit")
	return true
}

// question is a look, a side's check, or the limit with an index on a capture.
type question struct {
	look    Look
	capture Move
	limit   int
}

// These stand for the limit in the other questions.
const (
	ofSight = -1 - iota
	ofCheck
)

// openQuestion is one that is being answered, with the lengths that the journals and questions.held had then.
type openQuestion struct {
	question
	changesAt, notesAt, heldAt int
}

// questions is the stack of open questions.
type questions struct {
	open []openQuestion
	// held has, for each, what the inquiries held.
	held []uint64
	// count is of those that the outermost has led to.
	count   int
	givenUp bool
}

// breakCircles makes the closed hooks of sight and check end, whatever they ask of each other.
func (h *sideHooks) breakCircles() {
	for level, tests := range h.limits {
		for i, test := range tests {
			tests[i] = func(g *Game, side board.Side, m Move) bool {
				q := question{look: Look{By: side, Level: Level(level)}, capture: m, limit: i}
				return !g.ask(q, func() bool { return !test(g, side, m) })
			}
		}
	}
	if see := h.see; h.seers != nil {
		h.see = func(g *Game, l Look) bool {
			return g.ask(question{look: l, limit: ofSight}, func() bool { return see(g, l) })
		}
	}
	if inCheck := h.inCheck; h.checkers != nil {
		h.inCheck = func(g *Game, side board.Side) bool {
			return g.ask(question{look: Look{By: side}, limit: ofCheck}, func() bool { return inCheck(g, side) })
		}
	}
}

// ask returns the answer to a question, or false if it is open already.
func (g *Game) ask(q question, answer func() bool) bool {
	asked := &g.asked
	depth, heldAt := len(asked.open), len(asked.held)
	if depth == 0 {
		asked.count, asked.givenUp = 0, false
	}
	asked.count++
	if g.givesUp() {
		return false
	}
	for _, i := range g.allInquiries {
		asked.held = append(asked.held, g.Held(i))
	}
	holds := false
	if !g.isAsking(q, asked.held[heldAt:]) {
		asked.open = append(asked.open, openQuestion{q, len(g.changes), len(g.notes), heldAt})
		holds = answer()
	}
	asked.open, asked.held = asked.open[:depth], asked.held[:heldAt]
	return holds
}

// givesUp reports whether the outermost question is left open, and with it all that it still asks.
func (g *Game) givesUp() bool {
	switch asked := &g.asked; {
	case asked.givenUp:
	case asked.count > maxQuestions || len(asked.open) == maxChain:
		asked.givenUp = true
		g.GiveUp("the limit on checks and observations that depend on each other")
	case asked.count%stepsPerPoll == 0:
		asked.givenUp = g.isOutOfTime()
	}
	return g.asked.givenUp
}

// isAsking reports whether a question is open with the same units, slots and inquiries.
func (g *Game) isAsking(q question, held []uint64) bool {
	for i := range g.asked.open {
		open := &g.asked.open[i]
		if open.question == q && slices.Equal(g.asked.held[open.heldAt:][:len(held)], held) &&
			g.hasUnitsAsAt(open.changesAt) && g.hasSlotsAsAt(open.notesAt) {
			return true
		}
	}
	return false
}

// hasUnitsAsAt reports whether the changes from an index on have left every square as it was.
func (g *Game) hasUnitsAsAt(since int) bool {
	var seen board.Set
	for _, c := range g.changes[min(since, len(g.changes)):] {
		if !seen.Has(c.sq) && c.old != g.Unit(c.sq) {
			return false
		}
		seen = seen.With(c.sq)
	}
	return true
}

// hasSlotsAsAt is the same for notes and slots.
func (g *Game) hasSlotsAsAt(since int) bool {
	notes := g.notes[min(since, len(g.notes)):]
	for i, n := range notes {
		isFirst := !slices.ContainsFunc(notes[:i], func(earlier note) bool { return earlier.slot == n.slot })
		if isFirst && n.old != g.Get(n.slot) {
			return false
		}
	}
	return true
}
