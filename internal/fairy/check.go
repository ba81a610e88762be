package fairy

import "github.com/kelpie-chess/kelpie/internal/board"

// InCheck implements game.Game.
func (g *Game) InCheck(side board.Side) bool {
	p := g.now()
	king, by := p.king[side], side.Other()
	return king != board.NoSquare && (g.attackedBy(p.men[by], by, king, p.occupied()) || g.lenders != nil && g.mimicAttacks(king, by))
}

// attacks reports whether the unit on from could capture on sq by its own walk.
func (g *Game) attacks(from, sq board.Square) bool {
	p := g.now()
	return g.attackedBy(board.SetOf(from), p.At(from).Side, sq, p.occupied())
}

// wouldBeInCheck reports whether the king of the side to move would be in check on sq.
func (g *Game) wouldBeInCheck(sq board.Square) bool {
	side := g.ToMove()
	g.Pass()
	defer g.Undo()
	p := g.now()
	if p.lift(p.king[side]); !p.At(sq).IsEmpty() {
		p.lift(sq) // the rook, in Chess960
	}
	p.put(sq, board.Piece{Side: side, Kind: board.King})
	p.king[side] = sq
	return g.InCheck(side)
}

// attackedBy reports whether one of the men, all of one side, could capture on sq by its own walk,
// were just the given squares occupied.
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
