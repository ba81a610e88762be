package retro

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// In all functions here, left counts the attacker's retractions that may still be made.

// outcome is the attacker's.
type outcome uint8

const (
	// open is not known yet.
	open outcome = iota
	// illegal is that of a retraction that leaves the opponent none. It is no choice, and so no win.
	illegal
	loses
	wins
)

// decide returns the outcome of a choice among so many things by the side that prefers one.
func decide(count int, preferred outcome, judge func(int) outcome) outcome {
	best := illegal
	for i := 0; i < count && best != preferred; i++ {
		if o := judge(i); o != illegal {
			best = o
		}
	}
	return best
}

// judgeChoice lets the opponent of the side that retracts pick the uncapture.
func (w *worker) judgeChoice(group []fairy.Unmove, left int) outcome {
	preferred := wins
	if w.ToMove() != w.attacker {
		preferred = loses
	}
	return decide(len(group), preferred, func(i int) outcome { return w.judge(&group[i], left) })
}

// judge makes a retraction of either side. Its plain search is the definition of the outcome.
func (w *worker) judge(u *fairy.Unmove, left int) outcome {
	if w.orthodox != nil {
		return w.orthodox.judgeGeneral(u, left)
	}
	if !w.Plain {
		return w.settle(&node{group: []fairy.Unmove{*u}, left: left})
	}
	w.Retract(u)
	defer w.Undo()
	later := &u.Before
	if w.Halt.Load() || w.census() != (Fault{}) || !w.goesBack(later, w.Depth) {
		return illegal
	}
	if o := w.ending(later, left); o != open {
		return o
	}
	preferred := wins
	if w.ToMove() == w.attacker {
		preferred, left = loses, left-1
	}
	groups := w.choices(w.unmoves(later))
	return decide(len(groups), preferred, func(i int) outcome { return w.judgeChoice(groups[i], left) })
}

// ending returns the outcome of a position in which play ends, if it is legal.
func (w *worker) ending(later *fairy.RetroConstraints, left int) outcome {
	switch attacks := w.ToMove() == w.attacker; {
	case attacks && !w.isSpent(1) && w.playsForward(later, w.Starter):
		return wins
	case w.isArray(), attacks && (left == 1 || w.leavesTooMany(later)), !attacks && w.defendsForward(later):
		return loses
	}
	return open
}

// finish judges the attacker's last retraction, if he picks the uncapture. Only forward play can make it
// win, and that tests its legality too. For the rest it is enough to know whether any is legal.
func (w *worker) finish(all []fairy.Unmove) outcome {
	if slices.ContainsFunc(all, func(u fairy.Unmove) bool {
		w.Retract(&u)
		defer w.Undo()
		return w.census() == (Fault{}) && w.playsForward(&u.Before, w.Starter)
	}) {
		return wins
	}
	if slices.ContainsFunc(all, func(u fairy.Unmove) bool { return w.isLegal(&u, w.Depth) }) {
		return loses
	}
	return illegal
}

// leavesTooMany reports whether the defender has more legal retractions than the option MaxRetractions lets him keep.
func (w *worker) leavesTooMany(later *fairy.RetroConstraints) bool {
	room := w.Options.MaxRetractions
	if room == 0 {
		return false
	}
	w.Unmoves(w.past, later, func(u fairy.Unmove) bool {
		if (w.Type != Pacific || !u.Move.Captures()) && w.isLegal(&u, w.Depth) {
			room--
		}
		return room >= 0
	})
	return room < 0
}

func (w *worker) defendsForward(later *fairy.RetroConstraints) bool {
	return !w.Options.NoForwardDefence && w.playsForward(later, w.Starter.Other())
}
