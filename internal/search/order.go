package search

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/game"
	"github.com/kelpie-chess/kelpie/internal/table"
)

// Ordering decides only which moves are tried first, so it loses no solution. A game without an
// adviser keeps the order of its generator.

var Tune [8]int

func (s *searcher) orderAttacks(moves []game.Move, left int) {
	if s.adviser == nil || left < 3 {
		return
	}
	ratings := s.ratingsFor(moves)
	s.adviser.RateAttacks(moves, ratings)
	s.sortByRating(moves, ratings, left)
}

// orderDefences also reports whether the table already knows one of the defences to refute.
func (s *searcher) orderDefences(t *turn, moves []game.Move, left, due int) (refuted bool) {
	if s.adviser == nil || len(moves) < 2 {
		return false
	}
	if left < 3 {
		if i := slices.Index(moves, s.killers[left]); i > 0 {
			moves[0], moves[i] = moves[i], moves[0]
		}
		return false
	}
	ratings := s.ratingsFor(moves)
	s.adviser.RateDefences(moves, ratings)
	if left >= 6 && t.sequel == nil {
		for i, m := range moves {
			s.Play(m)
			known := s.table.Lookup(s.attackKey(t.other, due-1))
			refuted = known.Refuted >= left-1 && !s.reaches(t)
			if s.Undo(); refuted {
				return true
			}
			if known.Proved != table.Never {
				ratings[i] -= 1000
			}
		}
	}
	s.sortByRating(moves, ratings, left)
	return false
}

func (s *searcher) ratingsFor(moves []game.Move) []int32 {
	s.ratings = slices.Grow(s.ratings[:0], len(moves))
	return s.ratings[:len(moves)]
}

func (s *searcher) sortByRating(moves []game.Move, ratings []int32, left int) {
	for i, m := range moves {
		rating := ratings[i]
		if m == s.killers[left] {
			rating += 8
		}
		for ; i > 0 && ratings[i-1] < rating; i-- {
			moves[i], ratings[i] = moves[i-1], ratings[i-1]
		}
		moves[i], ratings[i] = m, rating
	}
}
