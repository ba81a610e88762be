// Package count counts the games that lead to a diagram, without listing them.
//
// The games from a position are the sum of those from the positions after its moves. That sum is kept in the
// transposition table under the position and the half-moves left, so the time grows with the positions that the bound
// leaves, and not with the games. A sum that the table has lost is worked out again.
package count

import (
	"context"
	"math"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// Most is the highest limit. A count that reaches it stands for that many games or more.
const Most = math.MaxInt

// Question asks for the games of exactly so many half-moves, in which the sides move in turn.
type Question struct {
	// Game is at its start, and is left unchanged. Its bound is used if it is a game.Bounder.
	Game  game.Targeted
	Plies int
	// Limit ends the count at so many games. Zero stands for Most.
	Limit int
	// Table may be nil. Its counts must be for the same rules and diagram, or else have another Salt.
	Table *transposition.Table
	Salt  uint64
}

// Games counts on the calling goroutine, up to the limit. It gives up when ctx ends, or after mostNodes positions
// if that is above zero. The games are then only some of all. What it has stored serves another call.
func Games(ctx context.Context, q Question, mostNodes uint64) (games int, nodes uint64, finished bool) {
	c := newCounter(q)
	c.mostNodes, c.halt = mostNodes, new(poll.Flag)
	c.halt.Store(ctx.Err() != nil)
	defer context.AfterFunc(ctx, func() { c.halt.Store(true) })()
	c.add(q.Plies)
	return c.found, c.nodes, !c.halt.Load() && ctx.Err() == nil
}

// counter is the search of one thread.
type counter struct {
	Question
	// bounder and goalRules may be nil.
	bounder   game.Bounder
	goalRules game.GoalRules
	// salts sets the counts for each number of half-moves apart from each other, and from all other facts.
	salts []game.Key
	stack []game.Move
	halt  *poll.Flag
	// found is the number of games so far.
	found            int
	nodes, mostNodes uint64
}

func newCounter(q Question) *counter {
	q.Game = q.Game.Clone().(game.Targeted)
	if q.Limit <= 0 {
		q.Limit = Most
	}
	c := &counter{Question: q, goalRules: game.Find[game.GoalRules](q.Game)}
	c.bounder, _ = q.Game.(game.Bounder)
	for left := range q.Plies + 1 {
		c.salts = append(c.salts, game.KeyOfAll(1<<59|uint64(left), q.Salt))
	}
	return c
}

// allowance returns the moves that each side makes in so many half-moves.
func (c *counter) allowance(left int) (moves [2]int) {
	side := c.Game.ToMove() & 1
	moves[side], moves[side^1] = (left+1)/2, left/2
	return moves
}

func (c *counter) hasArrived() bool {
	if c.goalRules != nil {
		if reached, judged := c.goalRules.Judge(problem.ProofGame); judged {
			return reached
		}
	}
	return c.Game.Arrived()
}

func (c *counter) isOver() bool { return c.found == c.Limit || c.halt.Load() }

// add adds the games of so many half-moves from the position.
func (c *counter) add(left int) {
	if left == 0 {
		if c.hasArrived() {
			c.found++
		}
		return
	}
	key := c.Game.Key().With(c.salts[left])
	if games, known := recall(c.Table, key); known {
		c.found += min(games, c.Limit-c.found)
		return
	}
	moves := c.allowance(left)
	if c.bounder != nil && !c.bounder.MayArrive(moves) {
		store(c.Table, key, 0, 0)
		return
	}
	found, nodes, start := c.found, c.nodes, len(c.stack)
	c.nodes++
	if c.nodes == c.mostNodes {
		c.halt.Store(true)
	}
	if c.bounder != nil {
		c.stack = c.bounder.Approaches(moves, c.stack)
	} else {
		c.stack = c.Game.Moves(c.stack)
	}
	for i, end := start, len(c.stack); i < end && !c.isOver(); i++ {
		c.Game.Play(c.stack[i])
		c.add(left - 1)
		c.Game.Undo()
	}
	c.stack = c.stack[:start]
	if !c.isOver() {
		store(c.Table, key, c.found-found, c.nodes-nodes)
	}
}
