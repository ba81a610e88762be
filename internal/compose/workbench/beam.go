package workbench

import (
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/fnv"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/judge"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// The first round has this width and this budget of nodes for a proof. Each further round doubles both.
const (
	firstWidth  = 12
	firstBudget = 20_000
	// lastDoubling keeps the beam within memory. Later rounds differ only in their budget and their draw.
	lastDoubling = 9
	// testsPerPlace is how many games are tested for each place in the beam.
	testsPerPlace = 3
	// allArraysFactor is how many budgets the proof for all arrays may take.
	allArraysFactor = 100
)

// beam is one run of a Search.
type beam struct {
	Search
	plan
	Outcome
	wanted *demands
	// judged holds the names of the games whose last test is finished, and found counts the sound ones by length.
	judged map[string]bool
	found  map[int]int
	err    error

	round, width int
	budget       uint64
}

// candidate is a game with what decides its place in the beam.
type candidate struct {
	Game
	rating
	// sibling counts the better candidates that continue the same game.
	parent, sibling int
	// cost is the nodes of its proof, or else of that of its parent.
	cost uint64
}

// rating is what a checkpoint keeps of a move that has passed the screen.
type rating struct {
	// Move is its place among the legal moves.
	Move                            int
	Unmet, Unused, Changes, Promise int
	Draw                            uint64
}

// result is what a checkpoint keeps of a task.
type result struct {
	Index   int
	Ratings []rating
	Answer  Answer
	Cost    uint64
	Failure string
}

func init() { gob.RegisterName("workbench result", result{}) }

func (b *beam) hasEnough(plies int) bool { return b.found[plies] >= b.Most }

// grow is one round.
func (b *beam) grow(ctx context.Context, round int) {
	b.round, b.width, b.budget = round, firstWidth<<min(round, lastDoubling), firstBudget<<min(round, 30)
	b.Exhausted = true
	var games []candidate
	for i, g := range b.roots {
		games = append(games, candidate{Game: g, parent: i, rating: rating{Changes: b.changesIn(g), Draw: b.draw(g)}})
	}
	for ply := b.roots[0].Plies() + 1; ply <= b.most && len(games) > 0 && poll.Err(ctx) == nil && b.err == nil; ply++ {
		children := b.expand(ctx, ply, b.best(games, b.width))
		games = b.keepUnique(ctx, ply, b.best(children, testsPerPlace*b.width))
		if ply >= b.least && !b.hasEnough(ply) {
			b.judge(ctx, ply, b.best(games, len(games)))
		}
	}
	b.Exhausted = b.Exhausted && ctx.Err() == nil && !b.hasEnough(b.most)
}

// draw is a random number that depends only on the game, the seed and the round.
func (b *beam) draw(g Game) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(g.name())) // a hash never fails
	return game.KeyOfAll(hash.Sum64(), b.Seed, uint64(b.round)).Lo
}

// best prefers the games that meet the demands, then those of different parents, then those that promise a theme, then
// those that are cheap to prove.
// A cheap proof means few free moves, which leave little room for a cook, be it from another array.
func (b *beam) best(games []candidate, most int) []candidate {
	byMerit := func(x, y candidate) int {
		return cmp.Or(x.Unmet+x.Unused+x.Changes-y.Unmet-y.Unused-y.Changes, x.sibling/2-y.sibling/2,
			y.Promise-x.Promise, cmp.Compare(x.cost, y.cost), cmp.Compare(x.Draw, y.Draw))
	}
	for i := range games {
		games[i].sibling = 0
	}
	slices.SortStableFunc(games, byMerit)
	siblings := map[int]int{}
	for i := range games {
		games[i].sibling = siblings[games[i].parent]
		siblings[games[i].parent]++
	}
	slices.SortStableFunc(games, byMerit)
	b.Exhausted = b.Exhausted && len(games) <= most
	return games[:min(most, len(games))]
}

// expand returns the games of one more half-move that pass the screen.
func (b *beam) expand(ctx context.Context, ply int, parents []candidate) (children []candidate) {
	b.each(ctx, "moves", ply, parents, func(g Game) result { return result{Ratings: b.rate(g)} }, func(r result) bool {
		parent := parents[r.Index]
		moves := parent.nextMoves()
		for _, rated := range r.Ratings {
			children = append(children,
				candidate{Game: parent.Then(moves[rated.Move]), rating: rated, parent: r.Index, cost: parent.cost})
		}
		return true
	})
	return children
}

func (b *beam) rate(parent Game) (ratings []rating) {
	var passed []int
	if !b.Plain {
		passed = parent.screen()
	}
	for i, m := range parent.nextMoves() {
		g := parent.Then(m)
		if !b.Plain && !slices.Contains(passed, i) || b.changesIn(g) > b.changes {
			continue
		}
		r := rating{i, b.wanted.unmet(g), b.wanted.unused(g), b.changesIn(g), 0, b.draw(g)}
		if r.Unmet > 0 {
			r.Promise = b.wanted.promise(g)
		}
		if r.Unmet == 0 || g.Plies() < b.most {
			ratings = append(ratings, r)
		}
	}
	return ratings
}

