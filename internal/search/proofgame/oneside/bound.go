package oneside

import (
	"context"
	"slices"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// Question is a game in which the sides alternate, and the diagram that it is to reach.
type Question struct {
	MoveGraph *fairy.MoveGraph
	Diagram   *board.Diagram
	Plies     int
	// Facts may be the table of the search.
	Facts *transposition.Table
	// Threads is the number of goroutines that search, which share the memory.
	Threads int
	// Eager finds the capture plans at once, however quick the search.
	Eager bool
}

// Bounded adds the one-side relaxation to a bound. The capture plans are found as the search goes on,
// in time that is in proportion to its own, so a quick game never pays for them.
// What they rule out has no solution, so no result depends on when they come.
type Bounded struct {
	game.BoundedTarget
	*Question
	engine *fairy.Game
	// finder is the quick one at first, and the thorough one if that has found the plans too many.
	finder, thorough *planFinder
	search           *search
	// credit is what the search has spent, in nodes of a one-side search.
	credit int64
	plies  []ply
	// candidates is a stack, of which a ply knows its own part.
	candidates []candidate
	room       [2][mostUnits]node
}

type ply struct {
	// victim is the square of the capture that has led here, or NoSquare.
	victim board.Square
	// captor and captured are the groups of the two units in that capture.
	captor, captured uint8
	// first holds the squares of the units, of either side, that are in a first group.
	first uint64
	// The candidates from start to end are left, if known.
	start, end int
	known      bool
}

// These are how many positions the search looks at before it thinks of a few capture plans, and then of many.
const firstPatience, secondPatience = 1 << 12, 1 << 16

// Bound returns g with the one-side relaxation added to its bound.
func Bound(ctx context.Context, g game.BoundedTarget, q Question) *Bounded {
	b := &Bounded{
		BoundedTarget: g, Question: &q, engine: fairy.Within(g), search: newSearch(ctx, &q), credit: -firstPatience,
		plies: []ply{{first: queenSide}},
	}
	if q.Eager {
		b.credit = 1 << 56
	}
	start := b.engine.Clone().(*fairy.Game)
	shared := sync.OnceValue(func() *graphs {
		return newGraphs(start, q.MoveGraph, q.Diagram, movesOf(start.ToMove(), q.Plies))
	})
	b.finder, b.thorough = newPlanFinder(shared, fewPairs), newPlanFinder(shared, mostPairs)
	return b
}

// rate is how many nodes the capture plans get for each position of the search.
// The longer the game, the less likely the search is to end without them.
func (b *Bounded) rate() int64 { return 4 << min(max(b.Plies-16, 0)/6, 3) }

func movesOf(toMove board.Side, plies int) (moves [2]int) {
	moves[toMove], moves[toMove.Other()] = (plies+1)/2, plies/2
	return moves
}

// Unwrap serves game.Find.
func (b *Bounded) Unwrap() game.Game { return b.BoundedTarget }

// Steady implements game.Adaptive.
func (b *Bounded) Steady() game.Bounder { return game.SteadyOf(b.BoundedTarget) }

// Clone implements game.Game.
func (b *Bounded) Clone() game.Game {
	c := *b
	c.BoundedTarget, c.plies, c.candidates = b.BoundedTarget.Clone().(game.BoundedTarget), slices.Clone(b.plies),
		slices.Clone(b.candidates)
	c.engine, c.search = fairy.Within(c.BoundedTarget), newSearch(b.search.ctx, b.Question)
	return &c
}

// Play implements game.Game.
func (b *Bounded) Play(m game.Move) {
	b.BoundedTarget.Play(m)
	before, played := b.plies[len(b.plies)-1].first, &b.engine.Played
	next := ply{victim: board.NoSquare, start: len(b.candidates), first: before}
	carry := func(from, to board.Square) { next.first = next.first&^(1<<to) | before>>from&1<<to }
	carry(played.From(), played.At)
	if played.Captures() {
		next.victim, next.captor, next.captured = played.Victim(), uint8(^before>>played.From()&1),
			uint8(^before>>played.Victim()&1)
	} else if played.Manner() == fairy.Castling {
		_, _, from, to := b.engine.CastlingSquares(played.Side, board.Wing(played.Extra()))
		carry(from, to)
	}
	b.plies = append(b.plies, next)
}

// Undo implements game.Game. A game in which the sides alternate has no pass.
func (b *Bounded) Undo() {
	b.BoundedTarget.Undo()
	last := len(b.plies) - 1
	b.plies, b.candidates = b.plies[:last], b.candidates[:b.plies[last].start]
}

// MayArrive implements game.Bounder.
func (b *Bounded) MayArrive(moves [2]int) bool {
	b.credit++
	if !b.BoundedTarget.MayArrive(moves) {
		return false
	}
	for b.finder.candidates.Load() == nil {
		if b.finder != b.thorough && b.finder.useless.Load() {
			b.finder = b.thorough
			b.credit -= secondPatience
		}
		if b.finder.useless.Load() || b.credit*b.rate() < int64(b.search.nodes) || poll.Err(b.search.ctx) != nil {
			return true
		}
		if !b.finder.testNext(b.search) && !b.finder.useless.Load() {
			return true
		}
	}
	now := &b.plies[len(b.plies)-1]
	if !now.known {
		b.narrow(now)
	}
	return now.end > now.start
}

// narrow keeps those candidates of an earlier ply that are left. The table may store the outcome for the position
// alone:
// if any play from it reaches the diagram, that play ends a game with the present one, whose plan is then left.
func (b *Bounded) narrow(now *ply) {
	since, candidates := len(b.plies)-1, *b.finder.candidates.Load()
	for since > 0 && !b.plies[since].known {
		since--
	}
	if known := b.plies[since]; known.known {
		candidates = b.candidates[known.start:known.end]
	}
	at, right := b.position()
	for _, l := range candidates {
		fits := l.capturePlan[0].walls&^right == 0
		for i, side := len(b.plies)-1, at.toMove^1; i > since && fits; i, side = i-1, side^1 {
			fits = b.plies[i].victim == board.NoSquare || l.follow(side, &b.plies[i])
		}
		if fits && b.search.mayFinish(&l, &at) {
			b.candidates = append(b.candidates, l)
		}
	}
	now.end, now.known = len(b.candidates), true
}

// position reads the board. It also returns the squares of the diagram that have their units.
func (b *Bounded) position() (at position, right uint64) {
	s := b.finder.prepare()
	at = position{first: b.plies[len(b.plies)-1].first, toMove: b.engine.ToMove(), plies: b.Plies - len(b.plies) + 1}
	for side := board.White; side <= board.Black; side++ {
		at.units[side] = s.nodesOf(b.engine, side, b.room[side][:0])
		for _, u := range at.units[side] {
			right |= s.sides[side].fills[u>>6] & u.bit()
		}
	}
	return at, right
}

// Approaches implements game.Bounder. Once the candidates are known, it gives only moves that go on with one.
func (b *Bounded) Approaches(moves [2]int, buffer []game.Move) []game.Move {
	now := b.plies[len(b.plies)-1]
	if !now.known {
		return b.BoundedTarget.Approaches(moves, buffer)
	}
	// These go by the square of departure.
	var arrivals, victims [64]uint64
	at, _ := b.position()
	idle := b.engine.Men(at.toMove)
	for i := now.start; i < now.end; i++ {
		b.search.eachStride(&b.candidates[i], &at, func(st *stride) {
			from := st.from.square()
			idle = idle.Without(from)
			victims[from] |= st.victim
			if st.victim == 0 {
				arrivals[from] |= st.to.bit()
			}
		})
	}
	return fairy.Tuned{Game: b.engine}.LegalWhere(idle, func(m fairy.Move) bool {
		switch {
		case m.Captures():
			return victims[m.From()&63]>>m.Victim()&1 != 0
		case m.Manner() == fairy.Castling || b.MoveGraph.Drifts:
			return arrivals[m.From()&63] != 0
		}
		return arrivals[m.From()&63]>>m.To()&1 != 0
	}, buffer)
}

// follow strikes a side's capture off the sub-goals, and is false if it is not among them.
func (l *candidate) follow(side board.Side, p *ply) bool {
	squares, captor, captured := l.capturePlan[side].captures, &l.subGoals[side][p.captor],
		&l.subGoals[side^1][p.captured]
	var made, lost bool
	captor.captures, made = squares.without(captor.captures, p.victim)
	captured.losses, lost = squares.without(captured.losses, p.victim)
	return made && lost
}
