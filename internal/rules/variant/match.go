package variant

import (
	"errors"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// Opening is a game about to begin. Its definition fills in the Callbacks where the usual will not do.
type Opening struct {
	*Definition
	Position Position
	// Plain asks for the reference engine.
	Plain bool
	Callbacks
}

// Callbacks tells of a game what a search does not need to know. Each function may be nil. They get the game or
// a clone of it, and keep no state of their own.
type Callbacks struct {
	// Spell writes the move just played, given its usual spelling.
	Spell func(g game.Game, usual string) string
	// Record adds to the units and the side to move whatever else the position has.
	Record func(g game.Game, p *Position)
	// Forbids names the rule of this game that takes away a move between two squares, or is empty.
	Forbids func(g game.Game, from, to board.Square) string
	// Repeated judges a game whose position has come for the third time, after so many plies since the first.
	// It may take them back, and must then play them again. Usually that is a draw.
	Repeated func(m *Match, plies int) game.Result
	// Evaluate guesses how well White stands, in hundredths of a pawn. Usually the values of the men decide.
	Evaluate func(g game.Game) int
	// TurnLength is set if a side may move twice running.
	TurnLength game.TurnLength
	// MayReach bounds proof games. A chess game has its move graph instead. That needs Travel, unless the board is
	// the usual one and the rules declare their edges.
	MayReach game.TargetBound
	Travel   *Travel
}

// Match is a game under way, with the moves made by Make. Searches take its Game, which has the capabilities.
type Match struct {
	game.Game
	*Opening
	// Made lists those moves.
	Made []game.Move
	keys []game.Key
	// choices holds what Spelling adds to the moves of the position with the key choicesAt.
	choices   map[game.Move]string
	choicesAt game.Key
}

// Begin starts a match from a position.
func (d *Definition) Begin(p *Position, plain bool) (*Match, error) {
	m, open := &Match{Opening: &Opening{Definition: d, Position: *p, Plain: plain}}, d.Open
	if open == nil {
		open = openChess
	}
	if len(p.Find(board.Piece{Kind: board.AnyKind}))+
		len(p.Find(board.Piece{Side: board.Black, Kind: board.AnyKind})) > 0 ||
		slices.ContainsFunc(p.Hand, func(unit board.Piece) bool { return unit.Kind == board.AnyKind }) {
		return nil, errors.New("a unit may be undefined only at the end of a proof game")
	}
	var err error
	if m.Game, err = open(m.Opening); err != nil {
		return nil, err
	}
	m.keys = []game.Key{m.Key()}
	return m, nil
}

// Make plays a legal move, and remembers it.
func (m *Match) Make(move game.Move) {
	m.Play(move)
	m.Made, m.keys = append(m.Made, move), append(m.keys, m.Key())
}

// TakeBack undoes the last Make.
func (m *Match) TakeBack() {
	m.Undo()
	m.Made, m.keys = m.Made[:len(m.Made)-1], m.keys[:len(m.keys)-1]
}

// Keys lists the keys of the first position and of that after each Make.
func (m *Match) Keys() []game.Key { return m.keys }

// Outcome reports whether the match is over, by the position or by its third repetition.
func (m *Match) Outcome() (game.Result, bool) {
	if len(m.Moves(nil)) == 0 {
		return game.ResultOf(m.Game), true
	}
	now, times := m.Key(), 0
	for _, key := range m.keys {
		if key == now {
			times++
		}
	}
	switch {
	case times < 3:
		return game.Result{}, false
	case m.Repeated != nil:
		return m.Repeated(m, len(m.Made)-slices.Index(m.keys, now)), true
	}
	return game.Draw("third repetition"), true
}

// Now returns the present position.
func (m *Match) Now() *Position {
	p := &Position{Options: m.Position.Options.clone()}
	p.Diagram, p.ToMove = game.DiagramOf(m.Game), m.ToMove()
	if m.Record != nil {
		m.Record(m.Game, p)
	}
	return p
}
