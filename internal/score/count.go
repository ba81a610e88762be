package score

import (
	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/variant"
)

// count is a way to number the turns of a game, of which the first is turn 0.
type count struct {
	first int
	// Each turn has a number of its own if singly is set. Otherwise late says that the first is the second of a pair.
	singly, late bool
}

// countOf returns the usual count of a match that is at its first position.
func countOf(m *variant.Match) count {
	if isProgressive(m) {
		return count{first: m.TurnLength(m.Game, 1) - 1, singly: true}
	}
	return count{first: 1, late: isChess(m) && m.ToMove() == board.Black}
}

func isProgressive(m *variant.Match) bool {
	return m.TurnLength != nil && m.TurnLength(m.Game, 3) > m.TurnLength(m.Game, 2)
}

// number returns that of a turn, and whether the turn before has it too.
func (c count) number(turn int) (n int, second bool) {
	if c.singly {
		return c.first + turn, false
	}
	if c.late {
		turn++
	}
	return c.first + turn/2, turn%2 == 1
}
