package study

import (
	"context"
	"fmt"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// The budgets of a search, in positions: before a table is built or the engine is asked, with the tables of a pawn
// race, and where there is no engine.
const (
	fewPositions  = 10_000
	racePositions = 100_000
	mostPositions = 1_000_000
)

// Decide says whether the hero reaches his aim: by a proof if one is found, and else by the engine if there is one.
func (t Trial) Decide(ctx context.Context, p *Position) (Claim, error) {
	if c, known, err := t.Prove(ctx, p, nil); known || err != nil {
		return c, err
	}
	if t.program() == "" {
		return unproved(), nil
	}
	return t.Value(ctx, p, t.Effort)
}

func unproved() Claim {
	return Claim{Least: -1, Most: 1, Basis: fmt.Sprintf("no proof within %d positions, and no engine", mostPositions)}
}

// Prove tries the rules, the tables and proof numbers, the cheapest first. A search decides only whether the hero
// reaches his aim, and in it a return to one of the passed positions is a draw.
func (t Trial) Prove(ctx context.Context, p *Position, passed []game.Key) (c Claim, known bool, err error) {
	if c, known, err = t.lookUp(ctx, p, quickMen); known || err != nil {
		return c, known, err
	}
	s := search{Judge: t.Judge, attacker: t.Hero, positions: fewPositions / int64(max(1, t.Effort)), drawn: passed}
	if t.Aim == problem.ToDraw {
		s.attacker, s.drawn = t.Hero.Other(), nil
	}
	if c, known, err = s.run(ctx, p); known || err != nil || t.menToBuild(p) < builtMen {
		return c, known, err
	}
	// The table of a pawn race needs those of all promotions, whereas the defender seldom needs more than a queen.
	if e := endingOf(p); e.pawns[board.White] != 0 && e.pawns[board.Black] != 0 {
		s.positions = racePositions
		s.builds = func(e ending) bool { return !e.hasPawns() && e.counts[s.attacker.Other()][board.Queen] > 0 }
		if c, known, err = s.run(ctx, p); known || err != nil {
			return c, known, err
		}
	}
	if c, known, err = t.Proof(ctx, p); known || err != nil || t.program() != "" {
		return c, known, err
	}
	s.positions, s.builds = mostPositions, func(ending) bool { return true }
	return s.run(ctx, p)
}
