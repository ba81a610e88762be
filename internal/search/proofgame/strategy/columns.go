package strategy

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// columnIndex answers questions about many placements of one side at once. Each answer is a set of placements,
// a bit for each, or nil for none.
type columnIndex struct {
	side     board.Side
	words    int
	anywhere uint64 // the squares that some placement occupies
	occupied [64][]uint64
	// men is by kind and square. A queen counts as a bishop and as a rook.
	men [board.King + 1][64][]uint64
	// checks[k][sq] is those that attack k from sq, or from nearer on that line. checks[k][k] is
	// those that attack it with a pawn, knight or king.
	checks [64]*[64][]uint64
	sets   int
	spare  []uint64 // for further sets
}

func newColumnIndex(a *sideState, placements []placement) *columnIndex {
	c := &columnIndex{side: a.side, words: (len(placements) + 63) / 64}
	for i := range placements {
		s, word, mask := &placements[i], i/64, uint64(1)<<(i%64)
		for u := range a.homes {
			if s.stage[u] == gone {
				continue
			}
			kind, sq := a.store[s.stage[u]].kind, s.at[u]&63
			if kind == board.Queen {
				kind = board.Rook
				c.set(&c.men[board.Bishop][sq])[word] |= mask
			}
			c.set(&c.men[kind][sq])[word] |= mask
			c.set(&c.occupied[sq])[word] |= mask
			c.anywhere |= bitboard.Of(sq)
		}
	}
	return c
}

func (c *columnIndex) set(known *[]uint64) []uint64 {
	if *known == nil {
		if len(c.spare) < c.words {
			const wordsAtOnce = 256
			c.spare = make([]uint64, max(c.words, wordsAtOnce))
		}
		*known, c.spare = c.spare[:c.words:c.words], c.spare[c.words:]
		c.sets++
	}
	return *known
}

func (c *columnIndex) bytes() int { return 8 * c.words * c.sets }

// blocking appends the sets of those that occupy one of the squares.
func (c *columnIndex) blocking(sets [][]uint64, path uint64) [][]uint64 {
	for path &= c.anywhere; path != 0; path &= path - 1 {
		sets = append(sets, c.occupied[bitboard.First(path)&63])
	}
	return sets
}

// attacking appends the sets of those that attack a square, past the given units of the other side.
func (c *columnIndex) attacking(sets [][]uint64, target board.Square, others uint64) [][]uint64 {
	if c.checks[target] == nil {
		c.findChecks(target)
	}
	checks := c.checks[target]
	if checks[target] != nil {
		sets = append(sets, checks[target])
	}
	seen := orthodox.Attacks(board.Piece{Kind: board.Queen}, uint(target), others) &^ others
	for i, ray := range &rays[target] {
		ray &= seen
		if ray == 0 {
			continue
		}
		end := bitboard.First(ray)
		if i < len(directions)/2 {
			end = board.Square(bits.Len64(ray) - 1)
		}
		if checks[end&63] != nil {
			sets = append(sets, checks[end&63])
		}
	}
	return sets
}

// directions has those towards higher squares first.
var directions = [8][2]int{{1, 0}, {0, 1}, {1, 1}, {-1, 1}, {-1, 0}, {0, -1}, {-1, -1}, {1, -1}}

func neighbour(sq board.Square, d [2]int) board.Square { return board.Orthodox.Step(sq, d[0], d[1]) }

var rays = func() (all [64][len(directions)]uint64) {
	for from := range board.Square(64) {
		for i, d := range directions {
			for sq := neighbour(from, d); sq != board.NoSquare; sq = neighbour(sq, d) {
				all[from][i] |= bitboard.Of(sq)
			}
		}
	}
	return all
}()

func (c *columnIndex) findChecks(target board.Square) {
	checks := new([64][]uint64)
	c.checks[target] = checks
	for _, kind := range []board.Kind{board.Pawn, board.Knight, board.King} {
		for sq := range bitboard.Squares(orthodox.Attacks(board.Piece{Side: c.side.Other(), Kind: kind},
			uint(target), 0)) {
			for i, word := range c.men[kind][sq] {
				c.set(&checks[target])[i] |= word
			}
		}
	}
	blocked := make([]uint64, c.words)
	for _, d := range directions {
		kind := board.Bishop
		if d[0]*d[1] == 0 {
			kind = board.Rook
		}
		clear(blocked)
		var nearer []uint64
		for sq := neighbour(target, d); sq != board.NoSquare; sq = neighbour(sq, d) {
			if riders := c.men[kind][sq]; riders != nil {
				copy(c.set(&checks[sq]), nearer)
				for i, word := range riders {
					checks[sq][i] |= word &^ blocked[i]
				}
				nearer = checks[sq]
			}
			checks[sq] = nearer
			for i, word := range c.occupied[sq] {
				blocked[i] |= word
			}
		}
	}
}
