package strategy

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// Long games have too many solutions to list, so these tests follow one known game through each
// pruning instead: none may rule it out.

type record struct {
	Question
	moves []board.Move
	// origins gives the start squares of the mover, and of its victim or castling rook.
	origins [][2]board.Square
}

// randomGame prefers moves that leave few free moves, and the rare kinds of move.
func randomGame(rng *rand.Rand, plies int) *record {
	start := board.Start([]int{board.OrthodoxArray, rng.IntN(board.Arrays)}[rng.IntN(2)])
	kernel, _ := orthodox.New(start)
	g, r := game.Identify(kernel), &record{}
	for len(r.moves) < plies && g.CanMove() {
		var best game.Move
		score := -1
		for _, code := range g.Moves(nil) {
			g.Play(code)
			m, own := g.Last(), rng.IntN(20)
			switch {
			case m.Castles || m.IsEnPassant() || m.Promotion != board.NoKind:
				own += 15
			case m.IsCapture() && m.Piece.Kind != board.Pawn:
				own -= 3
			case m.Piece.Kind == board.Pawn || g.Origin(m.To) == m.From:
				own += 2
			}
			g.Undo()
			if own > score {
				best, score = code, own
			}
		}
		g.Play(best)
		m := g.Last()
		g.Undo()
		other := m.CapturedOn
		if m.Castles {
			other = m.RookFrom
		}
		r.moves, r.origins = append(r.moves, m), append(r.origins, [2]board.Square{g.Origin(m.From), g.Origin(other)})
		g.Play(best)
	}
	diagram := &board.Diagram{Geometry: board.Orthodox}
	for sq := range board.Square(64) {
		diagram.Put(sq, g.At(sq))
	}
	r.Question = Question{Starts: []*board.Setup{start}, Diagram: diagram, Plies: len(r.moves)}
	return r
}

func (r *record) String() string {
	text := scatter.Pieces(board.Orthodox, r.Starts[0].At)
	for _, m := range r.moves {
		text += " " + board.Orthodox.Name(m.From) + board.Orthodox.Name(m.To)
	}
	return text
}

func unitOf(c *sideAnalysis, origin board.Square) uint8 {
	return uint8(slices.IndexFunc(c.units, func(p placed) bool { return p.square == origin }))
}

func eventOf(m *board.Move) event {
	if m.IsEnPassant() {
		return event(m.CapturedOn) | enPassant
	}
	return event(m.CapturedOn)
}

// strategyOf returns the segments of a side in the game, by unit, and its plan.
func (r *record) strategyOf(c *sideAnalysis) (s strategy, p plan) {
	now := slices.Clone(c.units)
	for i, m := range r.moves {
		if m.Piece.Side != c.side {
			if m.IsCapture() {
				u := unitOf(c, r.origins[i][1])
				s.segments, p.ends[u] = append(s.segments, segment{
					u, m.Captured.Kind, isCaptured, m.CapturedOn, eventOf(&m),
				}), captured
			}
			continue
		}
		u := unitOf(c, r.origins[i][0])
		switch {
		case m.Castles:
			rook := unitOf(c, m.RookFrom)
			s.castles = &c.castlings[slices.IndexFunc(c.castlings, func(k proofgame.Castling) bool {
				return k.Wing == m.Wing
			})]
			s.segments = append(s.segments, segment{u, board.King, castles, m.To, 0},
				segment{rook, board.Rook, awaits, m.RookTo, 0})
			now[rook].square = m.RookTo
		case m.IsCapture():
			s.segments = append(s.segments, segment{u, m.Piece.Kind, captures, m.To, eventOf(&m)})
		case m.Promotion != board.NoKind:
			s.segments = append(s.segments, segment{u, board.Pawn, promotes, m.To, 0})
		}
		now[u].square, now[u].Kind = m.To, cmp.Or(m.Promotion, m.Piece.Kind)
	}
	for u, unit := range now {
		if p.ends[u] != captured {
			s.segments, p.ends[u] = append(s.segments,
				segment{uint8(u), unit.Kind, stays, unit.square, 0}), int8(slices.Index(c.targets, unit))
		}
	}
	p.castles = s.castles
	return sorted(&s), p
}

func sorted(s *strategy) strategy {
	segments := slices.Clone(s.segments)
	slices.SortStableFunc(segments, func(a, b segment) int { return cmp.Compare(a.unit, b.unit) })
	return strategy{segments, s.castles}
}

