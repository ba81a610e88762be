package theme

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// The themes of studies. A mutual zugzwang is found by the test of the study, which knows the results.
const (
	Domination     = "domination"
	MutualZugzwang = "mutual-zugzwang"
)

func init() { define(Theme{Name: Domination}, Theme{Name: MutualZugzwang}) }

// A piece is dominated if it has several squares and is lost on each, and any other move loses material too. It is lost
// if a few checks and captures win it with a gain of two pawns, or mate.

const forcingMoves, leastGain = 3, 2

var worth = map[board.Kind]int{board.Pawn: 1, board.Knight: 3, board.Bishop: 3, board.Rook: 5, board.Queen: 9}

// hunt is the pursuit of one piece. Gain counts the hunter's material since it began.
type hunt struct{ game.Game }

type chase struct {
	// prey is NoSquare once it is captured.
	prey board.Square
	gain int
}

// after plays a move, and returns how the chase then stands.
func (h hunt) after(m game.Move, c chase, sign int) (chase, board.Move) {
	h.Play(m)
	last := h.Last()
	c.gain += sign * worth[last.Captured.Kind]
	if last.Promotion != board.NoKind {
		c.gain += sign * (worth[last.Promotion] - 1)
	}
	if last.IsCapture() && last.CapturedOn == c.prey {
		c.prey = board.NoSquare
	} else if last.From == c.prey {
		c.prey = last.To
	}
	return c, last
}

// wins returns the hunter's first move that wins the piece, or zero.
func (h hunt) wins(c chase, moves int) game.Move {
	inCheck := h.InCheck(h.ToMove())
	for _, m := range h.Moves(nil) {
		next, last := h.after(m, c, 1)
		won := (inCheck || last.IsCapture() || h.InCheck(h.ToMove())) && (moves > 1 || next.prey == board.NoSquare) &&
			h.isLost(next, moves-1)
		h.Undo()
		if won {
			return m
		}
	}
	return 0
}

// isLost judges the position with the owner to move.
func (h hunt) isLost(c chase, moves int) bool {
	replies := h.Moves(nil)
	for _, m := range replies {
		next, _ := h.after(m, c, -1)
		lost := next.prey == board.NoSquare && next.gain >= leastGain || moves > 0 && h.wins(next, moves) != 0
		h.Undo()
		if !lost {
			return false
		}
	}
	return len(replies) > 0 || h.InCheck(h.ToMove())
}

// sidesteps returns any move after which the piece is still lost, as the answer to a counter-attack.
func (h hunt) sidesteps(prey board.Square, gain int) game.Move {
	for _, m := range h.Moves(nil) {
		next, _ := h.after(m, chase{prey, gain}, 1)
		lost := h.isLost(next, 1)
		h.Undo()
		if lost {
			return m
		}
	}
	return 0
}

// dominations looks at the position after a move of the hunter.
func (f *Finder) dominations(g game.Game, by *problem.Node) {
	if f.examined == nil {
		f.examined = map[game.Key]bool{}
	}
	if f.examined[g.Key()] || g.InCheck(g.ToMove()) {
		return
	}
	f.examined[g.Key()] = true
	d := game.DiagramOf(g)
	for sq, unit := range d.Units() {
		if unit.Side != g.ToMove() || worth[unit.Kind] < leastGain {
			continue
		}
		if squares, trappers := f.trap(hunt{g}, sq, by.Ply); len(squares) > 1 {
			f.Add(Domination, "after %s %s traps %s: %s", f.Spell(by), strings.Join(trappers, "+"), f.unit(unit, sq),
				strings.Join(squares, "; "))
		}
	}
}

// trap returns each move of a piece with what refutes it, and the units that do so, or nothing if it can be saved.
func (f *Finder) trap(h hunt, prey board.Square, ply int) (squares, trappers []string) {
	moves := h.Moves(nil)
	described := game.Describe(h.Game, moves)
	for _, own := range []bool{true, false} {
		for i, m := range moves {
			if (described[i].From == prey) != own {
				continue
			}
			// After another move any gain will do, as the owner may give up something else.
			target := board.NoSquare
			if own {
				target = prey
			}
			c, _ := h.after(m, chase{prey: target}, -1)
			step := problem.Step{Move: described[i], Check: h.InCheck(h.ToMove())}
			var answer game.Move
			for depth := 1; depth <= forcingMoves && answer == 0; depth++ {
				answer = h.wins(c, depth)
			}
			if !own && answer == 0 {
				answer = h.sidesteps(prey, c.gain)
			}
			if own && answer != 0 {
				_, reply := h.after(answer, c, 1)
				answer := problem.Step{Move: reply, Check: h.InCheck(h.ToMove())}
				squares = append(squares, f.Spell(problem.NewNode(step, ply+1), problem.NewNode(answer, ply+2)))
				trappers = append(trappers, f.unit(reply.Piece, reply.From))
				h.Undo()
			}
			// A check by another man only puts the loss off.
			h.Undo()
			if answer == 0 && (own || !step.Check) {
				return nil, nil
			}
		}
	}
	return squares, slices.Compact(slices.Sorted(slices.Values(trappers)))
}
