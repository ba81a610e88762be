package retro

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/fairy"
	"github.com/kelpie-chess/kelpie/internal/game"
	"github.com/kelpie-chess/kelpie/internal/table"
)

// In all functions here, left counts the attacker's retractions that may still be made.

// outcome is the attacker's.
type outcome uint8

const (
	// illegal is that of a retraction that leaves the opponent none. It is no choice, and so no win.
	illegal outcome = iota + 1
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

// judge makes a retraction of either side.
func (w *worker) judge(u *fairy.Unmove, left int) outcome {
	w.Retract(u)
	defer w.Undo()
	if w.Halt.Load() || w.census() != (Fault{}) {
		return illegal
	}
	key := w.Key().With(u.Before.Key()).With(game.KeyOf(1<<53 | uint64(left)))
	// The table has room for a length, which here holds the outcome.
	if known := w.Table.Lookup(key).Refuted; known != 0 {
		return outcome(known)
	}
	o := w.judgeRetracted(&u.Before, left)
	if !w.Halt.Load() {
		w.Table.Store(key, table.Bounds{Refuted: int(o), Proved: table.Never}, 1<<(2*min(left, 30)))
	}
	return o
}

func (w *worker) judgeRetracted(later *fairy.Hindsight, left int) outcome {
	attacks := w.ToMove() == w.attacker
	switch {
	case !w.goesBack(later, w.Depth):
		return illegal
	case attacks && w.playsForward(later, w.Starter):
		return wins
	case attacks && left == 1, w.isArray(), !attacks && w.defendsForward(later):
		return loses
	case attacks && w.leavesTooMany(later):
		return loses
	case attacks:
		return w.choose(later, left-1, loses)
	case left == 1 && w.Type != Hoeg && !w.Plain:
		return w.finish(later)
	}
	return w.choose(later, left, wins)
}

// finish is choose for the attacker's last retraction, if he picks the uncapture. Only forward play can make it
// win, and that tests its legality too. For the rest it is enough to know whether any is legal.
func (w *worker) finish(later *fairy.Hindsight) outcome {
	all := slices.Concat(w.choices(w.unmoves(later))...)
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
func (w *worker) leavesTooMany(later *fairy.Hindsight) bool {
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

func (w *worker) defendsForward(later *fairy.Hindsight) bool {
	return !w.Options.NoForwardDefence && w.playsForward(later, w.Starter.Other())
}

// choose lets the side that is not to move retract.
func (w *worker) choose(later *fairy.Hindsight, left int, preferred outcome) outcome {
	all := w.unmoves(later)
	if preferred == loses && !w.Plain {
		w.orderDefences(all, left)
	}
	groups := w.choices(all)
	return decide(len(groups), preferred, func(i int) outcome {
		o := w.judgeChoice(groups[i], left)
		if o == loses && preferred == loses {
			w.killers[left] = groups[i][0].Move
		}
		return o
	})
}

// orderDefences puts first those that leave the attacker the fewest retractions. Near the end, where counting
// them would cost more than it saves, it goes by the last defence that worked, and by check, which must be undone.
func (w *worker) orderDefences(all []fairy.Unmove, left int) {
	type rated struct {
		fairy.Unmove
		replies int
	}
	list, fewest := make([]rated, len(all)), 1<<20
	for i := range all {
		u := &all[i]
		w.Retract(u)
		replies := 2
		switch {
		case left >= countedDefences:
			replies = 0
			w.Unmoves(w.past, &u.Before, func(fairy.Unmove) bool {
				replies++
				return replies <= 2*fewest
			})
			if replies > 0 {
				fewest = min(fewest, replies)
			}
		case w.InCheck(w.ToMove()):
			replies = 0
		case u.Move == w.killers[left]:
			replies = 1
		}
		w.Undo()
		list[i] = rated{*u, replies}
	}
	slices.SortStableFunc(list, func(a, b rated) int { return a.replies - b.replies })
	for i := range list {
		all[i] = list[i].Unmove
	}
}

const countedDefences = 3
