package popeye

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/problem"
)

// MoveText returns a move in Popeye's long algebraic notation, such as Sg1-f3 or d5*e6 ep.
func MoveText(lang problem.Language, g board.Geometry, m *board.Move) string {
	return string(appendMove(nil, lang, g, m))
}

func appendMove(out []byte, lang problem.Language, g board.Geometry, m *board.Move) []byte {
	switch {
	case m.IsPass():
		return append(out, " ..."...)
	case m.Castles && m.Wing == board.KingSide:
		return append(out, "0-0"...)
	case m.Castles:
		return append(out, "0-0-0"...)
	case m.Piece.Kind != board.Pawn:
		out = append(out, pieceLetter(lang, m.Piece.Kind)...)
	}
	link := byte('-')
	if m.IsCapture() {
		link = '*'
	}
	out = append(g.AppendName(out, m.From), link)
	if m.Overruns {
		out = append(g.AppendName(out, m.CapturedOn), '-')
	}
	out = g.AppendName(out, m.To)
	if m.IsEnPassant() {
		out = append(out, " ep."...)
	}
	if m.Promotion != board.NoKind {
		out = append(append(out, '='), pieceLetter(lang, m.Promotion)...)
	}
	return out
}

// appendSigns adds the signs for check and for the goal. A goal that speaks of check has no check
// sign beside it, and one that the move itself shows has no sign of its own.
func appendSigns(out []byte, step *problem.Step) []byte {
	if step.Check && !slices.ContainsFunc(step.Goals, speaksOfCheck) {
		out = append(out, " +"...)
	}
	for _, goal := range step.Goals {
		switch goal {
		case problem.EnPassant, problem.Castling, problem.Circuit, problem.Exchange, problem.Kiss, problem.AnyMove:
		default:
			out = append(append(out, ' '), goal.Sign()...)
		}
	}
	if step.Violation {
		out = append(out, " ?!?"...)
	}
	return out
}

func speaksOfCheck(goal problem.GoalKind) bool {
	switch goal {
	case problem.Mate, problem.Check, problem.DoubleMate, problem.CounterMate, problem.MateOrStalemate:
		return true
	}
	return false
}
