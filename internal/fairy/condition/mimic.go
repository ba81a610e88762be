package condition

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy"
	"github.com/kelpie-chess/kelpie/internal/fairy/walk"
)

func init() {
	define(Definition{
		Names: same("Orphans and friends"),
		About: "An orphan moves like any enemy unit that observes it, and a friend like any unit of its own side that does. " +
			"Each passes on what it has borrowed to others of its kind. Neither promotes. Only the friend captures en passant, and neither is captured so.",
		When: withKind(walk.Orphan, walk.Friend), Examples: []string{"White O@ F@ Black O@"},
		Setup: func(r fairy.Rules, _ Stated) error {
			m := mimicry{walk.Board{Geometry: r.Geometry, FirstRankSteps: 1}}
			r.Generate(fairy.Mimicking, m.generator)
			r.See(fairy.Mimicking, m.seer)
			return nil
		},
	})
}

// mimicry holds the board on which a mimic's pawn walk also leads off the first rank.
type mimicry struct{ walk.Board }

func (m mimicry) table(g *fairy.Game, side board.Side, kind board.Kind) *walk.Table {
	if kind == board.Pawn {
		return m.Table(side, kind, nil)
	}
	return g.Table(side, kind)
}

// borrows reports whether the orphan or friend on sq may move like the kind. Those in asked have been tried.
func (m mimicry) borrows(g *fairy.Game, side board.Side, sq board.Square, mimic, kind board.Kind, asked *board.Set) bool {
	if *asked = asked.With(sq); mimic == walk.Orphan {
		side = side.Other()
	}
	for from := range g.Men(side).Without(sq).All() {
		switch unit := g.Unit(from).Kind; {
		case unit == kind && g.Sees(side, from, sq, kind, fairy.Guard):
			return true
		case unit == mimic && !asked.Has(from) && m.reaches(g, fairy.Look{By: side, From: from, Start: from, Target: sq, Level: fairy.Guard}, kind) &&
			m.borrows(g, side, from, mimic, kind, asked):
			return true
		}
	}
	return false
}

func (m mimicry) reaches(g *fairy.Game, l fairy.Look, kind board.Kind) bool {
	return slices.ContainsFunc(m.table(g, l.By, kind).Attacks(l.Start, l.Target), func(w walk.Way) bool {
		return g.IsOpen(&w) && g.Admits(l, fairy.Capture(l.From, w.To, l.Target))
	})
}

func (m mimicry) seer(next fairy.Seer) fairy.Seer {
	return func(g *fairy.Game, l fairy.Look) bool {
		if !walk.IsMimic(l.Kind) || l.Like != board.NoKind && l.Like != l.Kind {
			return next(g, l)
		}
		return slices.ContainsFunc(g.Kinds(), func(kind board.Kind) bool {
			return m.reaches(g, l, kind) && m.borrows(g, l.By, l.From, l.Kind, kind, &board.Set{})
		})
	}
}

func (m mimicry) generator(next fairy.Generator) fairy.Generator {
	return func(g *fairy.Game, side board.Side, from board.Square, mimic board.Kind, moves []fairy.Move) []fairy.Move {
		if !walk.IsMimic(mimic) {
			return next(g, side, from, mimic, moves)
		}
		start := len(moves)
		for _, kind := range g.Kinds() {
			if walk.IsMimic(kind) || !m.borrows(g, side, from, mimic, kind, &board.Set{}) {
				continue
			}
			moves = g.Walk(side, from, kind, moves)
			for _, w := range m.table(g, side, kind).From[from] {
				if move := g.MoveBy(side, from, &w); move != 0 {
					moves = append(moves, move)
				}
			}
		}
		for i := start; i < len(moves); i++ {
			if moves[i].Manner() == fairy.LongStep {
				moves[i] = moves[i].In(fairy.Ordinary)
			}
		}
		moves = fairy.Keep(moves, start, func(m fairy.Move) bool { return mimic == walk.Friend || m.Manner() != fairy.EnPassant })
		return fairy.Distinct(moves, start)
	}
}
