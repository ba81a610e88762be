package orthodox

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// position is small enough that a move copies it, so nothing is ever undone.
type position struct {
	us, them uint64 // the side to move, and the other
	pawns    uint64
	knights  uint64
	diagonal uint64 // bishops and queens
	straight uint64 // rooks and queens
	unmoved  uint64 // the kings and rooks that keep their castling right
	// ourKing and theirKing are squares, or noKing.
	ourKing, theirKing uint8
	side               uint8
	doubleStepper      uint8 // the pawn that may be captured en passant, or 0
	excludes           uint8 // bit 2w+b: White's castling on wing w rules out Black's on wing b
}

// A move holds its arrival square, its departure square and the kind that arrives, and at most one
// of these flags. A castling is the king's move to the square of its rook.
const (
	doubleStep game.Move = 1 << (15 + iota)
	enPassant
	castling
	promotion
)

func newMove(from, to uint, kind board.Kind) game.Move {
	return game.Move(to | from<<6 | uint(kind)<<12)
}

func arrival(m game.Move) uint        { return uint(m) & 63 }
func departure(m game.Move) uint      { return uint(m) >> 6 & 63 }
func arriving(m game.Move) board.Kind { return board.Kind(m >> 12 & 7) }

// memberships says in which sets each kind is kept, as masks, so that play needs no branch.
var memberships = [8]struct{ pawns, knights, diagonal, straight uint64 }{
	board.Pawn:   {pawns: bitboard.All},
	board.Knight: {knights: bitboard.All},
	board.Bishop: {diagonal: bitboard.All},
	board.Rook:   {straight: bitboard.All},
	board.Queen:  {diagonal: bitboard.All, straight: bitboard.All},
}

func (p *position) occupied() uint64 { return p.us | p.them }

func (p *position) thirdRank() uint64 { return bitboard.Rank1 << 16 << (24 * p.side & 63) }

func (p *position) lastRank() uint64 { return bitboard.Rank8 >> (56 * p.side & 63) }

func (p *position) kindAt(sq uint) board.Kind {
	b := uint64(1) << (sq & 63) // bitboard.Of would make this too large to inline
	switch {
	case p.pawns&b != 0:
		return board.Pawn
	case p.knights&b != 0:
		return board.Knight
	case p.diagonal&p.straight&b != 0:
		return board.Queen
	case p.diagonal&b != 0:
		return board.Bishop
	case p.straight&b != 0:
		return board.Rook
	case p.occupied()&b != 0:
		return board.King
	}
	return board.NoKind
}

// play writes the position after m to next, which must not be p.
func (p *position) play(m game.Move, next *position) {
	to := bitboard.Of(arrival(m))
	touched := bitboard.Of(departure(m)) | to
	kind := &memberships[arriving(m)]
	next.us, next.them = p.them&^to, p.us^touched
	next.pawns = p.pawns&^touched | to&kind.pawns
	next.knights = p.knights&^touched | to&kind.knights
	next.diagonal = p.diagonal&^touched | to&kind.diagonal
	next.straight = p.straight&^touched | to&kind.straight
	king, lost := p.ourKing, touched
	if arriving(m) == board.King {
		king, lost = uint8(arrival(m)), touched|p.us
	}
	next.unmoved = p.unmoved &^ lost
	next.ourKing, next.theirKing = p.theirKing, king
	next.side, next.doubleStepper, next.excludes = p.side^1, 0, p.excludes
	if m&(doubleStep|enPassant|castling) != 0 {
		p.finish(m, next)
	}
}

// finish adds what a double step, an en passant capture or a castling does beyond moving a unit.
func (p *position) finish(m game.Move, next *position) {
	switch {
	case m&doubleStep != 0:
		// Without a pawn beside it the double step leaves no trace, and transposes with single steps.
		if bitboard.Beside(bitboard.Of(arrival(m)))&p.them&p.pawns != 0 {
			next.doubleStepper = uint8(arrival(m))
		}
	case m&enPassant != 0:
		next.us &^= bitboard.Of(uint(p.doubleStepper))
		next.pawns &^= bitboard.Of(uint(p.doubleStepper))
	default:
		wing, kingTo, rookTo := castlingTargets(m)
		next.them = p.us&^(bitboard.Of(departure(m))|bitboard.Of(arrival(m))) |
			bitboard.Of(kingTo) | bitboard.Of(rookTo)
		next.straight |= bitboard.Of(rookTo)
		next.theirKing = uint8(kingTo)
		if p.excludes != 0 {
			next.unmoved &^= p.excludedRooks(wing)
		}
	}
}

