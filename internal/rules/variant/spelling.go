package variant

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// Spelling writes a legal move by its squares, as e2e4 or c7c8q. No two moves of a position are spelt alike.
// In Chess960 a castling is the king's move to its rook.
func (m *Match) Spelling(move game.Move) string {
	text, _ := m.Describe(move)
	return text
}

// Describe is Spelling, and also says what the move does.
func (m *Match) Describe(move game.Move) (string, board.Move) {
	text, last := m.bySquares(move)
	capturesAside := last.IsCapture() && last.CapturedOn != last.To
	mayHaveRivals := last.Choices != "" || last.Asides != "" || last.Detours || last.Castles || capturesAside
	if m.Condition == "" || !mayHaveRivals {
		return text, last
	}
	if m.choices == nil || m.choicesAt != m.Key() {
		m.choices, m.choicesAt = m.spellChoices(), m.Key()
	}
	return text + m.choices[move], last
}

// spellChoices tells apart the moves between the same squares: each by a square that it alone puts a unit on,
// as @e5, or else by its place in the order of moves, as /2.
func (m *Match) spellChoices() map[game.Move]string {
	type described struct {
		board.Move
		code game.Move
	}
	alike := map[string][]*described{}
	for _, move := range m.Moves(nil) {
		text, last := m.bySquares(move)
		alike[text] = append(alike[text], &described{last, move})
	}
	choices := map[game.Move]string{}
	for _, rivals := range alike {
		if len(rivals) == 1 {
			continue
		}
		slices.SortStableFunc(rivals, func(a, b *described) int { return a.Compare(&b.Move) })
		var uses [board.MaxSquares]int
		for _, rival := range rivals {
			for sq := range arrivals(&rival.Move).All() {
				uses[sq]++
			}
		}
		for i, rival := range rivals {
			choices[rival.code] = "/" + strconv.Itoa(i+1)
			for sq := range arrivals(&rival.Move).All() {
				if uses[sq] == 1 {
					choices[rival.code] = "@" + m.Geometry().Name(sq)
				}
			}
		}
	}
	return choices
}

func (m *Match) bySquares(move game.Move) (string, board.Move) {
	m.Play(move)
	defer m.Undo()
	last, g := m.Last(), m.Geometry()
	to := last.To
	if last.Castles && m.Conditions.Chess960 {
		to = last.RookFrom
	}
	text := g.Name(last.From) + g.Name(to) + strings.ToLower(m.Man(last.Promotion).Letter)
	if m.Spell != nil {
		text = m.Spell(m.Game, text)
	}
	return text, last
}

func arrivals(move *board.Move) (squares board.Set) {
	if move.Strays && move.End != board.NoSquare {
		squares = squares.With(move.End)
	}
	for _, effect := range move.Effects {
		if effect.To != board.NoSquare {
			squares = squares.With(effect.To)
		}
	}
	return squares
}

// Spelt returns the legal move with that spelling, or zero.
func (m *Match) Spelt(text string) game.Move {
	moves := m.Moves(nil)
	if i := slices.IndexFunc(moves, func(move game.Move) bool { return m.Spelling(move) == text }); i >= 0 {
		return moves[i]
	}
	return 0
}
