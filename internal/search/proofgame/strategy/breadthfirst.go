package strategy

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// The positions of a pair of strategies are a product: a placement of one side with a placement of the
// other. Breadth-first play holds the positions of a ply as a matrix with a row for
// each placement of the side to move and a column for each of the other. A move is then made once for a
// whole row, 64 positions to a word, and only the columns in which it is blocked or leaves the king
// in check drop out. It allows every legal move that the strategies can afford, and a few
// illegal captures en passant, so it loses no game.

// layer is the positions after so many plies.
type layer struct {
	rows, columns []placement
	matrix
}

const placementBytes = 2 * maxUnits

func (l *layer) bytes() int { return placementBytes*(cap(l.rows)+cap(l.columns)) + l.matrix.bytes() }

// edge is a move from a row to a new placement.
type edge struct {
	row, next int32 // next is the previous edge to the same placement, or -1
	from, to  board.Square
	stage     uint8 // of the moving unit if it takes its action, and otherwise gone
}

func (a *sideState) edge(m move) edge {
	if m.does {
		return edge{from: m.from, to: m.to, stage: a.stages[m.unit%maxUnits].index}
	}
	return edge{from: m.from, to: m.to, stage: gone}
}

// step is the work of one ply of breadth-first play.
type step struct {
	*pairSearch
	us, them *sideState
	layer    *layer
	ply      int
	left     int // our moves, this one included

	columns     []placement // those of the layer, then those that our captures make of them
	successors  map[event][]int32
	columnIndex *columnIndex

	// The probe may have no patterns. Those for each column after the move are in after, and now and next are the
	// unions over all columns before and after it.
	probe     probe
	after     [][]uint64
	now, next []uint64

	placements []placement
	heads      []int32 // the last edge to each of the placements
	edges      []edge
	sets       [][]uint64

	// lent counts the rows that other threads have taken, from the last.
	lent atomic.Int64
}

// advance returns the next layer, or nil if it takes too much memory or the search is halted.
func (p *breadthFirst) advance(l *layer, ply int) *layer {
	side := p.mover(ply)
	s := &step{
		pairSearch: p.pairSearch, us: &p.states[side], them: &p.states[side.Other()], layer: l, ply: ply,
		left: p.left(ply),
	}
	s.prepareCaptures()
	if known := p.patterns[side]; known != nil && known.opponent[ply] != nil {
		s.probe.patterns = known
		_, s.now = known.ofColumns(ply, l.columns)
		s.after, s.next = known.ofColumns(ply+1, s.columns)
	}
	s.columnIndex = newColumnIndex(s.them, s.columns)
	var known placementIndex
	out := newTransposer(s.columnIndex.words)
	goOn := func(i int) bool {
		const edgeBytes = 12
		return i%1024 != 0 || !p.halt.Load() &&
			p.fits(placementBytes*(cap(s.columns)+2*cap(s.placements))+edgeBytes*cap(s.edges)+
				known.bytes()+s.columnIndex.bytes()+out.bytes())
	}
	p.crew.offer(s)
	defer p.crew.offer(nil)
	for row := range l.rows {
		s.expand(int32(row), &known)
		if !goOn(row) {
			return nil
		}
	}
	known = placementIndex{}
	next := &layer{columns: s.placements[:0]}
	sum, touched := make([]uint64, s.columnIndex.words), []int32(nil)
	for i := range s.placements {
		touched = s.gather(s.heads[i], sum, touched[:0])
		if s.keepLegal(&s.placements[i], sum, touched, out) {
			next.columns = append(next.columns, s.placements[i])
		}
		if !goOn(i) {
			return nil
		}
	}
	var kept []int32
	next.matrix, kept = out.result()
	next.columns, next.rows = slices.Clone(next.columns), make([]placement, len(kept))
	for row, column := range kept {
		next.rows[row] = s.columns[column]
	}
	return next
}

// prepareCaptures finds for each of our captures what it makes of each column: -1 where the victim is not there.
func (s *step) prepareCaptures() {
	s.columns, s.successors = slices.Clip(s.layer.columns), map[event][]int32{}
	var known placementIndex
	for _, i := range s.them.losses {
		e := s.them.store[i].event
		for c, done := 0, s.successors[e] != nil; c < len(s.layer.columns) && !done; c++ {
			if _, done = s.them.without(&s.columns[c], e); done {
				s.successors[e] = s.columnsAfter(e, &known)
			}
		}
	}
}

func (s *step) columnsAfter(e event, known *placementIndex) []int32 {
	successors := make([]int32, len(s.layer.columns))
	if known.count == 0 {
		for c := range successors {
			known.find(s.them.keyOf(&s.columns[c])).number = int32(c + 1)
		}
	}
	for c := range successors {
		after, ready := s.them.without(&s.columns[c], e)
		successors[c] = -1
		if !ready {
			continue
		}
		slot := known.find(s.them.keyOf(&after))
		if slot.number == 0 {
			s.columns = append(s.columns, after)
			slot.number = int32(len(s.columns))
		}
		successors[c] = slot.number - 1
	}
	return successors
}

