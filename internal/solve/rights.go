package solve

import (
	"context"
	"errors"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/retro/standing"
)

// Answer is what is proved of one claim about the history of a diagram.
type Answer struct {
	ToMove board.Side
	// Claim is empty for the claim that this side is to move.
	Claim    string
	Standing standing.Standing
	// Reason belongs to what is impossible, and Game to what is possible.
	Reason, Game string
	// Steps are the moves of that game. In Chess960, Array is the number of that from which it starts.
	Steps []problem.Step
	Array int
}

// Inquiry asks of a diagram who is to move, and what rights to castle and capture en passant there are then.
type Inquiry struct {
	Diagram    *board.Diagram
	Conditions problem.Conditions
	// Nodes is the budget of the search for each game.
	Nodes    int
	DeadRule bool
}

// Answers returns those for White to move, and then those for Black.
func (q Inquiry) Answers(ctx context.Context) (all []Answer, err error) {
	j, p := judgeOf(q.Conditions, &board.Setup{Diagram: *q.Diagram}, false)
	if j == nil {
		return nil, errors.New("rights are known only in orthodox chess and Chess960, with one king of each side")
	}
	j.Nodes, j.DeadRule = q.Nodes, q.DeadRule
	// ask reports whether a claim may hold.
	ask := func(claim string, judge func() standing.Finding) bool {
		j.Attempts = gameAttempts
		f := judge()
		a := Answer{ToMove: p.ToMove, Claim: claim, Standing: f.Standing, Reason: f.Reason}
		if f.Standing == standing.Possible {
			a.Game = gameText(q.Conditions, f.Game)
			a.Array, a.Steps = stepsOfGame(q.Conditions, f.Game)
		}
		all = append(all, a)
		return f.Standing != standing.Impossible
	}
	unmoved := func(units uint64) func() standing.Finding {
		with := p
		with.Unmoved = units
		return func() standing.Finding { return j.Position(ctx, &with) }
	}
	for p.ToMove = board.White; p.ToMove <= board.Black; p.ToMove++ {
		if !ask("", unmoved(0)) {
			continue
		}
		var left []standing.Castling
		for _, c := range j.Castlings(&p) {
			if ask(q.castlingText(&p, c), unmoved(c.Units)) {
				left = append(left, c)
			}
		}
		for i, c := range left {
			for _, other := range left[i+1:] {
				ask(q.castlingText(&p, c)+", and "+q.castlingText(&p, other), unmoved(c.Units|other.Units))
			}
		}
		for pawn := range bitboard.Squares(standing.Steppers(&p)) {
			step := stepText(&p, pawn)
			isStep := func(m board.Move) bool { return standing.IsDoubleStep(m, bitboard.Of(pawn)) }
			if ask("the last move was "+step, func() standing.Finding { return j.After(ctx, &p, isStep) }) {
				ask("the last move was not "+step, func() standing.Finding {
					return j.After(ctx, &p, func(m board.Move) bool { return !isStep(m) })
				})
			}
		}
	}
	return all, nil
}

// castlingText names the rook in Chess960, where a wing may have two.
func (q Inquiry) castlingText(p *unmove.Position, c standing.Castling) string {
	text := castlingText(c.Side, c.Wing)
	if q.Conditions.Chess960 {
		text += " with the rook on " + q.Diagram.Name(bitboard.First(c.Units&p.Of(c.Side, board.Rook)))
	}
	return text
}

// stepText writes the double step that has brought a pawn to its square.
func stepText(p *unmove.Position, pawn board.Square) string {
	home := board.Square(int(pawn) + 16*p.ToMove.Forward())
	return board.Orthodox.Name(home) + "-" + board.Orthodox.Name(pawn)
}
