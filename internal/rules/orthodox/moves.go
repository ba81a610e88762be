package orthodox

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// selection picks the moves that leave one of the squares from, or arrive on one of the squares
// given for their kind. Castlings and en passant captures are always picked.
type selection struct {
	from uint64
	to   [board.King + 1]uint64
}

var allMoves = selection{from: bitboard.All}

// arriveOn adds the moves of any kind to the given squares.
func (s *selection) arriveOn(squares uint64) {
	for kind := range s.to {
		s.to[kind] |= squares
	}
}

// addChecks makes s pick every check, and a few moves that are none.
func (p *position) addChecks(s *selection) {
	king := uint(p.theirKing)
	if king == noKing {
		return
	}
	rook, bishop := rookAttacks(king, p.occupied()), bishopAttacks(king, p.occupied())
	s.from |= p.screens(king, p.us)
	s.to[board.Pawn] |= p.pawnChecks(king)
	s.to[board.Knight] |= knightAttacks[king&63]
	s.to[board.Bishop] |= bishop
	s.to[board.Rook] |= rook
	s.to[board.Queen] |= rook | bishop
}

// pawnChecks returns the squares from which a pawn, or what it promotes to, might check the king.
func (p *position) pawnChecks(king uint) uint64 {
	return pawnAttacks[p.side&1^1][king&63] |
		p.lastRank()&(rookRays[king&63]|bishopRays[king&63]|knightAttacks[king&63])
}

// restraints says where the units other than the king may go: the squares that parry a check, if
// there is one, and the units that must stay on their line to the king.
func (p *position) restraints(checkers uint64) (allowed, pinned uint64) {
	allowed = ^p.us
	king := uint(p.ourKing)
	switch {
	case king == noKing:
		return allowed, 0
	case checkers&(checkers-1) != 0:
		return 0, 0
	case checkers != 0:
		allowed = checkers | between[king&63][bitboard.Lowest(checkers)&63]
	}
	return allowed, p.screens(king, p.them) & p.us
}

// moves appends the selected legal moves.
func (p *position) moves(list []game.Move, s *selection) []game.Move {
	checkers := p.checkers()
	if king := uint(p.ourKing); king != noKing {
		list = appendMoves(list, king, p.flights(s.to[board.King]|ifHas(s.from, king)), board.King)
	}
	if allowed, pinned := p.restraints(checkers); allowed != 0 {
		list = p.unitMoves(list, s, allowed, pinned)
	}
	if p.doubleStepper != 0 || p.unmoved&p.us != 0 {
		var rare [4]game.Move
		for _, m := range p.rareMoves(rare[:0]) {
			if p.isSafe(m) {
				list = append(list, m)
			}
		}
	}
	return list
}

// pseudoLegalMoves appends all moves, whether or not they leave the king in check.
func (p *position) pseudoLegalMoves(list []game.Move) []game.Move {
	allowed := ^p.us
	if king := uint(p.ourKing); king != noKing {
		list = appendMoves(list, king, kingAttacks[king&63]&allowed, board.King)
	}
	return p.rareMoves(p.unitMoves(list, &allMoves, allowed, 0))
}

func (p *position) isSafe(m game.Move) bool {
	var next position
	p.play(m, &next)
	return !next.exposed()
}

// kingSteps returns the neighbours of the king that neither its own men nor the enemy king deny it.
func (p *position) kingSteps() uint64 {
	steps := kingAttacks[p.ourKing&63] &^ p.us
	if p.theirKing != noKing {
		steps &^= kingAttacks[p.theirKing&63]
	}
	return steps
}

