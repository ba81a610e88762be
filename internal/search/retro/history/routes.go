package history

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

const (
	notA, notH  = ^bitboard.FileA, ^bitboard.FileH
	allHomes    = bitboard.Rank1 | bitboard.Rank8
	middleRanks = bitboard.Rank1<<24 | bitboard.Rank1<<32
	// noRoute is the length of a route that does not exist.
	noRoute = 40
)

var (
	firstRanks = [2]uint64{bitboard.Rank1, bitboard.Rank8}
	pawnRanks  = [2]uint64{bitboard.Rank1 << 8, bitboard.Rank8 >> 8}
)

func bit(sq board.Square) uint64 { return bitboard.Of(sq) }

// attacks returns the squares that an officer attacks from any of a set.
func attacks(kind board.Kind, from, occupied uint64) (to uint64) {
	switch kind {
	case board.Knight:
		one, two := bitboard.Beside(from), from<<1&notA<<1&notA|from>>1&notH>>1&notH
		return one<<16 | one>>16 | two<<8 | two>>8
	case board.King:
		row := from | bitboard.Beside(from)
		return bitboard.Beside(from) | row<<8 | row>>8
	}
	if kind != board.Bishop {
		to = bitboard.RookAttacks(from, occupied)
	}
	if kind != board.Rook {
		to |= bitboard.BishopAttacks(from, occupied)
	}
	return to
}

// region returns the squares from which an officer can reach a set without crossing the walls.
func region(kind board.Kind, set, walls uint64) uint64 {
	for {
		wider := set | attacks(kind, set, walls)&^walls
		if wider == set {
			return set
		}
		set = wider
	}
}

// route estimates the moves that bring one of the candidates to one of the targets. A unit in the way counts two more.
func route(p *unmove.Position, unit board.Piece, candidates, targets, walls uint64) int {
	if candidates == 0 {
		return noRoute
	}
	occupied := p.Occupied()
	blocked := occupied
	if unit.Kind == board.King {
		enemy := unit.Side.Other()
		pawns := p.Units[enemy].Pawns
		blocked |= bitboard.Beside(bitboard.Ahead(pawns, enemy)) | attacks(board.King, p.Units[enemy].King, 0)
		walls |= bitboard.Beside(bitboard.Ahead(pawns&walls, enemy))
	}
	blocked &^= candidates
	closed := walls &^ candidates
	// This is Dijkstra's algorithm from the targets, with a set of squares for each of the next distances.
	now, in1, in2 := targets&^blocked, uint64(0), targets&blocked
	for moves := 0; moves < noRoute && now|in1|in2 != 0; moves++ {
		if now&candidates != 0 {
			return moves
		}
		now &^= closed
		closed |= now
		var next uint64
		if now != 0 {
			next = attacks(unit.Kind, now, occupied) &^ closed
		}
		now, in1, in2 = in1|next&^blocked, in2, next&blocked
	}
	return noRoute
}

// homes knows where the officers of one array belong.
type homes struct {
	array unmove.Array
	start unmove.Position
	// shutBy remembers the results of shut.
	shutBy map[uint64]uint64
}

func (h *homes) owner(home board.Square) board.Piece {
	return board.Piece{Side: board.Side(home / 56), Kind: h.array[home%8]}
}

// filled returns the home squares on which the right officer stands.
func (h *homes) filled(p *unmove.Position) (squares uint64) {
	for side := range 2 {
		u, s := &p.Units[side], &h.start.Units[side]
		sliders := (s.Diagonal | s.Straight) &^ (u.Diagonal ^ s.Diagonal) &^ (u.Straight ^ s.Straight)
		squares |= u.Knights&s.Knights | u.King&s.King | sliders
	}
	return squares
}

// walls adds to the units that have never moved the pawns at home, and those of the bishops that they shut in.
func walls(pawns [2]uint64, unmoved, bishops uint64) uint64 {
	fixed := unmoved | pawns[board.White]&pawnRanks[board.White] | pawns[board.Black]&pawnRanks[board.Black]
	exits := (pawnRanks[board.White] | pawnRanks[board.Black]) &^ fixed
	return fixed | bishops&^bitboard.Beside(exits<<8|exits>>8)
}

// bishops returns the homes of the bishops.
func (h *homes) bishops() uint64 {
	return h.start.Of(board.White, board.Bishop) | h.start.Of(board.Black, board.Bishop)
}

// shut returns the homes to which no officer can return from the middle of the board.
func (h *homes) shut(walls uint64) uint64 {
	squares, known := h.shutBy[walls]
	if known {
		return squares
	}
	for home := range bitboard.Squares(allHomes) {
		if walls&bit(home) != 0 || region(h.owner(home).Kind, bit(home), walls)&middleRanks == 0 {
			squares |= bit(home)
		}
	}
	if h.shutBy == nil {
		h.shutBy = map[uint64]uint64{}
	}
	h.shutBy[walls] = squares
	return squares
}

func pawnsOf(p *unmove.Position) [2]uint64 {
	return [2]uint64{p.Units[board.White].Pawns, p.Units[board.Black].Pawns}
}

// retreats counts the moves that take a side's pawns straight back to the targets, and returns the squares that they
// enter. Each file has as many pawns as targets. It fails if a pawn is behind its target.
func retreats(pawns, targets uint64, side board.Side) (moves int, way uint64, ok bool) {
	if side == board.Black {
		moves, way, ok = retreats(bits.ReverseBytes64(pawns), bits.ReverseBytes64(targets), board.White)
		return moves, bits.ReverseBytes64(way), ok
	}
	for from := range bitboard.Squares(pawns) {
		file := bitboard.FileA << (from % 8)
		to := bitboard.First(targets & file)
		if to > from {
			return 0, 0, false
		}
		targets &^= bit(to)
		way |= (bit(from) - bit(to)) & file
		moves += int(from-to) / 8
		if to < 16 && from >= 24 {
			moves--
		}
	}
	return moves, way, true
}
