package retro

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

// Where the play of an orthodox retractor ends, its legality is tested and the kernel plays forwards. The rules are
// those of Examiner.goesBack and worker.eachOpening.

func (s *orthodoxSearch) passesCensus(p *unmove.Position) bool {
	return s.material.Count(p).Reason == ""
}

func (s *orthodoxSearch) isStart(p *unmove.Position) bool {
	return p.ToMove == board.White && p.Units[board.White].Pawns == bitboard.Rank1<<8 &&
		p.Units == s.Arrays[0].Start().Units
}

// hasPast looks, from a position that has passed the census, for a line of so many retractions that passes it too.
func (s *orthodoxSearch) hasPast(p *unmove.Position, depth int) bool {
	if depth == 0 || s.isStart(p) || s.Halt.Load() {
		return true
	}
	if u, found := p.QuietUnmove(); found && s.isPossible(p, u, depth-1) {
		return true
	}
	all := s.push(p)
	defer s.pop(all)
	return slices.ContainsFunc(all, func(u unmove.Unmove) bool { return s.isPossible(p, u, depth-1) })
}

// isPossible is false only if the position before a move is illegal.
func (s *orthodoxSearch) isPossible(p *unmove.Position, u unmove.Unmove, depth int) bool {
	before := p.Before(u)
	return s.passesCensus(&before) && s.hasPast(&before, depth)
}

// solves reports whether the forward play has a solution after some last move. Then the position is legal too.
func (s *orthodoxSearch) solves(p *unmove.Position, starter board.Side) bool {
	if !s.maySolve(p, starter) {
		return false
	}
	rooks := s.Arrays[0].CastlingRooks(p)
	if s.isStart(p) && s.holds(p, starter, rooks, 0) {
		return true
	}
	all := s.push(p)
	defer s.pop(all)
	for i, u := range all {
		if !s.isPossible(p, u, s.Depth-1) {
			continue
		}
		var stepped uint64
		if u.IsDoubleStep() && !slices.ContainsFunc(all, func(other unmove.Unmove) bool {
			return other != all[i] && s.isPossible(p, other, s.Depth-1)
		}) {
			stepped = bitboard.Of(u.To)
		}
		before := p.Before(u)
		kept := rooks & s.Arrays[0].CastlingRooks(&before)
		if u.Castles { // in Chess960 the king may have stayed where he was
			kept &^= p.Side(before.ToMove)
		}
		if s.holds(p, starter, kept, stepped) {
			return true
		}
	}
	return false
}

// maySolve is false only if no last move gives the forward play a solution. It tries each right that one could leave.
func (s *orthodoxSearch) maySolve(p *unmove.Position, starter board.Side) bool {
	rooks, steppers := s.Arrays[0].CastlingRooks(p), p.OpenToEnPassant()
	for part := rooks; ; part = (part - 1) & rooks {
		if s.holds(p, starter, part, 0) {
			return true
		}
		for sq := range bitboard.Squares(steppers) {
			if s.holds(p, starter, part, bitboard.Of(sq)) {
				return true
			}
		}
		if part == 0 {
			return false
		}
	}
}

// holds judges the forward play in which some rooks may castle. If the other side is to move, it passes.
func (s *orthodoxSearch) holds(p *unmove.Position, starter board.Side, rooks, stepped uint64) bool {
	if p.ToMove != starter {
		if p.Checkers(p.ToMove) != 0 {
			return false
		}
		stepped = 0
	}
	var unmoved uint64
	for side := board.White; side <= board.Black && rooks != 0; side++ {
		if own, king := rooks&p.Side(side)&^s.noCastling, p.Units[side].King; own != 0 && king&s.noCastling == 0 {
			unmoved |= own | king
		}
	}
	s.kernel.Load(&p.Units, starter, unmoved, stepped)
	return s.kernelProvers[starter].Holds()
}
