package condition

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

const aliceBoards = board.AliceA | board.AliceB

func init() {
	define(
		Definition{
			Names: Names{"AliceChess", "AliceSchach", "Alice"},
			About: "Play is on two boards, A and B. A unit moves and checks on its own board, " +
				"and after each move passes to the same square of the other, which must be empty. " +
				"A king's move must be legal on both boards. Units start on A unless they have the attribute AliceB.",
			Dress: func(_ Stated, d *board.Diagram) { seatOnBoardA(d) },
		},
		Definition{
			Names: same("AliceA and AliceB"),
			About: "These attributes say on which board of AliceChess a unit starts, and bring in that condition.",
			When:  withAttribute(aliceBoards), Examples: []string{"White AliceB R@ P@ Black AliceB Q@ P@"},
			Setup: setUpAlice,
		})
}

func seatOnBoardA(d *board.Diagram) {
	for sq, unit := range d.Units() {
		unit.Attributes &^= board.AliceA
		if !unit.Has(board.AliceB) {
			unit.Attributes |= board.AliceA
		}
		d.Put(sq, unit)
	}
}

func setUpAlice(r fairy.Rules, c Stated) error {
	seatOnBoardA(&r.Start.Diagram)
	r.List(fairy.WholeMove, func(next fairy.Lister) fairy.Lister {
		return func(g *fairy.Game, side board.Side, moves []fairy.Move) []fairy.Move {
			onB := unitsOnBoardB(g)
			for _, beyond := range [...]board.Set{onB, g.Units().Minus(onB)} {
				start := len(moves)
				g.SupposeAway(beyond)
				moves = next(g, side, moves)
				g.Undo()
				moves = fairy.Keep(moves, start, func(m fairy.Move) bool {
					return !isStoppedBeyond(g, side, m, beyond)
				})
			}
			return moves
		}
	})
	r.Check(fairy.FewerAttackers, func(next fairy.SideTest) fairy.SideTest {
		return func(g *fairy.Game, side board.Side) bool {
			king := g.King(side)
			if king == board.NoSquare {
				return next(g, side)
			}
			if g.IsOutOfReach(side) {
				return false
			}
			beyond := unitsOnBoardB(g)
			if beyond.Has(king) {
				beyond = g.Units().Minus(beyond)
			}
			g.SupposeAway(beyond)
			defer g.Undo()
			return next(g, side)
		}
	})
	r.Shorten(aliceShortcuts)
	r.OnMove(fairy.Wormholes, passToOtherBoard)
	r.OnMove(fairy.LastEffect, seatNewcomers)
	r.ForwardOnly()
	r.DeclareMover(fairy.Wormholes, func(t fairy.Step, to func(fairy.Node)) {
		to(fairy.Node{Unit: onOtherBoard(t.Unit), Square: t.Square})
	})
	// A king may not step into check on the board that it leaves. Its capture of the other king is tried only to
	// tell check, and there self-check does not count, unless BrunnerChess says so.
	brunner := c.boundBy(idBrunnerChess)
	r.Require(func(g *fairy.Game) bool {
		side := g.Played.Side
		king := g.King(side)
		if !g.Played.Unit.IsRoyal() || king == board.NoSquare || g.Played.Captured.IsRoyal() && !brunner[side&1] {
			return true
		}
		g.Suppose()
		defer g.Undo()
		g.Put(king, onOtherBoard(g.Unit(king)))
		return !g.InCheck(side)
	})
	return nil
}

func unitsOnBoardB(g *fairy.Game) (found board.Set) {
	for units := g.Units(); !units.IsEmpty(); units = units.Rest() {
		if g.Unit(units.First()).Has(board.AliceB) {
			found = found.With(units.First())
		}
	}
	return found
}

// isStoppedBeyond reports whether a move would end on a unit of the other board, or capture one.
func isStoppedBeyond(g *fairy.Game, side board.Side, m fairy.Move, beyond board.Set) bool {
	if m.Manner() == fairy.Castling {
		if _, _, _, rook := g.CastlingSquares(side, board.Wing(m.Extra())); beyond.Has(rook) {
			return true
		}
	}
	return beyond.Has(m.To()) || beyond.Has(m.Victim())
}

func onOtherBoard(u fairy.Unit) fairy.Unit {
	other := board.AliceB
	if u.Has(board.AliceB) {
		other = board.AliceA
	}
	u.Attributes = u.Attributes&^aliceBoards | other
	return u
}

// seatNewcomers puts the units that a move has created on the board that the mover has left.
func seatNewcomers(g *fairy.Game) bool {
	records := g.EffectRecords()
	for i := range records {
		if sq := records[i].To; records[i].Action == board.Added && g.Units().Has(sq) && !g.Unit(sq).Has(aliceBoards) {
			u := g.Unit(sq)
			u.Attributes |= g.Played.Unit.Attributes & aliceBoards
			g.Alter(sq, u, board.Unwritten)
		}
	}
	return true
}

func passToOtherBoard(g *fairy.Game) bool {
	var passed board.Set
	pass := func(sq board.Square) {
		if g.Units().Minus(passed).Has(sq) {
			u, letter := onOtherBoard(g.Unit(sq)), board.Notation("A")
			passed = passed.With(sq)
			if u.Has(board.AliceB) {
				letter = "B"
			}
			g.Alter(sq, u, letter)
		}
	}
	records := g.EffectRecords()
	for i := range records {
		if records[i].Action == board.Moved {
			pass(g.Played.At)
			pass(records[i].To)
		}
	}
	return true
}
