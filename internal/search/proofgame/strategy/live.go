package strategy

import (
	"math/bits"
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// liveSets holds, for each ply and side, placements among which are all that occur in a solution. The
// depth-first search then reads off the games, at little cost.
type liveSets [][2]map[game.Key]bool

// memoryBudget is the memory that the breadth-first searches of all threads may take.
type memoryBudget struct {
	left atomic.Int64
}

// breadthFirst is the breadth-first play of one pair of strategies.
type breadthFirst struct {
	*pairSearch
	starter board.Side
	plies   int
	start   [2]placement
	memory  *memoryBudget
	held    int
	goOn    func(work uint64) bool
	// layers ends with the latest. The earliest are let go when memory runs short.
	layers []*layer

	patterns [2]*patterns
	// firstNode is the nodes before this pair, and patternsDue those of the pair at which patterns are tried next.
	firstNode, patternsDue uint64
}

// findLive returns the live sets of the loaded pair, or nil if there is no game.
// After each ply it calls goOn, with its work in nodes and the sides at the start. It is not ok if that says no, or the
// play is halted or does not fit in memory.
func (p *pairSearch) findLive(
	starter board.Side, plies int, memory *memoryBudget, goOn func(work uint64) bool,
) (t liveSets, ok bool) {
	s := &breadthFirst{pairSearch: p, starter: starter, plies: plies, memory: memory, goOn: goOn, firstNode: p.nodes}
	for side := range p.states {
		s.start[side] = p.states[side].pack()
	}
	defer func() {
		s.layers, s.patterns = nil, [2]*patterns{}
		s.fits(0)
		s.reopen()
	}()
	if !s.playLayers(plies) {
		return nil, false
	}
	last := s.layers[len(s.layers)-1]
	if len(last.rows) == 0 {
		return nil, true
	}
	t = make(liveSets, plies+1)
	for ply := range t {
		t[ply] = [2]map[game.Key]bool{{}, {}}
	}
	// All routes are complete, so the last layer holds the diagram and nothing else.
	side := s.mover(plies)
	t[plies][side][p.states[side].keyOf(&last.rows[0])] = true
	t[plies][side.Other()][p.states[side.Other()].keyOf(&last.columns[0])] = true
	for ply := plies - 1; ply >= 0; ply-- {
		if s.layers = s.layers[:len(s.layers)-1]; len(s.layers) == 0 && !s.playLayers(ply) {
			return nil, false
		}
		s.retrace(s.layers[len(s.layers)-1], ply, t)
	}
	return t, !p.halt.Load()
}

// reopen puts the sides back at the start.
func (s *breadthFirst) reopen() {
	for side := range s.states {
		s.states[side].unpack(&s.start[side], s.states[side].moveCount)
	}
}

func (s *breadthFirst) mover(ply int) board.Side { return s.starter ^ board.Side(ply&1) }

// left returns the moves that the mover of a ply has still to make.
func (s *breadthFirst) left(ply int) int { return (s.plies - ply + 1) / 2 }

// wordsPerNode is how many words of a matrix are made in the time of a node.
const wordsPerNode = 8

// playLayers plays so many plies from the start, or until no position is left.
func (s *breadthFirst) playLayers(plies int) bool {
	l := &layer{
		rows: []placement{s.start[s.starter]}, columns: []placement{s.start[s.starter.Other()]},
		matrix: matrix{starts: []int32{0, 1}, index: []int32{0}, words: []uint64{1}},
	}
	s.layers = []*layer{l}
	s.reopen()
	for ply := 0; ply < plies && len(l.rows) > 0; ply++ {
		before := s.nodes
		s.tryPatterns(l, ply)
		l = s.advance(l, ply)
		s.reopen()
		if l == nil || !s.goOn(s.nodes-before+uint64(len(l.words))/wordsPerNode) {
			return false
		}
		s.layers = append(s.layers, l)
	}
	return !s.halt.Load()
}

// A pattern costs about as much as so many nodes. Patterns are made once the pair has taken as long as they will.
const (
	nodesPerPattern = 4
	leastPatterns   = 100
)

// tryPatterns makes patterns for the side with more placements in a layer, if the other has few enough ways to go on.
// The sides must be at the start.
func (s *breadthFirst) tryPatterns(l *layer, ply int) {
	side, opponent := s.mover(ply), l.columns
	spent := s.nodes - s.firstNode
	if len(l.rows) <= len(l.columns) {
		side, opponent = side.Other(), l.rows
	}
	us, them := &s.states[side], &s.states[side.Other()]
	if s.patterns[side] != nil {
		s.trySortedShields(s.patterns[side], ply, int64(spent/nodesPerPattern))
		return
	}
	if spent < max(s.patternsDue, leastPatterns*nodesPerPattern) || us.free > mostDealt {
		return
	}
	s.patternsDue = 2 * spent
	p := newPatterns(us, them, false)
	p.opponent = s.listOpponent(them, opponent, ply, int(min(int64(spent/nodesPerPattern), s.roomFor(p))))
	if p.opponent != nil {
		p.fill(s.mover)
		s.patterns[side] = p
	}
}

// roomFor returns for how many placements there is the memory to make patterns.
func (s *breadthFirst) roomFor(p *patterns) int64 {
	return s.memory.left.Load() / 4 / int64(8*p.size+2*placementBytes)
}

// trySortedShields replaces patterns with ones that sort the shields, if those have no more than so many parts.
func (s *breadthFirst) trySortedShields(old *patterns, ply int, mostParts int64) {
	if len(old.classes) > 1 || old.opponent[ply] == nil || old.us.free < 2 {
		return
	}
	var placements int64
	for _, l := range old.opponent[ply:] {
		placements += int64(len(l.placements))
	}
	p := newPatterns(old.us, old.them, true)
	if placements*int64(p.partCount()) <= 2*mostParts && placements <= s.roomFor(p) {
		p.opponent = old.opponent
		clear(p.opponent[:ply])
		p.fill(s.mover)
		s.patterns[p.us.side] = p
	}
}

// fits reports whether the latest layer and so much more fit the budget. It lets go of earlier
// layers as far as it must: they are played again if they turn out to be needed.
func (s *breadthFirst) fits(working int) bool {
	for {
		bytes := working + s.patterns[board.White].bytes() + s.patterns[board.Black].bytes()
		for _, l := range s.layers {
			bytes += l.bytes()
		}
		left := s.memory.left.Add(int64(s.held - bytes))
		s.held = bytes
		if left >= 0 || len(s.layers) <= 1 {
			return left >= 0
		}
		s.layers[0], s.layers = nil, s.layers[1:]
	}
}

// retrace marks as live the placements of a layer from which a move leads to a live one.
func (s *breadthFirst) retrace(l *layer, ply int, t liveSets) {
	side := s.mover(ply)
	us, them := &s.states[side], &s.states[side.Other()]
	here, ahead := &t[ply], &t[ply+1]
	// leadsOn reports whether a column is live after the given capture, if any.
	leadsOn := func(column *placement, capture *stage) bool {
		if capture == nil {
			return ahead[them.side][them.keyOf(column)]
		}
		after, ready := them.without(column, capture.event)
		return ready && ahead[them.side][them.keyOf(&after)]
	}
	wanted := make([]uint64, (len(l.columns)+63)/64)
	for c := range l.columns {
		on := leadsOn(&l.columns[c], nil)
		for _, i := range them.losses {
			on = on || leadsOn(&l.columns[c], &them.store[i])
		}
		if on {
			wanted[c/64] |= 1 << (c % 64)
		}
	}
	var columns []*placement
	var moves []move
	for row := range l.rows {
		index, words := l.row(int32(row))
		columns = columns[:0]
		for i, word := range words {
			for word &= wanted[index[i]]; word != 0; word &= word - 1 {
				columns = append(columns, &l.columns[int(index[i])*64+bits.TrailingZeros64(word)])
			}
		}
		if len(columns) == 0 || s.halt.Load() {
			continue
		}
		occupied := us.unpack(&l.rows[row], s.left(ply))
		before := us.totals
		moves = us.moves(moves[:0], occupied|us.obstacles)
		for _, m := range moves {
			e := us.edge(m)
			st := us.play(m)
			on := ahead[side][us.key]
			us.takeBack(m, st, &before)
			if !on {
				continue
			}
			path, capture := us.path(&e)
			for _, column := range columns {
				if them.occupiedIn(column)&path == 0 && leadsOn(column, capture) {
					here[side][us.key], here[them.side][them.keyOf(column)] = true, true
				}
			}
		}
	}
}
