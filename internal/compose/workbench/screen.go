package workbench

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// screenedMoves is how many of a side's last moves the screen replaces.
const screenedMoves = 3

// nextMoves returns the legal moves after the game.
func (g Game) nextMoves() []board.Move {
	position := g.Position()
	return game.Describe(position, position.Moves(nil))
}

// screen returns the places among nextMoves of those for which it finds no rival. It puts every other move for one
// of the side's last moves, plays the rest as before, and then any move. So it finds two moves that can change places,
// and a route of two moves for which there is another. It loses no unique game, since each rival has been played.
func (g Game) screen() (passed []int) {
	position, codes := g.start(), make([]game.Move, g.Plies())
	for i := range g.moves {
		codes[i] = game.Code(position, &g.moves[i])
		position.Play(codes[i])
	}
	next := diagramsAfter(position)
	games := map[board.Diagram]int{}
	for _, d := range next {
		games[d]++
	}
	for ply := g.Plies() - 2; ply >= max(0, g.Plies()-2*screenedMoves); ply -= 2 {
		position.Undo()
		position.Undo()
		for _, other := range position.Moves(nil) {
			if other != codes[ply] {
				position.Play(other)
				countRivals(position, g.moves[ply+1:], games)
				position.Undo()
			}
		}
	}
	for i, d := range next {
		if games[d] == 1 {
			passed = append(passed, i)
		}
	}
	return passed
}

// countRivals plays some moves and then any, and adds to the count of each known diagram that arises.
func countRivals(position game.Game, moves []board.Move, games map[board.Diagram]int) {
	if len(moves) == 0 {
		for _, d := range diagramsAfter(position) {
			if games[d] > 0 {
				games[d]++
			}
		}
	} else if game.Follow(position, &moves[0]) {
		countRivals(position, moves[1:], games)
		position.Undo()
	}
}

func diagramsAfter(position game.Game) []board.Diagram {
	codes := position.Moves(nil)
	diagrams := make([]board.Diagram, len(codes))
	for i, code := range codes {
		position.Play(code)
		diagrams[i] = game.DiagramOf(position)
		position.Undo()
	}
	return diagrams
}
