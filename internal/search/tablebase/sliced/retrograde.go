package sliced

import (
	"context"
	"math"
	"math/bits"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/crash"
	"github.com/kelpie-chess/kelpie/internal/poll"
)

// builder works out one slice. Its arrays go by the side to move and the word.
// A thread writes only to its own block, and reads other blocks only for the other side to move.
type builder struct {
	key
	ctx     context.Context
	threads int
	shift   int
	codes   []Code
	// open holds the undecided positions, and unwon the legal ones that the side to move is not known to win.
	open, unwon [2][]uint64
	// held holds the positions with an exit that is not yet known to lose.
	held [2][]uint64
	// frontier holds the positions that the side's last round has decided, and isActive the blocks that have any.
	frontier [2][]uint64
	isActive [2][64]bool
	// due holds the least code of an exit whose round is still to come, or 0. LastDue is the greatest in a block.
	due     [2][]Code
	lastDue [2][64]Code
}

// workBytes is what a builder takes beside the codes.
func (k *key) workBytes() int64 { return int64(k.words()) * 2 * (4*8 + 1) }

func newBuilder(ctx context.Context, k key, threads int) *builder {
	b := &builder{key: k, ctx: ctx, threads: threads, shift: k.blockShift(), codes: make([]Code, k.size())}
	for side := range 2 {
		b.open[side], b.unwon[side] = make([]uint64, k.words()), make([]uint64, k.words())
		b.held[side], b.frontier[side] = make([]uint64, k.words()), make([]uint64, k.words())
		b.due[side] = make([]Code, k.words())
	}
	b.eachBlock(b.sift)
	return b
}

// eachBlock shares the blocks among the threads, if they are large enough for that to pay.
func (b *builder) eachBlock(do func(block int)) {
	var next atomic.Int32
	work := func() {
		for block := int(next.Add(1)) - 1; block < len(b.kingSquares()); block = int(next.Add(1)) - 1 {
			do(block)
		}
	}
	if poll.Err(b.ctx) != nil {
		return
	}
	if b.threads < 2 || b.officers < 4 {
		work()
		return
	}
	var group errgroup.Group
	for range min(b.threads, len(b.kingSquares())) {
		group.Go(func() error {
			if fault := crash.Catch(work); fault != nil {
				return fault
			}
			return nil
		})
	}
	if fault := group.Wait(); fault != nil {
		panic(fault)
	}
}

func (b *builder) codesOf(side board.Side, word int) *[64]Code {
	return (*[64]Code)(b.codes[int(side)*len(b.codes)/2+word*64:])
}

func (b *builder) blockOf(words []uint64, block int) []uint64 {
	return words[block<<b.shift : (block+1)<<b.shift]
}

// sift finds the legal positions.
func (b *builder) sift(block int) {
	var at squares
	for word := block << b.shift; word < (block+1)<<b.shift; word++ {
		if bits.OnesCount64(b.position(word, &at)) == b.count-1 {
			for side := board.White; side <= board.Black; side++ {
				legal := b.legal(&at, side)
				b.open[side][word], b.unwon[side][word] = legal, legal
			}
		}
	}
}

// solve follows the survey of the exits. One side's wins do not depend on the other's, so they are found in turn.
// What is then still open is a draw.
func (b *builder) solve() {
	b.findWins(board.White)
	b.findWins(board.Black)
	for side := board.White; side <= board.Black; side++ {
		for word, held := range b.held[side] {
			b.setCodes(side, word, held&b.open[side][word], 0)
		}
	}
}

// findWins has a round for each code, in which the winner and the loser are to move by turns.
func (b *builder) findWins(winner board.Side) {
	side := winner.Other()
	b.eachBlock(func(block int) { b.findMates(side, block) })
	for c := 2; c <= math.MaxUint8 && b.goesOn(side, Code(c)); c++ {
		side = side.Other()
		b.eachBlock(func(block int) { b.round(side, block, Code(c)) })
	}
}

func (b *builder) goesOn(last board.Side, c Code) bool {
	for block := range b.kingSquares() {
		if b.isActive[last][block] || max(b.lastDue[0][block], b.lastDue[1][block]) >= c {
			return true
		}
	}
	return false
}

// findMates is the first round. It also finds when the first exits are due.
func (b *builder) findMates(loser board.Side, block int) {
	const mated, mates = 1, 2
	winner := loser.Other()
	b.isActive[loser][block], b.lastDue[loser][block], b.lastDue[winner][block] = false, 0, 0
	for word := block << b.shift; word < (block+1)<<b.shift; word++ {
		// A side is in check where it would be illegal for the other to be on the move.
		checked := b.open[loser][word] &^ b.unwon[winner][word]
		b.decide(loser, word, b.withoutDefence(loser, word, checked), mated)
		b.schedule(loser, word, mated+2)
		b.schedule(winner, word, mates)
	}
}

// schedule finds the next round of an exit in a word, among those from some code on in which the side is to move.
func (b *builder) schedule(side board.Side, word int, from int) {
	const never = math.MaxUint8 + 1
	next, codes := never, b.codesOf(side, word)
	for kings := b.held[side][word] & b.open[side][word]; kings != 0; kings &= kings - 1 {
		c := int(codes[bits.TrailingZeros64(kings)&63])
		// This is at least never if the code is too small, or of the wrong parity.
		c |= (c - from) & never
		c |= (c - from) & 1 * never
		next = min(next, c)
	}
	due, last := Code(next%never), &b.lastDue[side][word>>b.shift]
	b.due[side][word] = due
	if due > *last {
		*last = due
	}
}

