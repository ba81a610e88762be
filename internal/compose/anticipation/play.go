package anticipation

import (
	"cmp"
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
)

type move struct {
	side            board.Side
	kind, promotion board.Kind
	from, to        point
}

// code tells moves apart, and puts those from one square together.
func (m move) code() uint64 {
	return m.from.code()<<40 | m.to.code()<<24 | uint64(m.side)<<16 | uint64(m.kind)<<8 | uint64(m.promotion)
}

func (m move) compare(other move) int { return cmp.Compare(m.code(), other.code()) }

func (m move) shifted(step point) move {
	m.from, m.to = m.from.plus(step), m.to.plus(step)
	return m
}

// sequence is a move and one that follows it.
type sequence [2]move

// play is a written solution without its tries and set play.
type play struct {
	// moves are sorted, and each is there once.
	moves     []move
	sequences []sequence
	// isPartial says that some of the solution could not be followed on the board.
	isPartial bool
}

func (p *play) follow(ctx context.Context, of *problem.Problem, part *problem.Part, text intention.Text) {
	if len(text.Firsts(part.Label)) == 0 {
		p.isPartial = text.Err != nil || text.Unread != nil
		return
	}
	in, err := intention.Follow(ctx, of, part, text)
	p.isPartial = err != nil || in.Faults != nil || in.Unfollowed > 0 || in.Plays == nil
	for _, solution := range in.Plays {
		p.add(part.Diagram.Geometry, nil, solution.First)
	}
	slices.SortFunc(p.moves, move.compare)
	slices.SortFunc(p.sequences, func(a, b sequence) int { return cmp.Or(a[0].compare(b[0]), a[1].compare(b[1])) })
	p.moves, p.sequences = slices.Clone(slices.Compact(p.moves)), slices.Clone(slices.Compact(p.sequences))
}

func (p *play) add(g board.Geometry, before *move, nodes []*problem.Node) {
	for _, n := range nodes {
		m := &n.Move
		if m.IsPass() || m.From == board.NoSquare || m.To == board.NoSquare {
			p.add(g, before, n.Next)
			continue
		}
		made := move{m.Piece.Side, m.Piece.Kind, m.Promotion, pointOf(g, m.From), pointOf(g, m.To)}
		p.moves = append(p.moves, made)
		if before != nil {
			p.sequences = append(p.sequences, sequence{*before, made})
		}
		p.add(g, &made, n.Next)
	}
}

// leastDepartures is the number of squares from which shared moves must set out. Fewer agree by chance.
const leastDepartures = 4

// HasPlay reports whether enough of a solution is written for it to be compared.
func (e *Entry) HasPlay() bool {
	return slices.ContainsFunc(e.Settings, func(s *Setting) bool { return len(s.moves) >= leastDepartures })
}

// HasPartialPlay reports whether some of the written solution could not be followed.
func (e *Entry) HasPartialPlay() bool {
	return slices.ContainsFunc(e.Settings, func(s *Setting) bool { return s.isPartial })
}

func departures(sorted []move) (count int) {
	for i, m := range sorted {
		if i == 0 || m.from != sorted[i-1].from {
			count++
		}
	}
	return count
}

// shared returns those of its moves that another play has too, once that is shifted.
func (p *play) shared(other *play, shift point) (moves []move) {
	for _, m := range p.moves {
		if _, ok := slices.BinarySearchFunc(other.moves, m.shifted(point{}.minus(shift)), move.compare); ok {
			moves = append(moves, m)
		}
	}
	return moves
}

// isSamePlay asks for most of the shorter solution, since one writer gives every variation and another the main ones.
// It asks that of each side, or the many moves of one black unit would be enough.
func isSamePlay(a, b *play, shared []move) bool {
	if departures(shared) < leastDepartures {
		return false
	}
	inA, inB, inBoth := bySide(a.moves), bySide(b.moves), bySide(shared)
	for side, count := range inBoth {
		if 3*count < 2*min(inA[side], inB[side]) {
			return false
		}
	}
	// A few moves agree by chance, above all within a long solution.
	const few, many, manyDepartures = 5, 10, 6
	shorter, longer := min(len(a.moves), len(b.moves)), max(len(a.moves), len(b.moves))
	if 2*len(shared) < longer {
		return len(shared) >= many && departures(shared) >= manyDepartures
	}
	return len(shared) > few || len(shared) == shorter
}

// isOtherPlay reports whether both solutions are known, and have less than half of the shorter in common.
func isOtherPlay(a, b *play, shared []move) bool {
	shorter := min(len(a.moves), len(b.moves))
	return !a.isPartial && !b.isPartial && shorter >= leastDepartures && 2*len(shared) < shorter
}

func bySide(moves []move) (counts [board.Neutral + 1]int) {
	for _, m := range moves {
		counts[m.side]++
	}
	return counts
}
