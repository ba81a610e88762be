package api

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
)

// movesBoard is a position in which the user may play a move.
type movesBoard struct {
	Board   string `json:"board"`
	Count   string `json:"count"`
	Caption string `json:"caption"`
	// Status says who is to move, or why nobody is.
	Status string        `json:"status"`
	Legal  []offeredMove `json:"legal"`
}

// offeredMove has no From if it puts a unit on the board, and no To either if it changes nothing there.
type offeredMove struct {
	// Spelling is the move in long notation, and Text in short.
	Spelling string `json:"spelling"`
	Text     string `json:"text"`
	From     string `json:"from"`
	To       string `json:"to"`
	// AfterPass says that the opponent leaves out his move before it, as in a threat and in set play.
	AfterPass bool `json:"afterPass,omitempty"`
}

// movesBoardOf draws a game with its last move.
func movesBoardOf(p *problem.Problem, c problem.Conditions, g game.Game, turned bool) movesBoard {
	units, last := game.DiagramOf(g), g.Last()
	scene := diagram.OfProblem(p, c, &units)
	if !last.IsPass() {
		showEffects(scene, last.AllEffects())
	}
	return movesBoard{Board: onScreen(scene, turned), Count: diagram.Count(&units), Legal: []offeredMove{}}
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

// moveSpelt returns the legal move with a spelling, or nil.
func moveSpelt(legal *notation.Position, spelling string) *notation.Move {
	for i := range legal.Moves {
		if legal.Move(&legal.Moves[i].Move) == spelling {
			return &legal.Moves[i]
		}
	}
	return nil
}

func offeredMoves(legal *notation.Position) (all []offeredMove) {
	name := func(sq board.Square) string {
		if sq == board.NoSquare {
			return ""
		}
		return legal.Name(sq)
	}
	for i := range legal.Moves {
		m := &legal.Moves[i]
		offered := offeredMove{Spelling: legal.Move(&m.Move), Text: legal.Short(m)}
		switch {
		case m.IsPass():
			offered.Text = "pass"
		case m.Castles && m.From == m.To:
			// A king that castles without moving is put on its rook.
			offered.From, offered.To = name(m.From), name(m.RookFrom)
		case m.From == m.To && !m.IsCapture():
			offered.To = name(m.To)
		default:
			offered.From, offered.To = name(m.From), name(m.To)
		}
		all = append(all, offered)
	}
	return all
}
