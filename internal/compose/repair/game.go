package repair

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
)

// The diagram of a proof game follows from its moves, so it is they that are edited.

// line lists the first game of a version.
func (v *Version) line() (moves []board.Move) {
	for next := v.plays[""]; next != nil; next = next[0].Next {
		moves = append(moves, next[0].Move)
	}
	return moves
}

// replayed returns the version that shows another game, or nil if that is illegal.
func (v *Version) replayed(o compile.Opening, moves []board.Move, change string) *Version {
	g, edited := o.Begin(), v.copy(change)
	next := new([]*problem.Node)
	first := next
	for ply := range moves {
		want := &moves[ply]
		legal := game.Describe(g, g.Moves(nil))
		// A unit that an earlier change has put elsewhere sets out from there.
		i := slices.IndexFunc(legal, func(m board.Move) bool { return m.Compare(want) == 0 })
		if i < 0 {
			i = slices.IndexFunc(legal, func(m board.Move) bool {
				return m.Piece == want.Piece && m.To == want.To && m.Promotion == want.Promotion
			})
		}
		if i < 0 || !game.Follow(g, &legal[i]) {
			return nil
		}
		*next = []*problem.Node{problem.NewNode(problem.Step{Move: legal[i], Side: g.ToMove().Other()}, ply+1)}
		next = &(*next)[0].Next
	}
	p := edited.Problem
	p.Stipulation, _ = problem.ExactGame("PG", len(moves)).Stipulation(p.Diagram.Geometry)
	if p.Stipulation == nil {
		return nil
	}
	p.Diagram, edited.plays[""], edited.cooks, edited.sameBoard = game.DiagramOf(g), *first, nil, false
	return edited
}

// gameEdits shorten the game, exchange its colours, put another move for one, or add to its end.
func (v *Version) gameEdits(ctx context.Context) iter.Seq[*Version] {
	return func(yield func(*Version) bool) {
		o, ok := v.opening(ctx)
		moves, n := v.line(), v.notation()
		offer := func(moves []board.Move, format string, args ...any) {
			if edited := v.replayed(o, moves, fmt.Sprintf(format, args...)); edited != nil {
				ok = yield(edited)
			}
		}
		name := func(ply int, m board.Move) string { return problem.PlyNumber(ply+1) + n.Move(&m) }
		for cut := len(moves) - 1; ok && cut >= max(1, len(moves)-2); cut-- {
			offer(moves[:cut], "ending before %s", name(cut, moves[cut]))
		}
		// Without one of White's moves, each side's can be played by the other.
		for ply := 0; ok && ply < len(moves); ply += 2 {
			offer(recoloured(moves, ply), "colours exchanged, without %s", name(ply, moves[ply]))
		}
		for ply := len(moves) - 2; ok && ply >= 0; ply-- {
			offer(slices.Delete(slices.Clone(moves), ply, ply+2), "without %s and %s", name(ply, moves[ply]),
				name(ply+1, moves[ply+1]))
		}
		for ply := len(moves); ok && ply >= 0; ply-- {
			g := o.Begin()
			for i := range moves[:ply] {
				game.Follow(g, &moves[i])
			}
			for _, m := range game.Describe(g, g.Moves(nil)) {
				if ok && ply == len(moves) {
					offer(append(slices.Clip(moves), m), "then %s", name(ply, m))
				} else if ok && m.Compare(&moves[ply]) != 0 {
					offer(slices.Replace(slices.Clone(moves), ply, ply+1, m), "%s for %s", name(ply, m),
						n.Move(&moves[ply]))
				}
			}
		}
	}
}

// recoloured lets Black's moves be White's and come first, and leaves out one of those that were White's.
func recoloured(moves []board.Move, dropped int) (game []board.Move) {
	var sides [2][]board.Move
	for ply, m := range moves {
		m.From, m.To, m.Piece.Side = m.From^56, m.To^56, m.Piece.Side.Opposite()
		if ply != dropped {
			sides[1-ply%2] = append(sides[1-ply%2], m)
		}
	}
	for ply := 0; ply/2 < len(sides[ply%2]); ply++ {
		game = append(game, sides[ply%2][ply/2])
	}
	return game
}
