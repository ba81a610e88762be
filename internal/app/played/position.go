package played

import (
	"github.com/kelpie-chess/kelpie/internal/app/screen"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
)

// Position is one in which the user may play a move.
type Position struct {
	screen.Picture
	Caption string `json:"caption"`
	// Status says who is to move, or why nobody is.
	Status string        `json:"status"`
	Legal  []screen.Move `json:"legal"`
}

// PositionOf offers every legal move of a game, whatever the problem stipulates.
func PositionOf(p *problem.Problem, g game.Game, turned bool) Position {
	position := draw(p, p.Conditions, g, turned)
	position.Status = statusOf(g)
	position.Legal = append(position.Legal, offeredMoves(spellerOf(p).At(g))...)
	return position
}

// MoveSpelt returns the move of a game that a Position has offered with a spelling, or nil.
func MoveSpelt(p *problem.Problem, g game.Game, spelling string) *notation.Move {
	return moveAmong(spellerOf(p).At(g), spelling)
}

// draw shows a game with its last move, and offers no move yet.
func draw(p *problem.Problem, c problem.Conditions, g game.Game, turned bool) Position {
	units, last := game.DiagramOf(g), g.Last()
	var effects []board.Effect
	if !last.IsPass() {
		effects = last.AllEffects()
	}
	return Position{Picture: screen.After(p, c, &units, effects, turned), Legal: []screen.Move{}}
}

func statusOf(g game.Game) string {
	side := g.ToMove()
	switch canMove, isChecked := len(g.Moves(nil)) > 0, g.InCheck(side); {
	case canMove && isChecked:
		return side.String() + " is in check."
	case canMove:
		return side.String() + " to move."
	case isChecked:
		return side.String() + " is mated."
	}
	return side.String() + " has no move."
}

// spellerOf returns the reader in whose long notation moves are stored. It is English whatever the problem's language.
func spellerOf(p *problem.Problem) *notation.Reader {
	return &notation.Reader{Style: notation.StyleOf(p, problem.English)}
}

// moveAmong returns the legal move with a spelling, or nil.
func moveAmong(legal *notation.Position, spelling string) *notation.Move {
	for i := range legal.Moves {
		if legal.Move(&legal.Moves[i].Move) == spelling {
			return &legal.Moves[i]
		}
	}
	return nil
}

func offeredMoves(legal *notation.Position) (all []screen.Move) {
	for i := range legal.Moves {
		m := &legal.Moves[i]
		offered := screen.Move{Spelling: legal.Move(&m.Move), Text: legal.Short(m)}
		from, to := screen.Squares(&m.Move)
		switch {
		case m.IsPass():
			offered.Text, from, to = "pass", board.NoSquare, board.NoSquare
		case m.Castles && from == to:
			// A king that castles without moving is put on its rook.
			to = m.RookFrom
		}
		offered.SetSquares(legal.Geometry, from, to)
		all = append(all, offered)
	}
	return all
}
