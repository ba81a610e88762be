package captureplan

import (
	"math/bits"
	"math/rand/v2"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// shape is a moment in the history of one file, when the histories of the files to its left are complete.
type shape struct {
	column list
	// left has the captures to and from the file on the left that are yet to come, and right those to and from the
	// file on the right that have been made.
	left, right list
	file        uint8
	// undecided is the number of captures that right has yet to get.
	undecided uint8
	// ranked is unset while the search knows the order of the pawns only, and lets any officer fall anywhere.
	ranked bool
	// opening is set before the history of the file has begun.
	opening bool
}

type state struct {
	shape
	stocks stocks
}

// unranked returns a state that has a plan if this one has.
func (st state) unranked() state {
	st.column, st.left, st.right = st.column.withoutRanks(), st.left.withoutRanks(), st.right.withoutRanks()
	st.ranked = false
	for side := range st.stocks {
		s := &st.stocks[side]
		s.free, s.confined = int8(s.units()), 0
	}
	return st
}

// result is what a search gave for a shape with some stocks. The results of one shape form a chain.
type result struct {
	stocks stocks
	solved bool
	next   int32
}

// search looks for a plan depth first, file by file from the left.
type search struct {
	*goal
	nodes int
	// width is the most captures that are tried between two files, and cut says that more might have helped.
	width int
	cut   bool
	// random varies the order of the choices, if it is set.
	random *rand.Rand

	latest  map[shape]int32
	results []result

	// steps holds the plan that was found, backwards.
	steps []step
	// ordered says that some order of captures gave the files and promotions, and miscoloured that one of a side's
	// failed by the colour of its promotion squares alone.
	ordered     bool
	miscoloured [2]bool
}

// usualNodes is enough for an ordinary position.
const usualNodes = 24

// widths are tried in turn, since most positions have a plan with few captures between any two files.
var widths = [...]int{2, 4, capacity}

// run looks for a plan. If it finds none, isExhausted says whether there is none.
func (s *search) run() bool {
	for _, width := range widths {
		if width < s.width {
			continue
		}
		if width > s.width {
			s.width, s.cut = width, false
			s.latest, s.results = make(map[shape]int32, usualNodes), make([]result, 1, usualNodes)
		}
		s.steps = s.steps[:0]
		if s.solve(state{shape{ranked: true, opening: true}, s.start}) {
			return true
		}
		if !s.cut || s.nodes < 0 {
			break
		}
	}
	return false
}

func (s *search) isExhausted() bool { return !s.cut && s.nodes >= 0 }

// solve reports whether a state can be completed to a plan.
func (s *search) solve(st state) bool {
	if !st.opening && !s.affords(&st) {
		return false
	}
	if !st.opening && st.left.length() == 0 && st.undecided == 0 {
		return s.close(st)
	}
	if st.ranked && !s.solve(st.unranked()) {
		return false
	}
	first := s.latest[st.shape]
	for i := first; i != 0; i = s.results[i].next {
		r := &s.results[i]
		if r.solved && st.stocks.covers(&r.stocks) || !r.solved && r.stocks.covers(&st.stocks) {
			return r.solved
		}
	}
	s.nodes--
	if s.nodes < 0 {
		return false
	}
	solved := s.expand(&st)
	// A ranked success is not kept, since its steps are wanted whenever it is met.
	if !solved || !st.ranked {
		s.latest[st.shape] = int32(len(s.results))
		s.results = append(s.results, result{st.stocks, solved, first})
	}
	return solved
}

func (s *search) expand(st *state) bool {
	if st.opening {
		return s.open(st)
	}
	if st.left.length() > 0 {
		next, capture := *st, st.left.at(0)
		next.left = st.left.without(0)
		if s.play(&next, step{capture: capture, enters: capture.isRightward()}) {
			return true
		}
	}
	if st.undecided == 0 {
		return false
	}
	const kinds = 4
	offset := s.offset(kinds)
	for kind := range kinds {
		if s.decide(st, entry((kind+offset)%kinds)) {
			return true
		}
	}
	return false
}

func (s *search) offset(choices int) int {
	if s.random == nil {
		return 0
	}
	return s.random.IntN(choices)
}

// open chooses how many captures a file shares with the next, and which of its own two pawns officers take.
//
// They take them at home, before all else. That loses no game: leave out of it the moves of a pawn that an officer
// takes, and let officers take its victims. The other pawns can still do all that they did.
func (s *search) open(st *state) bool {
	for captures := range s.width + 1 {
		for taken := range 4 {
			next, ok := s.opened(*st, taken)
			next.undecided = uint8(captures)
			if ok && s.follow(&next, step{opens: true, taken: uint8(taken)}) {
				return true
			}
		}
		if st.file == files-1 {
			return false
		}
	}
	wider := *st
	wider.undecided = uint8(max(s.width+1, s.shortage[board.White][st.file], s.shortage[board.Black][st.file]))
	s.cut = s.cut || s.affords(&wider)
	return false
}

// opened sets up the pawns of a file, but for the sides that have a bit in taken.
func (g *goal) opened(st state, taken int) (state, bool) {
	st.opening = false
	for side := board.White; side <= board.Black; side++ {
		isWall := g.walls&bitboard.Of(square(int(st.file), pawnRank(side))) != 0
		switch {
		case taken>>side&1 != 0:
			if isWall || !st.stocks[side].losePawn() {
				return st, false
			}
		case isWall:
		case st.ranked:
			st.column = st.column.appended(entry(side).onRank(pawnRank(side)))
		default:
			st.column = st.column.appended(entry(side))
		}
	}
	return st, true
}

// close ends the history of a file, and goes on to the next.
func (s *search) close(st state) bool {
	file := int(st.file)
	count, ok := s.promotions(file, st.column, st.ranked)
	if !ok {
		return false
	}
	for side := board.White; side <= board.Black; side++ {
		for range count[side] {
			s.promote(&st.stocks, side, file)
		}
		if st.stocks[side].owed>>file&1 != 0 {
			return false
		}
	}
	if file < files-1 {
		return s.solve(state{shape{left: st.right, file: st.file + 1, ranked: st.ranked, opening: true}, st.stocks})
	}
	solved := true
	for side := range st.stocks {
		if st.stocks[side].bishops != [2]int8{} {
			s.miscoloured[side], solved = true, false
		}
	}
	s.ordered = s.ordered || solved
	return solved
}

// decide tries a capture of some side and direction as the next one that the file shares with that on its right.
func (s *search) decide(st *state, capture entry) bool {
	const ranks = 6
	next, side, offset := *st, capture.side(), s.offset(ranks)
	next.undecided--
	for i := range ranks {
		landing := capture.onRank(pawnRank(side) + side.Forward()*(1+(i+offset)%ranks))
		if !s.canCapture(int(st.file), landing) {
			continue
		}
		if !st.ranked {
			next.right = st.right.appended(capture)
			return s.play(&next, step{capture: capture, enters: !capture.isRightward()})
		}
		next.right = st.right.appended(landing)
		if s.play(&next, step{capture: landing, enters: !capture.isRightward()}) {
			return true
		}
	}
	return false
}

// play tries all ways in which a capture can change the column.
func (s *search) play(st *state, t step) bool {
	if !t.enters {
		return s.leave(st, t)
	}
	side, file := t.capture.side(), int(st.file)
	if st.ranked && t.capture.rank() == lastRank(side) {
		return s.takeAndPromote(*st, t)
	}
	if s.takePawn(st, t) || s.takeAndStand(st, t) {
		return true
	}
	// Where a pawn can walk in, to stand at the end of the column is as good as to promote at once.
	canPromote := s.walls&bitboard.Of(square(file, lastRank(side))) == 0
	return !st.ranked && canPromote && !s.canWalkIn(side, file) && s.takeAndPromote(*st, t)
}

func (s *search) leave(st *state, t step) bool {
	side, next := t.capture.side(), *st
	for t.index = range st.column.length() {
		if column, ok := s.pick(st, t.index, side, t.capture.rank()-side.Forward()); ok {
			next.column = column.without(t.index)
			if s.follow(&next, t) {
				return true
			}
		}
	}
	return false
}

// pick returns the column with one of a side's pawns advanced to a rank.
func (g *goal) pick(st *state, i int, side board.Side, rank int) (list, bool) {
	if st.column.at(i).side() != side {
		return 0, false
	}
	if !st.ranked {
		return st.column, true
	}
	return g.advanced(int(st.file), st.column, i, rank)
}

// takePawn covers en passant too: for the pawns it is the same as a single step of the victim, and its capture.
func (s *search) takePawn(st *state, t step) bool {
	enemy, next := t.capture.side().Other(), *st
	if !next.stocks[enemy].losePawn() {
		return false
	}
	t.victim = board.Pawn
	for t.index = range st.column.length() {
		if column, ok := s.pick(st, t.index, enemy, t.capture.rank()); ok {
			next.column = column.with(t.index, t.capture&^rightward)
			if s.follow(&next, t) {
				return true
			}
		}
	}
	return false
}

func (s *search) takeAndStand(st *state, t step) bool {
	if st.column.length() == capacity {
		s.cut = true
		return false
	}
	next := *st
	for t.index = range st.column.length() + 1 {
		next.column = st.column.inserted(t.index, t.capture&^rightward)
		hasRoom := true
		if st.ranked {
			next.column, hasRoom = s.makeRoom(int(st.file), next.column, t.index)
		}
		if hasRoom && s.takeOfficer(next, t) {
			return true
		}
	}
	return false
}

func (s *search) takeAndPromote(st state, t step) bool {
	s.promote(&st.stocks, t.capture.side(), int(st.file))
	return s.takeOfficer(st, t)
}

// takeOfficer takes a confined officer if one can get to the square, since a free one is of more use later.
func (s *search) takeOfficer(st state, t step) bool {
	enemy := t.capture.side().Other()
	own, target := &st.stocks[enemy], bitboard.Of(square(int(st.file), t.capture.rank()))
	confined, isTried := own.confined, false
	for left := confined; left != 0; left &= left - 1 {
		i := bits.TrailingZeros8(left)
		if o := s.confined[enemy][i]; o.squares&target != 0 {
			own.confined, t.victim, isTried = confined&^(1<<i), o.kind, true
			if s.follow(&st, t) {
				return true
			}
		}
	}
	if isTried || own.free == 0 {
		return false
	}
	own.free--
	return s.follow(&st, t)
}

// follow solves the state after a step, and notes the step if it belongs to a plan.
func (s *search) follow(st *state, t step) bool {
	if !s.solve(*st) {
		return false
	}
	if st.ranked {
		t.file = int(st.file)
		s.steps = append(s.steps, t)
	}
	return true
}
