package condition

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
)

func init() {
	define(Definition{
		Names: Names{"LostPieces", "VerloreneSteine", "PiecesPerdues"}, Setup: setUpLostPieces, OneSided: true,
		Does: asksMateMidMove,
		About: "After a move, each enemy unit but the king is removed if it would be mated were it the only royal " +
			"unit on the board. " +
			"All are judged before any is removed. The pass before a threat removes units too.",
	}, Definition{
		Names: same("#C"), Setup: setUpColourMate, OneSided: true,
		Does: asksMateMidMove,
		About: "When a move mates, the units that give check change colour and play goes on, " +
			"unless that would put their former king in check. Kings and neutral units do not change.",
	})
}

func setUpLostPieces(r fairy.Rules, c Stated) error {
	if c.with(idLosingChess) { // without check no unit is ever mated
		return nil
	}
	testing := r.Inquiries(1)
	remove := func(g *fairy.Game) bool {
		if !g.IsDuring(testing) {
			g.Hold(testing, 1)
			lost := lostUnits(g, g.ToMove())
			g.Hold(testing, 0)
			for sq := range lost.All() {
				g.Remove(sq, board.Removal)
			}
		}
		return true
	}
	r.OnMove(fairy.Royalty, remove)
	r.DeclareLosses()
	if len(c.All.Fairy) == 1 {
		r.DeclareLossCause(movegraph.Attack)
	}
	r.OnIdle(func(g *fairy.Game) { remove(g) })
	return excludes(r.Both(), c, "each says which units are royal", deposesKings)
}

func lostUnits(g *fairy.Game, side board.Side) (lost board.Set) {
	units := g.Men(side).Without(g.King(side))
	if g.IsSingleRule() {
		// Under no other rule, only a unit to which an enemy's walk leads, or that is open en passant, can be in check.
		stepper, _ := g.EnPassantOffer(side.Other())
		for sq := range units.All() {
			attacked := sq == stepper || g.Reaches(side.Other(), g.Men(side.Other()), sq, g.Occupied())
			if !attacked || isSaved(g, side, sq) {
				units = units.Without(sq)
			}
		}
	}
	if units.IsEmpty() {
		return lost
	}
	g.Suppose()
	for _, king := range [...]board.Square{g.King(board.White), g.King(board.Black)} {
		if king != board.NoSquare {
			setRoyal(g, king, false)
		}
	}
	for sq := range units.All() {
		setRoyal(g, sq, true)
		if isMated(g) {
			lost = lost.With(sq)
		}
		setRoyal(g, sq, false)
	}
	g.Undo()
	return lost
}

// isSaved is true only if some move leaves a unit where no enemy's walk leads. It serves under no other rule.
func isSaved(g *fairy.Game, side board.Side, sq board.Square) (saved bool) {
	enemies, moves := g.Men(side.Other()), g.Borrow()
	saves := func(m fairy.Move) bool {
		at, occupied := sq, g.Occupied().Without(m.From()).With(m.To())
		if m.From() == sq {
			at = m.To()
		}
		return m.Manner() == fairy.Ordinary && m.Victim() == m.To() &&
			!g.Reaches(side.Other(), enemies.Without(m.To()), at, occupied)
	}
	// The unit itself is the likeliest to have such a move.
	for men, from := g.Men(side).Minus(enemies), sq; !saved && men.Has(from); from = men.First() {
		moves = g.UnitMoves(side, from, moves[:0])
		saved = slices.ContainsFunc(moves, saves)
		if men = men.Without(from); men.IsEmpty() {
			break
		}
	}
	g.Return(moves)
	return saved
}

func setUpColourMate(r fairy.Rules, _ Stated) error {
	testing := r.Inquiries(1)
	r.OnMove(fairy.LastEffect, func(g *fairy.Game) bool {
		side := g.Played.Side
		king := g.King(side.Other())
		if king == board.NoSquare || g.IsDuring(testing) {
			return true
		}
		var turncoats board.Set
		if g.During(testing, func() bool {
			if !isMated(g) || g.InCheck(side) {
				return false
			}
			turncoats = g.Observers(side, king, fairy.Threat).Minus(g.Men(side.Other())).Without(g.King(side))
			g.Suppose()
			defer g.Undo()
			for sq := range turncoats.All() {
				g.Put(sq, g.Unit(sq).For(side.Other()))
			}
			return !g.InCheck(side)
		}) {
			for sq := range turncoats.All() {
				g.Change(sq, g.Unit(sq).For(side.Other()), board.NewColourThere)
			}
		}
		return true
	})
	return nil
}
