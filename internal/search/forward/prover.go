package forward

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// Prover says of one position of a game after another whether a play has a solution. One goroutine uses it.
type Prover struct {
	searcher
	plan *plan
}

// NewProver returns a prover for positions of g in which that side is to move. Provers of one play may share
// a table, which may be nil. After halt is set the answers mean nothing.
func NewProver(g game.Game, play *problem.Play, toMove board.Side, t *transposition.Table, halt *poll.Flag) *Prover {
	return &Prover{loneSearcher(g, play, t, halt), new(compiler).compile(play, toMove, true)}
}

// loneSearcher returns a searcher without options, for one thread.
func loneSearcher(g game.Game, play *problem.Play, t *transposition.Table, halt *poll.Flag) searcher {
	s := searcher{options: new(problem.Options), table: t, halt: halt, killers: make([]game.Move, play.Depth()+1)}
	s.use(g)
	return s
}

// Holds judges the present position.
func (p *Prover) Holds() bool { return p.holds(p.plan) }
