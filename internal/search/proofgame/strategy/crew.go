package strategy

import (
	"sync"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// Most of breadth-first play goes into finding which new placements are viable. Threads without a task of their own
// do that for the last rows of a layer, so that the thread which plays the pair finds the answers in the table.

// crew is what the thread that plays a pair shows to those that assist it. They hold the lock while they read the step.
type crew struct {
	sync.RWMutex
	step      *step // or nil
	disbanded bool
}

// gatherCrew lets other threads assist with the pair in hand, until disband is called.
func (w *worker) gatherCrew(key game.Key) (disband func()) {
	if w.crews == nil {
		return func() {}
	}
	c := new(crew)
	w.crew = c
	w.crews.Store(key, c)
	return func() {
		w.crew = nil
		w.crews.CompareAndDelete(key, c)
		c.Lock()
		defer c.Unlock()
		c.disbanded = true
	}
}

func (c *crew) offer(s *step) {
	if c != nil {
		c.Lock()
		defer c.Unlock()
		c.step = s
	}
}

// joinCrew assists with the loaded pair for as long as another thread plays it breadth first, if one does.
func (w *worker) joinCrew(key game.Key) (joined bool) {
	if w.crews == nil {
		return false
	}
	found, _ := w.crews.Load(key)
	c, joined := found.(*crew)
	if !joined {
		return false
	}
	start := [2]placement{w.states[0].pack(), w.states[1].pack()}
	for disbanded := false; !disbanded && !w.halt.Load(); {
		c.RLock()
		worked := c.step != nil && w.prepareRows(c.step)
		disbanded = c.disbanded
		c.RUnlock()
		if !worked {
			time.Sleep(200 * time.Microsecond)
		}
	}
	for side := range w.states {
		w.states[side].unpack(&start[side], w.states[side].moveCount)
	}
	return true
}

// rowsLent is how many rows a thread takes at once.
const rowsLent = 8

// prepareRows finds which placements are viable after a few rows of another thread's step, if any are left.
func (p *pairSearch) prepareRows(s *step) bool {
	end := len(s.layer.rows) - int(s.lent.Add(rowsLent)) + rowsLent
	us, q := &p.states[s.us.side], probe{patterns: s.probe.patterns}
	for row := end - 1; row >= max(end-rowsLent, 0); row-- {
		occupied := us.unpack(&s.layer.rows[row], s.left)
		before, start, due := us.totals, len(p.stack), p.groupCosts(us, whole)
		p.stack = us.moves(p.stack, occupied|us.obstacles)
		for _, m := range p.stack[start:] {
			if !due.allows(us, m) {
				continue
			}
			st := us.play(m)
			if after := us.pack(); s.mayFinish(&q, &after) {
				p.viable(us)
			}
			us.takeBack(m, st, &before)
		}
		p.stack = p.stack[:start]
	}
	return end > 0
}
