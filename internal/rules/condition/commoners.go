package condition

import (
	"errors"
	"fmt"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

func init() {
	const kings = " A side may have any number of kings, and a pawn may become one."
	define(Definition{
		Names: Names{"RoyalDynasty", "KoenigsDynastie", "DynastieRoyale"}, Setup: setUpDynasty,
		Does: deposesKings,
		About: "A king is royal only while its side has no other. Until then it can be captured, " +
			"is never in check and cannot castle." + kings,
	}, Definition{
		Names: Names{"ExtinctionChess", "AusrottungsSchach", "EchecsExtinction"}, Setup: setUpExtinction,
		Does: deposesKings,
		About: "Kings are not royal. A side is in check when a capture would leave it without any unit " +
			"of the victim's kind." + kings,
	}, Definition{
		Names: Names{"LosingChess", "Schlagschach", "QuiPerdGagne"}, Setup: setUpLosingChess,
		Does:  deposesKings,
		About: "Kings are not royal, there is no check, and a side that can capture must." + kings,
	})
}

// depose makes kings units like any other.
func depose(r fairy.Rules, c Stated) error {
	if err := excludes(r, c, "each says which units are royal", deposesKings); err != nil {
		return err
	}
	r.Commoners, r.KingsMayFall = true, true
	king := board.King
	if c.with(idUltramarineChess) {
		king = ultramarineKinds[board.King]
	}
	r.FurtherPromotees = append(r.FurtherPromotees, king)
	for sq, unit := range r.Start.Units() {
		if unit.Has(board.Royal) {
			return fmt.Errorf("it has no meaning for the royal unit on %s", r.Name(sq))
		}
	}
	return nil
}

func setUpDynasty(r fairy.Rules, c Stated) error {
	r.OnStart(func(g *fairy.Game) {
		for side := board.White; side <= board.Black; side++ {
			kings := g.OfKind(g.Men(side), g.Standard[board.King])
			for sq := range kings.All() {
				if kings.Count() == 1 {
					setRoyal(g, sq, true)
				} else {
					g.RevokeRight(sq)
				}
			}
		}
	})
	r.OnMove(fairy.Royalty, func(g *fairy.Game) bool {
		succeed(g, board.White)
		succeed(g, board.Black)
		return true
	})
	// A king may cease to be royal by its side's move, but not be taken by it, as it could in AllInChess.
	r.RequireLast(func(g *fairy.Game) bool {
		return !g.Played.Captured.IsRoyal() || !g.Played.Captured.Is(g.Played.Side)
	})
	return errors.Join(depose(r, c), withoutNeutrals(r.RuleSet))
}

// succeed makes a side's only king royal, and no other unit. A king that has not been royal throughout cannot castle.
func succeed(g *fairy.Game, side board.Side) {
	var kings, royals board.Set
	for sq := range g.Men(side).All() {
		u := g.Unit(sq)
		if u.Kind == g.Standard[board.King] {
			kings = kings.With(sq)
		}
		if u.IsRoyal() {
			royals = royals.With(sq)
		}
	}
	if kings.Count() > 1 {
		kings = board.Set{}
	}
	for sq := range royals.Minus(kings).All() {
		setRoyal(g, sq, false)
		g.RevokeRight(sq)
	}
	if heir := kings.First(); !kings.IsEmpty() && g.King(side) != heir {
		setRoyal(g, heir, true)
	}
}

func setRoyal(g *fairy.Game, sq board.Square, royal bool) {
	u := g.Unit(sq)
	u.Attributes &^= board.Royal
	if royal {
		u.Attributes |= board.Royal
	}
	g.Put(sq, u)
}

func setUpExtinction(r fairy.Rules, c Stated) error {
	r.Check(fairy.OtherChecks, func(fairy.SideTest) fairy.SideTest {
		return func(g *fairy.Game, side board.Side) bool {
			for sq := range g.Men(side).All() {
				// Where a capture takes one unit, only the last of a kind is at risk.
				isSafe := g.Preserves(side.Other(), fairy.PlainMoves|fairy.UsualManners) &&
					g.OfKind(g.Men(side), g.Unit(sq).Kind).Count() > 1
				if !isSafe && g.Observed(side.Other(), sq, fairy.Check) {
					return true
				}
			}
			return false
		}
	})
	// An effect of the capture that is tried may itself ask for check.
	trying := r.Inquiries(1)
	r.Limit(fairy.Check, func(g *fairy.Game, side board.Side, m fairy.Move) bool {
		kind, loser := g.Unit(m.Victim()).Kind, side.Other()
		if !g.Unit(m.Victim()).Is(loser) { // as in Bicolores
			loser = side
		}
		return g.IsDuring(trying) || !g.During(trying, func() bool {
			return g.Try(side, m, func() bool { return g.OfKind(g.Men(loser), kind).IsEmpty() })
		})
	})
	return depose(r, c)
}

func setUpLosingChess(r fairy.Rules, c Stated) error {
	for _, goal := range r.Goals {
		if kind := goal.Kind; kind == problem.Mate || kind == problem.Check ||
			kind == problem.MateOrStalemate || kind.AllowsSelfCheck() {
			return fmt.Errorf("there is no check, and so no goal %s", kind.Sign())
		}
	}
	r.Check(fairy.NoCheck, func(fairy.SideTest) fairy.SideTest {
		return func(*fairy.Game, board.Side) bool { return false }
	})
	if err := oblige(r, c, capturesFirst, ""); err != nil {
		return err
	}
	return depose(r, c)
}
