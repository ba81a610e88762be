package fairy

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

func (g *Game) anyLegal(side board.Side, moves []Move) bool {
	s := g.anyKingLines(side)
	// A unit's captures come first in its list, and their effects make them the dearest to try.
	for _, m := range slices.Backward(moves) {
		f := g.foresee(&s, side, m)
		if !g.sides[side&1].preserves(checksDoNotMatter) {
			facing := g.anyKingLines(side.Other())
			f = g.foreseeCheck(f, &facing, side, m)
		}
		if f == surelyLegal || f == unforeseen && g.IsLegal(side, m) {
			return true
		}
	}
	return false
}

// findLegalMove reports whether some unit has a legal move.
// It starts with the one that last had a move. Next comes the king, as it most often has the answer to a check.
func (g *Game) findLegalMove(side board.Side) (found bool) {
	men, moves := g.men[side&1], g.Borrow()
	parries := g.parriesOf(side & 1)
	for i := 0; !found && !men.IsEmpty(); i++ {
		from := men.First()
		if i < 2 {
			if from = [...]board.Square{g.mobile[side&1], g.king[side&1]}[i]; !men.Has(from) {
				continue
			}
		}
		men, moves = men.Without(from), g.parryingMoves(&parries, side&1, from, moves[:0])
		if found = len(moves) > 0 && g.anyLegal(side, moves); found {
			g.mobile[side&1] = from
		}
	}
	g.Return(moves)
	return found
}

// parries says which plain moves of other units than the king could answer a check: those that leave a
// square in hurdles, end on one in targets, or overrun. The others leave open a way that is sure to be check.
type parries struct {
	hurdles, targets, checker board.Set
	narrow                    bool
}

func (g *Game) parriesOf(side board.Side) parries {
	h, king := &g.sides[side], g.king[side]
	if king == board.NoSquare || !g.isGeometric(side) || !g.walksOwnWays(h) || !h.changesOn.IsEmpty() ||
		!g.openWaysCheck(side^1) {
		return parries{}
	}
	for men := g.men[side^1].Common(g.attackers[side^1][king&squareMask]); !men.IsEmpty(); men = men.Rest() {
		from := men.First()
		ways := g.sights[side^1][g.Unit(from).Kind].Attacks(from, king)
		for i := range ways {
			if w := &ways[i]; w.IsOpen(g.occupied) {
				p := parries{w.Hurdles, w.Crossed.With(from), board.Set{}.With(from), true}
				if !h.preserves(PlainCaptures | LostVictims | OwnWalks) {
					p.targets = p.targets.Union(g.prey(side, board.NoSquare))
				} else if g.king[side^1] != board.NoSquare {
					p.targets = p.targets.With(g.king[side^1])
				}
				return p
			}
		}
	}
	return parries{}
}

// parryingMoves is UnitMoves, less some that leave the king in check.
func (g *Game) parryingMoves(p *parries, side board.Side, from board.Square, moves []Move) []Move {
	h, u := &g.sides[side], g.Unit(from)
	if !p.narrow || u.IsRoyal() || u.Side != side || u.Has(h.effectsOf) || p.hurdles.Has(from) {
		return g.UnitMoves(side, from, moves)
	}
	start := len(moves)
	if moves = g.movesOnto(p.targets.Union(g.promotesOn[side][u.Kind]), side, from, moves); len(moves) > start &&
		g.isFrozen(side, from) {
		return moves[:start]
	}
	return g.dropForbidden(side, moves, start)
}
