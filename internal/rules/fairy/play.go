package fairy

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// Play implements game.Game.
func (g *Game) Play(m game.Move) { g.play(g.toMove, Move(m)) }

// play starts a ply and carries out a move of either side, with its effects. It reports whether
// they all allow it.
func (g *Game) play(side board.Side, m Move) bool {
	h, unit := &g.sides[side&1], g.Unit(m.From())
	plain := g.Preserves(side, NoRecords) && g.isPlain(side, unit, m)
	digs := h.digs && g.Preserves(side, NoRecords) && m.From() != m.To() && g.isMereDigging(side, unit, m)
	g.Suppose()
	g.toMove, g.stepper, g.passed = side.Other(), board.NoSquare, false
	p := &g.Played
	p.Move, p.Unit, p.Captured, p.Side, p.At, p.Revolved = m, unit, Unit{}, side, m.From(), false
	if plain {
		g.playPlain(side, unit, m)
		return true
	}
	if digs {
		g.playPlain(side, unit, m)
		g.Dig(m.From())
		return true
	}
	g.pending = g.choicesOf(m)
	if !g.meets(h.preludes) {
		return false
	}
	if m.Manner() < firstOwnManner {
		g.Carry(m, board.TheMove)
	} else if !g.manners[m.Manner()](g) {
		return false
	}
	return g.RunEffects(FirstEffect, LastEffect)
}

// Continue lets the side that has just moved move again. It is for a hook of Record, at Closing.
func (g *Game) Continue() { g.toMove = g.Played.Side }

// RunEffects applies to Played the effects from one stage to another, both included.
func (g *Game) RunEffects(first, last Stage) bool {
	effects := g.sides[g.Played.Side&1].effects
	for i := range effects {
		e := &effects[i]
		applies := e.hook.always || e.hook.onCapture && !g.Played.Captured.IsEmpty() || g.Played.Unit.Has(e.hook.of)
		if applies && first <= e.stage && e.stage <= last && !e.hook.run(g) {
			return false
		}
	}
	return true
}

// Carry makes the capture and the movement of a move in one of the engine's own manners.
func (g *Game) Carry(m Move, n board.Notation) {
	if m.Manner() == Castling {
		g.castle(m, n)
		return
	}
	if m.Captures() {
		g.Played.Captured = g.Unit(m.Victim())
		g.Remove(m.Victim(), board.Unwritten)
	}
	g.Shift(m.From(), m.To(), n)
	if m.Manner() == LongStep && piece.IsPawn(g.Unit(m.To()).Kind) {
		g.OfferEnPassant(m.Start(), m.To())
	}
}

// OfferEnPassant lets the unit on to be captured on the squares that it has crossed in a line.
func (g *Game) OfferEnPassant(from, to board.Square) {
	if g.NoEnPassant {
		return
	}
	length := g.Rank(to) - g.Rank(from)
	length = max(length, -length)
	step := (int(to) - int(from)) / length
	g.stepper, g.crossed = to, [2]board.Square{board.Square(int(from) + step), board.Square(int(to) - step)}
}

// EnPassantOffer returns the unit that a side may capture en passant, and the empty squares on which.
func (g *Game) EnPassantOffer(side board.Side) (victim board.Square, arrivals board.Set) {
	if g.stepper == board.NoSquare || side == g.Played.Side {
		return board.NoSquare, arrivals
	}
	return g.stepper, board.SetOf(g.crossed[:]...).Minus(g.occupied)
}

func (g *Game) promoteMover() bool {
	side, at := g.Played.Side, g.Played.At
	if at == board.NoSquare || g.Played.Manner() >= firstOwnManner && !g.hasWalked() {
		return true
	}
	if !g.Played.Unit.Is(side) {
		side = side.Other()
	}
	return g.Promote(side, at)
}

// hasWalked reports whether the move has shifted a unit, and not just exchanged or changed some.
func (g *Game) hasWalked() bool {
	for _, d := range g.EffectRecords() {
		if d.Action == board.Moved {
			return true
		}
	}
	return false
}

// Promotes reports whether a kind is a pawn that a side promotes on sq.
func (b *RuleSet) Promotes(side board.Side, kind board.Kind, sq board.Square) bool {
	return b.promotesOn[side&1][kind].Has(sq)
}

// Promote promotes the unit on sq, if it is a pawn that the side promotes there. It is false if
// that makes the move illegal.
func (g *Game) Promote(side board.Side, sq board.Square) bool {
	u := g.Unit(sq)
	return !g.Promotes(side, u.Kind, sq) || !u.Is(side) || g.sides[side&1].promote(g, side, sq)
}

func (g *Game) choosePromotee(_ board.Side, sq board.Square) bool {
	g.PromoteAmong(sq, g.Promotees)
	return true
}

// PromoteAmong turns the pawn on sq into each of the kinds. If it chooses its own, nothing is written.
func (g *Game) PromoteAmong(sq board.Square, kinds []board.Kind) {
	if len(kinds) == 0 {
		return
	}
	if u := g.Unit(sq).As(g.ChooseKind(kinds)); u != g.Unit(sq) {
		g.Change(sq, u, board.Promotion)
	}
}

// mayAnswerStep is false if the last long step makes no difference, so that the key may leave it out:
// where units move and see by their own walks, only one with a way to a crossed square can use it.
func (g *Game) mayAnswerStep() bool {
	if g.stepper == board.NoSquare {
		return false
	}
	side := g.Played.Side.Other() & 1
	if !g.sides[side].preserves(OwnWalks | UnitMoveLists | WalkSight) {
		return true
	}
	crossed := board.SetOf(g.crossed[:]...)
	for from := range g.men[side].All() {
		if g.tables[side][g.Unit(from).Kind].Fans[from].EnPassant.Meets(crossed) {
			return true
		}
	}
	return false
}

// Walker returns the square of the unit that has moved, or NoSquare if it is gone or has only changed places.
func (g *Game) Walker() board.Square {
	if g.Played.Manner() >= firstOwnManner && !g.hasWalked() {
		return board.NoSquare
	}
	return g.Played.At
}

// Partner returns the square of the unit that has just castled with the mover, or NoSquare.
func (g *Game) Partner() board.Square {
	if g.Played.Manner() < Castling {
		return board.NoSquare
	}
	for _, d := range g.EffectRecords() {
		if d.Action == board.Moved && d.To != g.Played.To() && d.To != g.Played.At &&
			d.New != g.Played.Unit && g.Units().Has(d.To) {
			return d.To
		}
	}
	return board.NoSquare
}

// UnitsBefore returns the squares of all units before the move in Played.
func (g *Game) UnitsBefore() board.Set {
	men := &g.history[len(g.history)-1].men
	return men[board.White].Union(men[board.Black])
}
