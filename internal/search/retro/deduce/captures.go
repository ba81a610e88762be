package deduce

import (
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// maxSteps limits the search for victims. When it runs out, nothing is proved.
const maxSteps = 600

// claim asks for a man who became a unit of the diagram, or whom a pawn captured on one of some squares.
type claim struct {
	side     board.Side
	isVictim bool
	squares  uint64
}

// roll is the men of one side that meet the claims so far.
type roll struct {
	pawns    men
	officers matching
	victims  int
	// parities holds, for each claim that an officer meets, the men who can do so in an even or odd number of moves.
	parities     [files][2]men
	officerCount int
}

// inquiry looks for a different man for each claim. A pawn that leaves its file to meet one adds claims for its
// victims. Every game gives such a choice of men.
type inquiry struct {
	*analysis
	// claims is a stack of those that are still to be met.
	claims     [2 * menPerSide]claim
	rolls      [2]roll
	steps      int
	tempo      tempo
	hasTempo   bool
	wrongTempo bool
	// graves holds the squares of all captures that were tried, by the side of the victim.
	graves [2]uint64
}

// checkCaptures looks for a victim for each capture that the pawns must have made, and then tests the parity.
func (a *analysis) checkCaptures() string {
	q := inquiry{analysis: a, steps: maxSteps}
	q.hasTempo = q.tempo.find(a)
	count := 0
	for sq := range bitboard.Squares(a.Occupied() &^ a.fixed) {
		q.claims[count] = claim{side: a.At(sq).Side, squares: bitboard.Of(sq)}
		count++
	}
	// Pawns with few origins go to the top, so that a failure shows early.
	slices.SortStableFunc(q.claims[:count], func(x, y claim) int { return a.freedom(y) - a.freedom(x) })
	switch {
	case q.meet(count, even):
		return ""
	case q.wrongTempo:
		return fmt.Sprintf("no unit can have lost a tempo, and the number of moves puts %s on move", a.ToMove.Other())
	}
	return "the missing units cannot all have got to where pawns must have captured them, on " +
		names(q.graves[board.White]|q.graves[board.Black], "or")
}

func (a *analysis) freedom(c claim) int {
	origins := a.origins[bitboard.First(c.squares)]
	if origins&allOfficers != 0 {
		return menPerSide + origins.count()
	}
	return origins.count()
}

// meet reports whether the lowest claims of the stack can be met. It is given the parity of the pawns' moves so far.
func (q *inquiry) meet(count int, moves parity) bool {
	q.steps--
	if q.steps < 0 {
		return true
	}
	if count == 0 {
		return q.fitsTempo(moves)
	}
	c := q.claims[count-1]
	candidates := q.sides[c.side].mayBeMissing
	if !c.isVictim {
		candidates = q.origins[bitboard.First(c.squares)]
	}
	if q.meetByOfficer(c, candidates&allOfficers, count-1, moves) ||
		q.meetByPawn(c, candidates&^allOfficers&^q.rolls[c.side].pawns, count-1, moves) {
		return true
	}
	q.claims[count-1] = c
	return false
}

// meetByOfficer leaves open which of the original officers it is.
func (q *inquiry) meetByOfficer(c claim, candidates men, count int, moves parity) bool {
	for man := range candidates.all {
		if q.sides[c.side].officers[man]&c.squares == 0 {
			candidates &^= 1 << man
		}
	}
	r := &q.rolls[c.side]
	before := r.officers
	if !r.officers.add(candidates) {
		return false
	}
	if q.hasTempo {
		r.parities[r.officerCount] = q.tempo.officersByParity(c, candidates)
	}
	r.officerCount++
	if q.meet(count, moves) {
		return true
	}
	r.officerCount--
	r.officers = before
	return false
}

// meetByPawn tries the pawns that need the fewest captures first. A route ends on the pawn's file or to one side of it.
func (q *inquiry) meetByPawn(c claim, candidates men, count int, moves parity) bool {
	if candidates == 0 {
		return false
	}
	r, targets := &q.sides[c.side].routes, q.targetsOf(c)
	for candidates != 0 {
		man, least := 0, never+1
		for other := range candidates.all {
			if captures := r.capturesTo(other, targets); captures < least {
				man, least = other, captures
			}
		}
		if least == never {
			return false
		}
		candidates &^= 1 << man
		for _, direction := range [...]int{straight, towardsFileA, towardsFileH} {
			ends := targets & r.pawnRegion(man) & filesTowards(direction, man-firstPawn)
			if ends != 0 && q.followRoute(c.side, man, direction, ends, count, moves) {
				return true
			}
			// No other route of this pawn asks less than one without a capture.
			if least == 0 && !q.hasTempo {
				break
			}
		}
	}
	return false
}

// targetsOf returns the squares on which the route of a pawn that meets a claim can end.
func (q *inquiry) targetsOf(c claim) uint64 {
	if !c.isVictim {
		sq := bitboard.First(c.squares)
		return q.pawnTargets(q.At(sq), sq)
	}
	targets := c.squares
	for kind := board.Knight; kind <= board.Queen; kind++ {
		targets |= q.promotionSquares(c.side, kind, c.squares)
	}
	return targets
}

// filesTowards returns a file, or all files to one side of it.
func filesTowards(direction, file int) uint64 {
	own, lower := bitboard.FileA<<file, bitboard.FileA*(1<<file-1)
	switch direction {
	case towardsFileA:
		return lower
	case towardsFileH:
		return ^(own | lower)
	}
	return own
}

// followRoute claims a victim on each file that a pawn must enter, and one anywhere on its way for each further capture
// that it needs. Then it meets the remaining claims.
func (q *inquiry) followRoute(side board.Side, man, direction int, ends uint64, count int, moves parity) bool {
	enemy := side.Other()
	captures := q.sides[side].capturesTo(man, ends)
	if q.rolls[enemy].victims+captures > q.sides[enemy].missing {
		return false
	}
	if captures > 0 {
		graves, file := q.captureSquares(side, man, ends), man-firstPawn
		for range captures {
			victim := claim{side: enemy, isVictim: true, squares: graves}
			if ends&(bitboard.FileA<<file) == 0 {
				file += direction - straight
				victim.squares &= bitboard.FileA << file
			}
			q.graves[enemy] |= victim.squares
			q.claims[count] = victim
			count++
		}
	}
	if q.hasTempo {
		moves = moves.plus(pawnParity(side, man, ends))
	}
	q.rolls[side].pawns |= 1 << man
	q.rolls[enemy].victims += captures
	if q.meet(count, moves) {
		return true
	}
	q.rolls[side].pawns &^= 1 << man
	q.rolls[enemy].victims -= captures
	return false
}
