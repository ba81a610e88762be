package strategy

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// opening confines a task to some games of a pair of strategies. It has a span of move numbers for each of the first
// plies.
type opening []span

// longestOpening is the most plies by which a pair is split. The games of different parts soon transpose.
const longestOpening = 2

// moveNumbers is one more than the greatest number of a move.
const moveNumbers = maxUnits * 65

// number grows in the order in which moves are listed.
func (m move) number() int {
	if m.does {
		return int(m.unit) * 65
	}
	return int(m.unit)*65 + 1 + int(m.to)
}

func openingOf(path task.Path) (o opening) {
	for level := openingLevel; level < len(path); level += 2 {
		o = append(o, spanAt(path, level))
	}
	return o
}

func (o opening) allows(ply int, m move) bool {
	return ply >= len(o) || o[ply].from <= m.number() && m.number() < o[ply].to
}

// tie returns the key for those games from the start that have the opening.
func (o opening) tie(key game.Key) game.Key {
	for ply, s := range o {
		key = key.With(game.KeyOf(1<<60 | uint64(ply)<<32 | uint64(s.from)<<16 | uint64(s.to)))
	}
	return key
}

// splitPair splits the task of a single pair at the first ply that leaves a choice of moves.
func (s *splitter) splitPair(path task.Path) []task.Path {
	var states [2]sideState
	loaded := false
	s.first.listSome(spanAt(path, planLevel), spanAt(path, strategyLevel), func(leader *strategy) bool {
		states[s.first.side].load(s.first.sideAnalysis, leader, false)
		s.second.oppose(s.first, leader)
		s.second.listSome(allOfThem, spanAt(path, partnerLevel), func(partner *strategy) bool {
			states[s.second.side].load(s.second.sideAnalysis, partner, false)
			loaded = true
			return false
		})
		return false
	})
	if !loaded || !s.inventory.settle(&states[board.White], &states[board.Black]) {
		return nil
	}
	for ply := range min(s.plies, longestOpening) {
		level := openingLevel + 2*ply
		if level == len(path) {
			path = append(slices.Clip(path), 0, moveNumbers)
		}
		// Each side is still at its start, and has at most the moves that it has alone.
		a, o := &states[s.inventory.start.ToMove^board.Side(ply)], openingOf(path)
		moves := slices.DeleteFunc(a.moves(nil, a.solid|a.obstacles), func(m move) bool { return !o.allows(ply, m) })
		if len(moves) > 1 {
			return divideAt(path[:level], o[ply], moves)
		}
	}
	return nil
}

// divideAt divides a span of move numbers into parts with about as many of the moves.
func divideAt(prefix task.Path, s span, moves []move) []task.Path {
	parts := divide(prefix, span{0, len(moves)}, mostParts)
	for _, part := range parts {
		bounds, to := part[len(prefix):], s.to
		if bounds[1] < len(moves) {
			to = moves[bounds[1]].number()
		}
		bounds[0], bounds[1], s.from = s.from, to, to
	}
	return parts
}