// lists reports whether the lister comes to the strategy, or gives up before it can tell.
func lists(d *lister, p *plan, want *strategy) bool {
	effort := 0
	d.effort = func() bool { effort++; return effort < 30_000 }
	d.visit = func(s *strategy) bool { return !slices.Equal(sorted(s).segments, want.segments) }
	return !d.list(p)
}

// follow plays the game with the sides, and reports the first ply at which it is not on course.
func (r *record) follow(p *pairSearch, s *inventory, onCourse func(a *sideState, ply int) bool) (ply int, ok bool) {
	for ply, m := range r.moves {
		us, them := &p.states[m.Piece.Side], &p.states[m.Piece.Side.Other()]
		own := us.pack()
		step := move{unitOf(s.sides[us.side], r.origins[ply][0]), m.From, m.To, m.Castles ||
			m.IsCapture() || m.Promotion != board.NoKind}
		if !slices.Contains(us.moves(nil, us.occupiedIn(&own)|us.obstacles), step) ||
			!p.groupCosts(us, whole).allows(us, step) {
			return ply, false
		}
		st := us.play(step)
		if !onCourse(us, ply+1) {
			return ply, false
		}
		if m.IsCapture() {
			victim := them.victim(eventOf(&m))
			them.leave(victim.unit)
			them.mobile &^= 1 << victim.unit
		}
		if p.shutsOut(&played{move: step, stage: st}, them) {
			return ply, false
		}
	}
	return 0, true
}

func TestNoPruningRulesOutAPlayedGame(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(scatter.Seed(), 3))
	facts, seen := transposition.New(16<<20), map[string]int{}
	for range scatter.Count(40) {
		r := randomGame(rng, 10+rng.IntN(22))
		s := newInventory(&r.Question, r.Starts[0])
		if s.impossible != "" {
			t.Fatalf("%s: %s", s.impossible, r)
		}
		if s.unfit {
			continue
		}
		first, second := s.listers()
		var strategies [2]strategy
		for _, d := range []*lister{first, second} {
			own, planned := r.strategyOf(d.sideAnalysis)
			i := slices.IndexFunc(d.plans, func(p plan) bool {
				return p.ends == planned.ends && p.castles == planned.castles
			})
			strategies[d.side] = own
			if i < 0 || !lists(d, &d.plans[i], &own) {
				t.Fatalf("%s's plan or strategy is lost: %s", d.side, r)
			}
			key := own.capturePlan()
			second.choose(poolOf(key.suffered[:second.captures]), poolOf(key.made[:first.captures]))
		}
		p := &pairSearch{table: facts, halt: new(atomic.Bool)}
		load := func() {
			for side, c := range s.sides {
				p.states[side].load(c, &strategies[side], false)
			}
			p.begin()
			if !s.settle(&p.states[0], &p.states[1]) {
				t.Fatalf("too few moves: %s", r)
			}
		}
		load()
		if ply, ok := r.follow(p, s, func(a *sideState, _ int) bool { return p.viable(a) }); !ok {
			t.Fatalf("ply %d is not viable: %s", ply+1, r)
		}
		seen["conflict groups"] += len(p.states[0].groups) + len(p.states[1].groups) - 2

		load()
		var memory memoryBudget
		memory.left.Store(256 << 10)
		if live, finished := p.findLive(board.White, r.Plies, &memory,
			func(uint64) bool { return true }); finished {
			seen["played breadth first"]++
			if ply, ok := r.follow(p, s, func(a *sideState, ply int) bool {
				return live != nil && live[ply][a.side][a.key]
			}); !ok {
				t.Fatalf("ply %d is not live: %s", ply+1, r)
			}
		}
	}
	t.Log(seen)
	if seen["played breadth first"] == 0 || seen["conflict groups"] == 0 {
		t.Error("the games were too plain to test anything")
	}
}

