package repair

import (
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
)

// openings returns those of a twin, with the rights under which it is tested.
func (t *tester) openings(ctx context.Context, v *Version, part *problem.Part) ([]compile.Opening, error) {
	if o, ok := t.quickOpening(v, part); ok {
		return []compile.Opening{o}, nil
	}
	return compile.Openings(ctx, t.ByCodex(ctx, v.played(), part), part)
}

// quickOpening puts the diagram into a phase that is compiled only once. It does so in orthodox chess without castling.
// It leaves out any right to capture en passant at once. Where the intended play begins with other moves that are
// freely chosen, such a right could only add a solution, or by the reflex condition take all away.
func (t *tester) quickOpening(v *Version, part *problem.Part) (o compile.Opening, ok bool) {
	p, d := v.Problem, &part.Diagram
	options := &p.Options
	needsRights := func(m *problem.Node) bool { return m.IsEnPassant() || m.Role == problem.Defend }
	if !part.Conditions.IsEmpty() || d.Geometry != board.Orthodox || !compile.AllOrthodox(d) || mayCastle(d) ||
		compile.CheckKings(d, [2]bool{}) != nil || options.Duplex || options.Codex || options.EnPassant != nil ||
		options.WhiteToPlay || p.Twins != nil && part.Stipulation != p.Stipulation ||
		slices.ContainsFunc(v.plays[part.Label], needsRights) {
		return o, false
	}
	model := t.phases[part.Stipulation.Text]
	if model == nil {
		twin, err := compile.TwinOf(check.Alone(p, part), part)
		if err != nil || len(twin.Phases) != 1 || twin.ProofGame != nil {
			return o, false
		}
		model = twin.Phases[0]
		t.phases[part.Stipulation.Text] = model
	}
	phase := *model
	phase.Setup = &board.Setup{Diagram: *d, ToMove: model.Setup.ToMove}
	g := phase.Begin(false)
	o = phase.Opening()
	o.Begin = func() game.Game { return g } // a follower leaves it as it finds it
	return o, !g.InCheck(g.ToMove().Other()) && phase.Play.Form == problem.Branch
}

func mayCastle(d *board.Diagram) bool {
	c := board.OrthodoxCastling(d)
	return c.Allows(board.White, board.KingSide) || c.Allows(board.White, board.QueenSide) ||
		c.Allows(board.Black, board.KingSide) || c.Allows(board.Black, board.QueenSide)
}
