package condition

import (
	"errors"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

func init() {
	define(Definition{
		Names:   same("UltraSchachZwang"),
		Printed: "Ultraschachzwang",
		About:   "BlackUltraSchachZwang or WhiteUltraSchachZwang, for the side that a plain Maximummer would bind.",
		Setup: func(r fairy.Rules, c Stated) error {
			switch {
			case c.with(idWhiteUltraSchachZwang) || c.with(idBlackUltraSchachZwang):
				return errors.New("it cannot stand beside WhiteUltraSchachZwang or BlackUltraSchachZwang; " +
					"name each side that is bound")
			case r.Defender == board.Neutral:
				return errors.New("the stipulation does not say which side is bound; " +
					"use WhiteUltraSchachZwang or BlackUltraSchachZwang")
			}
			return compelChecks(r.For(r.Defender), c)
		},
	}, Definition{
		Names: Names{"BlackChecks", "SchwarzSchaecher", "NoirEchecs"}, Setup: setUpBlackChecks,
		About: "Black moves only to check. If it can check it must, and otherwise it passes, " +
			"which it may not do in check, nor twice running in a series. For mate and stalemate all its moves count.",
	})
	define(forEachSide(
		Names{"WhiteUltraSchachZwang", "WeisserUltraSchachZwang", "BlancUltraSchachZwang"},
		Names{"BlackUltraSchachZwang", "SchwarzerUltraSchachZwang", "NoirUltraSchachZwang"},
		Definition{
			About: "SIDE has no moves but checks, and is stalemated if it has none. " +
				"It is mated only if no move at all would parry the check.",
			Setup: compelChecks,
		})...)
}

func compelChecks(r fairy.Rules, _ Stated) error {
	parrying := r.Inquiries(1)
	// A king on its way to castle has not moved yet.
	r.RequireCheck(func(g *fairy.Game, _ board.Side) bool { return !g.IsDuring(parrying) && g.MayCastle() })
	r.Mobility(func(next fairy.SideTest) fairy.SideTest {
		return func(g *fairy.Game, side board.Side) bool {
			if !g.InCheck(side) {
				return next(g, side)
			}
			return g.During(parrying, func() bool { return next(g, side) })
		}
	})
	if !slices.Contains(r.Goals, problem.Goal{Kind: problem.MateOrStalemate}) {
		return nil
	}
	// This goal asks only whether play can go on.
	r.Redefine(problem.MateOrStalemate, func(g *fairy.Game) (reached, judged bool) {
		if !r.Binds(g.ToMove()) {
			return false, false
		}
		moves := g.LegalMoves(g.Borrow())
		g.Return(moves)
		return len(moves) == 0, true
	})
	return nil
}

func setUpBlackChecks(r fairy.Rules, c Stated) error {
	r = r.For(board.Black)
	free, pass := r.Inquiries(1), r.Manner((*fairy.Game).Abstain)
	r.List(fairy.WholeMove, func(next fairy.Lister) fairy.Lister {
		return func(g *fairy.Game, side board.Side, moves []fairy.Move) []fairy.Move {
			moves = next(g, side, moves)
			if g.IsDuring(free) || g.Played.Manner() == pass {
				return moves
			}
			return append(moves, fairy.Quiet(0, 0).In(pass))
		}
	})
	r.Recall(func(g *fairy.Game) uint64 {
		if g.Played.Manner() == pass {
			return 1
		}
		return 0
	})
	r.RequireLast(func(g *fairy.Game) bool {
		return g.IsDuring(free) || !g.HasMoved() || !g.MayCastle() || g.InCheck(board.White)
	})
	r.Mobility(func(next fairy.SideTest) fairy.SideTest {
		return func(g *fairy.Game, side board.Side) bool {
			return g.During(free, func() bool { return next(g, side) })
		}
	})
	passLast := func(_ *fairy.Game, _ board.Side, m fairy.Move) int { return merit(m.Manner() != pass) }
	if err := prefer(r, c, passLast); err != nil {
		return err
	}
	// The answer must not depend on why the move is played.
	return excludes(r.Both(), c, "that asks for mate in the middle of a move", asksMateMidMove)
}
