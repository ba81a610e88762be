package notation

import (
	"cmp"
	"errors"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// The errors of a text that can be read. Those of one that cannot come from Validate.
var (
	ErrIllegal   = errors.New("it is illegal")
	ErrAmbiguous = errors.New("it is ambiguous")
)

// Slip is a sign that is false or missing beside a move that is clear all the same.
type Slip uint8

// The slips.
const (
	NoSlip Slip = iota
	FalseCapture
	FalseVictim
	MissingCapture
	FalseEnPassant
	FalseMate
	FalseCheck
	MissingCheck
)

// Reading is what a text means in a position.
type Reading struct {
	Written
	// Moves has one move, unless the text is Random or there is an error.
	Moves []*Move
	// Slip is the first that the text has.
	Slip Slip
}

// Read finds the one move that a text names, or all that a random move stands for.
func (p *Position) Read(text string) (Reading, error) {
	moves, w, far, in := p.meanings(text)
	r := Reading{Written: w, Moves: moves}
	if moves == nil || far&wrongEffects != 0 {
		r.Moves = nil
		return r, cmp.Or(p.Validate(&w), ErrIllegal)
	}
	if w.Manner == Random {
		return r, nil
	}
	if len(moves) > 1 && (w.Check || w.Mate) {
		signed := slices.DeleteFunc(slices.Clone(moves), func(m *Move) bool {
			o := p.Outcome(m.Code)
			return !o.Checks || w.Mate && !o.Wins
		})
		if len(signed) > 0 {
			r.Moves = signed
		}
	}
	if len(r.Moves) > 1 {
		return r, ErrAmbiguous
	}
	r.Slip = in.slip(&w, r.Moves[0])
	return r, nil
}

func (p *Position) slip(w *Written, m *Move) Slip {
	o := p.Outcome(m.Code)
	// A pawn that names its file, as in ed5, says thereby that it captures.
	namesFile := len(w.Head) == 1 && isFile(w.Head[0]) && len(w.Path) == 1
	switch {
	case w.Takes && !m.IsCapture() && m.Manner != Drop:
		return FalseCapture
	case w.Manner == Walk && w.Victim != "" && !p.calls(w.Victim, m.Captured.Kind):
		return FalseVictim
	case !w.Takes && m.IsCapture() && !w.Terse && !namesFile && w.Manner != Unreadable:
		return MissingCapture
	case w.EnPassant && !m.IsEnPassant():
		return FalseEnPassant
	case w.Mate && !o.Wins && !p.winsWithinTurn(m.Code) && !p.losesWithoutCheck(m.Code):
		return FalseMate
	case w.Check && !o.Checks:
		return FalseCheck
	case o.Fresh && !w.Check && !w.Mate && !w.Terse:
		return MissingCheck
	}
	return NoSlip
}

// losesWithoutCheck lets the mate sign stand on the last move of Losing Chess, where lichess puts it.
func (p *Position) losesWithoutCheck(code game.Move) bool {
	if p.match == nil || !p.match.Checkless {
		return false
	}
	g, side := p.game, p.game.ToMove()
	g.Play(code)
	defer g.Undo()
	return len(g.Moves(nil)) == 0 && game.ResultOf(g).Winner == side.Other()
}

// winsWithinTurn lets the mate sign stand on the checking move where one more ends the turn, as in Avalanche.
func (p *Position) winsWithinTurn(code game.Move) bool {
	g, side := p.game, p.game.ToMove()
	g.Play(code)
	defer g.Undo()
	return g.ToMove() == side && g.InCheck(side.Other()) &&
		slices.ContainsFunc(g.Moves(nil), func(next game.Move) bool { return p.Outcome(next).Wins })
}