// expand adds the edges from a row to the viable placements.
func (s *step) expand(row int32, known *placementIndex) {
	const notViable = -1
	s.count()
	us := s.us
	occupied := us.unpack(&s.layer.rows[row], s.left)
	before, start, due := us.totals, len(s.stack), s.groupCosts(us, whole)
	if s.probe.patterns != nil {
		s.probe.set(&s.layer.rows[row], s.left)
		if due = s.probe.addDetours(s.now, due); due.free > us.free {
			return
		}
	}
	s.stack = us.moves(s.stack, occupied|us.obstacles)
	for _, m := range s.stack[start:] {
		e := us.edge(m)
		e.row = row
		if !due.allows(us, m) || !s.opening.allows(s.ply, m) || !s.isOpen(&e) {
			continue
		}
		st := us.play(m)
		slot := known.find(us.key)
		if slot.number == 0 {
			slot.number = notViable
			after := us.pack()
			// With patterns, few placements come as far as keepLegal, so the dearer test waits until then.
			if s.mayFinish(&s.probe, &after) && (s.probe.patterns != nil || s.viable(us)) {
				s.placements, s.heads = append(s.placements, after), append(s.heads, -1)
				slot.number = int32(len(s.placements))
			}
		}
		us.takeBack(m, st, &before)
		if slot.number != notViable {
			e.next, s.heads[slot.number-1] = s.heads[slot.number-1], int32(len(s.edges))
			s.edges = append(s.edges, e)
		}
	}
	s.stack = s.stack[:start]
}

// path returns the squares that must be empty for a move, and the stage whose capture it is, if any.
func (a *sideState) path(e *edge) (path uint64, capture *stage) {
	path = orthodox.Between(uint(e.from), uint(e.to)) | bitboard.Of(e.to)
	if e.stage == gone {
		return path, nil
	}
	switch st := &a.store[e.stage]; st.action {
	case captures:
		return path &^ bitboard.Of(st.event.square()), st
	case castles:
		return a.castles.Path(), nil
	}
	return path, nil
}

// hindrances sets s.sets to the columns in which a move cannot be made. For a capture it returns
// what becomes of the other columns. It is not ok if the move can be made in none.
func (s *step) hindrances(e *edge) (successors []int32, ok bool) {
	path, capture := s.us.path(e)
	s.sets = s.columnIndex.blocking(s.sets[:0], path)
	if capture != nil {
		successors = s.successors[capture.event]
		return successors, successors != nil
	}
	if e.stage != gone && s.us.store[e.stage].action == castles {
		for sq := range bitboard.Squares(s.us.castles.Crossed()) {
			s.sets = s.columnIndex.attacking(s.sets, sq, s.us.occupiedIn(&s.layer.rows[e.row]))
		}
	}
	return nil, true
}

func (s *step) unhindered(index int32, word uint64) uint64 {
	for _, set := range s.sets {
		word &^= set[index]
	}
	return word
}

// isOpen reports whether a move can be made in some position of its row.
func (s *step) isOpen(e *edge) bool {
	successors, ok := s.hindrances(e)
	if !ok || successors == nil && len(s.sets) == 0 {
		return ok
	}
	index, words := s.layer.row(e.row)
	for i, word := range words {
		for word = s.unhindered(index[i], word); word != 0; word &= word - 1 {
			if successors == nil || successors[index[i]*64+int32(bits.TrailingZeros64(word))] >= 0 {
				return true
			}
		}
	}
	return false
}

// gather adds to sum the columns that reach a placement along its edges, and appends which words it has touched.
func (s *step) gather(head int32, sum []uint64, touched []int32) []int32 {
	add := func(index int32, word uint64) {
		if sum[index] == 0 {
			touched = append(touched, index)
		}
		sum[index] |= word
	}
	for ; head >= 0; head = s.edges[head].next {
		successors, _ := s.hindrances(&s.edges[head])
		index, words := s.layer.row(s.edges[head].row)
		for i, word := range words {
			if word = s.unhindered(index[i], word); successors == nil && word != 0 {
				add(index[i], word)
				continue
			}
			for ; word != 0; word &= word - 1 {
				if column := successors[index[i]*64+int32(bits.TrailingZeros64(word))]; column >= 0 {
					add(column/64, 1<<(column%64))
				}
			}
		}
	}
	return touched
}

// mayFinish reports whether the union of the patterns lets a placement after the move finish.
func (s *step) mayFinish(q *probe, after *placement) bool {
	if q.patterns == nil {
		return true
	}
	q.set(after, s.left-1)
	return q.affords(s.next)
}

// affordable returns the columns of a word against which the placement in the probe can finish.
func (s *step) affordable(index int32, word uint64) uint64 {
	for rest := word; rest != 0 && s.probe.patterns != nil; rest &= rest - 1 {
		if !s.probe.affords(s.after[int(index)*64+bits.TrailingZeros64(rest)]) {
			word &^= rest & -rest
		}
	}
	return word
}

// keepLegal moves the columns that do not attack our king from sum to a new row, if there are any.
func (s *step) keepLegal(after *placement, sum []uint64, touched []int32, out *transposer) (kept bool) {
	s.sets = s.sets[:0]
	if s.us.king >= 0 {
		s.sets = s.columnIndex.attacking(s.sets, after.at[s.us.king], s.us.occupiedIn(after))
	}
	if s.probe.patterns != nil {
		s.probe.set(after, s.left-1)
	}
	for _, index := range touched {
		sum[index] = s.affordable(index, s.unhindered(index, sum[index]))
		kept = kept || sum[index] != 0
	}
	if kept && s.probe.patterns != nil {
		s.us.unpack(after, s.left-1)
		kept = s.viable(s.us)
	}
	for _, index := range touched {
		if kept && sum[index] != 0 {
			out.put(index, sum[index])
		}
		sum[index] = 0
	}
	if kept {
		out.endRow()
	}
	return kept
}
