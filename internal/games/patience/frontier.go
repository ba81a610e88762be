package patience

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// familiar is added to the rank of a position that is not novel.
const familiar = 40

// step is a move that is yet to be tried, from a position that is kept.
type step struct {
	parent int32
	move   Move
}

// frontier holds the steps that are yet to be tried, and drops none.
//
// The estimate likes pieces at home, though one that comes too soon often spoils the game. So positions compete only
// within their stage, and the stage that has had the fewest visits goes next.
type frontier struct {
	// stages go by the number of pieces that each side has at home, and by the turn.
	stages [len(order) + 1][len(order) + 1][Cycle]stage
	// agenda has the stages with steps, by their visits.
	agenda queue[*stage]
	size   int
}

type stage struct {
	steps  queue[step]
	visits int
	// met goes by the estimate.
	met []*placings
}

// placings holds the squares on which each kind of man has stood.
type placings [2][board.King + 1]uint64

// add reports whether a position is novel, as in best-first width search: some man stands where none like it has.
// Without that, the idle moves of the other men would fill the search wherever the estimate must rise before it falls.
func (met *placings) add(p *Position) (isNovel bool) {
	var fresh uint64
	for side := range met {
		own := &met[side]
		fresh |= p.pawns[side] &^ own[board.Pawn]
		own[board.Pawn] |= p.pawns[side]
		for i, sq := range p.pieces[side] {
			fresh |= bitboard.Of(sq) &^ own[order[i]]
			own[order[i]] |= bitboard.Of(sq)
		}
	}
	return fresh != 0
}

// push takes a step, with the position to which it leads and that one's men at home and estimate.
func (f *frontier) push(next step, p *Position, home uint64, work int) {
	s := &f.stages[bits.OnesCount8(uint8(home))][bits.OnesCount8(uint8(home>>56))][p.turn]
	if s.steps.size == 0 {
		f.agenda.push(s.visits, s)
	}
	for len(s.met) <= work {
		s.met = append(s.met, nil)
	}
	if s.met[work] == nil {
		s.met[work] = new(placings)
	}
	isNovel := s.met[work].add(p)
	if !isNovel {
		work += familiar
	}
	s.steps.push(work, next)
	f.size++
}

// pop offers steps, the best first, until one is taken. It reports false if they run out.
func (f *frontier) pop(take func(step) bool) (isTaken bool) {
	for !isTaken && f.size > 0 {
		s := f.agenda.pop()
		f.size--
		isTaken = take(s.steps.pop())
		if isTaken {
			s.visits++
		}
		if s.steps.size > 0 {
			f.agenda.push(s.visits, s)
		}
	}
	return isTaken
}
