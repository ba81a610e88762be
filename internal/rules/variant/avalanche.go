package variant

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

func init() {
	define(Definition{
		Name: "avalanche", Title: "Avalanche Chess",
		About: "Ralph Betza, 1977. After his move a player pulls an enemy pawn one square forward, if any can go: " +
			"e2e4 a7a6. " +
			"He loses if that puts him in check, even after a mate. The owner of a pawn that is pulled to the " +
			"last rank begins his turn " +
			"by promoting it: a1a1q. There is no en passant.",
		Defaults: []string{"The owner may not choose a promotion that leaves him without a move. If all do, " +
			"he is mated or stalemated."},
		Setup: setUpAvalanche,
	})
}

// What is due in a turn of Avalanche Chess.
const (
	moveDue = iota
	pullDue
	promotionDue
)

type avalanche struct {
	*Preset
	due         fairy.Slot
	pull, crown fairy.Manner
}

func setUpAvalanche(p *Preset) error {
	a := avalanche{Preset: p, due: p.Slots(1)}
	a.pull = p.Manner(func(g *fairy.Game) bool { g.Shift(g.Played.From(), g.Played.To(), board.TheMove); return true })
	a.crown = p.Manner(func(g *fairy.Game) bool {
		g.Write(board.TheMove)
		g.PromoteAmong(g.Played.To(), g.Promotees)
		return true
	})
	p.NoEnPassant, p.Excused = true, func(g *fairy.Game) bool { return g.Played.Manner() >= a.pull }
	p.List(fairy.ExtraMoves, a.list)
	p.Promotion(fairy.PawnPromotion, func(next fairy.UnitTest) fairy.UnitTest {
		return func(g *fairy.Game, side board.Side, sq board.Square) bool {
			return g.Played.Manner() == a.pull || next(g, side, sq)
		}
	})
	p.RequireLast(func(g *fairy.Game) bool { return g.Played.Manner() != a.crown || hasChecked(g) || g.CanMove() })
	p.OnStart(a.beginTurn)
	p.Opening.Travel = &Travel{
		Shifts: a.pulledTo,
		// A side makes its own moves, and its opponent makes the pulls.
		Tariffs: []Tariff{{Walk: 1, Own: 1}, {Walk: 1, Shift: 1, Own: 1, Other: 1}},
	}
	takeTurns(p, a.goesOn, a.beginTurn, func(g *fairy.Game, ahead int) int {
		if ahead == 0 {
			return [...]int{moveDue: 2, pullDue: 1, promotionDue: 3}[g.Get(a.due)]
		}
		return 3
	})
	p.EndWhen(func(g *fairy.Game) (game.Result, bool) {
		return game.Result{Winner: g.ToMove(), Reason: "pulled into check"}, g.Get(a.due) != pullDue &&
			g.InCheck(g.ToMove().Other())
	})
	p.Explains(func(g *fairy.Game, _ fairy.Move) string {
		return [...]string{pullDue: "an enemy pawn must be pulled first",
			promotionDue: "the pawn on the last rank must promote first"}[g.Get(a.due)]
	})
	return nil
}

func (a avalanche) list(next fairy.Lister) fairy.Lister {
	return func(g *fairy.Game, side board.Side, moves []fairy.Move) []fairy.Move {
		switch g.Get(a.due) {
		case pullDue:
			for from := range a.pullable(g, side.Other()).All() {
				moves = append(moves, fairy.Quiet(from, a.Step(from, 0, -side.Forward())).In(a.pull))
			}
			return moves
		case promotionDue:
			sq := a.unpromoted(g).First()
			return append(moves, fairy.Quiet(sq, sq).In(a.crown))
		}
		return next(g, side, moves)
	}
}

func (a avalanche) pullable(g *fairy.Game, owner board.Side) (pawns board.Set) {
	for sq := range g.OfKind(g.Men(owner), board.Pawn).All() {
		if g.IsVacant(a.Step(sq, 0, owner.Forward())) {
			pawns = pawns.With(sq)
		}
	}
	return pawns
}

func (a avalanche) pulledTo(n fairy.Node) (squares board.Set) {
	if ahead := a.Step(n.Square, 0, n.Side.Forward()); n.Kind == board.Pawn && ahead != board.NoSquare {
		return board.SetOf(ahead)
	}
	return squares
}

func (a avalanche) unpromoted(g *fairy.Game) board.Set {
	return g.OfKind(g.Men(g.ToMove()).Common(a.PromotionSquares[g.ToMove()]), board.Pawn)
}

func (a avalanche) beginTurn(g *fairy.Game) {
	g.Set(a.due, moveDue)
	if !a.unpromoted(g).IsEmpty() {
		g.Set(a.due, promotionDue)
	}
}

func (a avalanche) goesOn(g *fairy.Game) bool {
	switch g.Get(a.due) {
	case promotionDue:
		g.Set(a.due, moveDue)
		return true
	case moveDue:
		g.Set(a.due, pullDue)
		return !a.pullable(g, g.Played.Side.Other()).IsEmpty()
	}
	return false
}
