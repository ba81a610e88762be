package study

import (
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// Trial is the test of one move in a line of a study.
type Trial struct {
	*Judge
	Aim    problem.Study
	Hero   board.Side
	Effort Effort
}

// Answer is a move with the claim of the position after it.
type Answer struct {
	Move game.Move
	Claim
}

// Refutation returns the defender's move that does best, in a position where the hero fails.
func (t Trial) Refutation(ctx context.Context, p *Position) (game.Move, error) {
	if m, err := t.refutationBySearch(ctx, p); m != 0 || err != nil || !p.CanMove() || t.program() == "" {
		return m, err
	}
	_, best, err := t.Best(ctx, p, nil, t.Effort)
	return best, err
}

// Others returns the hero's moves, besides those given, that work or may.
// Of those that no table has it gives at most one.
// A win that only loses time is left out: the defender can force play back to one of the positions that the line has
// passed.
func (t Trial) Others(
	ctx context.Context, p *Position, given []game.Move, passed []game.Key,
) (others []Answer, err error) {
	var unknown []game.Move
	for _, m := range p.Moves(nil) {
		if slices.Contains(given, m) {
			continue
		}
		p.Play(m)
		c, known, err := t.Proof(ctx, p)
		if known && c.Achieves(t.Aim, t.Hero) && !t.losesTime(ctx, p, passed) {
			others = append(others, Answer{m, c})
		} else if !known && !t.canReturn(p, passed) {
			unknown = append(unknown, m)
		}
		p.Undo()
		if err != nil {
			return nil, err
		}
	}
	other, found, err := t.other(ctx, p, unknown, passed)
	if found {
		others = append(others, other)
	}
	return others, err
}

// canReturn reports whether the defender can go back at once, which spoils nothing in a win.
func (t Trial) canReturn(p *Position, passed []game.Key) bool {
	return t.Aim == problem.ToWin && slices.ContainsFunc(p.Moves(nil), func(m game.Move) bool {
		p.Play(m)
		defer p.Undo()
		return slices.Contains(passed, p.Key())
	})
}

// losesTime looks so many moves ahead, among the moves that tables show to win.
func (t Trial) losesTime(ctx context.Context, p *Position, passed []game.Key) bool {
	const moves = 4
	budget := 5_000
	var forced func(depth int, passed []game.Key) bool
	forced = func(depth int, passed []game.Key) bool {
		return depth > 0 && slices.ContainsFunc(p.Moves(nil), func(defence game.Move) bool {
			p.Play(defence)
			defer p.Undo()
			if slices.Contains(passed, p.Key()) {
				return true
			}
			further := append(slices.Clip(passed), p.Key())
			return depth > 1 && !slices.ContainsFunc(p.Moves(nil), func(m game.Move) bool {
				p.Play(m)
				defer p.Undo()
				budget--
				c, known, _ := t.Proof(ctx, p)
				return !known || budget < 0 || c.Achieves(t.Aim, t.Hero) && !forced(depth-1, further)
			})
		})
	}
	return t.Aim == problem.ToWin && forced(moves, passed)
}
