package fairy

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy/walk"
	"github.com/kelpie-chess/kelpie/internal/game"
)

// An orphan moves like any enemy unit that observes it, and a friend like any unit of its own side that
// does. Each passes on what it has borrowed to others of its kind. As a pawn it also moves from its
// first rank, but never promotes. Only the friend captures en passant, and neither is captured so.

// borrows reports whether the orphan or friend on sq may move like the kind.
// The units in asked have been tried already.
func (g *Game) borrows(sq board.Square, kind board.Kind, asked *board.Set) bool {
	p := g.now()
	mimic := p.At(sq)
	lenders := mimic.Side
	if mimic.Kind == walk.Orphan {
		lenders = lenders.Other()
	}
	*asked = asked.With(sq)
	for from := range p.men[lenders].All() {
		switch unit := p.At(from).Kind; {
		case unit == kind && g.attacks(from, sq):
			return true
		case unit == mimic.Kind && !asked.Has(from) && g.attacksLike(kind, from, sq) && g.borrows(from, kind, asked):
			return true
		}
	}
	return false
}

// attacksLike reports whether the orphan or friend on from would attack sq if it moved like the kind.
func (g *Game) attacksLike(kind board.Kind, from, sq board.Square) bool {
	p := g.now()
	if kind != board.Pawn {
		return g.walks[kind].Attacks(from, sq, p.occupied())
	}
	forward := p.At(from).Side.Forward()
	return sq == p.Step(from, -1, forward) || sq == p.Step(from, 1, forward)
}

func (g *Game) mimicAttacks(sq board.Square, by board.Side) bool {
	p := g.now()
	for from := range p.men[by].All() {
		if walk.IsMimic(p.At(from).Kind) && slices.ContainsFunc(g.lenders, func(kind board.Kind) bool {
			return g.attacksLike(kind, from, sq) && g.borrows(from, kind, &board.Set{})
		}) {
			return true
		}
	}
	return false
}

func (g *Game) mimicMoves(moves []game.Move, from board.Square) []game.Move {
	start := len(moves)
	for _, kind := range g.lenders {
		switch {
		case !g.borrows(from, kind, &board.Set{}):
		case kind == board.Pawn:
			if moves = g.now().pawnSteps(moves, from); g.At(from).Kind == walk.Friend {
				moves = g.now().enPassantCaptures(moves, from)
			}
		default:
			moves = g.walkMoves(moves, from, kind)
		}
	}
	slices.Sort(moves[start:])
	return moves[:start+len(slices.Compact(moves[start:]))]
}