func TestThreadsMemoryAndMethodDoNotChangeTheGames(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(scatter.Seed(), 4))
	for range scatter.Count(40) {
		r := randomGame(rng, 6+rng.IntN(4))
		c := Examine(t.Context(), r.Question)
		if c.Loose {
			continue
		}
		list := func(run Run) (games []string) {
			run.Deliver = func(g Game) bool { games = append(games, fmt.Sprint(g.Moves)); return true }
			c.Play(t.Context(), run)
			return games
		}
		want := list(Run{Threads: 1, Table: transposition.New(16 << 20)})
		if !slices.Contains(want, fmt.Sprint(r.moves)) {
			t.Fatalf("lost: %s", r)
		}
		if got := list(Run{Threads: 3, Table: transposition.New(64 << 10), CookFirst: true}); !slices.Equal(got, want) {
			t.Errorf("three threads give other games: %s", r)
		}
		// A constraint that every game keeps turns breadth-first play off.
		r.Constraints = []problem.Constraint{{Kind: problem.AtMost, Count: r.Plies}}
		c = Examine(t.Context(), r.Question)
		depthFirst := list(Run{Threads: 2, Table: transposition.New(16 << 20)})
		if !slices.Equal(slices.Sorted(slices.Values(depthFirst)), slices.Sorted(slices.Values(want))) {
			t.Errorf("%d games depth first, and %d breadth first: %s", len(depthFirst), len(want), r)
		}
	}
}

func TestASearchThatGivesUpGoesOnWhereItStopped(t *testing.T) {
	rng := rand.New(rand.NewPCG(scatter.Seed(), 6))
	resumed := 0
	for range scatter.Count(20) {
		r := randomGame(rng, 9)
		s := newInventory(&r.Question, r.Starts[0])
		list := func(nodes uint64) (games []string) {
			p := &pairSearch{table: transposition.New(1 << 20), halt: new(atomic.Bool)}
			p.emit = func(moves []board.Move) { games = append(games, fmt.Sprint(moves)) }
			for side, c := range s.sides {
				own, _ := r.strategyOf(c)
				p.states[side].load(c, &own, false)
			}
			p.begin()
			for s.settle(&p.states[0], &p.states[1]); !p.playOut(board.White, r.Plies, nodes); nodes *= 2 {
				resumed++
			}
			return games
		}
		if want := list(unlimited); len(want) == 0 || !slices.Equal(list(1), want) {
			t.Fatalf("the games differ: %s", r)
		}
	}
	if resumed == 0 {
		t.Error("no search gave up")
	}
}

func TestTransposerMirrorsSparseAndDenseMatrices(t *testing.T) {
	rng := rand.New(rand.NewPCG(scatter.Seed(), 5))
	for _, density := range []int{1, 50} {
		const rows, words = 150, 3
		var want, got []string
		out := newTransposer(words)
		for row := range rows {
			for index := range int32(words) {
				var word uint64
				for b := range 64 {
					if rng.IntN(100) < density {
						word, want = word|1<<b, append(want, fmt.Sprint(row, int(index)*64+b))
					}
				}
				if word != 0 {
					out.put(index, word)
				}
			}
			out.endRow()
		}
		m, columns := out.result()
		for i, column := range columns {
			index, words := m.row(int32(i))
			for w, word := range words {
				for b := range bitboard.Squares(word) {
					got = append(got, fmt.Sprint(int(index[w])*64+int(b), column))
				}
			}
		}
		slices.SortFunc(want, strings.Compare)
		slices.SortFunc(got, strings.Compare)
		if !slices.Equal(got, want) {
			t.Errorf("at %d%% the bits differ", density)
		}
	}
}

// finishesAlone reports whether a side finishes alone, by trying all its moves.
func finishesAlone(a *sideState, failed map[game.Key]bool) bool {
	key, before := counted(a.key, a.free), a.totals
	if a.need == 0 || failed[key] {
		return a.need == 0
	}
	for _, m := range a.moves(nil, a.solid|a.obstacles) {
		st := a.play(m)
		finishes := finishesAlone(a, failed)
		a.takeBack(m, st, &before)
		if finishes {
			return true
		}
	}
	failed[key] = true
	return false
}

func TestBackjumpingAgreesWithTryingEveryMove(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(scatter.Seed(), 8))
	p := &pairSearch{table: transposition.New(16 << 20), halt: new(atomic.Bool)}
	refuted := 0
	for range scatter.Count(300) {
		r := randomGame(rng, 10+rng.IntN(16))
		s := newInventory(&r.Question, r.Starts[0])
		if s.unfit {
			continue
		}
		c := s.sides[rng.IntN(2)]
		own, _ := r.strategyOf(c)
		a := &p.states[c.side]
		a.load(c, &own, false)
		s.settle(a)
		// A random walk leads to placements in which the units stand in each other's way.
		for a.free = rng.IntN(4); a.need > 0; {
			found := p.detour(a, whole)
			if finishes := finishesAlone(a, map[game.Key]bool{}); finishes != (found.free != stuck) {
				t.Fatalf("%s finishes: %t, but the search says otherwise: %s", c.side, finishes, r)
			}
			if found.free == stuck {
				refuted++
				a.isolate(found.units)
				if finishesAlone(a, map[game.Key]bool{}) {
					t.Fatalf("%s's culprits can finish: %s", c.side, r)
				}
				break
			}
			moves := a.moves(nil, a.solid|a.obstacles)
			a.play(moves[rng.IntN(len(moves))])
		}
	}
	if refuted < 20 {
		t.Errorf("only %d placements were refuted", refuted)
	}
}

