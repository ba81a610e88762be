package solve

import (
	"github.com/kelpie-chess/kelpie/internal/game"
	"github.com/kelpie-chess/kelpie/internal/problem"
	"github.com/kelpie-chess/kelpie/internal/proofgame"
	"github.com/kelpie-chess/kelpie/internal/solo"
)

// withSolos sharpens the bound of a charted game in which the sides just alternate.
func (f *finder) withSolos(g game.Destined, play *problem.Play) game.Destined {
	charted, ok := g.(*proofgame.Charted)
	if !ok || f.table == nil || !isGame(play) || f.phase.Set || f.phase.passes > 0 {
		return g
	}
	return solo.Bound(f.ctx, charted, solo.Question{
		Chart: charted.Chart, Diagram: &f.proof.Diagram, Plies: play.Length, Facts: f.table, Eager: f.Eager,
	})
}
