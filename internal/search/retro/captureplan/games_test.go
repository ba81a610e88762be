package captureplan

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove/unmovetest"
)

// eachPosition visits the positions of random games after each capture or promotion, and some of the others.
func eachPosition(games int, visit func(p *unmove.Position, a *unmove.Array)) {
	random := rand.New(rand.NewPCG(scatter.Seed(), 20))
	for i := range games {
		number := board.OrthodoxArray
		if i%2 == 1 {
			number = random.IntN(960)
		}
		array := unmove.Array(board.Array(number))
		for p, last := range unmovetest.Game(random, number, 500) {
			if last.IsCapture() || last.Promotion != board.NoKind || random.IntN(30) == 0 {
				visit(&p, &array)
			}
		}
	}
}

// verify follows each pawn through a plan, and compares the ends with the diagram.
func verify(plan Plan, p *unmove.Position) error {
	var at [2][files]board.Square
	var gone [2][files]bool
	for side := board.White; side <= board.Black; side++ {
		for home, fate := range plan.Pawns[side] {
			at[side][home], gone[side][home] = square(home, pawnRank(side)), fate.End == TakenAtHome
		}
	}
	walks := func(side board.Side, home int, to board.Square) bool {
		from := at[side][home]
		return !gone[side][home] && from%8 == to%8 && (int(to)-int(from))*side.Forward() >= 0
	}
	for _, c := range plan.Captures {
		enemy := c.Side.Other()
		if !walks(c.Side, c.Pawn, c.From) || c.Victim == board.Pawn && !walks(enemy, c.VictimPawn, c.To) {
			return fmt.Errorf("%+v cannot be played", c)
		}
		at[c.Side][c.Pawn] = c.To
		if c.Victim == board.Pawn {
			gone[enemy][c.VictimPawn] = true
		}
	}
	for side := board.White; side <= board.Black; side++ {
		var pawns uint64
		officers := 8
		for home, fate := range plan.Pawns[side] {
			if gone[side][home] != (fate.End >= TakenByPawn) || !gone[side][home] && !walks(side, home, fate.Square) {
				return fmt.Errorf("%s's pawn %d cannot end as %+v", side, home, fate)
			}
			switch fate.End {
			case Stands:
				pawns ^= bitboard.Of(fate.Square)
			case Promotes:
				officers++
			}
		}
		for _, c := range plan.Captures {
			if c.Side != side && c.Victim != board.Pawn {
				officers--
			}
		}
		if pawns != p.Units[side].Pawns || officers < bits.OnesCount64(p.Side(side)&^pawns) {
			return fmt.Errorf("%s ends with other units", side)
		}
	}
	return nil
}

func TestEveryGameHasAPlan(t *testing.T) {
	const nodes = 100_000
	positions, planned := 0, 0
	eachPosition(scatter.Count(150), func(p *unmove.Position, a *unmove.Array) {
		positions++
		plans := 0
		for plan := range Plans(p, a, nodes) {
			if err := verify(plan, p); err != nil {
				t.Fatalf("%s from %v: %v in %+v", fen.Chess.Fields(p.Setup()), a, err, plan)
			}
			plans++
			if plans == 2 || positions%10 != 0 {
				break
			}
		}
		if plans > 0 {
			planned++
		} else if reason := Refute(p, a, nodes); reason != "" {
			t.Fatalf("%s from %v: %s", fen.Chess.Fields(p.Setup()), a, reason)
		}
	})
	if planned < positions*99/100 {
		t.Errorf("only %d of %d positions have a plan", planned, positions)
	}
}
