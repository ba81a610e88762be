package oneside

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// The two sides of a capture plan also play together: they move in turn, obstruct each other, and capture only a unit
// that is there. Checks and all other bans are ignored, so every game is such a play. A position is a pair of stances,
// whose moves are listed once, and so costs a small part of what it does under the rules.

type stanceKey struct {
	groups [2]*placement
	left   int
}

// stance is a side's units with the moves that it has left, in which it can finish alone.
type stance struct {
	occupied uint64
	// number counts the stances of the part that have as many moves left.
	number int
	// verdicts has two bits, isKnown and isAlive, for each stance of the opponent against which this one is to move.
	verdicts []uint64
	moves    []move
	listed   bool
	done     bool
	key      game.Key
	graph    *partGraph
	stanceKey
}

const isKnown, isAlive = 1, 2

// move is a step from a stance.
type move struct {
	// clear holds the squares on which the opponent may have no unit.
	clear, victim uint64
	// to is nil until it is needed, and lost if the side cannot finish from there.
	to    *stance
	step  *step
	group uint8
}

// lost stands for every stance from which a side cannot finish.
var lost = new(stance)

// These are about the sizes in bytes, with the entries in the maps.
const stanceBytes, moveBytes = 192, 40

// position is the units of both sides, as nodes, with the half-moves that are left.
type position struct {
	units [2][]node
	// first holds the squares of the units that are in a first group.
	first  uint64
	toMove board.Side
	plies  int
}

// pair holds the stance of the side to move, and that of its opponent.
type pair struct{ mover, waiter *stance }

// pairOf is false if one side cannot finish its part even alone.
func (w *search) pairOf(l *candidate, at *position) (_ pair, ok bool) {
	if w.isFull() {
		w.graphs, w.bytes = map[*part]*partGraph{}, 0
	}
	stanceOf := func(side board.Side) *stance {
		p := l.capturePlan[side]
		if w.graphs[p] == nil {
			w.graphs[p] = newPartGraph(p)
		}
		g := w.graphs[p]
		groups := w.placementsOf(g, at.units[side], at.first, &l.subGoals[side])
		return w.stanceOf(g, groups, movesOf(at.toMove, at.plies)[side])
	}
	// The side that has just moved is the likelier to have strayed.
	waiter := stanceOf(at.toMove.Other())
	if waiter == lost {
		return pair{}, false
	}
	mover := stanceOf(at.toMove)
	return pair{mover, waiter}, mover != lost
}

// mayFinish is false only if the sides cannot finish a capture plan in time.
func (w *search) mayFinish(l *candidate, at *position) bool {
	p, ok := w.pairOf(l, at)
	if !ok || at.plies >= w.tooLong {
		return ok
	}
	finishes := w.playTogether(p)
	if w.isFull() {
		w.tooLong = at.plies
	}
	return finishes
}

// eachStride gives at least the strides with which the sides can go on to finish a capture plan.
func (w *search) eachStride(l *candidate, at *position, give func(*stride)) {
	if p, ok := w.pairOf(l, at); ok {
		w.anyMove(p, func(m *move, next pair) bool {
			if at.plies >= w.tooLong || w.playTogether(next) {
				give(m.step.stride)
			}
			return false
		})
	}
}

func (w *search) stanceOf(g *partGraph, groups [2]*placement, left int) *stance {
	key := stanceKey{groups, left}
	s := g.stances[key]
	if s != nil {
		return s
	}
	if !w.plays(g, groups, left) {
		return lost
	}
	s = &stance{
		stanceKey: key, occupied: groups[0].occupied | groups[1].occupied, number: g.counts[left],
		done: groups[0].done && groups[1].done, key: keyOfSide(groups), graph: g,
	}
	g.stances[key] = s
	g.counts[left]++
	w.bytes += stanceBytes
	return s
}

func (w *search) listMoves(s *stance) {
	g := s.graph
	var room [128]move
	moves := room[:0]
	for i, v := range s.groups {
		other := s.groups[i^1]
		left := s.left - w.needsOf(g, other, s.left)
		steps := w.stepsOf(g, v, left)
		for j := range steps {
			if st := &steps[j]; st.clear&other.occupied == 0 && int(st.least) < left {
				moves = append(moves, move{clear: st.clear &^ st.victim, victim: st.victim, step: st, group: uint8(i)})
			}
		}
	}
	s.moves, s.listed = append(s.moves, moves...), true
	w.bytes += int64(len(moves)) * moveBytes
}

func (w *search) stanceAfter(s *stance, m *move) *stance {
	g := s.graph
	next, ok := w.take(g, s.groups, int(m.group), m.step, s.left-1-s.groups[m.group^1].least)
	if !ok {
		return lost
	}
	return w.stanceOf(g, next, s.left-1)
}

// stanceWithout returns the stance after the loss of the unit on a square.
func (w *search) stanceWithout(s *stance, victim uint64) *stance {
	g := s.graph
	for i, v := range s.groups {
		for _, after := range w.lossesOf(g, v) {
			if v.occupied&^after.occupied == victim {
				next := s.groups
				next[i] = after
				return w.stanceOf(g, next, s.left)
			}
		}
	}
	return lost
}

// playTogether reports whether both sides can finish with the moves that they have left.
func (w *search) playTogether(p pair) bool {
	s, other := p.mover, p.waiter
	word, shift := other.number/32, other.number%32*2
	if word < len(s.verdicts) && s.verdicts[word]>>shift&isKnown != 0 {
		return s.verdicts[word]>>shift&isAlive != 0
	}
	if s.done && other.done || w.isFull() {
		return true
	}
	plies := s.left + other.left
	alive := w.suffice(game.KeyOfAll(1<<53, s.key.Hi, s.key.Lo).With(other.key), plies, func() int {
		if w.anyMove(p, func(_ *move, next pair) bool { return w.playTogether(next) }) {
			return plies
		}
		return plies + 1
	})
	if more := word + 1 - len(s.verdicts); more > 0 {
		s.verdicts = append(s.verdicts, make([]uint64, more)...)
		w.bytes += 12 * int64(more)
	}
	s.verdicts[word] |= isKnown << shift
	if alive {
		s.verdicts[word] |= isAlive << shift
	}
	return alive
}

// anyMove reports whether the test holds for a move after which each side can finish alone.
func (w *search) anyMove(p pair, test func(*move, pair) bool) bool {
	s, other := p.mover, p.waiter
	if !s.listed {
		w.listMoves(s)
	}
	for i := range s.moves {
		m := &s.moves[i]
		if m.clear&other.occupied != 0 || m.victim&^other.occupied != 0 {
			continue
		}
		if m.to == nil {
			m.to = w.stanceAfter(s, m)
		}
		replier := other
		if m.victim != 0 && m.to != lost {
			replier = w.stanceWithout(other, m.victim)
		}
		if m.to != lost && replier != lost && test(m, pair{replier, m.to}) {
			return true
		}
	}
	return false
}
