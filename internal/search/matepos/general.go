package matepos

import (
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// general is the general engine as a game.Bounder.
type general struct {
	fairy.Tuned
	tracker
	// Both are those of the diagram.
	unmoved  uint64
	mobility [2]int
}

// General returns g as a game.Bounder, or false if its mate positions cannot be listed. But for the holes in its board,
// g must play as the kernel does from start.
func General(ctx context.Context, g fairy.Tuned, start *orthodox.Game, config Config) (game.Game, bool) {
	t, ok := newTracker(ctx, g, config)
	if !ok {
		return nil, false
	}
	for sq := range g.Holes.All() {
		t.holes |= bitboard.Of(uint(sq))
	}
	bounded := &general{g, t, start.Unmoved(0), start.Mobility(0)}
	bounded.engine = bounded
	return bounded, bounded.pays()
}

func (g *general) Unmoved(int) uint64 { return g.unmoved }

func (g *general) Mobility(int) [2]int { return g.mobility }

// The tracker gets each move with the kind that arrives, in place of the extra byte. Castling keeps its wing there.
func (g *general) describe(code game.Move) orthodox.Description {
	m := fairy.Move(code)
	if m.Manner() != fairy.Castling {
		return orthodox.Description{
			From: uint(m.From()), To: uint(m.To()), Victim: uint(m.Victim()), Kind: board.Kind(m.Extra()),
		}
	}
	side := board.White
	if m.From() >= 56 {
		side = board.Black
	}
	kingFrom, kingTo, rookFrom, _ := g.CastlingSquares(side, board.Wing(m.Extra()))
	return orthodox.Description{From: uint(kingFrom), To: uint(kingTo), Victim: uint(rookFrom), Kind: board.King}
}

// Clone implements game.Game.
func (g *general) Clone() game.Game {
	c := &general{g.Tuned.Clone().(fairy.Tuned), g.clone(), g.unmoved, g.mobility}
	c.engine = c
	return c
}

// Play implements game.Game.
func (g *general) Play(code game.Move) {
	side, m := g.ToMove(), fairy.Move(code)
	g.Tuned.Play(code)
	if m.Manner() != fairy.Castling {
		m = m.WithExtra(uint8(g.Unit(m.To()).Kind))
	}
	g.deeper(game.Move(m), side)
}

// Pass implements game.Game.
func (g *general) Pass() {
	g.deeper(0, g.ToMove())
	g.Tuned.Pass()
}

// Idle implements game.Game.
func (g *general) Idle() {
	g.deeper(0, g.ToMove())
	g.Tuned.Idle()
}

// Undo implements game.Game.
func (g *general) Undo() {
	g.now--
	g.Tuned.Undo()
}

// Approaches implements game.Bounder. Castling, which moves two units, always passes.
func (g *general) Approaches(moves [2]int, buffer []game.Move) []game.Move {
	wanted, ok := g.wanted(g.ToMove(), moves)
	if !ok {
		return buffer
	}
	all := g.Moves(buffer)
	kept := slices.DeleteFunc(all[len(buffer):], func(code game.Move) bool {
		m := fairy.Move(code)
		return wanted != nil && m.Manner() != fairy.Castling && wanted[m.From()&63]&bitboard.Of(uint(m.To())) == 0
	})
	return all[:len(buffer)+len(kept)]
}
