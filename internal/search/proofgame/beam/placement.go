package beam

import (
	"encoding/binary"
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// A sort is a kind of unit with its colour. Sort 0 is no unit.
const maxSorts = 32

// placement holds the sort on each square.
type placement [64]uint8

// node is a sort on a square.
type node uint16

func nodeOf(sort uint8, sq int) node { return node(sort)<<6 | node(sq) }

func (n node) sort() uint8 { return uint8(n >> 6) }

func (n node) square() int { return int(n & 63) }

// differences returns the squares on which two placements differ.
func (p *placement) differences(q *placement) (squares uint64) {
	for rank := 0; rank < 64; rank += 8 {
		x := binary.LittleEndian.Uint64(p[rank:]) ^ binary.LittleEndian.Uint64(q[rank:])
		for x != 0 {
			file := bits.TrailingZeros64(x) / 8
			squares |= 1 << (rank + file)
			x &^= 0xff << (8 * file)
		}
	}
	return squares
}

// sorts numbers the orthodox units and those of some diagrams. All others share sort 1.
type sorts struct {
	pieces []board.Piece
	number [4][256]uint8
}

func newSorts(diagrams ...*board.Diagram) *sorts {
	s := &sorts{pieces: []board.Piece{{}, {Side: board.Neutral, Kind: board.FirstFairy}}}
	for side := range s.number {
		for kind := 1; kind < 256; kind++ {
			s.number[side][kind] = 1
		}
	}
	for kind := board.Pawn; kind <= board.King; kind++ {
		s.add(board.White, kind)
		s.add(board.Black, kind)
	}
	for _, d := range diagrams {
		for _, p := range d.Units() {
			s.add(p.Side, p.Kind)
		}
	}
	return s
}

func (s *sorts) add(side board.Side, kind board.Kind) {
	if s.number[side][kind] == 1 && kind != board.AnyKind && len(s.pieces) < maxSorts {
		s.number[side][kind] = uint8(len(s.pieces))
		s.pieces = append(s.pieces, board.Piece{Side: side, Kind: kind})
	}
}

func (s *sorts) ofDiagram(d *board.Diagram) (p placement) {
	for sq, unit := range d.Units() {
		p[sq] = s.number[unit.Side][unit.Kind]
	}
	return p
}

// reader reads the placement of one game.
type reader struct {
	game.Targeted
	sorts *sorts
	// engine, if the game has one, is quicker to read.
	engine *fairy.Game
	bound  game.Bounder
}

func (r *reader) read(p *placement) {
	*p = placement{}
	if r.engine == nil {
		for sq := range p {
			unit := r.At(board.Square(sq))
			p[sq] = r.sorts.number[unit.Side&3][unit.Kind]
		}
		return
	}
	for units := r.engine.Units().Bits(); units != 0; units &= units - 1 {
		sq := bits.TrailingZeros64(units) & 63
		unit := r.engine.Unit(board.Square(sq))
		p[sq] = r.sorts.number[unit.Side&3][unit.Kind]
	}
}

// approaches lists the moves that the bound allows, if each side has so many left after this one.
func (r *reader) approaches(left [2]int, buffer []game.Move) []game.Move {
	if r.bound == nil {
		return r.Moves(buffer)
	}
	left[r.ToMove()]++
	return r.bound.Approaches(left, buffer)
}
