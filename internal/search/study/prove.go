package study

import (
	"context"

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
		return Unproved, nil
	}
	return t.Value(ctx, p, t.Effort)
}

// Unproved is all that can be said without a proof or an engine.
var Unproved = Claim{Least: -1, Most: 1, Basis: "no proof, and no engine"}

// Prove tries the rules, the tables and proof numbers, the cheapest first. A search decides only whether the hero
// reaches his aim, and in it a return to one of the passed positions is a draw.
func (t Trial) Prove(ctx context.Context, p *Position, passed []game.Key) (c Claim, known bool, err error) {
	s := search{Judge: t.Judge, attacker: t.Hero, positions: t.share(fewPositions), drawn: passed}
	// Before an engine is asked, a table is built at once. Otherwise what the cache happens to hold would decide
	// which questions the engine gets, and so its scores.
	needsEngine, menAtOnce := t.needsEngine(p), quickMen
	if needsEngine && t.menToBuild(p) == builtMen {
		menAtOnce, s.builds = builtMen, func(ending) bool { return true }
	}
	if c, known, err = t.lookUp(ctx, p, menAtOnce); known || err != nil {
		return c, known, err
	}
	if t.Aim == problem.ToDraw {
		s.attacker, s.drawn = t.Hero.Other(), nil
	}
	if c, known, err = s.run(ctx, p); known || err != nil || needsEngine {
		return c, known, err
	}
	// The table of a pawn race needs those of all promotions, whereas the defender seldom needs more than a queen.
	if e := endingOf(p); e.pawns[board.White] != 0 && e.pawns[board.Black] != 0 {
		s.positions = t.share(racePositions)
		s.builds = func(e ending) bool { return !e.hasPawns() && e.counts[s.attacker.Other()][board.Queen] > 0 }
		if c, known, err = s.run(ctx, p); known || err != nil {
			return c, known, err
		}
	}
	if c, known, err = t.Proof(ctx, p); known || err != nil || t.program() != "" {
		return c, known, err
	}
	s.positions, s.builds = t.share(mostPositions), func(ending) bool { return true }
	return s.run(ctx, p)
}

func (t Trial) share(positions int64) int64 { return positions / int64(max(1, t.Effort)) }

// proveAfter is Prove for the position after a move.
func (t Trial) proveAfter(ctx context.Context, p *Position, m game.Move, passed []game.Key) (Claim, bool, error) {
	p.Play(m)
	defer p.Undo()
	return t.Prove(ctx, p, passed)
}

// otherBySearch returns one of some moves of the hero that works, or else one that is not proved to fail.
func (t Trial) otherBySearch(
	ctx context.Context, p *Position, among []game.Move, passed []game.Key,
) (other Answer, found bool, err error) {
	for _, m := range among {
		switch c, known, err := t.proveAfter(ctx, p, m, passed); {
		case err != nil:
			return other, false, err
		case known && c.Achieves(t.Aim, t.Hero):
			return Answer{m, c}, true, nil
		case !known && !found:
			// The test stays open, so the other moves get only a short search.
			other, found, t.Effort = Answer{m, Unproved}, true, Glance
		}
	}
	return other, found, nil
}

// other returns one of some moves of the hero that works or may, with a proof if there is one.
func (t Trial) other(
	ctx context.Context, p *Position, among []game.Move, passed []game.Key,
) (other Answer, found bool, err error) {
	if t.program() == "" {
		return t.otherBySearch(ctx, p, among, passed)
	}
	if other, found, err = t.otherByEngine(ctx, p, among, passed); !found {
		return other, false, err
	}
	c, known, err := t.proveAfter(ctx, p, other.Move, passed)
	if known && c.Achieves(t.Aim, t.Hero) {
		other.Claim = c
	}
	return other, true, err
}

// refutationBySearch returns a move of the defender after which the hero is proved to fail, or zero.
func (t Trial) refutationBySearch(ctx context.Context, p *Position) (game.Move, error) {
	for _, t.Effort = range []Effort{Glance, t.Effort} {
		for _, m := range p.Moves(nil) {
			if c, known, err := t.proveAfter(ctx, p, m, nil); err != nil || known && !c.Achieves(t.Aim, t.Hero) {
				return m, err
			}
		}
	}
	return 0, nil
}
