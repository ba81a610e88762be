package orthodox

import "github.com/kelpie-chess/kelpie/internal/board"

func (f *finisher) selfmatesInOne(p *position) bool {
	if p.ourKing == noKing {
		return false
	}
	var next position
	f.attacks = p.moves(f.attacks[:0], &allMoves)
	for _, m := range f.attacks {
		if p.play(m, &next); f.mustMate(&next) {
			return true
		}
	}
	return false
}

func (f *finisher) mustMate(p *position) bool {
	if p.theirKing == noKing {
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

var _ = board.King
