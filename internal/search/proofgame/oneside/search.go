package oneside

import (
	"context"
	"math"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/assignment"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// search plays groups, sides and pairs of sides. One goroutine uses it at a time.
type search struct {
	ctx    context.Context
	facts  *transposition.Table
	matrix assignment.Matrix
	nodes  uint64
	// At this many nodes the search gives up, and takes everything as possible.
	limit uint64
	// graphs holds the placements and stances that have been met, and bytes is about the memory that they take.
	graphs           map[*part]*partGraph
	bytes, mostBytes int64
	// terrains holds the distances that have been measured, and tableBytes is their memory.
	terrains   map[terrainKey]*terrain
	tableBytes int64
	// tooLong is the least number of half-moves for which the stances have outgrown their memory.
	tooLong int
}

// memoryShare says that the graphs of all goroutines get half as much memory as the table, and so do the terrains.
const memoryShare = 2

func newSearch(ctx context.Context, q *Question) *search {
	return &search{
		ctx: ctx, facts: q.Facts, limit: math.MaxUint64, graphs: map[*part]*partGraph{}, tooLong: math.MaxInt,
		mostBytes: q.Facts.Room() / memoryShare / int64(max(1, q.Threads)),
	}
}

func (w *search) isFull() bool { return w.bytes > w.mostBytes }

func (w *search) gaveUp() bool { return w.nodes >= w.limit }

// suffice reports whether so many moves are enough. If the table does not know, it asks least, which may
// answer with any number of moves up to what is needed, but with more than left if those are too few.
func (w *search) suffice(key game.Key, left int, least func() int) bool {
	// The table counts from 1.
	if known := w.facts.Lookup(key); left < known.Refuted || left >= known.Proved-1 {
		return left >= known.Refuted
	}
	if w.nodes%1024 == 0 && poll.Err(w.ctx) != nil {
		w.limit = 0
	}
	if w.gaveUp() {
		return true
	}
	w.nodes++
	start, needs := w.nodes, least()
	if needs > left {
		w.facts.Store(key, transposition.Bounds{
			Refuted: min(needs, transposition.Never-1), Proved: transposition.Never,
		}, w.nodes-start)
	} else if !w.gaveUp() {
		w.facts.Store(key, transposition.Bounds{Proved: left + 1}, w.nodes-start)
	}
	return needs <= left
}

// playsAlone reports whether a group can reach its sub-goal within so many moves.
// Its partner in castling may be absent.
func (w *search) playsAlone(p *part, s *group, left int) bool {
	return p.isDone(s) && left >= 0 || w.suffice(p.keyOf(s), left, func() int {
		var m lagrangian
		stays := func(next group) bool { return w.playsAlone(p, &next, left) }
		if needs := w.lowerBound(p, s, left, &m); needs > left || p.anyLoss(s, stays) || p.anyEscort(s, stays) {
			return needs
		}
		if left > 0 && p.anyStride(s, &m, left-1, func(j int, st *stride, _ int) bool {
			next := p.after(s, j, st)
			if st.rook != noNode && s.occupied&st.rook.bit() != 0 {
				rook := s.find(st.rook)
				if rook < 0 {
					return false
				}
				p.shift(&next, rook, st.rookTo)
			}
			return w.playsAlone(p, &next, left-1)
		}) {
			return left
		}
		return left + 1
	})
}

// anyEscort reports whether the test holds after a rook has castled with a king of the other group, who pays for the
// move.
func (p *part) anyEscort(s *group, test func(group) bool) bool {
	for i := range p.castlings {
		st := &p.castlings[i]
		if s.occupied&st.rook.bit() == 0 || st.rook == st.rookTo ||
			(st.clear|st.from.bit())&(s.occupied|p.walls) != 0 ||
			p.royal[st.from>>6] && slices.ContainsFunc(s.units[:s.count], func(u node) bool { return p.royal[u>>6] }) {
			continue
		}
		if rook, next := s.find(st.rook), *s; rook >= 0 {
			p.shift(&next, rook, st.rookTo)
			if test(next) {
				return true
			}
		}
	}
	return false
}

// needs returns the moves that a group needs alone, or some more than the limit.
func (w *search) needs(p *part, s *group, limit int) int {
	moves := w.facts.Lookup(p.keyOf(s)).Refuted
	for moves <= limit && !w.playsAlone(p, s, moves) {
		moves = max(moves+1, w.facts.Lookup(p.keyOf(s)).Refuted)
	}
	return moves
}
