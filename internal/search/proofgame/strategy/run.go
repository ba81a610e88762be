package strategy

import (
	"context"
	"encoding/gob"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// Game is a solution.
type Game struct {
	Start int // an index into Question.Starts
	Moves []board.Move
}

func init() { gob.RegisterName("game", Game{}) }

// Run says how to play a Case.
type Run struct {
	Table   *transposition.Table
	Threads int
	Scope   task.Scope
	// CookFirst gives half the time to the depth-first search, which comes on a first game soonest.
	CookFirst bool
	// Deliver gets the games one at a time, in a fixed order and starts ascending. False ends the search.
	Deliver  func(Game) bool
	Progress func(problem.Progress)
	// Spent, if set, gets the nodes as they are searched, on the goroutine that has searched them.
	Spent func(nodes uint64)
}

// leastMemory is the memory that breadth-first play gets beyond what the table lends.
const leastMemory = 8 << 20

// Play finds the games of a Case that is not Loose. It has finished if all its tasks are done.
func (c *Case) Play(ctx context.Context, r Run) (reached problem.Progress, nodes uint64) {
	batch := task.Batch[Game]{
		Scope: r.Scope, Label: fmt.Sprintf("games of %d half-moves", c.question.Plies),
		Paths:   c.tasks(r.Scope.Scheduler != nil),
		Workers: r.Threads, Assist: r.Table != nil, Deliver: r.Deliver,
	}
	batch.Split = func(path task.Path) []task.Path {
		s := c.newSplitter(c.question.Starts[path[0]], greatEffort)
		s.splitsPairs = true
		return s.split(path)
	}
	reached = problem.Progress{Stage: batch.Label, Tasks: len(batch.Paths)}
	if r.Progress != nil {
		r.Progress(reached)
		batch.Progress = func(done int) {
			r.Progress(problem.Progress{Stage: reached.Stage, Done: done, Tasks: reached.Tasks})
		}
	}
	var memory memoryBudget
	bytes, giveBack := r.Table.Reserve()
	defer giveBack()
	// A quarter is left for the garbage of growing slices.
	memory.left.Store(bytes/4*3 + leastMemory)
	share := uint64(workPerNode)
	if r.CookFirst {
		share = 1
	}
	var crews *sync.Map
	if r.Threads > 1 && r.Table != nil {
		crews = new(sync.Map)
	}
	workers := make([]*worker, r.Threads)
	batch.Run = func(job task.Job[Game]) {
		if workers[job.Worker] == nil {
			workers[job.Worker] = &worker{question: &c.question, workPerNode: share, memory: &memory, crews: crews,
				pairSearch: pairSearch{table: r.Table, worker: job.Worker, spent: r.Spent}}
		}
		workers[job.Worker].run(job)
	}
	reached.Done = batch.Do(ctx)
	for _, w := range workers {
		if w != nil {
			nodes += w.nodes
		}
	}
	return reached, nodes
}

// worker pairs the strategies of the two sides.
type worker struct {
	pairSearch
	question    *Question
	workPerNode uint64
	memory      *memoryBudget
	// crews holds a crew for the key of each pair that is being played breadth first. It is nil for a single thread.
	crews *sync.Map

	inventory     *inventory
	first, second *lister
	// partners holds the viable strategies of the second side for the capture plans of the first.
	partners map[capturePlan][]strategy
	held     int
	deadEnds [2][1 << 12]game.Key
	segments uint64 // listed so far
	// skipsClaimed says that pairs on which another thread is at work are passed over.
	skipsClaimed bool
}

// mostHeld bounds the capture plans and strategies that a worker remembers.
const mostHeld = 20_000

func (w *worker) run(job task.Job[Game]) {
	defer w.report()
	w.halt, w.emit, w.opening = job.Halt, nil, openingOf(job.Path)
	if start := w.question.Starts[job.Path[0]]; w.inventory == nil || w.inventory.start != start {
		w.inventory = newInventory(w.question, start)
		w.first, w.second = w.inventory.listers()
		w.first.effort, w.second.effort = w.listsOn, w.listsOn
		w.first.deadEnds, w.second.deadEnds = &w.deadEnds[0], &w.deadEnds[1]
		clear(w.deadEnds[:])
		w.constraints, w.partners, w.held = w.inventory.constraints, map[capturePlan][]strategy{}, 0
	}
	passes := []bool{true, false}
	if job.Emit != nil {
		w.emit, passes = func(moves []board.Move) { job.Emit(Game{job.Path[0], moves}) }, passes[1:]
	}
	pair := w.pair
	if partners := spanAt(job.Path, partnerLevel); partners != allOfThem {
		pair = func(s *strategy) bool { return w.pairWith(s, partners) }
	}
	for _, w.skipsClaimed = range passes {
		w.first.listSome(spanAt(job.Path, planLevel), spanAt(job.Path, strategyLevel), pair)
	}
}

// segmentsPerNode is how many segments of routes are listed in the time of a node.
const segmentsPerNode = 16

// listsOn counts a segment, and reports whether the listing is to go on.
func (w *worker) listsOn() bool {
	w.segments++
	if w.segments%segmentsPerNode == 0 {
		w.count()
	}
	return !w.halt.Load()
}

// isViable loads a strategy, and tries it with no enemy but the walls.
func (w *worker) isViable(c *sideAnalysis, s *strategy) bool {
	a := &w.states[c.side]
	a.load(c, s, w.constraints != nil)
	return w.inventory.settle(a) && w.viable(a)
}

// pair plays a strategy of the leader against each of the other side that fits it.
func (w *worker) pair(s *strategy) bool {
	key := s.capturePlan()
	partners, known := w.partners[key]
	if known {
		for i := 0; i < len(partners) && (i > 0 || w.isViable(w.first.sideAnalysis, s)); i++ {
			w.states[w.second.side].load(w.second.sideAnalysis, &partners[i], w.constraints != nil)
			w.play()
		}
		return true
	}
	// Most capture plans have no partner, which is quicker to find out than whether s is viable.
	d, count, tried, viable := w.second, 0, false, false
	d.oppose(w.first, s)
	d.listSome(allOfThem, allOfThem, func(partner *strategy) bool {
		if !tried {
			tried, viable = true, w.isViable(w.first.sideAnalysis, s)
		}
		if viable && w.isViable(d.sideAnalysis, partner) {
			count++
			if count <= mostHeld {
				partners = append(partners, strategy{slices.Clone(partner.segments), partner.castles})
			}
			w.play()
		}
		return viable
	})
	w.held += 1 + count
	if w.held > mostHeld {
		clear(w.partners)
		w.held = count
	}
	if count <= mostHeld && viable == tried && !w.halt.Load() {
		w.partners[key] = partners
	}
	return true
}

// pairWith is pair for some of the other side's strategies.
func (w *worker) pairWith(s *strategy, partners span) bool {
	if w.isViable(w.first.sideAnalysis, s) {
		w.second.oppose(w.first, s)
		w.second.listSome(allOfThem, partners, func(partner *strategy) bool {
			if w.isViable(w.second.sideAnalysis, partner) {
				w.play()
			}
			return true
		})
	}
	return true
}

// oppose makes a lister list the strategies whose captures fit one of the leader's.
func (d *lister) oppose(leader *lister, s *strategy) {
	key := s.capturePlan()
	d.choose(poolOf(key.suffered[:d.captures]), poolOf(key.made[:leader.captures]))
}

// The depth-first search gets a node for so much work of the other.
// How the two share the time has no effect on the games or their order.
const (
	workPerNode = 16
	leastNodes  = 1000
)

// play searches the pair of strategies that the sides have loaded.
func (w *worker) play() {
	start, plies := w.inventory.start, w.question.Plies
	w.begin()
	if !w.inventory.settle(&w.states[board.White], &w.states[board.Black]) {
		return
	}
	key := w.opening.tie(w.key(start.ToMove, plies, board.NoSquare))
	claimed := w.table != nil && w.table.Claim(key.Lo)
	if claimed {
		defer w.table.Release(key.Lo)
	}
	if !claimed && w.skipsClaimed || w.table.Lookup(key) == dead || !w.viable(&w.states[board.White]) ||
		!w.viable(&w.states[board.Black]) {
		return
	}
	// Breadth-first play knows nothing of constraints, so a search that they narrow is better done depth first.
	w.live = nil
	if w.constraints == nil && (w.emit != nil || w.skipsClaimed) {
		// Where games abound, the depth-first search finds some long before the other ends.
		done, disband := false, w.gatherCrew(key)
		live, finished := w.findLive(start.ToMove, plies, w.memory, func(work uint64) bool {
			if nodes := work / w.workPerNode; w.emit != nil && nodes >= leastNodes {
				done = w.playOut(start.ToMove, plies, nodes)
			}
			return !done
		})
		disband()
		if done {
			return
		}
		if finished && live == nil {
			w.table.Store(key, dead, math.MaxUint32)
			return
		}
		if finished {
			w.live = live
		}
	} else if w.joinCrew(key) && w.table.Lookup(key) == dead {
		return
	}
	w.playOut(start.ToMove, plies, unlimited)
}