// keepUnique returns the games that are proved unique from their own array.
func (b *beam) keepUnique(ctx context.Context, ply int, games []candidate) (unique []candidate) {
	test := func(g Game) result { return b.prove(ctx, g, g.fromItsArray(), b.budget) }
	b.each(ctx, "proofs", ply, games, test, func(r result) bool {
		b.Tested++
		if r.Answer == Yes {
			games[r.Index].cost = r.Cost
			unique = append(unique, games[r.Index])
		}
		return true
	})
	return unique
}

// judge gives unique games their last test, until enough have passed.
func (b *beam) judge(ctx context.Context, ply int, games []candidate) {
	games = slices.DeleteFunc(slices.Clone(games), func(c candidate) bool { return c.Unmet > 0 || b.judged[c.name()] })
	b.each(ctx, "last tests", ply, games, func(g Game) result { return b.lastTest(ctx, g) }, func(r result) bool {
		c := games[r.Index]
		b.judged[c.name()] = r.Answer != Open
		if r.Answer == Yes {
			find := Find{c.Game, c.String(), c.Array(), ply, c.Themes(), c.Changes}
			b.Finds = append(b.Finds, find)
			b.found[ply]++
			if b.Found != nil {
				b.Found(find)
			}
		}
		b.Exhausted = b.Exhausted && !b.hasEnough(ply)
		return !b.hasEnough(ply)
	})
}

// lastTest says whether a unique game determines its array, and needs its conditions if that is demanded.
func (b *beam) lastTest(ctx context.Context, g Game) result {
	if g.rules.hidesArray() {
		if r := b.prove(ctx, g, g.Problem(), allArraysFactor*b.budget); r.Answer != Yes {
			return r
		}
	}
	p, checker := g.Problem(), check.Checker{Solver: b.newSolver()}
	for i := 0; b.Needed && i < len(p.Conditions.Fairy); i++ {
		need, _ := judge.NeedsCondition(ctx, checker, p, partOf(p), p.Conditions.Fairy[i].Name)
		if need != judge.Needed {
			return result{Answer: No}
		}
	}
	return result{Answer: Yes}
}

func (b *beam) workers() int { return cmp.Or(b.Threads, runtime.GOMAXPROCS(0)) }

// newSolver has one thread and an empty table, so that its nodes depend on nothing but the problem.
func (b *beam) newSolver() *solve.Solver {
	const mostMemory = 32 << 20
	return &solve.Solver{Threads: 1, Memory: min(b.Memory, mostMemory), Plain: b.Plain}
}

// prove says whether a game is the only solution of p. Whatever is found after so many nodes counts for nothing.
func (b *beam) prove(ctx context.Context, g Game, p *problem.Problem, budget uint64) result {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	solver := b.newSolver()
	var spent atomic.Uint64
	solver.Spent = func(nodes uint64) {
		if spent.Add(nodes) > budget {
			cancel()
		}
	}
	isLate := false
	// FindCook would add a heuristic search, whose nodes are outside the budget.
	// The first rival ends the search anyway.
	answer, _, err := g.lacksRival(ctx, solver, p, func(other Game) bool {
		isLate = spent.Load() > budget
		return !g.isSame(other)
	})
	switch {
	case err != nil:
		return result{Answer: Open, Failure: err.Error()}
	case answer == No && !isLate:
		return result{Answer: No}
	case spent.Load() > budget:
		return result{Answer: Open}
	}
	return result{Answer: answer, Cost: solver.Nodes}
}

// each works on the games on all threads, and delivers the results in their order until one is refused.
func (b *beam) each(
	ctx context.Context, stage string, ply int, games []candidate, work func(Game) result, deliver func(result) bool,
) {
	if len(games) == 0 {
		return
	}
	label := fmt.Sprintf("round %d, half-move %d, %s", b.round+1, ply, stage)
	batch := task.Batch[result]{
		Scope: b.Scope.In("round", b.round, "ply", ply, stage), Label: label, Workers: b.workers(), Backlog: len(games),
	}
	for i := range games {
		batch.Paths = append(batch.Paths, task.Path{i})
	}
	batch.Run = func(job task.Job[result]) {
		r := work(games[job.Path[0]].Game)
		r.Index = job.Path[0]
		if poll.Err(ctx) != nil {
			job.Halt.Store(true)
			return
		}
		job.Emit(r)
	}
	batch.Deliver = func(r result) bool {
		if r.Failure != "" {
			b.err = errors.New(r.Failure)
		}
		b.Exhausted = b.Exhausted && r.Answer != Open
		return b.err == nil && deliver(r)
	}
	if b.Progress != nil {
		batch.Progress = func(done int) { b.Progress(problem.Progress{Stage: label, Done: done, Tasks: len(games)}) }
		batch.Progress(0)
	}
	batch.Do(ctx)
}
