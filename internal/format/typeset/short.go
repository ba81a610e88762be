// Package typeset writes solutions fit to print: in short algebraic, for the YACPDB, and as LaTeX.
// It walks the solution tree on the board, since a short move depends on the other legal moves.
package typeset

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/format/pgn"
)

// play writes a step and makes it, after a pass if the other side is to move. The game may be nil, or lack the move,
// and the notation is then long. Undo takes back all that was made.
func (s solution) play(g game.Game, step *problem.Step) (text string, next game.Game, undo func()) {
	if s.isForScreen {
		step = withoutDiagramSign(*step)
	}
	plies := 0
	undo = func() {
		for range plies {
			g.Undo()
		}
	}
	if g == nil || step.Retracted {
		return s.Step(step), nil, undo
	}
	if g.ToMove() != step.Side {
		g.Idle()
		plies++
	}
	if step.IsPass() {
		g.Idle()
		plies++
		return s.Step(step), g, undo
	}
	legal := (&notation.Reader{Style: s.Style}).At(g)
	move := legal.Find(&step.Move)
	if move == nil {
		return s.Step(step), nil, undo
	}
	g.Play(move.Code)
	plies++
	move.Move = step.Move
	return legal.Short(move) + signs(g, *step), g, undo
}

// withoutDiagramSign drops the "dia" or "a=>b" that ends every such game, and tells a reader nothing.
func withoutDiagramSign(step problem.Step) *problem.Step {
	step.Goals = slices.DeleteFunc(slices.Clone(step.Goals), problem.GoalKind.IsDiagram)
	return &step
}

// signs returns those of the step just made. A mate has its sign even where it is not the goal.
func signs(g game.Game, step problem.Step) string {
	if step.Check && !slices.ContainsFunc(step.Goals, notation.SpeaksOfCheck) && isMate(g) {
		step.Goals = slices.Concat([]problem.GoalKind{problem.Mate}, step.Goals)
	}
	return notation.CloseSigns(&step)
}

func isMate(g game.Game) bool {
	if rules := game.Find[game.GoalRules](g); rules != nil {
		if reached, judged := rules.Judge(problem.Mate); judged {
			return reached
		}
	}
	// A view of the game may leave the opponent no turn.
	core := game.Core(g)
	return core.InCheck(core.ToMove()) && !core.CanMove()
}

// Node is a move in the notation of PGN, with those that may follow it.
type Node struct {
	Text string
	Next []Node
}

// Standard writes intended moves of orthodox chess, less threats.
func Standard(g game.Game, moves []*problem.Node) (nodes []Node) {
	if len(moves) == 0 {
		return nil
	}
	reader := &notation.Reader{Style: notation.Style{Geometry: board.Orthodox, Set: notation.Standard}}
	legal := reader.At(g)
	for _, m := range moves {
		if move := legal.Find(&m.Move); move != nil && !m.IsThreat {
			text := legal.Standard(move)
			g.Play(move.Code)
			nodes = append(nodes, Node{text, Standard(g, m.Next)})
			g.Undo()
		}
	}
	return nodes
}

// Movetext lays out a tree as PGN does: each alternative as a variation after the move that it replaces.
// Ply counts the single moves before the first, from White's move 1.
func Movetext(nodes []Node, ply int) (moves []pgn.Element) {
	for numbered := true; len(nodes) > 0; ply++ {
		if numbered || ply%2 == 0 {
			moves = append(moves, pgn.Element{Kind: pgn.Number, Number: ply/2 + 1, Dotted: ply%2 == 1})
		}
		moves = append(moves, pgn.Element{Text: nodes[0].Text})
		for i := 1; i < len(nodes); i++ {
			moves = append(moves, pgn.Element{Kind: pgn.Variation, Inner: Movetext(nodes[i:i+1], ply)})
		}
		nodes, numbered = nodes[0].Next, len(nodes) > 1
	}
	return moves
}
