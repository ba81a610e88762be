package matepos

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/crash"
	"github.com/kelpie-chess/kelpie/internal/poll"
)

// matePositions holds mate positions, each as its requirement of every unit.
type matePositions struct {
	required [][maxUnits]requirement
	outlines []outline
	targets  []target
}

// target is a mate position as seen from some position of the play.
type target struct {
	position uint32
	// due holds the units that have still to move, or to be captured.
	due uint32
	// survivors holds the units that the mate position places.
	survivors uint32
	// costs are the moves that each side still needs, and captured counts the captures still due.
	costs    [2]uint8
	captured uint8
	// last is the unit that must give the mate, or maxUnits if that is open.
	last uint8
	// routed is one more than the spare moves with which the routes have been tested, or zero.
	routed uint8
}

func (s *matePositions) add(required *[maxUnits]requirement, o outline, mate target) {
	mate.position = uint32(len(s.required))
	s.targets, s.required = append(s.targets, mate), append(s.required, *required)
	s.outlines = append(s.outlines, o)
}

// targetList is the answer to a request. Every thread that needs it helps to enumerate, a square of the king at a time.
type targetList struct {
	fault atomic.Pointer[error]
	matePositions
	// complete is false if the mate positions were too many to be worth listing.
	complete bool

	request
	prepared  sync.Once
	collected sync.Once
	workers   int
	nextKing  atomic.Uint32
	running   sync.WaitGroup
	byKing    [64]matePositions
	// stepsLeft and room are how many more partial positions may be tried, and mate positions kept.
	stepsLeft, room atomic.Int64
}

// stepBatch is how many steps an enumerator takes from stepsLeft at a time.
const stepBatch = 1 << 9

// enumerate returns when the list is complete or has been given up.
func (l *targetList) enumerate(ctx context.Context) {
	l.assist(ctx)
	if fault := l.fault.Load(); fault != nil {
		panic(*fault)
	}
}

// safely keeps a panic for the threads that need the list, and ends the work of the others.
func (l *targetList) safely(work func()) {
	if fault := crash.Catch(work); fault != nil {
		l.fault.Store(&fault)
		l.stepsLeft.Store(-1)
	}
}

// assist does the work of enumerate on a goroutine that does not need the result.
func (l *targetList) assist(ctx context.Context) {
	l.prepared.Do(func() {
		l.running.Add(len(l.byKing))
		l.safely(func() {
			if !l.prepare() {
				l.stepsLeft.Store(-1)
			}
		})
	})
	e, counted := enumerator{request: &l.request, walledTables: map[obstacles]requirement{}}, 0
	e.moreSteps = func() int {
		fresh := len(e.found.required) - counted
		counted += fresh
		if l.room.Add(-int64(fresh)) < 0 || poll.Err(ctx) != nil {
			l.stepsLeft.Store(-1)
		}
		if l.stepsLeft.Load() < 0 || l.stepsLeft.Add(-stepBatch) < 0 {
			return -1
		}
		return stepBatch
	}
	for king := l.nextKing.Add(1) - 1; king < 64; king = l.nextKing.Add(1) - 1 {
		e.found, counted = &l.byKing[king], 0
		if l.stepsLeft.Load() >= 0 {
			l.safely(func() { e.enumerateAround(uint(king)) })
		}
		if l.room.Add(int64(counted-len(e.found.required))) < 0 {
			l.stepsLeft.Store(-1)
		}
		l.running.Done()
	}
	l.running.Wait()
	l.collected.Do(func() { l.safely(l.collect) })
}

func (l *targetList) collect() {
	l.complete = l.stepsLeft.Load() >= 0
	if l.complete {
		count := 0
		for i := range l.byKing {
			count += len(l.byKing[i].required)
		}
		l.required, l.targets = slices.Grow(l.required, count), slices.Grow(l.targets, count)
		l.outlines = slices.Grow(l.outlines, count)
		for i := range l.byKing {
			for _, mate := range l.byKing[i].targets {
				mate.position += uint32(len(l.required))
				l.targets = append(l.targets, mate)
			}
			l.required = append(l.required, l.byKing[i].required...)
			l.outlines = append(l.outlines, l.byKing[i].outlines...)
		}
	}
	l.byKing = [64]matePositions{}
}
