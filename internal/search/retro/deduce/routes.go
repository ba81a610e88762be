package deduce

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// routes says where one side's men can have been, with nothing but the fixed units and traced pawns in their way.
type routes struct {
	castlings [2]castling
	// closed holds, by kind, the squares on which a unit never stood, and deadEnds those from which it never moved.
	closed, deadEnds [board.King + 1]uint64
	// officers holds the squares that each original officer can have reached.
	officers [files]uint64
	// promoted holds the same for a promoted officer, by its kind and the file of its promotion.
	promoted [board.King][files]uint64
	// pawns holds the same for each pawn, by the most captures that it may make.
	pawns [files][maxPawnCaptures + 1]uint64
}

var wings = [2]board.Wing{board.QueenSide, board.KingSide}

type leg struct{ from, to board.Square }

func (l leg) squares() uint64 {
	return orthodox.Between(uint(l.from), uint(l.to)) | bitboard.Of(l.from) | bitboard.Of(l.to)
}

type castling struct {
	king, rook leg
	isPossible bool
}

func (c *castling) squares() uint64 { return c.king.squares() | c.rook.squares() }

// castlingOn returns a castling, which is possible if the standing units leave room for it. A king or a rook that
// stands where the castling puts it is not in the way.
func (a *analysis) castlingOn(side board.Side, wing board.Wing, standing uint64) castling {
	king, rook := a.array.CastlingFiles(wing)
	kingTo, rookTo := board.Orthodox.CastlingTargets(wing)
	c := castling{
		king: leg{homeOf(side, king), homeOf(side, kingTo)},
		rook: leg{homeOf(side, rook), homeOf(side, rookTo)},
	}
	partners := a.Units[side].King&bitboard.Of(c.king.to) | a.Of(side, board.Rook)&bitboard.Of(c.rook.to)
	c.isPossible = a.Unmoved&a.Units[side].King == 0 && c.squares()&standing&^partners == 0
	return c
}

func (a *analysis) thirdRankPawns() uint64 {
	return a.Units[board.White].Pawns&rank(board.White, 2) | a.Units[board.Black].Pawns&rank(board.Black, 2)
}

// tracePawns bars the line between a pawn on its third rank and its only possible home. The pawn has always stood on
// one of the two squares and was never captured, so no other move has touched both.
func (a *analysis) tracePawns() {
	for sq := range bitboard.Squares(a.thirdRankPawns() &^ a.traced) {
		if a.origins[sq].count() != 1 {
			continue
		}
		a.traced |= bitboard.Of(sq)
		side := a.At(sq).Side
		home := homeOf(side, a.origins[sq].first())
		ahead, behind := ray(home, sq), ray(sq, home)
		for from := range bitboard.Squares(ahead) {
			a.barred[from] |= behind
		}
		for from := range bitboard.Squares(behind) {
			a.barred[from] |= ahead
		}
		a.sides[side.Other()].pawnBarred[straight+int(home%files)-int(sq%files)] |= bitboard.Of(home)
	}
}

// ray returns the squares from one square to the edge, on the line that comes from its neighbour.
func ray(neighbour, sq board.Square) (squares uint64) {
	x, y := int(sq%files), int(sq/files)
	dx, dy := x-int(neighbour%files), y-int(neighbour/files)
	for ; min(x, y) >= 0 && max(x, y) < files; x, y = x+dx, y+dy {
		squares |= 1 << (y*files + x)
	}
	return squares
}

func (a *analysis) findRoutes(side board.Side) {
	r := &a.sides[side].routes
	for kind := board.Pawn; kind <= board.King; kind++ {
		r.closed[kind] = a.fixed
		r.deadEnds[kind] = a.checkingSquares(board.Piece{Side: side, Kind: kind}, a.fixed)
	}
	// A king would have had to walk into a contact check by a unit that never moved.
	for sq := range bitboard.Squares(a.fixed & a.Side(side.Other())) {
		r.closed[board.King] |= contacts(a.At(sq), sq)
	}
	for i, wing := range wings {
		r.castlings[i] = a.castlingOn(side, wing, a.fixed)
	}
	for kind := board.Knight; kind <= board.King; kind++ {
		a.findRegions(board.Piece{Side: side, Kind: kind})
	}
	for file := range files {
		a.findPawnRoutes(side, file)
	}
}

// findRegions works out the routes of all officers of one kind.
func (a *analysis) findRegions(unit board.Piece) {
	r := &a.sides[unit.Side].routes
	known := make([]uint64, 0, 2*files)
	// Moves can be reversed, except those to a dead end. So all other squares of a region have the same region.
	regionOf := func(sq board.Square) uint64 {
		if bitboard.Of(sq)&(a.fixed|r.deadEnds[unit.Kind]) != 0 {
			return bitboard.Of(sq)
		}
		i := slices.IndexFunc(known, func(region uint64) bool { return region&bitboard.Of(sq) != 0 })
		if i < 0 {
			i, known = len(known), append(known, a.flood(unit, bitboard.Of(sq)))
		}
		return known[i]
	}
	for man, kind := range a.array {
		if kind != unit.Kind {
			continue
		}
		home := homeOf(unit.Side, man)
		r.officers[man] = regionOf(home)
		for _, c := range r.castlings {
			for _, l := range [...]leg{c.king, c.rook} {
				if c.isPossible && l.from == home {
					r.officers[man] |= regionOf(l.to)
				}
			}
		}
	}
	for file := 0; file < files && unit.Kind != board.King; file++ {
		r.promoted[unit.Kind][file] = regionOf(homeOf(unit.Side.Other(), file))
	}
}

// step returns the squares that an officer can reach in one move from any of some.
func (a *analysis) step(unit board.Piece, from uint64) (to uint64) {
	r := &a.sides[unit.Side].routes
	for sq := range bitboard.Indices(from &^ r.deadEnds[unit.Kind] &^ a.fixed) {
		to |= orthodox.Attacks(unit, sq, a.fixed) &^ a.barred[sq]
	}
	return to &^ r.closed[unit.Kind]
}

// flood returns the squares that an officer can reach in any number of moves.
func (a *analysis) flood(unit board.Piece, from uint64) uint64 {
	open := ^a.sides[unit.Side].closed[unit.Kind]
	for fresh := from; fresh != 0 && open&^from != 0; from |= fresh {
		fresh = a.step(unit, fresh) &^ from
	}
	return from
}

// promotionSquares returns those from which an officer of a kind can have got to any of some squares.
func (a *analysis) promotionSquares(side board.Side, kind board.Kind, targets uint64) (squares uint64) {
	for file, region := range &a.sides[side].promoted[kind] {
		if region&targets != 0 {
			squares |= bitboard.Of(homeOf(side.Other(), file))
		}
	}
	return squares
}
