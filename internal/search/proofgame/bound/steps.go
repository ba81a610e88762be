package bound

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
)

// One placing of a side's units meets many placings of the other's. So its leeway keeps all that the bound says of a
// quiet move without regard to the other side, and only the comparison of the two prospects is made in each position.

// step is a quiet move, as judged by the units of its own side.
type step struct {
	from, to board.Square
	inTime   bool
	// prospect is that of the side after the move. It is nil if none is needed, or the mover may end as several sorts.
	prospect *prospect
}

// stepTest judges the quiet moves of the position last read.
type stepTest struct {
	*Fairy
	leeway *leeway
	// terms and moves are those after the move.
	terms terms
	moves [2]int
	// theirs is the prospect of the other side, once it is needed.
	theirs *prospect
	// next is where the next move is likely to be among the steps, since moves come in much the same order.
	next int
}

// passes is false only if the bound fails after a quiet move that leaves its unit on the square of arrival.
func (s *stepTest) passes(m fairy.Move) bool {
	if !s.leeway.lasts {
		return true
	}
	known := s.stepOf(m.From(), m.To())
	if known.prospect == nil {
		return known.inTime
	}
	side := s.terms.side & 1
	if s.theirs == nil {
		s.theirs = s.prospectOf(side^1, s.moves)
	}
	return s.isMet(side, known.prospect, s.theirs, s.moves) && s.isMet(side^1, s.theirs, known.prospect, s.moves)
}

func (s *stepTest) stepOf(from, to board.Square) *step {
	l := s.leeway
	for range l.steps {
		if s.next >= len(l.steps) {
			s.next = 0
		}
		known := &l.steps[s.next]
		s.next++
		if known.from == from && known.to == to {
			return known
		}
	}
	l.steps = append(l.steps, s.judge(from&63, to&63))
	return &l.steps[len(l.steps)-1]
}

func (s *stepTest) judge(from, to board.Square) step {
	judged, side, sort := step{from: from, to: to}, s.terms.side, s.sorts[from]
	s.toggle(side, sort, from)
	for _, edge := range s.Edges[sort][from] {
		if edge.By != movegraph.OwnMove || !edge.To.Has(to) {
			continue
		}
		s.toggle(side, uint8(edge.Sort), to)
		if s.isInTime(s.terms, s.moves) {
			judged.prospect = nil
			if !judged.inTime && s.needsMeetings() {
				judged.prospect = s.prospectOf(side, s.moves)
			}
			judged.inTime = true
		}
		s.toggle(side, uint8(edge.Sort), to)
	}
	s.toggle(side, sort, from)
	return judged
}
