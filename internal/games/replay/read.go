// Package replay plays through the scores of games as magazines print them, and says why a move in one is wrong.
// Each move costs one description of the legal moves; only a faulty one is looked at further.
package replay

import (
	"errors"
	"fmt"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// Read returns the legal move that a player has typed, in any notation, and does not make it. The error says why there
// is none, or which it might be. A player need not write signs or capitals, and false signs are forgiven.
func Read(m *variant.Match, text string) (game.Move, error) {
	reader := notation.ReaderOf(m)
	reader.AnyCase = true
	reader.GuessLetters([]string{text})
	if reader.Set != nil {
		reader.Others = []*notation.LetterSet{notation.Standard}
	}
	move, _, err := resolve(m, reader.At(m.Game), text)
	if err != nil {
		return 0, err
	}
	return move.Code, nil
}

// Short writes a legal move in short algebraic notation, so that Read finds it and no other.
// A game that is not chess keeps its spelling.
func Short(m *variant.Match, move game.Move) string {
	legal := notation.ReaderOf(m).At(m.Game)
	return legal.Standard(legal.Coded(move))
}

// isChess reports whether moves are written with the letters of the men.
func isChess(m *variant.Match) bool { return m.Open == nil }

// inOwnLetters returns a position that is written with the letters of its game.
func inOwnLetters(legal *notation.Position) *notation.Position {
	own, reader := *legal, *legal.Reader
	reader.Set, own.Reader = nil, &reader
	return &own
}

// resolve finds the one legal move that a text names. The slip says which of its signs is false or missing.
func resolve(m *variant.Match, legal *notation.Position, text string) (move *notation.Move, slip string, err error) {
	if len(legal.Moves) == 0 {
		return nil, "", fmt.Errorf("the game is over: %s", Verdict(game.ResultOf(m.Game)))
	}
	if text, err = bySquares(m, legal, text); err != nil {
		return nil, "", err
	}
	r, err := legal.Read(text)
	if r.Manner == notation.Random {
		return nil, "", notation.ErrUnreadable
	}
	if err == nil && r.Slip == notation.NoSlip {
		return r.Moves[0], "", nil
	}
	w := &written{Written: r.Written, m: m, legal: legal, to: r.To()}
	w.mover, w.from = legal.Mover(&r.Written)
	switch {
	case errors.Is(err, notation.ErrIllegal) && w.NamesOnlyVictim():
		return nil, "", errors.New(w.whyNoCapture())
	case errors.Is(err, notation.ErrIllegal):
		return nil, "", errors.New(w.whyNot() + w.hint())
	case errors.Is(err, notation.ErrAmbiguous):
		return nil, "", fmt.Errorf("%w, and may be %s", err, choices(legal, r.Moves))
	case err != nil:
		return nil, "", err
	}
	move = r.Moves[0]
	return move, w.slipText(r.Slip, move) + "; as played it is " + choices(legal, r.Moves) + w.misprintOf(move), nil
}

func choices(legal *notation.Position, some []*notation.Move) string {
	const most = 4
	var texts []string
	for _, move := range some[:min(most, len(some))] {
		texts = append(texts, inOwnLetters(legal).Standard(move))
	}
	if len(some) > most {
		texts = append(texts[:most-1], fmt.Sprintf("%d others", len(some)-most+1))
	}
	if last := len(texts) - 1; last > 0 {
		return strings.Join(texts[:last], ", ") + " or " + texts[last]
	}
	return texts[0]
}

// movesWhere returns the moves of a position that pass a test.
func movesWhere(p *notation.Position, keep func(*notation.Move) bool) (kept []*notation.Move) {
	for i := range p.Moves {
		if keep(&p.Moves[i]) {
			kept = append(kept, &p.Moves[i])
		}
	}
	return kept
}

func (w *written) slipText(slip notation.Slip, move *notation.Move) string {
	switch slip {
	case notation.FalseCapture:
		return "it captures nothing"
	case notation.FalseVictim:
		return "it captures no " + w.nameOf(w.Victim)
	case notation.MissingCapture:
		return fmt.Sprintf("it captures the %s on %s, but has no capture sign", w.m.Man(move.Captured.Kind).Name,
			w.legal.Name(move.CapturedOn))
	case notation.FalseEnPassant:
		return "it is no capture en passant"
	case notation.FalseMate:
		return "it is not mate" + w.answerTo(move.Code)
	case notation.FalseCheck:
		return "it gives no check"
	case notation.MissingCheck:
		return "it gives check, but has no check sign"
	case notation.NoSlip:
	}
	return ""
}

func (w *written) answerTo(move game.Move) string {
	m, side, checks := w.m, w.m.ToMove(), w.legal.Outcome(move).Checks
	m.Play(move)
	defer m.Undo()
	replies := w.legal.At(m.Game)
	if !checks || len(replies.Moves) == 0 || m.ToMove() == side {
		return ""
	}
	all := movesWhere(replies, func(*notation.Move) bool { return true })
	return fmt.Sprintf(", for %s has %s", m.ToMove(), choices(replies, all))
}

// Verdict puts a result in words.
func Verdict(r game.Result) string {
	if r.Winner == board.Neutral {
		return fmt.Sprintf("a draw (%s)", r.Reason)
	}
	return fmt.Sprintf("%s wins (%s)", r.Winner, r.Reason)
}
