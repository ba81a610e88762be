package kingfield

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/poll"
)

// targetList is the answer to a request. Every thread that needs it helps to enumerate, a square of the king at a time.
type targetList struct {
	request
	ctx context.Context
	// stepsLeft and room are how many more partial positions may be tried, and mate positions kept.
	stepsLeft, room atomic.Int64
	// These are the most for one square of the king, and give up early what would be far too much.
	mostBatches int64
	mostFound   int
	nextKing    atomic.Uint32
	// byKing enumerates once for each square. It waits for the thread that is at it, and repeats its panic.
	byKing []func() []matePosition
	// targets returns nil if the mate positions were too many to be worth listing.
	targets func() *targets
}

// targets holds the mate positions as pairs of formations.
type targets struct {
	tries [2]trie
	// words is the length of a set of each side's formations.
	words [2]int
	// partners lists, for each formation of the attacker, those of the defender that complete it.
	partners [][]int32
}

// stepBatch is how many steps an enumerator takes from stepsLeft at a time.
const stepBatch = 1 << 6

func newTargetList(ctx context.Context, r request, steps, room int64) *targetList {
	l := &targetList{request: r, ctx: ctx, mostBatches: steps / stepBatch / 2, mostFound: int(room / 4)}
	l.stepsLeft.Store(steps)
	l.room.Store(room)
	for king := range uint(r.size) {
		l.byKing = append(l.byKing, sync.OnceValue(func() []matePosition { return l.enumerateAround(king) }))
	}
	l.targets = sync.OnceValue(l.collect)
	return l
}

// complete returns the targets, or nil if they have been given up.
func (l *targetList) complete() *targets {
	for king := l.nextKing.Add(1) - 1; int(king) < len(l.byKing); king = l.nextKing.Add(1) - 1 {
		l.byKing[king]()
	}
	return l.targets()
}

func (l *targetList) isGivenUp() bool { return l.stepsLeft.Load() < 0 || l.room.Load() < 0 }

func (l *targetList) enumerateAround(king uint) []matePosition {
	e, counted, batches := enumerator{request: &l.request}, 0, int64(0)
	e.barred = slices.Collect(slices.Chunk(make([]uint64, len(l.men)*len(l.Sorts)), len(l.Sorts)))
	e.moreSteps = func() int {
		l.room.Add(int64(counted - len(e.found)))
		l.stepsLeft.Add(-stepBatch)
		counted = len(e.found)
		batches++
		if l.isGivenUp() || batches > l.mostBatches || counted > l.mostFound || poll.Err(l.ctx) != nil {
			return -1
		}
		return stepBatch
	}
	if !l.isGivenUp() {
		e.enumerateAround(king)
	}
	l.room.Add(int64(counted - len(e.found)))
	if e.steps < 0 {
		l.room.Store(-1)
	}
	l.stepsLeft.Add(int64(max(e.steps, 0)))
	return e.found
}

func (l *targetList) collect() *targets {
	var found [][]matePosition
	for _, mates := range l.byKing {
		found = append(found, mates())
	}
	if l.isGivenUp() {
		return nil
	}
	t := new(targets)
	// These give the index of each mate position's formation in the trie.
	var indices [2][]int32
	for side := range indices {
		var formations []formation
		formations, indices[side] = distinctFormations(found, side)
		t.tries[side], t.words[side] = newTrie(formations), (len(formations)+63)/64
	}
	t.partners = make([][]int32, 64*t.words[l.attacker&1])
	for i, attacker := range indices[l.attacker&1] {
		t.partners[attacker] = append(t.partners[attacker], indices[l.defender&1][i])
	}
	for i, partners := range t.partners {
		slices.Sort(partners)
		t.partners[i] = slices.Compact(partners)
	}
	return t
}

// distinctFormations returns those of one side in order, and the index there of each mate position's.
func distinctFormations(found [][]matePosition, side int) (formations []formation, indices []int32) {
	numbers := map[formation]int32{}
	for _, mates := range found {
		for i := range mates {
			number, known := numbers[mates[i][side]]
			if !known {
				number = int32(len(formations))
				numbers[mates[i][side]], formations = number, append(formations, mates[i][side])
			}
			indices = append(indices, number)
		}
	}
	slices.SortFunc(formations, compareFormations)
	ranks := make([]int32, len(formations))
	for rank, f := range formations {
		ranks[numbers[f]] = int32(rank)
	}
	for i, number := range indices {
		indices[i] = ranks[number]
	}
	return formations, indices
}
