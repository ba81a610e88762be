package fairy

import "github.com/kelpie-chess/kelpie/internal/board"

// InCheck implements game.Game.
func (g *Game) InCheck(side board.Side) bool {
	p := g.now()
	return p.king[side] != board.NoSquare && g.attacked(p.king[side], side.Other(), p.occupied())
}

// attacked reports whether a unit of the side could capture on sq, were just those squares occupied.
func (g *Game) attacked(sq board.Square, by board.Side, occupied board.Set) bool {
	return g.attackedBy(g.now().men[by], by, sq, occupied)
}

func (g *Game) attackedBy(men board.Set, by board.Side, sq board.Square, occupied board.Set) bool {
	p := g.now()
	for from := range men.Common(g.attackers[by][sq]).All() {
		if kind := p.At(from).Kind; kind != board.Pawn {
			if g.walks[kind].Attacks(from, sq, occupied) {
				return true
			}
		} else if g.pawnAttackers[by][sq].Has(from) {
			return true
		}
	}
	return false
}

// isStuck reports whether a pawn on sq stands on a first or last rank, where it neither moves nor checks.
func isStuck(g board.Geometry, sq board.Square) bool {
	return g.Rank(sq) == 0 || g.Rank(sq) == g.Ranks-1
}