// release returns the positions of a word whose best exit has some code, and forgets those exits.
func (b *builder) release(side board.Side, word int, c Code) (released uint64) {
	codes := b.codesOf(side, word)
	for kings := b.held[side][word] & b.open[side][word]; kings != 0; kings &= kings - 1 {
		if sq := bits.TrailingZeros64(kings) & 63; codes[sq] == c {
			released |= 1 << sq
			codes[sq] = 0
		}
	}
	b.held[side][word] &^= released
	b.schedule(side, word, int(c)+2)
	return released
}

// round decides the positions of a block that have some code. Each has a move into the last round's frontier, or an
// exit with that code. That is enough for a win. For a loss, all other moves must be known to lose as well.
func (b *builder) round(side board.Side, block int, c Code) {
	marks := b.blockOf(b.frontier[side], block)
	clear(marks)
	b.isActive[side][block] = false
	b.unmoveOfficers(side, block, marks)
	if side == board.White {
		b.unmoveWhiteKing(block, marks)
	}
	first := block << b.shift
	open, due := b.open[side][first:][:len(marks)], b.due[side][first:][:len(marks)]
	for i, kings := range marks {
		if due[i] == c {
			kings |= b.release(side, first+i, c)
		}
		if kings == 0 {
			continue
		}
		kings &= open[i]
		if isLoss(c) {
			kings = b.withoutDefence(side, first+i, kings)
		}
		b.decide(side, first+i, kings, c)
	}
}

func (b *builder) decide(side board.Side, word int, kings uint64, c Code) {
	b.frontier[side][word] = kings
	if kings == 0 {
		return
	}
	// The flags of all threads share a cache line, which a needless write would take from the others.
	if isActive := &b.isActive[side][word>>b.shift]; !*isActive {
		*isActive = true
	}
	b.open[side][word] &^= kings
	if IsWin(c) {
		b.unwon[side][word] &^= kings
	}
	b.setCodes(side, word, kings, c)
}

func (b *builder) setCodes(side board.Side, word int, kings uint64, c Code) {
	for codes := b.codesOf(side, word); kings != 0; kings &= kings - 1 {
		codes[bits.TrailingZeros64(kings)&63] = c
	}
}

// officersOf returns the numbers of a side's officers but the king, from first up to end.
func (k *key) officersOf(side board.Side) (first, end int) {
	split := 1
	for k.men[split].Side == board.White {
		split++
	}
	if side == board.White {
		return 1, split
	}
	return split, k.blackKing()
}

// unmoveOfficers marks the positions from which a move within the block leads into the other side's frontier.
func (b *builder) unmoveOfficers(side board.Side, block int, marks []uint64) {
	if !b.isActive[side.Other()][block] {
		return
	}
	var at squares
	first, end := b.officersOf(side)
	for i, kings := range b.blockOf(b.frontier[side.Other()], block) {
		if kings == 0 {
			continue
		}
		if side == board.Black {
			marks[i] |= kingSteps(kings)
		}
		occupied := b.position(block<<b.shift+i, &at)
		for man := first; man < end; man++ {
			shift, to := uint(b.shift-6*man)&63, at[man]
			others := i &^ (63 << shift)
			for starts := attacks(b.men[man].Piece, to, occupied) &^ occupied; starts != 0; starts &= starts - 1 {
				from := bits.TrailingZeros64(starts)
				marks[others|from<<shift] |= kings &^ between(to, board.Square(from))
			}
		}
	}
}

// unmoveWhiteKing marks the positions from which the white king steps into Black's frontier.
func (b *builder) unmoveWhiteKing(block int, marks []uint64) {
	for to := range bitboard.Squares(kingSteps(1 << b.kingSquares()[block])) {
		home := b.homes()[to]
		if !b.isActive[board.Black][home.block] {
			continue
		}
		frontier, back := b.blockOf(b.frontier[board.Black], home.block), home.turn.inverse()
		if back == 0 {
			for i, kings := range frontier[:len(marks)] {
				marks[i] |= kings
			}
			continue
		}
		for i, kings := range frontier {
			if kings != 0 {
				marks[back.ofSquares(i)&(len(marks)-1)] |= back.ofSet(kings)
			}
		}
	}
}

// withoutDefence returns those of some positions in which each move is known to lose.
func (b *builder) withoutDefence(side board.Side, word int, kings uint64) uint64 {
	unwon := b.unwon[side.Other()]
	kings &^= b.held[side][word]
	if side == board.Black {
		kings &^= kingSteps(unwon[word])
	}
	if kings == 0 {
		return 0
	}
	var at squares
	occupied := b.position(word, &at)
	if side == board.White {
		for steps := kingSteps(1<<at[0]) &^ occupied; steps != 0 && kings != 0; steps &= steps - 1 {
			home := b.homes()[bits.TrailingZeros64(steps)&63]
			after := home.block<<b.shift | home.turn.ofSquares(word)&(1<<b.shift-1)
			kings &^= home.turn.inverse().ofSet(unwon[after])
		}
	}
	for man, end := b.officersOf(side); man < end && kings != 0; man++ {
		shift, from := uint(b.shift-6*man)&63, at[man]
		others := word &^ (63 << shift)
		for ends := attacks(b.men[man].Piece, from, occupied) &^ occupied; ends != 0 && kings != 0; ends &= ends - 1 {
			to := bits.TrailingZeros64(ends)
			kings &^= unwon[others|to<<shift] &^ between(from, board.Square(to))
		}
	}
	return kings
}