func TestSpentGetsEveryNodeAndCanEndAPair(t *testing.T) {
	t.Parallel()
	r := randomGame(rand.New(rand.NewPCG(1, 9)), 40)
	c := Examine(t.Context(), r.Question)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var spent uint64
	reached, nodes := c.Play(ctx, Run{
		Threads: 1, Table: transposition.New(16 << 20), Deliver: func(Game) bool { return true },
		Spent: func(nodes uint64) {
			spent += nodes
			if spent > 10_000 {
				cancel()
			}
		},
	})
	if spent != nodes || nodes <= 10_000 || reached.Done == reached.Tasks {
		t.Errorf("%d of %d nodes were reported, and %d of %d tasks done", spent, nodes, reached.Done, reached.Tasks)
	}
}

func TestThePartsOfAPairGiveItsGamesInOrder(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(scatter.Seed(), 10))
	parts := 0
	for range scatter.Count(15) {
		r := randomGame(rng, 5+rng.IntN(2))
		c := Examine(t.Context(), r.Question)
		if c.Loose {
			continue
		}
		var refine func(paths []task.Path) []task.Path
		refine = func(paths []task.Path) (finest []task.Path) {
			for _, path := range paths {
				s := c.newSplitter(r.Starts[0], greatEffort)
				s.splitsPairs = true
				if finer := s.split(path); finer != nil {
					finest = append(finest, refine(finer)...)
				} else {
					finest, parts = append(finest, path), parts+len(openingOf(path))
				}
			}
			return finest
		}
		list := func(paths []task.Path) (games []string) {
			w := &worker{question: &c.question, workPerNode: workPerNode, memory: new(memoryBudget)}
			w.table = transposition.New(1 << 20)
			w.memory.left.Store(leastMemory)
			for _, path := range paths {
				w.run(task.Job[Game]{Path: path, Halt: new(atomic.Bool), Emit: func(g Game) {
					games = append(games, fmt.Sprint(g.Moves))
				}})
			}
			return games
		}
		if want := list(c.tasks(false)); len(want) == 0 || !slices.Equal(list(refine(c.tasks(false))), want) {
			t.Fatalf("the parts give other games: %s", r)
		}
	}
	if parts == 0 {
		t.Error("no pair was split")
	}
}

func TestLookingAheadListsTheSameStrategies(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(scatter.Seed(), 11))
	var efforts [2]int
	for range scatter.Count(150) {
		r := randomGame(rng, 8+rng.IntN(12))
		s := newInventory(&r.Question, r.Starts[0])
		if s.unfit {
			continue
		}
		const mostEffort = 20_000
		var listed [2][]segment
		var effort [2]int
		for way := 0; way < 2 && effort[0] < mostEffort; way++ {
			first, second := s.listers()
			if way == 1 {
				first.deadEnds, second.deadEnds = new([1 << 12]game.Key), new([1 << 12]game.Key)
			}
			first.effort = func() bool { effort[way]++; return effort[way] < mostEffort }
			second.effort = first.effort
			note := func(own *strategy) bool { listed[way] = append(listed[way], own.segments...); return true }
			first.listSome(allOfThem, allOfThem, func(leader *strategy) bool {
				second.oppose(first, leader)
				second.listSome(allOfThem, allOfThem, note)
				return note(leader)
			})
		}
		if effort[0] >= mostEffort {
			continue
		}
		if !slices.Equal(listed[0], listed[1]) {
			t.Fatalf("the strategies differ: %s", r)
		}
		efforts[0], efforts[1] = efforts[0]+effort[0], efforts[1]+effort[1]
	}
	if efforts[1] >= efforts[0] {
		t.Errorf("looking ahead saves nothing: %v", efforts)
	}
}
