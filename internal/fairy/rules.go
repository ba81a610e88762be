package fairy

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy/walk"
	"github.com/kelpie-chess/kelpie/internal/game"
)

// rules holds what follows from the diagram and stays the same throughout the play.
type rules struct {
	// walks has a table for each kind that can appear, but for the pawn.
	walks      [walk.Kinds]*walk.Table
	promotions []board.Kind
	// lenders are the kinds whose walk an orphan or friend may borrow, or nil if there is neither.
	lenders []board.Kind
	// salt keeps apart the keys of games in which pawns promote differently.
	salt game.Key
	// By side and square: from where any unit, and from where a pawn, might capture there.
	attackers, pawnAttackers [2][board.MaxSquares]board.Set
}

func rulesFor(d *board.Diagram) *rules {
	r := &rules{promotions: []board.Kind{board.Knight, board.Bishop, board.Rook, board.Queen}}
	kinds := append(slices.Clone(r.promotions), board.King)
	for _, unit := range d.Units() {
		if !unit.Kind.IsFairy() || slices.Contains(kinds, unit.Kind) {
			continue
		}
		if kinds = append(kinds, unit.Kind); walk.IsPromotee(unit.Kind) {
			r.promotions = append(r.promotions, unit.Kind)
			r.salt = r.salt.With(game.KeyOf(2<<32 | uint64(unit.Kind)))
		}
	}
	if slices.ContainsFunc(kinds, walk.IsMimic) {
		r.lenders = append(slices.DeleteFunc(slices.Clone(kinds), walk.IsMimic), board.Pawn)
	}
	for side := board.White; side <= board.Black; side++ {
		for sq := range board.Square(d.Size()) {
			for _, files := range []int{-1, 1} {
				if from := d.Step(sq, files, -side.Forward()); from != board.NoSquare && !isStuck(d.Geometry, from) {
					r.pawnAttackers[side][sq] = r.pawnAttackers[side][sq].With(from)
				}
			}
		}
		r.attackers[side] = r.pawnAttackers[side]
		for _, kind := range kinds {
			t := walk.For(d.Geometry, kind)
			r.walks[kind] = t
			for sq, from := range t.Attackers {
				r.attackers[side][sq] = r.attackers[side][sq].Union(from)
			}
		}
	}
	return r
}
