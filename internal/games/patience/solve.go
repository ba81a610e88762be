package patience

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// Solver looks for a game that brings all men home, or under the inventor's rules for that with the fewest left.
type Solver struct {
	// Rules is Simple or Inventor.
	Rules Rules
	// Memory is the most bytes for positions.
	Memory int64
	// Plain turns off the pruning by walls.
	Plain bool
}

// Result is what a search has found.
type Result struct {
	// Game is the best finished game, or nil. It need not be the shortest.
	Game *Game
	// Proved says that no game leaves fewer men out or, without a Game, that there is no solution.
	Proved bool
	// Reason is why there is none.
	Reason string
}

const (
	// firstBudget is the number of positions for the first pass.
	firstBudget = 10_000
	// These are the bytes for a position that is kept and for a step, with their shares of the tables and of garbage.
	nodeSize, stepSize = 500, 48
)

// node is a position with the step that led to it.
type node struct {
	Position
	step
}

type search struct {
	Solver
	estimator
	start Position
	rng   *rand.Rand
	best  *Game
	// A game is wanted if it leaves fewer men out than toBeat. None leaves fewer than least.
	toBeat, least int
}

// Solve searches best first, in passes. One that has gone astray seldom recovers, so it is given up for another, which
// breaks ties in other ways and may take a fifth more positions. Only a pass that has tried every step proves that
// there is nothing better. The search ends unproved with the context or the memory.
func (s Solver) Solve(ctx context.Context, p Position) Result {
	q := &search{Solver: s, start: p, rng: rand.New(rand.NewPCG(1, 1)), toBeat: 1}
	if s.Rules == Inventor {
		q.toBeat = math.MaxInt
	}
	if !s.Plain {
		if _, q.least = q.tableOf(&p).estimate(&p); q.least >= q.toBeat {
			return Result{Proved: true, Reason: p.Obstacle()}
		}
	}
	for budget := firstBudget; ; budget += budget / 5 {
		switch proved, stopped := q.pass(ctx, budget); {
		case proved && q.best == nil:
			return Result{Proved: true, Reason: "every line of play was tried, and none ends the game with success"}
		case proved || stopped:
			return Result{Game: q.best, Proved: proved}
		}
	}
}

func (q *search) pass(ctx context.Context, budget int) (proved, stopped bool) {
	kept, seen := []node{{Position: q.start}}, map[Position]struct{}{q.start: {}}
	keep := func(next step) bool {
		p := kept[next.parent].Position
		p.play(next.move)
		if _, known := seen[p]; known {
			return false
		}
		seen[p], kept = struct{}{}, append(kept, node{p, next})
		return true
	}
	open := new(frontier)
	var moves []Move
	for last := range budget {
		if last%256 == 0 && ctx.Err() != nil || int64(len(kept))*nodeSize+int64(open.size)*stepSize > q.Memory {
			return false, true
		}
		p := &kept[last].Position
		moves, _ = q.Rules.advance(p, moves)
		if len(moves) == 0 && p.menOut() < q.toBeat {
			q.best, q.toBeat = q.gameTo(kept, last), p.menOut()
			if q.toBeat == q.least {
				return true, false
			}
		}
		q.expand(p, int32(last), moves, open)
		isLeft := open.pop(keep)
		if !isLeft {
			return true, false
		}
	}
	return false, false
}

// expand adds the moves of a position to the frontier.
func (q *search) expand(p *Position, index int32, moves []Move, open *frontier) {
	q.rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	_, homeBefore := p.squares()
	tableBefore, side := q.tableOf(p), turnOf(p.turn).Side
	for _, m := range moves {
		next, home, table := *p, homeBefore, tableBefore
		next.play(m)
		// Other moves leave the terrain as it is: a piece that has just moved has a free square behind it.
		if m.Kind == board.Pawn || homesOf(side, m.Kind)&bitboard.Of(m.To) != 0 {
			_, home = next.squares()
			table = q.tableOf(&next)
		}
		// Walls never move, so a piece that they cut off is left over in every game from here.
		if work, lost := table.estimate(&next); q.Plain || lost < q.toBeat {
			open.push(step{index, m}, &next, home, work)
		}
	}
}

func (q *search) gameTo(kept []node, last int) *Game {
	var moves []Move
	for ; last > 0; last = int(kept[last].parent) {
		moves = append(moves, kept[last].move)
	}
	g := Begin(q.start, q.Rules)
	for _, m := range slices.Backward(moves) {
		g.Play(m)
	}
	return g
}

// IsSoonSolved reports whether a small search brings all men home.
// Its limit is one of memory, so the answer is always the same.
func IsSoonSolved(ctx context.Context, p Position) bool {
	return Solver{Memory: 1 << 23}.Solve(ctx, p).Game != nil
}

// String writes the game, and says in comments what is proved. Game.Replay reads it.
func (r Result) String() string {
	switch {
	case r.Game == nil && r.Proved:
		return "# no solution: " + r.Reason + "\n"
	case r.Game == nil:
		return "# no solution was found before the search was stopped; there may be one\n"
	case r.Proved:
		return r.Game.Record() + "# " + r.Game.State() + "\n"
	}
	return r.Game.Record() + "# " + r.Game.State() + "; the search was stopped, and there may be a better game\n"
}