func castlingTargets(m game.Move) (wing board.Wing, king, rook uint) {
	corner := departure(m) & 56
	if arrival(m) < departure(m) {
		return board.QueenSide, corner + 2, corner + 3
	}
	return board.KingSide, corner + 6, corner + 5
}

// excludedRooks returns the enemy rooks that lose their right when the side to move castles on a wing.
func (p *position) excludedRooks(wing board.Wing) (rooks uint64) {
	king := bitboard.Of(uint(p.theirKing))
	for other, half := range [2]uint64{king - 1, ^(king - 1) &^ king} {
		pair := 2*int(wing) + other
		if board.Side(p.side) == board.Black {
			pair = 2*other + int(wing)
		}
		if p.excludes>>pair&1 != 0 {
			rooks |= half & p.them
		}
	}
	return rooks
}

// pass writes the position with the other side to move to next, which must not be p.
func (p *position) pass(next *position) {
	*next = *p
	next.us, next.them, next.ourKing, next.theirKing = p.them, p.us, p.theirKing, p.ourKing
	next.side, next.doubleStepper = p.side^1, 0
}

// attackers returns those of the units, kings apart, that would attack a unit of the given side on sq. Few riders
// point at any one square, so it is quicker to look along their lines than along all.
func (p *position) attackers(units uint64, sq uint, side uint8, occupied uint64) uint64 {
	found := units & (pawnAttacks[side&1][sq&63]&p.pawns | knightAttacks[sq&63]&p.knights)
	for riders := p.ridersFacing(sq) & units; riders != 0; riders &= riders - 1 {
		if between[sq&63][bitboard.Lowest(riders)&63]&occupied == 0 {
			found |= riders & -riders
		}
	}
	return found
}

// ridersFacing returns the riders of both colours that would attack sq on an empty board.
func (p *position) ridersFacing(sq uint) uint64 {
	return rookRays[sq&63]&p.straight | bishopRays[sq&63]&p.diagonal
}

// checkers returns the units that check the side to move, apart from the enemy king.
func (p *position) checkers() uint64 {
	if p.ourKing == noKing {
		return 0
	}
	return p.attackers(p.them, uint(p.ourKing), p.side, p.occupied())
}

// exposed reports whether the side that has just moved left its king in check.
func (p *position) exposed() bool {
	king := uint(p.theirKing)
	return king != noKing && (p.attackers(p.us, king, p.side^1, p.occupied()) != 0 || p.kingsTouch())
}

func (p *position) kingsTouch() bool {
	return p.ourKing|p.theirKing < noKing && kingAttacks[p.ourKing&63]&bitboard.Of(uint(p.theirKing)) != 0
}

// screens returns the units of either colour that stand alone between a king and one of the riders.
func (p *position) screens(king uint, riders uint64) (screens uint64) {
	riders &= p.ridersFacing(king)
	for ; riders != 0; riders &= riders - 1 {
		if in := between[king&63][bitboard.Lowest(riders)&63] & p.occupied(); in&(in-1) == 0 {
			screens |= in
		}
	}
	return screens
}

// key hashes five words that hold the whole position, in two independent lanes. Only positions
// that meet the table need a key, so computing it afresh is cheaper than keeping it up at each move.
func (p *position) key() game.Key {
	kings := p.occupied() &^ (p.pawns | p.knights | p.diagonal | p.straight)
	a, b := p.us, p.pawns|p.knights|kings
	c, d := p.diagonal|p.knights, p.straight|kings
	// Castling rights lie on the outer ranks, which leaves the middle of the word free.
	e := p.unmoved | uint64(p.doubleStepper)<<16 | uint64(p.side)<<32
	return game.Key{
		Hi: game.Fold(game.Fold(a^0xc0ac29b7c97c50dd, b^0x3f84d5b5b5470917)^e,
			game.Fold(c^0x9216d5d98979fb1b, d^0xd1310ba698dfb5ac)^0x2ffd72dbd01adfb7),
		Lo: game.Fold(game.Fold(a^0xb8e1afed6a267e96, c^0xba7c9045f12c7f99)^0x24a19947b3916cf7,
			game.Fold(b^0x0801f2e2858efc16, d^0x636920d871574e69)^e),
	}
}
