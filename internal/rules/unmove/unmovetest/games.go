// Package unmovetest plays random games, on whose positions the retro packages are tested.
package unmovetest

import (
	"iter"
	"math/rand/v2"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

// style gives the weights of the sorts of moves in a random game.
type style struct {
	pawnStep, pawnCapture, officerCapture, castlingUnit, invasion float64
	// idle holds the pawns that seldom leave home, and crowded the squares to which both sides are drawn.
	idle, crowded uint64
}

func randomStyle(rng *rand.Rand) style {
	const homes = bitboard.Rank1<<8 | bitboard.Rank8>>8
	pick := func(weights ...float64) float64 { return weights[rng.IntN(len(weights))] }
	s := style{pick(0.01, 0.1, 1, 5), pick(0.05, 1, 50), pick(1e-6, 1e-6, 0.02, 1), pick(1e-6, 1), pick(1, 8), 0, 0}
	for range rng.IntN(5) {
		s.idle |= rng.Uint64() & homes
	}
	if rng.IntN(3) == 0 {
		corner := uint64(0x1f1f) << (3 * rng.IntN(2))
		s.crowded = corner << (48 * rng.IntN(2))
	}
	return s
}

func (s style) weight(p *unmove.Position, m game.Move) float64 {
	d := orthodox.Describe(m)
	from := bitboard.Of(d.From)
	isPawn := p.Of(p.ToMove, board.Pawn)&from != 0
	switch captures := p.Side(p.ToMove.Other())&bitboard.Of(d.Victim) != 0; {
	case isPawn && s.idle&from != 0:
		return 1e-6
	case isPawn && captures:
		return s.pawnCapture
	case isPawn:
		return s.pawnStep
	case captures:
		return s.officerCapture
	case p.Unmoved&from != 0:
		return s.castlingUnit
	case s.crowded&bitboard.Of(d.To) != 0:
		return 300
	case (int(d.To/8)-int(d.From/8))*p.ToMove.Forward() > 0:
		return s.invasion
	}
	return 1
}

// Game yields each position of a random game from a Chess960 array, with all its rights, and the move that led to it.
// Games differ much in how often they capture, promote and leave units at home.
func Game(rng *rand.Rand, array, plies int) iter.Seq2[unmove.Position, board.Move] {
	return func(yield func(unmove.Position, board.Move) bool) {
		s, start := randomStyle(rng), board.Start(array)
		g, _ := orthodox.New(start)
		p, _ := unmove.PositionOf(start)
		for ply := 0; ply < plies && g.CanMove(); ply++ {
			var chosen game.Move
			total := 0.0
			for _, m := range g.Moves(nil) {
				weight := s.weight(&p, m)
				total += weight
				if rng.Float64()*total < weight {
					chosen = m
				}
			}
			g.Play(chosen)
			last, unmoved := g.Last(), p.Unmoved
			p, _ = unmove.PositionOf(&board.Setup{Diagram: game.DiagramOf(g), ToMove: g.ToMove()})
			p.Unmoved = unmoved &^ bitboard.Of(last.From) &^ bitboard.Of(last.To)
			if last.Castles || last.Piece.Kind == board.King {
				p.Unmoved &^= bitboard.Rank1 << (56 * int(last.Piece.Side))
			}
			if last.Piece.Kind == board.Pawn && last.From^last.To == 16 {
				p.Stepped = bitboard.Of(last.To)
			}
			if !yield(p, last) {
				return
			}
		}
	}
}
