package fairy

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// KingRules says what the rules demand of every mate and stalemate of one side's orthodox king.
type KingRules struct {
	// Sights gives, by kind, ways of the enemy among which is every attack on a square outside Unknown.
	Sights  *[256]*piece.Table
	Unknown board.Set
	// Steps says that the king may go to any empty neighbour on which no way would reach it, and
	// Captures that it may take any unit there too.
	Steps, Captures bool
	// Barred holds, by the king's square, the neighbours of which neither is said.
	Barred *[board.MaxSquares]board.Set
	// MayNotCheck makes the exception that such a move may be illegal if it gives check.
	MayNotCheck bool
	// Repels says that the enemy king never stands next to it.
	Repels bool
	// Defends says that Steps, Captures and MayNotCheck hold for all moves by the walks of that side's other units too,
	// promotions apart, and Promotes that they hold for those as well.
	Defends, Promotes bool
	// Rebirths is Captures, but that the victim may return on an empty square, and attack the king from there.
	Rebirths bool
	// SureChecks says, by side, that each open way of its units to the enemy king is check.
	SureChecks [2]bool
	// SafeEnemy says that the enemy king is never in check when that side is to move.
	SafeEnemy bool
	// Stays says that the king is never captured.
	Stays bool
}

// KingRulesOf fails if check to that side's king is not a matter of ways.
func (g *Game) KingRulesOf(side board.Side) (s KingRules, ok bool) {
	h, enemy := &g.sides[side&1], &g.sides[side&1^1]
	s = KingRules{Sights: &g.sights[side&1^1], Unknown: enemy.oddlySeen, Steps: h.sureSteps, Barred: &h.barred,
		MayNotCheck: !h.preserves(FreeChecks)}
	if king := g.king[side&1]; king != board.NoSquare && g.Unit(king).Has(h.specialAttributes()) {
		s.Steps = false
	}
	s.Captures = s.Steps && h.preserves(freeCaptures)
	s.Repels = enemy.preserves(UsualCheck) && h.preserves(WalkSight|EveryAttack)
	s.Defends = s.Steps && h.preserves(QuietMoves) && h.effectsOf == 0 && (h.changesOf == 0 || !s.MayNotCheck)
	s.Promotes = s.Defends && h.preserves(UsualPromotion)
	s.Rebirths = s.Steps && !s.MayNotCheck && h.declared.freeRebirth && h.preservesButOnce(LostVictims) &&
		h.preserves(freeCaptures&^LostVictims|UsualPromotion) && enemy.preserves(UsualPromotion|WalkSight) &&
		!g.hops[side&1^1]
	for by := range s.SureChecks {
		s.SureChecks[by] = g.sides[by].preserves(WalkSight|EveryAttack) && g.sides[by^1].preserves(UsualCheck)
	}
	sound := !g.MayStartInCheck && !g.InCheck(g.toMove.Other())
	s.SafeEnemy = sound && enemy.preserves(SelfCheckBan)
	s.Stays = sound && h.preserves(SelfCheckBan) && enemy.preserves(AttacksAreMoves)
	return s, h.preserves(UsualCheck) && !g.Commoners && enemy.oddlySeen != g.everywhere
}

// LegalAmong is Moves, less some of the moves that do no more than shift a unit and remove its victim,
// and for which the test fails. It is asked in the position before the move.
func (t Tuned) LegalAmong(wanted func(Move) bool, buffer []game.Move) []game.Move {
	side := t.toMove & 1
	keep := func(m Move) bool { return !t.isPlain(side, t.Unit(m.From()), m) || wanted(m) }
	if h := &t.sides[side]; !h.preserves(anyLegalMove) {
		return t.publish(buffer, Keep(t.LegalMoves(t.Borrow()), 0, keep))
	}
	moves := Keep(t.movesToTry(side, t.Borrow()), 0, keep)
	if len(moves) > 0 {
		buffer = t.publish(buffer, t.appendLegal(t.Borrow(), moves))
	}
	t.Return(moves)
	return buffer
}
