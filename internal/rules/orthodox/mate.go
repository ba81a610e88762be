package orthodox

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// cover tells from which squares an officer could guard given neighbours of one king, on an empty
// board. The neighbours are looked up a rank at a time.
type cover [3][8]uint64

// covers is indexed by the king's square and the officer's kind.
var covers [64][8]cover

// around moves the neighbours of a king to the three lowest bits of the three lowest ranks.
func around(king uint, neighbours uint64) uint64 { return bits.RotateLeft64(neighbours, 9-int(king)) }

func (c *cover) of(pattern uint64) uint64 {
	return c[0][pattern&7] & c[1][pattern>>8&7] & c[2][pattern>>16&7]
}

func emptyBoardAttacks(kind board.Kind, sq uint) uint64 {
	m := &memberships[kind&7]
	return knightAttacks[sq&63]&m.knights | bishopRays[sq&63]&m.diagonal | rookRays[sq&63]&m.straight
}

func buildCovers() {
	for king := range uint(64) {
		for kind := board.Knight; kind <= board.Queen; kind++ {
			for rank := range 3 {
				row := &covers[king][kind][rank]
				row[0] = bitboard.All
				for pattern := uint64(1); pattern < 8; pattern++ {
					neighbour := king - 9 + uint(8*rank) + bitboard.Lowest(pattern)
					row[pattern] = row[pattern&(pattern-1)] & emptyBoardAttacks(kind, neighbour)
				}
			}
		}
	}
}

// officer is a knight, bishop, rook or queen with the squares that it attacks.
type officer struct {
	attacks uint64
	square  uint
	kind    board.Kind
}

// mateFinder looks for mates in one. It keeps its working space between calls, so that none has to
// be cleared.
type mateFinder struct {
	officers [64]officer
	checks   selection
	list     []game.Move
	next     position
}

// mates reports whether m, which may be illegal for exposing the king, mates.
func (f *mateFinder) mates(p *position, m game.Move) bool {
	p.play(m, &f.next)
	return f.next.firstFlight() == 0 && f.next.isMate() && !f.next.exposed()
}

// find reports whether the side to move can mate at once.
//
// A mate leaves the king no flight. A neighbour of the king that no other unit guards, nor can come
// to guard through the square just vacated, must be guarded by the moving officer from where it
// arrives. Only checks that could do so on an empty board are played out, so none is lost. The rarer
// checks by pawns, by the king and by castling are all played out.
func (f *mateFinder) find(p *position) bool {
	king := uint(p.theirKing)
	if king == noKing {
		return false
	}
	if checkers := p.checkers(); checkers != 0 {
		return f.findParry(p, checkers)
	}
	occupied, n := p.occupied(), 0
	guarded := bitboard.Beside(advance(p.us&p.pawns, p.side))
	if p.ourKing != noKing {
		guarded |= kingAttacks[p.ourKing&63]
	}
	var twice, onStraight, onDiagonal uint64
	for units := p.us & p.knights; units != 0; units &= units - 1 {
		sq := bitboard.Lowest(units)
		attacks := knightAttacks[sq&63]
		f.officers[n&63] = officer{attacks, sq, board.Knight}
		n++
		twice |= guarded & attacks
		guarded |= attacks
	}
	for units := p.us & p.diagonal &^ p.straight; units != 0; units &= units - 1 {
		sq := bitboard.Lowest(units)
		attacks := bishopAttacks(sq, occupied)
		f.officers[n&63] = officer{attacks, sq, board.Bishop}
		n++
		twice |= guarded & attacks
		guarded |= attacks
		onDiagonal |= attacks
	}
	for units := p.us & p.straight; units != 0; units &= units - 1 {
		sq := bitboard.Lowest(units)
		attacks, kind := rookAttacks(sq, occupied), board.Rook
		onStraight |= attacks
		if p.diagonal&units&-units != 0 {
			diagonal := bishopAttacks(sq, occupied)
			kind = board.Queen
			attacks |= diagonal
			onDiagonal |= diagonal
		}
		f.officers[n&63] = officer{attacks, sq, kind}
		n++
		twice |= guarded & attacks
		guarded |= attacks
	}

	rook, bishop := rookAttacks(king, occupied), bishopAttacks(king, occupied)
	var batteries uint64
	if (rook&onStraight|bishop&onDiagonal)&p.us != 0 {
		batteries = p.screens(king, p.us) & p.us
	}
	checks := &f.checks.to
	checks[board.Knight], checks[board.Bishop] = knightAttacks[king&63], bishop
	checks[board.Rook], checks[board.Queen] = rook, rook|bishop
	field := kingAttacks[king&63] &^ p.them
	for i := range n {
		o := &f.officers[i&63]
		opened := rookRays[o.square&63] & ifHas(onStraight, o.square)
		opened |= bishopRays[o.square&63] & ifHas(onDiagonal, o.square)
		unguarded := field &^ (guarded&^o.attacks | twice | opened)
		targets := o.attacks &^ p.us & (checks[o.kind] | ifHas(batteries, o.square)) &
			covers[king&63][o.kind&7].of(around(king, unguarded))
		for ; targets != 0; targets &= targets - 1 {
			if f.mates(p, newMove(o.square, bitboard.Lowest(targets), o.kind)) {
				return true
			}
		}
	}
	return f.findRare(p, batteries)
}

// findRare looks for mates by a pawn, by the king or by castling.
func (f *mateFinder) findRare(p *position, batteries uint64) bool {
	pawns, checks := p.us&p.pawns, p.pawnChecks(uint(p.theirKing))
	targets := p.pawnTargets(pawns) & checks
	batteries &^= p.knights | p.diagonal | p.straight
	if targets|batteries|p.unmoved&p.us|uint64(p.doubleStepper) == 0 {
		return false
	}
	list := p.rareMoves(f.list[:0])
	if batteries&^pawns != 0 {
		list = appendMoves(list, uint(p.ourKing), p.kingSteps(), board.King)
	}
	for targets |= p.pawnTargets(pawns & batteries); targets != 0; targets &= targets - 1 {
		to := bitboard.Lowest(targets)
		for units := p.pawnsReaching(to) & pawns; units != 0; units &= units - 1 {
			list = appendPawnMove(list, bitboard.Lowest(units), to)
		}
	}
	f.list = list
	return f.anyMates(p, list)
}

// findParry looks for a mate that also parries a check.
func (f *mateFinder) findParry(p *position, checkers uint64) bool {
	king := uint(p.theirKing)
	parries := checkers | between[p.ourKing&63][bitboard.Lowest(checkers)&63]
	f.checks = selection{}
	p.addChecks(&f.checks)
	if f.checks.from&p.us == 0 && p.doubleStepper == 0 &&
		parries&(f.checks.to[board.Queen]|knightAttacks[king&63]|f.checks.to[board.Pawn]) == 0 {
		return false
	}
	f.list = p.moves(f.list[:0], &f.checks)
	return f.anyMates(p, f.list)
}

func (f *mateFinder) anyMates(p *position, list []game.Move) bool {
	for _, m := range list {
		if f.mates(p, m) {
			return true
		}
	}
	return false
}
