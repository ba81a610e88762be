package solve

import (
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/search/retro"
	"github.com/kelpie-chess/kelpie/internal/search/retro/legality"
)

// Under a condition, a short search for a game starts from so many arrays, and then a long one from the first few.
const shortArrays, longArrays = 12, 2

// legalFromAnyArray is Legal for Chess960 without a named array, under a condition or with fairy units.
func legalFromAnyArray(
	ctx context.Context, s *Stated, c problem.Conditions, depth, positions int,
) (Legality, error) {
	left, fault := arraysLeft(ctx, s, c)
	// Each array has rules of its own, such as its squares of rebirth. So only the likeliest are examined by those,
	// and the others as they take the place of one that is refuted.
	var likeness [board.Arrays]int
	for _, number := range left {
		likeness[number] = unitsAtHome(&s.Diagram, number)
	}
	slices.SortStableFunc(left, func(a, b int) int { return likeness[b] - likeness[a] })
	var found Legality
	for _, pass := range [][2]int{{shortArrays, min(positions, shortSearch)}, {longArrays, positions / longArrays}} {
		for i := 0; i < min(len(left), pass[0]) && !found.Proved && poll.Err(ctx) == nil; {
			one, err := legalByRules(ctx, s, withArray(c, left[i]), depth, pass[1])
			if err != nil || one.Open != "" {
				return one, err
			}
			if one.Fault == "" {
				found, found.Array = one, left[i]
				i++
				continue
			}
			if fault == "" {
				fault = faultOfAll(one.Fault, left[i])
			}
			left = slices.Delete(left, i, i+1)
		}
	}
	if len(left) == 0 {
		return Legality{Fault: fault}, nil
	}
	slices.Sort(left)
	found.Arrays, found.Castlings = left, castlingRooks(&s.Diagram, c, left)
	return found, nil
}

// faultOfAll gives the fault from one array as an example.
func faultOfAll(fault string, number int) string {
	return fault + " (if the array was " + compile.ArrayText(number) + "; every other array fails too)"
}

func withArray(c problem.Conditions, number int) problem.Conditions {
	c.Array = &number
	return c
}

// arraysLeft returns the arrays that fit the castling rights, and that pass the orthodox reasoning which the rules
// preserve. If there are none it says why.
func arraysLeft(ctx context.Context, s *Stated, c problem.Conditions) (left []int, fault string) {
	for number := range board.Arrays {
		homes, fits := board.Start(number).Castling, true
		eachCastling(15, func(side board.Side, wing board.Wing) {
			fits = fits && (!s.Castling.Allows(side, wing) || s.Castling.KingFile[side] == homes.KingFile[side] &&
				s.Castling.RookFiles[side][wing] == homes.RookFiles[side][wing])
		})
		if fits {
			left = append(left, number)
		}
	}
	if left == nil {
		unfit := legality.Because(legality.Deduction, "the castling rights fit no array")
		return nil, unfit.String()
	}
	c = withArray(c, left[0])
	e, err := examinerOf(compile.GameRules(c), compile.SetupOf(&s.Diagram, c, new(problem.Options), s.ToMove), false)
	if err != nil {
		return left, "" // nothing is known to be preserved
	}
	defer e.Heed(ctx)()
	later := fairy.Demanding(&s.Castling, s.EnPassant)
	left = slices.DeleteFunc(left, func(number int) bool {
		found := e.ReasonFrom(board.Array(number), &later)
		if fault == "" && found != (retro.Fault{}) {
			fault = faultOfAll(found.String(), number)
		}
		return found != (retro.Fault{})
	})
	if len(left) > 0 {
		fault = ""
	}
	return left, fault
}

// unitsAtHome counts the units of a diagram that stand as in an array.
func unitsAtHome(d *board.Diagram, number int) (count int) {
	for sq, unit := range board.Start(number).Units() {
		if d.At(sq) == unit {
			count++
		}
	}
	return count
}

// castlingRooks returns the rooks that stand, with their king, as in one of the arrays.
func castlingRooks(d *board.Diagram, c problem.Conditions, arrays []int) []board.Square {
	var rooks uint64
	for _, number := range arrays {
		rights := compile.SetupOf(d, withArray(c, number), new(problem.Options), board.White).Castling
		eachCastling(15, func(side board.Side, wing board.Wing) {
			if rights.Allows(side, wing) {
				rooks |= bitboard.Of(d.Square(rights.RookFiles[side][wing], d.HomeRank(side)))
			}
		})
	}
	return slices.Collect(bitboard.Squares(rooks))
}
