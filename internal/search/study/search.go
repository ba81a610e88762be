package study

import (
	"cmp"
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/search/proofnumber"
)

// search asks by proof numbers whether the attacker wins. Endless play is a draw, so he fails if the defender can keep
// play within a closed set of positions, as by a perpetual check.
type search struct {
	*Judge
	attacker  board.Side
	positions int64
	// builds says which tables of four men are built if they are missing. It is nil for none.
	builds func(ending) bool
	// drawn holds positions that the attacker must avoid.
	drawn []game.Key

	missing map[ending]bool
}

// bytesPerPosition is about what the graph takes for one, with its edges.
const bytesPerPosition = 200

func (s search) run(ctx context.Context, p *Position) (c Claim, known bool, err error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	s.missing = map[ending]bool{}
	at := *p
	at.Game, at.played, at.rights = p.Clone(), slices.Clone(p.played), slices.Clone(p.rights)
	oracle := func(game.Game) (board.Side, bool) {
		winner, known, err := s.winner(ctx, &at)
		if err != nil {
			fail(err)
		}
		return winner, known
	}
	graph := proofnumber.New(ctx, &at, min(s.positions*bytesPerPosition, s.Memory/4), oracle)
	wins, known := graph.WinsAtStart(s.attacker)
	if !known {
		return c, false, context.Cause(ctx)
	}
	c = proof(s.attacker, "search")
	if !wins {
		defender := s.attacker.Other().Forward()
		c.Least, c.Most = min(0, defender), max(0, defender)
	}
	return c, true, nil
}

// winner may give a draw for a position that the attacker loses, since the graph is asked only whether he wins.
func (s *search) winner(ctx context.Context, p *Position) (winner board.Side, known bool, err error) {
	e := endingOf(p)
	if !e.mayMate(s.attacker) || slices.Contains(s.drawn, p.Key()) {
		return board.Neutral, true, nil
	}
	most := s.menInOwnTables()
	if s.syzygy != nil {
		most = max(most, s.syzygy.MostMen)
	}
	if e.men[board.White]+e.men[board.Black] > most || s.missing[e] || mayCastle(&p.rights[len(p.rights)-1]) {
		return board.Neutral, false, nil
	}
	menToBuild := quickMen
	if s.builds != nil && s.builds(e) {
		menToBuild = builtMen
	}
	c, known, err := s.lookUp(ctx, p, menToBuild)
	s.missing[e] = !known
	return winners[cmp.Or(c.Least, c.Most)], known, err
}