// flights returns those of the given squares to which the king can go.
func (p *position) flights(among uint64) uint64 {
	flights := p.kingSteps() & among &^ bitboard.Beside(advance(p.them&p.pawns, p.side^1))
	if flights == 0 {
		return 0
	}
	lifted, near := p.occupied()&^bitboard.Of(uint(p.ourKing)), &fieldGuards[p.ourKing&63]
	for units := p.them & p.knights & near.knights; units != 0; units &= units - 1 {
		flights &^= knightAttacks[bitboard.Lowest(units)&63]
	}
	for units := p.them & p.diagonal & near.diagonal; units != 0; units &= units - 1 {
		flights &^= bishopAttacks(bitboard.Lowest(units), lifted)
	}
	for units := p.them & p.straight & near.straight; units != 0; units &= units - 1 {
		flights &^= rookAttacks(bitboard.Lowest(units), lifted)
	}
	return flights
}

// firstFlight returns one square to which the king can go, as a set, or none.
func (p *position) firstFlight() uint64 {
	lifted := p.occupied() &^ bitboard.Of(uint(p.ourKing))
	for steps := p.kingSteps(); steps != 0; steps &= steps - 1 {
		if p.attackers(p.them, bitboard.Lowest(steps), p.side, lifted) == 0 {
			return steps & -steps
		}
	}
	return 0
}

func appendMoves(list []game.Move, from uint, targets uint64, kind board.Kind) []game.Move {
	for base := newMove(from, 0, kind); targets != 0; targets &= targets - 1 {
		list = append(list, base|game.Move(bitboard.Lowest(targets)))
	}
	return list
}

// unitMoves appends the selected moves of all units but the king, en passant apart.
func (p *position) unitMoves(list []game.Move, s *selection, allowed, pinned uint64) []game.Move {
	occupied, king := p.occupied(), p.ourKing&63
	for units := p.us & p.knights &^ pinned; units != 0; units &= units - 1 {
		from := bitboard.Lowest(units)
		list = appendMoves(list, from, knightAttacks[from&63]&allowed&(s.to[board.Knight]|ifHas(s.from, from)),
			board.Knight)
	}
	for units := p.us & (p.diagonal | p.straight); units != 0; units &= units - 1 {
		from := bitboard.Lowest(units)
		kind, targets := p.rider(from, occupied)
		targets &= allowed & (s.to[kind] | ifHas(s.from, from)) & (through[king][from&63] | ^ifHas(pinned, from))
		list = appendMoves(list, from, targets, kind)
	}
	pawns := p.us & p.pawns
	for units := pawns & (pinned | s.from); units != 0; units &= units - 1 {
		from := bitboard.Lowest(units)
		targets := p.pawnTargets(units&-units) & allowed & (s.to[board.Pawn] | ifHas(s.from, from))
		for targets &= through[king][from&63] | ^ifHas(pinned, from); targets != 0; targets &= targets - 1 {
			list = appendPawnMove(list, from, bitboard.Lowest(targets))
		}
	}
	pawns &^= pinned | s.from
	for targets := p.pawnTargets(pawns) & allowed & s.to[board.Pawn]; targets != 0; targets &= targets - 1 {
		to := bitboard.Lowest(targets)
		for units := p.pawnsReaching(to) & pawns; units != 0; units &= units - 1 {
			list = appendPawnMove(list, bitboard.Lowest(units), to)
		}
	}
	return list
}

// rider returns the kind and the attacks of the bishop, rook or queen on sq.
func (p *position) rider(sq uint, occupied uint64) (board.Kind, uint64) {
	switch {
	case p.straight&bitboard.Of(sq) == 0:
		return board.Bishop, bishopAttacks(sq, occupied)
	case p.diagonal&bitboard.Of(sq) == 0:
		return board.Rook, rookAttacks(sq, occupied)
	}
	return board.Queen, rookAttacks(sq, occupied) | bishopAttacks(sq, occupied)
}

// pawnTargets returns the squares to which the given pawns can move, pins and en passant apart.
func (p *position) pawnTargets(pawns uint64) uint64 {
	ahead, empty := advance(pawns, p.side), ^p.occupied()
	return ahead&empty | advance(ahead&empty&p.thirdRank(), p.side)&empty | bitboard.Beside(ahead)&p.them
}

