package orthodox

import (
	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/game"
)

func (f *finisher) matesInTwo(p *position) bool {
	if p.theirKing == noKing {
		return false
	}
	var next position
	f.attacks = p.moves(f.attacks[:0], &allMoves)
	for _, m := range f.attacks {
		if p.play(m, &next); !f.escapes(&next) {
			return true
		}
	}
	return false
}

// escapes reports whether the side to move avoids mate now and on the next move.
func (f *finisher) escapes(p *position) bool {
	var next position
	checkers := p.checkers()
	if checkers == 0 {
		for i, m := range f.killers {
			if !p.isPlausible(m) {
				continue
			}
			if p.play(m, &next); !next.exposed() && !f.mate.find(&next) {
				f.killers[0], f.killers[i] = m, f.killers[0]
				return true
			}
		}
	}
	f.defences = p.moves(f.defences[:0], &allMoves)
	for _, m := range f.defences {
		if p.play(m, &next); !f.mate.find(&next) {
			if checkers == 0 {
				f.killers[0], f.killers[1] = m, f.killers[0]
			}
			return true
		}
	}
	return checkers == 0 && len(f.defences) == 0
}

// isPlausible reports whether m, a move from another position, can be played here but for exposing
// the king. It says no to castling and en passant.
func (p *position) isPlausible(m game.Move) bool {
	from, to, kind := departure(m), arrival(m), arriving(m)
	if m == 0 || m&(castling|enPassant) != 0 || p.us&bit(from) == 0 || p.us&bit(to) != 0 {
		return false
	}
	if kind == board.Pawn || m&promotion != 0 {
		return p.pawnTargets(p.pawns&bit(from))&bit(to) != 0
	}
	return p.kindAt(from) == kind && between[from][to]&p.occupied() == 0
}
