package legality

import (
	"fmt"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

// Reason is the sort of argument that proves a position illegal.
type Reason string

// The reasons.
const (
	Material      Reason = "material"
	PawnStructure Reason = "pawn structure"
	Promotions    Reason = "promotions"
	Deduction     Reason = "deduction"
	Cage          Reason = "cage"
	Check         Reason = "impossible check"
	NoRetraction  Reason = "no retraction"
)

// Fault proves a position illegal. The zero Fault proves nothing.
type Fault struct {
	Reason Reason
	// The text of a count is made only when it is wanted, since searches meet many faults.
	text     string
	isFormat bool
	side     board.Side
	count    int
}

// Closed is the fault of a position from which no line of retractions leads out.
var Closed = Because(NoRetraction, "every line of retractions ends, repeats itself or reaches an illegal position")

// Because returns the fault that a text explains.
func Because(reason Reason, text string) Fault { return Fault{Reason: reason, text: text} }

// Counted returns a fault whose text is a format for a side and a number.
func Counted(reason Reason, format string, side board.Side, count int) Fault {
	return Fault{reason, format, true, side, count}
}

// NoLastMove returns the fault of a position in which no move can be taken back.
func NoLastMove(toMove board.Side, inCheck func(board.Side) bool) Fault {
	side := toMove.Other()
	switch {
	case inCheck(side):
		return Counted(Check, "%[1]s is in check, and not to move", side, 0)
	case inCheck(toMove):
		return Counted(Check, "no move by %[1]s can have given it", side, 0)
	}
	return Counted(NoRetraction, "%[1]s has no last move", side, 0)
}

func (f Fault) String() string { return string(f.Reason) + ": " + f.explanation() }

func (f Fault) explanation() string {
	if f.isFormat {
		return fmt.Sprintf(f.text, f.side, f.count)
	}
	return f.text
}

func letterOf(kind board.Kind) string { return fen.Chess.Letter(board.Piece{Kind: kind}) }

// describe names the squares of an unmove, and its victim.
func describe(u unmove.Unmove) string {
	text := board.Orthodox.Name(u.From) + "-" + board.Orthodox.Name(u.To)
	if u.Victim != board.NoKind {
		text = board.Orthodox.Name(u.From) + "x" + letterOf(u.Victim) + board.Orthodox.Name(u.To)
	}
	return text
}
