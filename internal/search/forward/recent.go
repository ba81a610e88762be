package forward

import "github.com/kelpie-chess/kelpie/internal/chess/game"

// recent holds the positions in which one thread has lately found nothing in the last plies. They are
// too many and too cheap for the table, but they transpose close together. Each is a finished proof
// under its whole key, so none loses a solution. A game.LeafSolver is faster than a key, and goes without.
type recent [1 << 15]game.Key

// fails asks a question about the last plies, and remembers a no.
func (s *searcher) fails(t *turn, left int, question func() bool) bool {
	if !s.keepsRecent || t.ending != otherEnding {
		return !question()
	}
	if s.recent == nil {
		s.recent = new(recent)
	}
	key := s.Key().With(t.salt)
	key.Hi += uint64(left)
	slot := &s.recent[key.Lo%uint64(len(s.recent))]
	if *slot == key {
		return true
	}
	failed := !question()
	if failed && !s.halt.Load() {
		*slot = key
	}
	return failed
}
