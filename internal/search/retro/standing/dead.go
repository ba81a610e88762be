package standing

import (
	"context"
	"iter"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/dead"
)

// deadNodes is the budget for one question whether a position is dead.
const deadNodes = 10_000

var standingsOfLife = map[dead.Status]Standing{dead.Unknown: Open, dead.Alive: Possible, dead.Dead: Impossible}

// life says whether a mate is possible from a position with just the rights that it demands.
// Without the dead rule every position counts as alive.
func (j *Judge) life(ctx context.Context, p *unmove.Position) Standing {
	if !j.DeadRule {
		return Possible
	}
	s, isKnown := j.lives[*p]
	if isKnown {
		return s
	}
	both := dead.Question{Sides: []board.Side{board.White, board.Black}, Positions: deadNodes}
	if v, err := dead.Judge(ctx, p.Setup(), both); err == nil {
		s = standingsOfLife[v.Status()]
	}
	j.lives[*p] = s
	return s
}

// living yields the position before the last move, with each set of rights under which it is neither dead nor refuted,
// and whether it is then proved alive. More rights never make a position dead, so the least will do if it is alive.
func (j *Judge) living(ctx context.Context, p, before *unmove.Position) iter.Seq2[unmove.Position, bool] {
	return func(yield func(unmove.Position, bool) bool) {
		if j.life(ctx, p) == Possible || j.life(ctx, before) == Possible {
			yield(*before, true)
			return
		}
		for _, with := range j.withRights(before) {
			if j.fault(ctx, &with) != "" {
				continue
			}
			if s := j.life(ctx, &with); s != Impossible && !yield(with, s == Possible) {
				return
			}
		}
	}
}

// withRights returns a position with each set of further rights that its units allow, beginning with none.
func (j *Judge) withRights(p *unmove.Position) []unmove.Position {
	all := []unmove.Position{*p}
	for _, c := range j.Castlings(p) {
		for _, with := range all {
			with.Unmoved |= c.Units
			if !slices.Contains(all, with) &&
				slices.ContainsFunc(j.arrays, func(a unmove.Array) bool { return a.Fits(&with) }) {
				all = append(all, with)
			}
		}
	}
	if p.Stepped != 0 {
		return all
	}
	castlings := all
	for pawn := range bitboard.Squares(Steppers(p)) {
		for _, with := range castlings {
			with.Stepped = bitboard.Of(pawn)
			all = append(all, with)
		}
	}
	return all
}
