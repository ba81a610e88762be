// Package captureplan asks which captures, in which order, can have given the pawns and the promoted officers of a
// position. Every game has such a plan, so a position without one is illegal.
//
// Only neighbouring files share captures, and histories of the single files that agree on the order of the shared
// captures can always be played together. So the search is dynamic programming from the a-file to the h-file. All that
// a file hands on is the list of the captures that it shares with the next, and the missing units that are left.
package captureplan

import (
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

// Refute says why no captures can have given the position from the array. The reason is empty if some can, or if so
// many nodes do not settle it.
func Refute(p *unmove.Position, a *unmove.Array, nodes int) (reason string) {
	s, reason := newSearch(p, a, nodes)
	if s == nil {
		return reason
	}
	return s.refute()
}

func (s *search) refute() (reason string) {
	if s.run() || !s.isExhausted() {
		return ""
	}
	return s.explain()
}

// Plans yields different plans, always in the same order, until the nodes are spent or new ones have become rare.
func Plans(p *unmove.Position, a *unmove.Array, nodes int) iter.Seq[Plan] {
	const patience = 30
	return func(yield func(Plan) bool) {
		s, _ := newSearch(p, a, nodes)
		var seen []Plan
		for repeats := 0; s != nil && repeats < patience && s.run(); repeats++ {
			plan := s.merge(s.steps)
			if p.Stepped != 0 {
				sq := bitboard.First(p.Stepped)
				plan.Pawns[p.ToMove.Other()][sq%8].Square = sq
			}
			if !slices.ContainsFunc(seen, plan.equals) {
				seen, repeats = append(seen, plan), 0
				if !yield(plan) {
					return
				}
			}
			if s.random == nil {
				s.random = rand.New(rand.NewPCG(1, 1))
			}
		}
	}
}

func (p Plan) equals(other Plan) bool {
	return p.Pawns == other.Pawns && slices.Equal(p.Captures, other.Captures)
}

// newSearch returns a search, or else the reason why none is needed.
func newSearch(p *unmove.Position, a *unmove.Array, nodes int) (*search, string) {
	if (p.Units[board.White].Pawns|p.Units[board.Black].Pawns)&(bitboard.Rank1|bitboard.Rank8) != 0 {
		return nil, "a pawn stands on the first or the last rank"
	}
	if !a.Fits(p) {
		return nil, "a king or rook that may castle did not start on its square"
	}
	before := *p
	if p.Stepped != 0 {
		// Until its double step, which was the last move, the pawn was a wall.
		side, sq := p.ToMove.Other(), bitboard.First(p.Stepped)
		home := bitboard.Of(square(int(sq%8), pawnRank(side)))
		if p.Units[side].Pawns&p.Stepped == 0 || p.Occupied()&home != 0 {
			return nil, "the last move cannot have been the double step that a capture en passant needs"
		}
		before.Units[side].Toggle(board.Pawn, p.Stepped|home)
	}
	g := newGoal(&before, a)
	for side := board.White; side <= board.Black; side++ {
		if g.start[side].spare < 0 {
			return nil, g.explainExcess(side)
		}
		if reason := g.barredPromotion(side); reason != "" {
			return nil, reason
		}
	}
	return &search{goal: g, nodes: nodes}, ""
}
