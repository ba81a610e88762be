package orthodox

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// selfmatesInTwo reports whether the side to move compels mate in at most two moves.
func (f *leafSolver) selfmatesInTwo(p *position) bool {
	var next position
	f.firstMoves = p.moves(f.firstMoves[:0], &allMoves)
	for _, m := range f.firstMoves {
		p.play(m, &next)
		if !f.avoidsMating(&next) {
			return true
		}
	}
	return false
}

// avoidsMating reports whether the side to move gets out of mating now and on its next move.
func (f *leafSolver) avoidsMating(p *position) bool {
	var next position
	works := func(m game.Move) bool {
		p.play(m, &next)
		return !next.exposed() && !f.selfmatesInOne(&next) && !next.isMate()
	}
	if p.isPlausible(f.killers[0]) && works(f.killers[0]) {
		return true
	}
	f.firstDefences = p.moves(f.firstDefences[:0], &allMoves)
	for _, m := range f.firstDefences {
		if works(m) {
			if p.checkers() == 0 {
				f.killers[0] = m
			}
			return true
		}
	}
	return len(f.firstDefences) == 0
}

func (f *leafSolver) selfmatesInOne(p *position) bool {
	if p.ourKing == noKing {
		return false
	}
	selected := &allMoves
	if p.selectFlightGuards(&f.selected) || p.checkers() == 0 && f.findWaitingMove(p) {
		selected = &f.selected
	}
	var next position
	f.attacks = p.moves(f.attacks[:0], selected)
	for _, m := range f.attacks {
		p.play(m, &next)
		if f.mustMate(&next) {
			return true
		}
	}
	return false
}

// selectFlightGuards reports whether the defender's king has flights and is not the front piece of a battery. A step
// to a flight then gives no check, and refutes a selfmate in one, unless the attack guards every flight, opens a line
// to one, or takes the attacker's king into such a battery. It leaves those moves in s, so none that succeeds is lost.
func (p *position) selectFlightGuards(s *selection) bool {
	king := uint(p.theirKing)
	if king == noKing {
		return false
	}
	var batteries uint64
	for riders := p.ridersFacing(king) & p.them; riders != 0; riders &= riders - 1 {
		batteries |= through[king&63][bitboard.Lowest(riders)&63]
	}
	if batteries&bitboard.Of(uint(p.ourKing)) != 0 {
		return false
	}
	var lifted position
	p.pass(&lifted)
	flights := lifted.flights(bitboard.All)
	if flights == 0 {
		return false
	}
	lifted.us &^= bitboard.Of(king)
	first := bitboard.Lowest(flights)
	rook, bishop := rookAttacks(first, lifted.occupied()), bishopAttacks(first, lifted.occupied())
	pattern, covers := around(king, flights), &covers[king&63]
	s.to[board.Pawn] = pawnAttacks[p.side&1^1][first&63] | p.lastRank()
	s.to[board.Knight] = covers[board.Knight].of(pattern)
	s.to[board.Bishop] = covers[board.Bishop].of(pattern) & bishop
	s.to[board.Rook] = covers[board.Rook].of(pattern) & rook
	s.to[board.Queen] = covers[board.Queen].of(pattern) & (rook | bishop)
	s.to[board.King] = kingAttacks[first&63] | batteries
	for s.from = 0; flights != 0; flights &= flights - 1 {
		s.from |= lifted.screens(bitboard.Lowest(flights), p.us)
	}
	return true
}

// findWaitingMove looks for a defence that would not even check if the attacker passed, and leaves
// in f.selected the attacking moves that could change that.
func (f *leafSolver) findWaitingMove(p *position) bool {
	var passed position
	p.pass(&passed)
	if passed.isPlausible(f.lastWitness) && f.waits(p, &passed, f.lastWitness) {
		return true
	}
	f.defences = passed.moves(f.defences[:0], &allMoves)
	for i := len(f.defences) - 1; i >= 0; i-- {
		if m := f.defences[i]; m&(castling|enPassant) == 0 && f.waits(p, &passed, m) {
			f.lastWitness = m
			return true
		}
	}
	return false
}

// waits reports whether the defence is legal and no check. It stays so, and refutes, unless the
// attack checks, interferes with it, makes it illegal by what would be a check after it, or lays
// the attacker's king open to it. Those moves are selected, so none that succeeds is lost.
func (f *leafSolver) waits(p, passed *position, defence game.Move) bool {
	var after position
	passed.play(defence, &after)
	if after.exposed() || after.checkers() != 0 {
		return false
	}
	s := &f.selected
	*s = selection{from: after.screens(uint(after.ourKing), after.them)}
	s.selectInterference(passed, defence)
	p.addChecks(s)
	to := arrival(defence)
	s.to[board.King] |= rookRays[departure(defence)] | bishopRays[departure(defence)] | kingAttacks[to] |
		emptyBoardAttacks(arriving(defence), to)
	// A defender away from the lines of its king cannot be pinned, and changes no check.
	if king := after.theirKing; king != noKing && (arriving(defence) == board.King ||
		through[king&63][departure(defence)] != 0) {
		after.addChecks(s)
	}
	return true
}

// mustMate reports whether the side to move has moves, and all of them mate.
func (f *leafSolver) mustMate(p *position) bool {
	if p.theirKing == noKing {
		return false
	}
	// A king's move checks only by discovery, so most flights refute at once.
	if p.ourKing != noKing && through[p.theirKing&63][p.ourKing&63]&p.us&(p.diagonal|p.straight) == 0 &&
		p.firstFlight() != 0 {
		return false
	}
	f.defences = p.moves(f.defences[:0], &allMoves)
	for _, m := range f.defences {
		if !f.mate.mates(p, m) {
			return false
		}
	}
	return len(f.defences) > 0
}
