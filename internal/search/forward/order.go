package forward

import (
	"math"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// Ordering decides only which moves are tried first, so it loses no solution. A game without a game.MoveOrderer keeps
// the order of its generator.

// Rating a move costs about as much as a ply of search, so it pays only so many plies from the end.
const (
	ratedAttacks   = 6
	ratedDefences  = 3
	probedDefences = 6
)

// stagedDefences is the most plies from the end at which a few likely defences go first. Further from it, a smaller
// proof repays rating them all.
const stagedDefences = 6

// bestDefences is how many defences are looked up in the table where a game.LeafSolver has rated them. The others have
// seldom been played.
const bestDefences = 4

func (s *searcher) orderAttacks(moves []game.Move, left int) {
	if s.orderer == nil {
		return
	}
	if left < ratedAttacks {
		s.killerFirst(moves, left)
		return
	}
	ratings := s.ratingsFor(moves)
	s.orderer.RateAttacks(moves, ratings)
	sortByRating(moves, ratings)
}

// orderDefences also reports whether the table already knows one of the defences to refute, which
// is all that the search would find out by playing it.
func (s *searcher) orderDefences(t *turn, moves []game.Move, left, due int) (refuted bool) {
	if s.orderer == nil || len(moves) < 2 {
		return false
	}
	if left < ratedDefences {
		s.killerFirst(moves, left)
		return false
	}
	ratings := s.ratingsFor(moves)
	probed := min(len(moves), bestDefences)
	switch t.other.ending {
	case mates:
		s.leafSolver.RateMateDefences(moves, ratings, left/2)
	case selfmates:
		s.leafSolver.RateSelfmateDefences(moves, ratings)
	default:
		s.orderer.RateDefences(moves, ratings)
		probed = len(moves)
	}
	sortByRating(moves, ratings)
	if left < probedDefences || t.sequel != nil {
		return false
	}
	if s.probeDefences(t, moves[:probed], ratings, left, due) {
		return true
	}
	sortByRating(moves, ratings)
	return false
}

// probeDefences reports whether the table knows one of the defences to refute (enhanced transposition cutoff). It gives
// the lowest rating to those that are known to lose.
func (s *searcher) probeDefences(t *turn, moves []game.Move, ratings []int32, left, due int) bool {
	s.keys = s.keys[:0]
	for _, m := range moves {
		s.Play(m)
		s.keys = append(s.keys, s.attackKey(t.other, due-1))
		s.Undo()
	}
	s.table.Prefetch(s.keys)
	for i, m := range moves {
		known := s.table.Lookup(s.keys[i])
		if known.Refuted >= left-1 {
			s.Play(m)
			refutes := !s.reaches(t)
			s.Undo()
			if refutes {
				return true
			}
		}
		if known.Proved != transposition.Never {
			ratings[i] = math.MinInt32
		}
	}
	return false
}

func (s *searcher) killerFirst(moves []game.Move, left int) {
	if i := slices.Index(moves, s.killers[left]); i > 0 {
		moves[0], moves[i] = moves[i], moves[0]
	}
}

func (s *searcher) ratingsFor(moves []game.Move) []int32 {
	s.ratings = slices.Grow(s.ratings[:0], len(moves))
	return s.ratings[:len(moves)]
}

// sortByRating is an insertion sort over two slices, which for so few moves beats the library's.
func sortByRating(moves []game.Move, ratings []int32) {
	for i, m := range moves {
		rating := ratings[i]
		for ; i > 0 && ratings[i-1] < rating; i-- {
			moves[i], ratings[i] = moves[i-1], ratings[i-1]
		}
		moves[i], ratings[i] = m, rating
	}
}
