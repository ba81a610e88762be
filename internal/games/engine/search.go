package engine

import (
	"context"
	"slices"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

const (
	// A win scores mate less its distance, and so more than won.
	mate = 1_000_000
	won  = mate - 1000

	maxDepth = 48
	// exchangeDepth is how far captures are followed beyond the depth.
	exchangeDepth = 6
	maxPly        = 2*maxDepth + exchangeDepth + 2
	// contempt is what the player gives up rather than draw.
	contempt = 20
)

// search is alpha-beta in single moves. A score is for the side to move, which need not change with each move.
type search struct {
	game.Game
	judge  *judge
	order  *order
	memory memory
	side   board.Side
	// past holds the positions of the match, and path those since, by ply.
	past map[game.Key]bool
	path [maxPly]game.Key

	ctx                context.Context
	depth, nodes, most int
	stopped            bool
}

func newSearch(ctx context.Context, m *variant.Match, past []game.Key, mem memory, most int) *search {
	s := &search{Game: m.Game, judge: newJudge(m), memory: mem, side: m.ToMove(), past: map[game.Key]bool{}, ctx: ctx,
		most: most}
	s.order = newOrder(m.Game, s.judge)
	for _, key := range past {
		s.past[key] = true
	}
	return s
}

// deepen brings the best candidate to the front, and reports whether it has seen them all. The best so far
// is searched first, so one that overtakes it is better even if the search is cut short.
func (s *search) deepen(all []candidate, depth int) bool {
	s.depth = depth
	alpha := -mate
	for i, c := range all {
		if !c.ends {
			s.Play(c.move)
			c.score = alpha + 1
			if i > 0 {
				c.score = s.after(s.side, depth-1, 1, alpha, alpha+1)
			}
			if c.score > alpha {
				c.score = s.after(s.side, depth-1, 1, alpha, mate)
			}
			s.Undo()
		}
		if s.stopped {
			return false
		}
		if c.score > alpha {
			copy(all[1:i+1], all[:i])
			all[0], alpha = c, c.score
		}
	}
	return true
}

// after scores the position for the side that has just moved.
func (s *search) after(mover board.Side, depth, ply, alpha, beta int) int {
	if s.ToMove() == mover {
		return s.score(depth, ply, alpha, beta)
	}
	return -s.score(depth, ply, -beta, -alpha)
}

func (s *search) worthOf(r game.Result, side board.Side, ply int) int {
	switch {
	case r.Winner == side:
		return mate - ply
	case r.Winner != board.Neutral:
		return ply - mate
	case side == s.side:
		return -contempt
	}
	return contempt
}

// isSpent counts a node, and reports whether the search must stop.
func (s *search) isSpent() bool {
	if s.nodes%256 == 0 {
		// Without preemption a timer may fire late, so the clock is read too.
		deadline, timed := s.ctx.Deadline()
		s.stopped = s.stopped || poll.Err(s.ctx) != nil || timed && time.Now().After(deadline)
	}
	if s.stopped = s.stopped || s.most > 0 && s.nodes >= s.most; !s.stopped {
		s.nodes++
	}
	return s.stopped
}

func (s *search) score(depth, ply, alpha, beta int) int {
	if s.isSpent() {
		return 0
	}
	side, key := s.ToMove(), s.Key()
	// What can be repeated once can be repeated again, so the side that is ahead must find something else.
	s.path[ply] = key
	if s.past[key] || slices.Contains(s.path[1:ply], key) {
		return s.worthOf(game.Draw(""), side, ply)
	}
	inCheck := s.InCheck(side)
	if inCheck && depth >= 0 && ply+depth < 2*s.depth {
		depth++
	}
	if depth <= 0 {
		return s.quiesce(depth, ply, alpha, beta, inCheck)
	}
	known := s.memory.recall(key, ply)
	if known.decides(depth, alpha, beta) {
		return int(known.score)
	}
	moves := s.order.list(ply, known.move)
	if len(moves) == 0 {
		return s.worthOf(game.ResultOf(s.Game), side, ply)
	}
	best, bestMove := -mate, known.move
	for i, m := range moves {
		floor := max(alpha, best)
		s.Play(m.move)
		score := floor + 1
		if i > 0 {
			// A late quiet move is seldom best, so it gets a shorter look first.
			if i > 3 && depth > 2 && !m.captures && !inCheck {
				score = s.after(side, depth-2-min(1, i/12), ply+1, floor, floor+1)
			}
			if score > floor {
				score = s.after(side, depth-1, ply+1, floor, floor+1)
			}
		}
		if i == 0 || score > floor && score < beta {
			score = s.after(side, depth-1, ply+1, floor, beta)
		}
		s.Undo()
		if s.stopped {
			return 0
		}
		best = max(best, score)
		if score > floor {
			bestMove = m.move
		}
		if best >= beta {
			s.order.reward(m, ply, depth)
			break
		}
	}
	s.memory.note(key, ply, entry{
		move: bestMove, score: int32(best), depth: int8(depth), atLeast: best > alpha, atMost: best < beta,
	})
	return best
}

// quiesce follows the captures beyond the depth, which is now zero or less.
func (s *search) quiesce(depth, ply, alpha, beta int, inCheck bool) int {
	side := s.ToMove()
	best := side.Forward() * s.judge.evaluate(s.Game)
	if (depth <= -exchangeDepth || best >= beta && !inCheck && !s.judge.own) && s.CanMove() {
		return best
	}
	moves := s.order.list(ply, 0)
	if len(moves) == 0 {
		return s.worthOf(game.ResultOf(s.Game), side, ply)
	}
	// A side may leave things as they are, unless it is in check or has only captures.
	forced := inCheck || moves[len(moves)-1].captures
	if forced {
		best = -mate
	}
	for i, m := range moves {
		// The deeper, the fewer: the captures of a series could else be tried in every order.
		if best >= beta || !forced && (!m.captures || i >= max(1, 4+depth)) {
			break
		}
		s.Play(m.move)
		best = max(best, s.after(side, depth-1, ply+1, max(alpha, best), beta))
		s.Undo()
		if s.stopped {
			return 0
		}
	}
	return best
}
