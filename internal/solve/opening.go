package solve

import (
	"context"
	"errors"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/game"
	"github.com/kelpie-chess/kelpie/internal/problem"
)

// Opening is a position from which the play of a part begins, for those who follow moves and do not search.
type Opening struct {
	problem.Phase
	// Array is the Chess960 array of a proof game, or -1.
	Array int
	// Play begins with the side to move in the game, after so many Passes. The options have been applied to it.
	Play   *problem.Play
	Passes int
	// Begin returns a new game. In a proof game it is a game.Destined, and a whole turn is one move.
	Begin func() game.Game
}

// Openings returns one for each phase of a part, and in a Chess960 proof game for each array.
func Openings(ctx context.Context, p *problem.Problem, part *problem.Part) (all []Opening, err error) {
	j, err := prepare(p, part, false)
	if err != nil {
		return nil, err
	}
	if j.retractors != nil {
		return nil, errors.New("the play of a retractor cannot be followed yet")
	}
	for _, phase := range j.phases {
		o := Opening{Phase: phase.Phase, Array: -1, Play: phase.play, Passes: phase.passes}
		switch {
		case phase.named != nil:
			o.Begin = func() game.Game { return phase.named.open(ctx, phase, false) }
		case j.proof == nil:
			o.Begin = func() game.Game { return phase.dress(phase.newGame(phase.setup, false)) }
		default:
			all = append(all, j.proof.openings(phase, o)...)
			continue
		}
		all = append(all, o)
	}
	return all, nil
}

func (g *proof) openings(p *phase, o Opening) (all []Opening) {
	starts := g.starts(p)
	for i := range starts {
		if g.namesArrays() {
			o.Array = g.arrays[i]
		}
		o.Begin = func() game.Game { return game.Destine(p.dress(g.newGame(p, starts, i, false)), &g.Diagram) }
		all = append(all, o)
	}
	return all
}

// Follow plays the legal move that a description stands for, or passes, and is false if there is no such move.
// What it captures may differ.
func Follow(g game.Game, m *board.Move) bool {
	if m.IsPass() {
		g.Idle()
		return true
	}
	var buffer [128]game.Move
	for _, code := range g.Moves(buffer[:0]) {
		g.Play(code)
		if last := g.Last(); last.Compare(m) == 0 && last.Wing == m.Wing {
			return true
		}
		g.Undo()
	}
	return false
}
