package legality_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/retro/legality"
)

// styles rate moves. A game plays the best of a few random ones.
var styles = []func(m *board.Move) int{
	func(*board.Move) int { return 0 },
	// Pawns make all captures, which makes their count tight.
	func(m *board.Move) int { return count(m.Piece.Kind == board.Pawn) - count(m.IsCapture()) },
	func(m *board.Move) int { return count(m.IsCapture()) + count(m.Castles) },
	// All crowd round White's pawns, which seldom move. That makes cages.
	func(m *board.Move) int {
		return int(m.From/8) - int(m.To/8) - 3*count(m.Piece.Is(board.White, board.Pawn)) - 2*count(m.IsCapture())
	},
	// Kings go behind the enemy's pawns, and the officers are taken.
	func(m *board.Move) int {
		advance := (int(m.To/8) - int(m.From/8)) * m.Piece.Side.Forward()
		return 2*advance*count(m.Piece.Kind == board.King) - count(m.Piece.Kind == board.Pawn) +
			count(m.IsCapture() && m.Captured.Kind != board.Pawn)
	},
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// positionOf returns the position with all the rights that it has.
func positionOf(g *orthodox.Game) unmove.Position {
	p, _ := unmove.PositionOf(&board.Setup{Diagram: game.DiagramOf(g), ToMove: g.ToMove()})
	for side := board.White; side <= board.Black; side++ {
		if own := g.Unmoved(0) & p.Side(side); own&p.Units[side].King != 0 && own != p.Units[side].King {
			p.Unmoved |= own
		}
	}
	if last := g.Last(); last.Piece.Kind == board.Pawn && last.From^last.To == 16 {
		p.Stepped = bitboard.Of(last.To)
	}
	return p
}

// playGame judges each position of a random game, and the true last move with just what it demands.
func playGame(t *testing.T, random *rand.Rand, r *legality.Reasoner, arrays unmove.Arrays, number, plies int) {
	g, _ := orthodox.New(board.Start(number))
	rate, tries := styles[random.IntN(len(styles))], 2+random.IntN(12)
	for ply := 0; ply < plies && g.CanMove(); ply++ {
		moves, side := g.Moves(nil), g.ToMove()
		described, pick := game.Describe(g, moves), random.IntN(len(moves))
		for range tries {
			if other := random.IntN(len(moves)); rate(&described[other]) > rate(&described[pick]) {
				pick = other
			}
		}
		g.Play(moves[pick])
		p, last := positionOf(g), g.Last()
		if fault := r.Examine(t.Context(), &p); fault != (legality.Fault{}) {
			t.Fatalf("array %d: %s, unmoved %x: %s", number, scatter.Describe(g), p.Unmoved, fault)
		}
		unmoves := p.Unmoves(arrays, nil)
		i := slices.IndexFunc(unmoves, func(u unmove.Unmove) bool {
			m := u.Move(side)
			return m.Compare(&last) == 0 && m.Castles == last.Castles && m.Captured == last.Captured &&
				m.IsEnPassant() == last.IsEnPassant()
		})
		if i < 0 {
			t.Fatalf("array %d: %s: the last move is missing", number, scatter.Describe(g))
		}
		if before := p.Before(unmoves[i]); r.Examine(t.Context(), &before) != (legality.Fault{}) {
			t.Fatalf("array %d: %s: the last move is excluded", number, scatter.Describe(g))
		}
	}
}

// Each unit of KELPIE_SCALE plays 40 games.
func TestNoPositionOfAGameIsIllegal(t *testing.T) {
	for share := range uint64(4) {
		t.Run(fmt.Sprint(share), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(scatter.Seed(), share))
			for i := range scatter.Count(10) {
				numbers := []int{board.OrthodoxArray}
				if i%2 == 1 {
					numbers[0] = random.IntN(board.Arrays)
				}
				if i%10 == 9 {
					numbers = append(numbers, random.IntN(board.Arrays))
				}
				arrays := unmove.ArraysNumbered(numbers...)
				plies := []int{12, 40, 80, 150, 400}[random.IntN(5)]
				playGame(t, random, legality.New(arrays), arrays, numbers[0], plies)
			}
		})
	}
}
