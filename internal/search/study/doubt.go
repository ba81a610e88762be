package study

import (
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// Doubt guesses how far the hero's moves are from being the only ones that work, by one search for
// them and one for the rest. It is zero if the scores are clear. It is no evidence, and serves only to sort versions.
func (t Trial) Doubt(ctx context.Context, p *Position, given []game.Move) (doubt int, err error) {
	// These are in centipawns: the lead that parts a win from a draw, and how far from it a score is clear.
	const divide, unclearBand = 150, 150
	t.Expect(p, t.Aim, t.Hero)
	needed := divide
	if t.Aim == problem.ToDraw {
		needed = -divide
	}
	rest := slices.DeleteFunc(p.Moves(nil), func(m game.Move) bool { return slices.Contains(given, m) })
	for i, among := range [][]game.Move{given, rest} {
		if len(among) == 0 {
			continue
		}
		o, err := t.analyse(ctx, p, among, t.nodes(t.Effort))
		if err != nil {
			return 0, err
		}
		wrong := needed - o.lead*t.Hero.Forward()
		if i == 1 {
			wrong = -wrong
		}
		doubt += min(max(0, wrong+unclearBand/2), 3*unclearBand)
	}
	return doubt, nil
}
