// Package dead tells whether a side can still mate, with all the help that the other can give, in orthodox chess and
// Chess960. A position in which neither can is dead (Laws of Chess, article 5.2.2).
//
// A best-first search visits each position that can be reached once, and so ends in a mate or runs out of positions.
// It leaves out those in which the material, or the squares that the units can ever reach, allow no mate. That test
// follows Miguel Ambrona, "A Practical Algorithm for Chess Unwinnability" (2022).
package dead

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

// Status says whether a mate is still possible.
type Status string

// Dead and Alive are proved.
const (
	Unknown Status = "unknown"
	Dead    Status = "dead"
	Alive   Status = "alive"
)

// Finding says whether one side can mate.
type Finding struct {
	Status Status
	// Helpmate ends in that mate. It is empty if the mate is on the board.
	Helpmate []problem.Step
	// Reason says why there is none.
	Reason string
}

// Verdict has a finding for each side.
type Verdict [2]Finding

// Status is Alive if either side can mate, and Dead if neither can.
func (v *Verdict) Status() Status {
	switch {
	case v[board.White].Status == Alive || v[board.Black].Status == Alive:
		return Alive
	case v[board.White].Status == Dead && v[board.Black].Status == Dead:
		return Dead
	}
	return Unknown
}

// Explain sums up the findings for the sides in question. The helpmate is that of the side which the text names.
// The context is that of the search.
func (v *Verdict) Explain(ctx context.Context, q Question) (status Status, text string, helpmate []problem.Step) {
	status = Dead
	var clauses []string
	for _, side := range q.Sides {
		switch found := v[side]; {
		case found.Status == Alive && len(found.Helpmate) == 0:
			return Alive, fmt.Sprintf("%s has mated", side), nil
		case found.Status == Alive:
			return Alive, fmt.Sprintf("%s mates", side), found.Helpmate
		case found.Status == Dead:
			clauses = append(clauses, fmt.Sprintf("%s cannot mate, because %s", side, found.Reason))
		case ctx.Err() != nil:
			status = Unknown
			clauses = append(clauses, fmt.Sprintf("the search for a mate by %s was interrupted", side))
		default:
			status = Unknown
			clauses = append(clauses, fmt.Sprintf("no mate by %s was found among %d positions", side, q.Positions))
		}
	}
	return status, strings.Join(clauses, "; "), nil
}

// Question says what to find out.
type Question struct {
	// Sides are those whose mates count. The search ends when one of them is found to mate.
	Sides []board.Side
	// Positions is how many the search may visit for each side.
	Positions int
	// Plain leaves out no position.
	Plain bool
}

// Judge answers the question. The error says what is wrong with the position.
func Judge(ctx context.Context, s *board.Setup, q Question) (Verdict, error) {
	p, ok := unmove.PositionOf(s)
	switch {
	case !ok:
		return Verdict{}, errors.New("the position needs orthodox units on the 8x8 board, and one king of each side")
	case (p.Units[board.White].Pawns|p.Units[board.Black].Pawns)&(bitboard.Rank1|bitboard.Rank8) != 0:
		return Verdict{}, errors.New("a pawn stands on the first or last rank")
	case p.Checkers(p.ToMove.Other()) != 0:
		return Verdict{}, errors.New(p.ToMove.Other().String() + " is in check, and not to move")
	}
	if _, ok := orthodox.New(s); !ok {
		return Verdict{}, errors.New("no double step can have been the last move")
	}
	root := orthodox.PositionOf(&p.Units, p.ToMove, p.Unmoved, p.Stepped)
	return judge(ctx, &root, q), nil
}

// turn is how many positions one side's search visits before the other's goes on.
const turn = 1000

func judge(ctx context.Context, root *orthodox.Position, q Question) Verdict {
	v := Verdict{{Status: Unknown}, {Status: Unknown}}
	var searches []*search
	for _, side := range q.Sides {
		s := newSearch(root, side, q.Plain)
		searches, v[side] = append(searches, s), s.finding
	}
	for limit, open := 0, true; open && poll.Err(ctx) == nil; limit += turn {
		open = false
		for _, s := range searches {
			s.run(min(limit, q.Positions))
			v[s.winner] = s.finding
			if s.finding.Status == Alive {
				return v
			}
			open = open || s.finding.Status == Unknown && limit < q.Positions
		}
	}
	return v
}
