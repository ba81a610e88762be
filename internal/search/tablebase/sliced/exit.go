package sliced

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// exit is a kind of move that leaves a slice: one man's capture of another, or a pawn's move to some square.
type exit struct {
	mover, victim int
	// to serves only for a pawn.
	to board.Square
	target
	// replies holds the captures en passant that a double step allows.
	replies []exit
}

// target is the slice to which an exit leads. It has its codes only while the exit is looked at.
type target struct {
	view
	codes []Code
}

const noVictim = -1

func (t *target) code(at *squares, toMove board.Side) Code {
	place, _ := t.index(at, toMove)
	return t.codes[place]
}

func (k *key) exits() (all []exit) {
	for mover, man := range k.men[:k.count] {
		if man.Kind == board.Pawn {
			all = append(all, k.pawnExits(mover)...)
			continue
		}
		for victim := range k.count {
			if k.mayCapture(mover, victim) {
				all = append(all, newExit(k.men, mover, victim, 0, man.Kind))
			}
		}
	}
	return all
}

func (k *key) mayCapture(mover, victim int) bool {
	return k.men[mover].Side != k.men[victim].Side && k.men[victim].Kind != board.King
}

func newExit(men Men, mover, victim int, to board.Square, becomes board.Kind) exit {
	men[mover].Square, men[mover].Kind = to, becomes
	if victim != noVictim {
		men[victim] = board.Placed{}
	}
	return exit{mover: mover, victim: victim, to: to, target: target{view: viewOf(&men)}}
}

func (k *key) pawnExits(mover int) (all []exit) {
	pawn := k.men[mover]
	var pawns uint64
	for _, other := range k.men[k.officers:k.count] {
		pawns |= 1 << other.Square
	}
	kinds := []board.Kind{board.Pawn}
	if bitboard.RankOf(pawn.Square, pawn.Side) == 6 {
		kinds = []board.Kind{board.Queen, board.Rook, board.Bishop, board.Knight}
	}
	step := bitboard.Ahead(1<<pawn.Square, pawn.Side) &^ pawns
	for _, kind := range kinds {
		if step != 0 {
			all = append(all, newExit(k.men, mover, noVictim, bitboard.First(step), kind))
		}
		for to := range bitboard.Squares(attacks(pawn.Piece, pawn.Square, 0)) {
			for victim, man := range k.men[:k.count] {
				mayStandThere := man.Kind == board.Pawn && man.Square == to ||
					man.Kind != board.Pawn && pawns>>to&1 == 0
				if mayStandThere && k.mayCapture(mover, victim) {
					all = append(all, newExit(k.men, mover, victim, to, kind))
				}
			}
		}
	}
	if double := bitboard.Ahead(step, pawn.Side) &^ pawns; double != 0 && bitboard.RankOf(pawn.Square, pawn.Side) == 1 {
		e := newExit(k.men, mover, noVictim, bitboard.First(double), board.Pawn)
		for captor := k.officers; captor < k.count; captor++ {
			if k.mayCapture(captor, mover) && bitboard.Beside(double)>>k.men[captor].Square&1 != 0 {
				e.replies = append(e.replies, newExit(k.men, captor, mover, bitboard.First(step), board.Pawn))
			}
		}
		all = append(all, e)
	}
	return all
}

func (e *exit) play(at squares, to board.Square) squares {
	at[e.mover] = to
	if e.victim != noVictim {
		at[e.victim] = captured
	}
	return at
}

// way returns where the exit leads in a word, and the squares of the black king with which it is pseudo-legal.
func (k *key) way(e *exit, at *squares, occupied uint64) (to board.Square, kings uint64) {
	unit, from := k.men[e.mover].Piece, at[e.mover]
	if e.victim == noVictim {
		if path := between(from, e.to) | 1<<e.to; path&occupied == 0 {
			return e.to, ^path
		}
		return e.to, 0
	}
	to = at[e.victim]
	switch {
	case e.mover == k.blackKing():
		return to, kingSteps(1 << to)
	case attacks(unit, from, occupied)>>to&1 == 0 || unit.Kind == board.Pawn && to != e.to:
		return to, 0
	}
	return to, ^between(from, to)
}

// survey notes an exit in each position of a block in which it is legal, and better than those noted so far.
func (b *builder) survey(e *exit, block int) {
	side := b.men[e.mover].Side
	var at squares
	var values [64]Code
	for word := block << b.shift; word < (block+1)<<b.shift; word++ {
		if b.open[side][word] == 0 {
			continue
		}
		to, kings := b.way(e, &at, b.position(word, &at))
		kings &= b.open[side][word]
		if kings == 0 {
			continue
		}
		after := e.play(at, to)
		kings = b.valuesAfter(e, &after, kings, &values)
		b.held[side][word] |= kings
		for codes := b.codesOf(side, word); kings != 0; kings &= kings - 1 {
			sq := bits.TrailingZeros64(kings) & 63
			if c := exitTo[values[sq]]; worth[c] > worth[codes[sq]] {
				codes[sq] = c
			}
		}
	}
}

// valuesAfter looks up the positions after an exit, by the square that the black king had before it.
// It returns those of his squares with which the exit is legal.
func (k *key) valuesAfter(e *exit, after *squares, kings uint64, values *[64]Code) uint64 {
	toMove, blackKing := k.men[e.mover].Side.Other(), k.blackKing()
	if e.mover == blackKing {
		if !k.isLegal(after, toMove) {
			return 0
		}
		c := e.code(after, toMove)
		for sq := range bitboard.Squares(kings) {
			values[sq] = c
		}
		return kings
	}
	kings &= k.legal(after, toMove)
	if e.recoloured || len(e.replies) > 0 {
		for sq := range bitboard.Squares(kings) {
			after[blackKing] = sq
			values[sq] = k.withEnPassant(e, after, toMove)
		}
		return kings
	}
	// The positions lie in one word of the other slice too.
	place, turn := e.index(after, toMove)
	codes := (*[64]Code)(e.codes[place&^63:])
	if turn == 0 && e.mirror == 0 {
		*values = *codes
		return kings
	}
	for sq := range bitboard.Squares(kings) {
		values[sq] = codes[turn.ofSquares(int(sq^e.mirror))&63]
	}
	return kings
}

// withEnPassant returns the value of the position after an exit, with any right to capture en passant.
func (k *key) withEnPassant(e *exit, at *squares, toMove board.Side) Code {
	c := e.code(at, toMove)
	var best Code
	for i := range e.replies {
		reply := &e.replies[i]
		if after := reply.play(*at, reply.to); k.isLegal(&after, toMove.Other()) {
			if capture := exitTo[reply.code(&after, toMove.Other())]; worth[capture] > worth[best] {
				best = capture
			}
		}
	}
	// The capture is forced where the slice has mate or stalemate.
	if best == 0 || worth[max(c, drawingExit)] > worth[best] && k.canMove(at, toMove) {
		return c
	}
	if best == drawingExit {
		return 0
	}
	return best
}
