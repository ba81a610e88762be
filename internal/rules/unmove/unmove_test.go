package unmove_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

func positionOf(g game.Game) unmove.Position {
	p, _ := unmove.PositionOf(&board.Setup{Diagram: game.DiagramOf(g), ToMove: g.ToMove()})
	return p
}

func isSame(a, b board.Move) bool {
	return a.Compare(&b) == 0 && a.Castles == b.Castles && a.Captured == b.Captured &&
		(!a.IsCapture() || a.CapturedOn == b.CapturedOn)
}

// leadsTo reports whether the kernel can play the move, and gets that position.
func leadsTo(before unmove.Position, m board.Move, after unmove.Position) bool {
	g, _ := orthodox.New(before.Setup())
	return slices.ContainsFunc(g.Moves(nil), func(code game.Move) bool {
		g.Play(code)
		defer g.Undo()
		return isSame(g.Last(), m) && positionOf(g) == after
	})
}

func TestUnmovesHoldTheLastMoveAndAllReplay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var castlings, enPassant, promotions int
	for range 150 {
		number := random.IntN(960)
		arrays := unmove.ArraysNumbered(number, random.IntN(960))
		g, _ := orthodox.New(board.Start(number))
		for ply := 0; ply < 160 && g.CanMove(); ply++ {
			moves, side := g.Moves(nil), g.ToMove()
			g.Play(moves[random.IntN(len(moves))])
			last, p := g.Last(), positionOf(g)
			unmoves := p.Unmoves(arrays, nil)
			if !slices.ContainsFunc(unmoves, func(u unmove.Unmove) bool { return isSame(u.Move(side), last) }) {
				t.Fatalf("%+v is not taken back in %+v", last, p)
			}
			if u, found := p.QuietUnmove(); found && !slices.Contains(unmoves, u) {
				t.Fatalf("%+v is no unmove of %+v", u, p)
			}
			for i, u := range unmoves {
				switch {
				case u.Castles:
					castlings++
				case u.EnPassant:
					enPassant++
				case u.Promotion != board.NoKind && i%10 == 0:
					promotions++
				case i%100 != ply%100:
					continue
				}
				if !leadsTo(p.Before(u), u.Move(side), p) {
					t.Fatalf("%+v does not lead to %+v", u, p)
				}
			}
		}
	}
	if min(castlings, enPassant, promotions) < 20 {
		t.Errorf("only %d castlings, %d captures en passant and %d promotions", castlings, enPassant, promotions)
	}
}