// pawnsReaching returns the squares from which a pawn would have come to one of its targets.
func (p *position) pawnsReaching(to uint) uint64 {
	if p.them&bitboard.Of(to) != 0 {
		return pawnAttacks[p.side&1^1][to&63]
	}
	behind := advance(bitboard.Of(to), p.side^1)
	return behind | advance(behind&^p.occupied(), p.side^1)
}

func appendPawnMove(list []game.Move, from, to uint) []game.Move {
	switch {
	case bitboard.Of(to)&(bitboard.Rank1|bitboard.Rank8) != 0:
		m := newMove(from, to, 0) | promotion
		return append(list, m|newMove(0, 0, board.Queen), m|newMove(0, 0, board.Knight),
			m|newMove(0, 0, board.Rook), m|newMove(0, 0, board.Bishop))
	case from^to == 16:
		return append(list, newMove(from, to, board.Pawn)|doubleStep)
	}
	return append(list, newMove(from, to, board.Pawn))
}

// rareMoves appends the en passant captures and castlings, not yet tested for check in the
// finished position: they move or remove two units, so pins do not tell.
func (p *position) rareMoves(list []game.Move) []game.Move {
	if p.doubleStepper != 0 {
		victim := bitboard.Of(uint(p.doubleStepper))
		for pawns := bitboard.Beside(victim) & p.us & p.pawns; pawns != 0; pawns &= pawns - 1 {
			list = append(list, newMove(bitboard.Lowest(pawns), bitboard.Lowest(advance(victim, p.side)),
				board.Pawn)|enPassant)
		}
	}
	for rooks := p.unmoved & p.us & p.straight; rooks != 0; rooks &= rooks - 1 {
		if m := newMove(uint(p.ourKing), bitboard.Lowest(rooks), board.King) | castling; p.mayCastle(m) {
			list = append(list, m)
		}
	}
	return list
}

func (p *position) mayCastle(m game.Move) bool {
	king, rook := departure(m), arrival(m)
	_, kingTo, rookTo := castlingTargets(m)
	crossed := between[king][kingTo&63]
	if (crossed|bitboard.Of(kingTo)|between[rook][rookTo&63]|bitboard.Of(rookTo))&p.occupied()&^(bitboard.Of(king)|
		bitboard.Of(rook)) != 0 {
		return false
	}
	crossed |= bitboard.Of(king)
	if p.theirKing != noKing && kingAttacks[p.theirKing&63]&crossed != 0 {
		return false
	}
	for ; crossed != 0; crossed &= crossed - 1 {
		if p.attackers(p.them, bitboard.Lowest(crossed), p.side, p.occupied()) != 0 {
			return false
		}
	}
	return true
}

// canMove reports whether there is a legal move. The caller has the checkers at hand.
func (p *position) canMove(checkers uint64) bool {
	if p.ourKing != noKing && p.firstFlight() != 0 {
		return true
	}
	allowed, pinned := p.restraints(checkers)
	if allowed == 0 {
		return false
	}
	if p.pawnTargets(p.us&p.pawns&^pinned)&allowed != 0 {
		return true
	}
	for units := p.us & p.knights &^ pinned; units != 0; units &= units - 1 {
		if knightAttacks[bitboard.Lowest(units)&63]&allowed != 0 {
			return true
		}
	}
	for units := p.us & (p.diagonal | p.straight) &^ pinned; units != 0; units &= units - 1 {
		if _, targets := p.rider(bitboard.Lowest(units), p.occupied()); targets&allowed != 0 {
			return true
		}
	}
	// A pinned unit never parries a check, and no one castles out of one.
	if p.doubleStepper == 0 && (checkers != 0 || pinned|p.unmoved&p.us == 0) {
		return false
	}
	var rest [32]game.Move
	return len(p.moves(rest[:0], &allMoves)) > 0
}

// isMate reports whether the side to move is mated.
func (p *position) isMate() bool {
	checkers := p.checkers()
	return checkers != 0 && !p.canMove(checkers)
}
