package condition

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

var idPepo = id("Pepo")

func init() {
	define(forEachSide(
		Names{"WhiteSuperTransmutingKing", "WeisserSuperTransmutierenderKoenig", "BlancSuperRoiTransmute"},
		Names{"BlackSuperTransmutingKing", "SchwarzerSuperTransmutierenderKoenig", "NoirSuperRoiTransmute"},
		Definition{
			About: "SIDE must answer a check by moving the king with the walk of a unit that attacks it, " +
				"and is mated if there is no such move. " +
				"The king then becomes an ordinary unit of that kind for good. " +
				"While in check it checks by those walks instead of its own.",
			Setup: func(r fairy.Rules, c Stated) error {
				r.KingsMayFall = true
				r.List(fairy.TransmutedKings, func(next fairy.Lister) fairy.Lister {
					return onlyAbdications(next, c.with(idPepo))
				})
				r.Generate(fairy.TransmutedKings, abdications)
				r.See(fairy.TransmutedKings, kingsWalks{replaces: true}.seer)
				r.OnMoveOf(board.Royal, fairy.VictimStored, abdicate)
				return nil
			},
		})...)
}

// onlyAbdications leaves a side only the moves of its king while that is attacked. In Pepo a single attack
// paralyses the king but is no check, so the other units stay free.
func onlyAbdications(next fairy.Lister, pepo bool) fairy.Lister {
	return func(g *fairy.Game, side board.Side, moves []fairy.Move) []fairy.Move {
		var room fewKinds
		if king := g.King(side); king != board.NoSquare &&
			len(observingWalks(g, side.Other(), king, fairy.Threat, room[:0])) > 0 && (!pepo || g.InCheck(side)) {
			return g.UnitMoves(side, king, moves)
		}
		return next(g, side, moves)
	}
}

// abdications gives the moves of a king in check, each with its walk as the extra byte.
func abdications(next fairy.Generator) fairy.Generator {
	return func(g *fairy.Game, side board.Side, from board.Square, own board.Kind, moves []fairy.Move) []fairy.Move {
		var room fewKinds
		kinds := room[:0]
		if g.Unit(from).IsRoyal() {
			kinds = observingWalks(g, side.Other(), from, fairy.Threat, kinds)
		}
		if len(kinds) == 0 {
			return next(g, side, from, own, moves)
		}
		for _, kind := range kinds {
			start := len(moves)
			moves = next(g, side, from, kind, moves)
			for i := start; i < len(moves); i++ {
				if moves[i].Manner() < fairy.Castling {
					moves[i] = moves[i].WithExtra(uint8(kind))
				}
			}
		}
		return moves
	}
}

func abdicate(g *fairy.Game) bool {
	if p := &g.Played; p.Unit.IsRoyal() && p.Manner() < fairy.Castling && p.Extra() != 0 && p.At != board.NoSquare {
		// As a choice the kind tells apart the moves that two walks have in common.
		u := g.Unit(p.At).As(g.ChooseKind([]board.Kind{board.Kind(p.Extra())}))
		g.SetAside()
		u.Attributes &^= board.Royal
		g.Change(p.At, u, board.NewKind)
	}
	return true
}
