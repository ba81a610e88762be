package solve

import (
	"context"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/search/retro/standing"
)

// ThoroughFaultOf is FaultOf for a retro in chess or Chess960. It may take seconds.
func ThoroughFaultOf(ctx context.Context, d *board.Diagram, c problem.Conditions, toMove board.Side) string {
	j, p := judgeOf(c, &board.Setup{Diagram: *d, ToMove: toMove}, false)
	if j == nil {
		return ""
	}
	j.DeadRule = false
	j.BeThorough()
	return j.Refute(ctx, &p)
}

// HasGame reports whether a game of chess or Chess960 is found that leads to a diagram.
func HasGame(ctx context.Context, d *board.Diagram, c problem.Conditions, toMove board.Side) bool {
	j, p := judgeOf(c, &board.Setup{Diagram: *d, ToMove: toMove}, false)
	return j != nil && j.Position(ctx, &p).Standing == standing.Possible
}
