package notation

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// Style spells the units and moves of one problem or game.
type Style struct {
	Language problem.Language
	// Set is nil for the letters of the language, or of the named game.
	Set *LetterSet
	board.Geometry
	OwnPieces []problem.OwnPiece
	// Game is nil in chess.
	Game *problem.Game

	// While a move is written short, departure is what is kept of the square that it leaves.
	short     bool
	departure string
	// namesVictim is set while a retraction is written.
	namesVictim bool
}

// StyleOf returns the style of a problem in a language.
func StyleOf(p *problem.Problem, lang problem.Language) Style {
	return Style{Language: lang, Geometry: p.Diagram.Geometry, OwnPieces: p.OwnPieces, Game: p.Game}
}

// In returns the style with other letters.
func (s Style) In(set *LetterSet) Style {
	s.Language, s.Set = set.Language, set
	return s
}

// KindName returns the English name of a kind.
func (s Style) KindName(kind board.Kind) string {
	if s.Game != nil && kind != board.AnyKind {
		return s.Game.Men[kind].Name
	}
	return piece.NameIn(s.OwnPieces, kind)
}

// Word translates the English name of a condition or of one of its variants.
func (s Style) Word(english string) string { return condition.Word(english)[s.Language] }

// Move returns a move in Popeye's long algebraic notation, such as Sg1-f3 or d5*e6 ep.
func (s Style) Move(m *board.Move) string { return string(s.AppendMove(nil, m)) }

// Step is Move with the signs for check and the goal, set close. A move that is taken back names its victim: Sf7*Rh8.
func (s Style) Step(step *problem.Step) string {
	if step.Retracted {
		return string(s.AppendRetraction(nil, &step.Move)) + CloseSigns(step)
	}
	return s.Move(&step.Move) + CloseSigns(step)
}

// CloseSigns returns the signs for check and the goal, with no space before those of check, mate and stalemate.
func CloseSigns(step *problem.Step) string { return closeSigns.Replace(string(AppendSigns(nil, step))) }

var closeSigns = strings.NewReplacer(" +", "+", " #", "#", " =", "=")

// AppendRetraction appends a move that is taken back, with the kind that it captured.
func (s Style) AppendRetraction(out []byte, m *board.Move) []byte {
	s.namesVictim = true
	return s.AppendMove(out, m)
}

// AppendMove is Move for a buffer.
func (s Style) AppendMove(out []byte, m *board.Move) []byte {
	for i := range m.Before {
		out = append(s.AppendMove(out, &m.Before[i]), ',')
	}
	switch {
	case m.IsPass():
		return append(out, " ..."...)
	case m.Effects != nil:
		return s.AppendEffects(out, m)
	case !m.Castles:
		out = s.appendMover(out, m.Piece)
	}
	out = s.appendStep(out, m, m.From, m.To)
	if m.Promotion != board.NoKind {
		out = append(append(out, '='), s.Letters(m.Promotion)...)
	}
	return out
}

func (s Style) appendStep(out []byte, m *board.Move, from, to board.Square) []byte {
	switch {
	case m.Castles && m.Wing == board.KingSide:
		return append(out, "0-0"...)
	case m.Castles:
		return append(out, "0-0-0"...)
	}
	if m.Detours && from == m.From {
		out, from = append(s.AppendName(out, from), '-'), m.Via
	}
	switch short := s.short && from == m.From && to == m.To; {
	case short && m.IsCapture():
		out = append(append(out, s.departure...), 'x')
	case short:
		out = append(out, s.departure...)
	case m.IsCapture():
		out = s.appendVictim(append(s.AppendName(out, from), '*'), m)
	default:
		out = append(s.AppendName(out, from), '-')
	}
	if m.Overruns {
		out = append(s.AppendName(out, m.CapturedOn), '-')
	}
	out = s.AppendName(out, to)
	if m.IsEnPassant() {
		out = append(out, " ep."...)
	}
	return out
}

func (s Style) appendVictim(out []byte, m *board.Move) []byte {
	if !s.namesVictim {
		return out
	}
	if m.Captured.Side == m.Piece.Side && m.Piece.Side != board.Neutral { // the marks tell a neutral one
		out = s.appendColour(out, m.Captured.Side)
	}
	return append(s.appendMarks(out, m.Captured), s.Letters(m.Captured.Kind)...)
}

// appendMover leaves out the letter of a pawn that has no marks.
func (s Style) appendMover(out []byte, unit board.Piece) []byte {
	start := len(out)
	if out = s.appendMarks(out, unit); len(out) > start || unit.Kind != board.Pawn {
		out = append(out, s.Letters(unit.Kind)...)
	}
	return out
}

// appendMarks appends what stands before a unit's letters, but for White's and Black's colours.
func (s Style) appendMarks(out []byte, unit board.Piece) []byte {
	if unit.Side == board.Neutral {
		out = s.appendColour(out, unit.Side)
	}
	return AppendMarks(out, s.Language, unit.Attributes)
}

func (s Style) appendColour(out []byte, side board.Side) []byte {
	return append(out, colourLetters[side][s.Language])
}

// AppendUnit appends a unit with its colour and attributes, as wkP.
func (s Style) AppendUnit(out []byte, unit board.Piece) []byte {
	return append(AppendMarks(s.appendColour(out, unit.Side), s.Language, unit.Attributes), s.Letters(unit.Kind)...)
}

// AppendSigns adds the signs for check and for the goal. A goal that speaks of check has no check
// sign beside it, and one that the move itself shows has no sign of its own.
func AppendSigns(out []byte, step *problem.Step) []byte {
	if step.Check && !slices.ContainsFunc(step.Goals, SpeaksOfCheck) {
		out = append(out, " +"...)
	}
	for _, goal := range step.Goals {
		switch goal {
		case problem.EnPassant, problem.Castling, problem.Circuit, problem.Exchange, problem.Kiss, problem.AnyMove,
			problem.CircuitByRebirth, problem.ExchangeByRebirth:
		default:
			out = append(append(out, ' '), goal.Sign()...)
		}
	}
	if step.Violation {
		out = append(out, " ?!?"...)
	}
	return out
}

// SpeaksOfCheck reports whether the sign of a goal takes the place of that for check.
func SpeaksOfCheck(goal problem.GoalKind) bool {
	switch goal {
	case problem.Mate, problem.Check, problem.DoubleMate, problem.CounterMate, problem.MateOrStalemate,
		problem.Stalemate, problem.DoubleStalemate, problem.AutoStalemate:
		return true
	}
	return false
}
