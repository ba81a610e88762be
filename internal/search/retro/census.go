package retro

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/retro/legality"
)

// Fault proves a position illegal. The zero Fault proves nothing.
type Fault = legality.Fault

const unitsPerSide = legality.UnitsPerSide

// census looks for a fault in the material of the position.
func (e *Examiner) census() Fault {
	if e.usual {
		p, census := e.material()
		return census.Fault(&p)
	}
	if e.Units().Count() > 2*unitsPerSide {
		return legality.Counted(legality.Material, "there are more than %[2]d units", 0, 2*unitsPerSide)
	}
	for side := board.White; side <= board.Black && !e.past.Mixed; side++ {
		if e.Men(side).Count() > unitsPerSide {
			return legality.Counted(legality.Material, "%s has more than %d units", side, unitsPerSide)
		}
	}
	return Fault{}
}

// Promoted counts the officers of a side that must be promoted pawns.
func (e *Examiner) Promoted(side board.Side) int {
	p, census := e.material()
	return census.Promoted(&p, side)
}

// material returns the orthodox units, and a census that knows of the others.
func (e *Examiner) material() (p unmove.Position, census legality.Census) {
	p.ToMove, census = e.ToMove(), e.arrayCensus
	for side := board.White; side <= board.Black; side++ {
		for men := e.Men(side).Minus(e.Men(side.Other())); !men.IsEmpty(); men = men.Rest() {
			if sq := men.First(); e.Unit(sq).Kind <= board.King {
				p.Units[side].Toggle(e.Unit(sq).Kind, bitboard.Of(sq))
			} else {
				census.Fairies[side]++
			}
		}
	}
	return p, census
}

// officersOf returns White's first rank.
func officersOf(array *board.Diagram) (officers unmove.Array) {
	for file := range officers {
		officers[file] = array.At(board.Square(file)).Kind
	}
	return officers
}

// stray looks for a unit on a square to which no game could bring it.
func (e *Examiner) stray() Fault {
	for sq := range e.Units().All() {
		if u := e.Unit(sq); !e.past.Knows(u, sq) {
			whose := u.Side.String() + "'s "
			if u.Side == board.Neutral {
				whose = "the neutral "
			}
			return legality.Because(legality.Material, whose+piece.NameIn(e.OwnPieces, u.Kind)+
				" cannot have got to "+e.Geometry().Name(sq))
		}
	}
	return Fault{}
}

// isUsual reports whether the census can count pawns and promotions as in orthodox chess.
func isUsual(g *fairy.Game) bool {
	for sq := range g.Units().All() {
		if u := g.Unit(sq); u.Kind != board.Pawn && piece.IsPawn(u.Kind) || u.IsRoyal() != (u.Kind == board.King) {
			return false
		}
	}
	return g.MovesAsUsual() && !g.HasNeutrals()
}
