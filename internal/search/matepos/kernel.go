package matepos

import (
	"context"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// kernel is the orthodox kernel as a game.Bounder.
type kernel struct {
	*orthodox.Game
	tracker
}

// Kernel returns g as a game.Bounder, or false if its mate positions cannot be listed or do not pay.
func Kernel(ctx context.Context, g *orthodox.Game, config Config) (game.Game, bool) {
	t, ok := newTracker(ctx, g, config)
	k := newKernel(g, t)
	return k, ok && k.pays()
}

func newKernel(g *orthodox.Game, t tracker) *kernel {
	k := &kernel{g, t}
	k.engine = k
	return k
}

func (*kernel) describe(m game.Move) orthodox.Description { return orthodox.Describe(m) }

// Clone implements game.Game.
func (k *kernel) Clone() game.Game { return newKernel(k.Game.Clone().(*orthodox.Game), k.clone()) }

// Play implements game.Game.
func (k *kernel) Play(m game.Move) {
	k.deeper(m, k.ToMove())
	k.Game.Play(m)
}

// Pass implements game.Game.
func (k *kernel) Pass() {
	k.deeper(0, k.ToMove())
	k.Game.Pass()
}

// Idle implements game.Game.
func (k *kernel) Idle() { k.Pass() }

// Undo implements game.Game.
func (k *kernel) Undo() {
	k.now--
	k.Game.Undo()
}

// Approaches implements game.Bounder. Castling, which moves two units, always passes.
func (k *kernel) Approaches(moves [2]int, buffer []game.Move) []game.Move {
	switch wanted, ok := k.wanted(k.ToMove(), moves); {
	case !ok:
		return buffer
	case wanted != nil:
		return k.MovesAmong(wanted, buffer)
	}
	return k.Moves(buffer)
}
