package captureplan

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

// style gives the weights of the sorts of moves in a random game.
type style struct {
	pawnStep, pawnCapture, officerCapture, castlingUnit float64
	// idle holds the pawns that seldom leave home.
	idle uint64
}

func randomStyle(random *rand.Rand) style {
	pick := func(weights ...float64) float64 { return weights[random.IntN(len(weights))] }
	s := style{pick(0.1, 1, 5), pick(0.05, 1, 50), pick(1e-6, 1e-6, 0.02, 1), pick(1e-6, 1), 0}
	if random.IntN(2) == 0 {
		s.idle = random.Uint64() & (rankSquares(1) | rankSquares(6))
	}
	return s
}

func (s style) weight(p *unmove.Position, m game.Move) float64 {
	d := orthodox.Describe(m)
	isPawn := p.Of(p.ToMove, board.Pawn)&bitboard.Of(d.From) != 0
	switch captures := p.Side(p.ToMove.Other())&bitboard.Of(d.Victim) != 0; {
	case s.idle&bitboard.Of(d.From) != 0 && isPawn:
		return 1e-6
	case isPawn && captures:
		return s.pawnCapture
	case isPawn:
		return s.pawnStep
	case captures:
		return s.officerCapture
	case p.Unmoved&bitboard.Of(d.From) != 0:
		return s.castlingUnit
	}
	return 1
}

// eachPosition visits the positions of random games after each capture or promotion, and some of the others.
func eachPosition(games int, visit func(p *unmove.Position, a *unmove.Array)) {
	random := rand.New(rand.NewPCG(scatter.Seed(), 20))
	for i := range games {
		number := board.OrthodoxArray
		if i%2 == 1 {
			number = random.IntN(960)
		}
		array, s, start := unmove.Array(board.Array(number)), randomStyle(random), board.Start(number)
		g, _ := orthodox.New(start)
		p, _ := unmove.PositionOf(start)
		for ply := 0; ply < 500 && g.CanMove(); ply++ {
			var chosen game.Move
			total := 0.0
			for _, m := range g.Moves(nil) {
				weight := s.weight(&p, m)
				total += weight
				if random.Float64()*total < weight {
					chosen = m
				}
			}
			g.Play(chosen)
			last, unmoved := g.Last(), p.Unmoved
			p, _ = unmove.PositionOf(&board.Setup{Diagram: game.DiagramOf(g), ToMove: g.ToMove()})
			p.Unmoved = unmoved &^ bitboard.Of(last.From) &^ bitboard.Of(last.To)
			if last.Castles || last.Piece.Kind == board.King {
				p.Unmoved &^= rankSquares(lastRank(p.ToMove))
			}
			if last.Piece.Kind == board.Pawn && last.From^last.To == 16 {
				p.Stepped = bitboard.Of(last.To)
			}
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
