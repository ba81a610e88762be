package fairy

import (
	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/game"
)

// RateAttacks implements game.Adviser.
func (t *Tuned) RateAttacks(moves []game.Move, ratings []int32) { t.rate(moves, ratings, 0) }

// RateDefences implements game.Adviser.
func (t *Tuned) RateDefences(moves []game.Move, ratings []int32) { t.rate(moves, ratings, 1) }

// rate prefers the capture of officers, then checks, then promotions.
func (t *Tuned) rate(moves []game.Move, ratings []int32, kingMove int32) {
	p := t.now()
	king := p.king[p.toMove.Other()]
	for i, m := range moves {
		from, _, victim := squaresOf(m)
		var rating int32
		if king != board.NoSquare && t.checksFromArrival(m, king) {
			rating += 4
		}
		if kind := p.At(victim).Kind; kind == board.Pawn {
			rating++
		} else if kind != board.NoKind {
			rating += 6
		}
		if promotionOf(m) == board.Queen {
			rating += 2
		}
		if from == p.king[p.toMove] {
			rating += kingMove
		}
		ratings[i] = rating
	}
}
