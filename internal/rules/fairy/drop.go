package fairy

import "github.com/kelpie-chess/kelpie/internal/chess/board"

// Drops returns the manner of a move that puts a new unit on an empty square. Such a move has that square for both
// of its own, and the kind in its extra byte. The hook may only write slots. A unit that is dropped cannot castle.
func (b *RuleSet) Drops(pay func(*Game)) Manner {
	b.drop = b.Manner(func(g *Game) bool {
		p := &g.Played
		p.Unit = g.NewUnit(p.Side, board.Kind(p.Extra()))
		g.Add(p.To(), p.Unit, "{kind}@{to}")
		g.RevokeRight(p.To())
		pay(g)
		return true
	})
	return b.drop
}

// isSafeDrop is true only of a legal drop: one more unit opens no way to a king, unless as a hurdle.
func (g *Game) isSafeDrop(s *kingLines, h *sideHooks, m Move) bool {
	return g.drop != Ordinary && m.Manner() == g.drop && !s.open && !s.hurdles.Has(m.To()) &&
		!g.mayAnyMoveHaveEffects(h) && h.preserves(AnyPosition)
}

// Hand appends the kinds that a side has in hand, each of them once.
type Hand func(g *Game, side board.Side, kinds []board.Kind) []board.Kind

// AllowDrops lets a side put a unit from its hand on any empty square, as a move in the manner of Drops.
func (r Rules) AllowDrops(hand Hand) {
	r.each(func(h *sideHooks) { h.hand = hand })
	r.List(ExtraMoves, func(next Lister) Lister {
		return func(g *Game, side board.Side, moves []Move) []Move {
			return g.appendDrops(side, g.everywhere, next(g, side, moves))
		}
	})
}

// appendDrops appends the drops from a side's hand, if it has one, on those of the squares that are empty.
func (g *Game) appendDrops(side board.Side, squares board.Set, moves []Move) []Move {
	hand := g.sides[side&1].hand
	if hand == nil {
		return moves
	}
	for _, kind := range hand(g, side, g.inHand[:0]) {
		for sq := range squares.Minus(g.occupied).All() {
			moves = append(moves, Quiet(sq, sq).In(g.drop).WithExtra(uint8(kind)))
		}
	}
	return moves
}
