package deduce

import (
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// maxSteps limits the search for victims. When it runs out, nothing is proved.
const maxSteps = 300

// claim asks for a man who became a unit of the diagram, or whom a pawn captured on one of some squares.
type claim struct {
	side    board.Side
	squares uint64
	// pawnTargets holds the squares on which the route of a pawn that meets the claim can end.
	pawnTargets uint64
	// candidates holds the men that can get there, and captures the fewest with which each does.
	candidates men
	captures   [menPerSide]int8
	// metBy is a pawn, or all officers: which of them it is stays open. It is empty while the claim is not met.
	metBy men
}

// roll is the men of one side that meet the claims so far.
type roll struct {
	pawns    men
	officers matching
	// spare is how many more of them pawns can have captured.
	spare int
}

// inquiry looks for a different man for each claim. A pawn that leaves its file to meet one adds claims for its
// victims. Every game gives such a choice of men.
type inquiry struct {
	*analysis
	// claims has those of the units first, and units counts these.
	claims [2 * menPerSide]claim
	count  int
	units  int
	rolls  [2]roll
	steps  int
	// hasFailed says that some choice was wrong, so that it pays to test the next ones in advance.
	hasFailed  bool
	tempo      tempo
	hasTempo   bool
	wrongTempo bool
	// graves holds the squares of all captures that were tried.
	graves uint64
}

// checkCaptures looks for a victim for each capture that the pawns must have made, and then tests the parity.
func (a *analysis) checkCaptures() string {
	q := inquiry{analysis: a, steps: maxSteps}
	q.hasTempo = q.tempo.find(a)
	for side := range bothSides {
		q.rolls[side].spare = a.victims(side)
	}
	// Units with few origins come first, so that a failure shows early.
	var buffer [2 * menPerSide]board.Square
	units := buffer[:0]
	for sq := range bitboard.Squares(a.Occupied() &^ a.fixed) {
		units = append(units, sq)
	}
	slices.SortStableFunc(units, func(x, y board.Square) int { return a.origins[x].freedom() - a.origins[y].freedom() })
	for _, sq := range units {
		unit := a.At(sq)
		q.add(claim{side: unit.Side, squares: bitboard.Of(sq), pawnTargets: a.pawnTargets(unit, sq)}, a.origins[sq])
	}
	q.units = q.count
	switch {
	case q.meet(0, even):
		return ""
	case q.wrongTempo:
		return fmt.Sprintf("no unit can have lost a tempo, and the number of moves puts %s on move", a.ToMove.Other())
	}
	return "the missing units cannot all have got to where pawns must have captured them (tried: " +
		names(q.graves) + ")"
}

// freedom is low for the origins of a unit that must have been one of few pawns.
func (m men) freedom() int {
	if m&allOfficers != 0 {
		return menPerSide + m.count()
	}
	return m.count()
}

// add adds a claim for those of some men that can meet it.
func (q *inquiry) add(c claim, allowed men) {
	r := &q.sides[c.side].routes
	for man := range allowed.all {
		if man < firstPawn && r.officers[man]&c.squares != 0 {
			c.candidates |= 1 << man
		} else if man >= firstPawn && r.pawnRegion(man)&c.pawnTargets != 0 {
			c.candidates |= 1 << man
			c.captures[man] = int8(r.capturesTo(man, c.pawnTargets))
		}
	}
	q.claims[q.count] = c
	q.count++
}

// addVictim adds a claim for a man who was captured on one of some squares, perhaps after his promotion.
// As a pawn he was not captured on any of the spared squares.
func (q *inquiry) addVictim(side board.Side, squares, spared uint64) {
	c := claim{side: side, squares: squares, pawnTargets: squares &^ spared}
	for kind := board.Knight; kind <= board.Queen; kind++ {
		c.pawnTargets |= q.promotionSquares(side, kind, squares)
	}
	q.graves |= squares
	q.add(c, q.sides[side].mayBeMissing)
}

// meet reports whether the claims from one on can be met. It is given the parity of the pawns' moves so far.
func (q *inquiry) meet(next int, moves parity) bool {
	q.steps--
	switch {
	case q.steps < 0:
		return true
	case next == q.count:
		return q.canHavePassed() && q.fitsTempo(moves)
	case q.hasFailed && (!q.canAfford(board.White) || !q.canAfford(board.Black)):
		return false
	case q.meetByOfficer(next, moves) || q.meetByPawn(next, moves):
		return true
	}
	q.claims[next].metBy, q.hasFailed = 0, true
	return false
}

// canAfford reports whether the remaining men of a side can meet its claims, with the victims that are left for them.
func (q *inquiry) canAfford(side board.Side) bool {
	t := costTable{columns: q.freeMen(side) &^ q.rolls[side].pawns}
	for i := range q.count {
		c := &q.claims[i]
		if c.side != side || c.metBy&^allOfficers != 0 {
			continue
		}
		candidates := c.candidates
		if c.metBy != 0 {
			candidates &= c.metBy
		}
		for man := range t.columns.all {
			t.costs[t.rows][man] = never
			if candidates.has(man) {
				t.costs[t.rows][man] = int(c.captures[man])
			}
		}
		t.rows++
	}
	return t.solve() <= q.rolls[side.Other()].spare
}

func (q *inquiry) meetByOfficer(next int, moves parity) bool {
	c := &q.claims[next]
	officers := &q.rolls[c.side].officers
	before := *officers
	c.metBy = allOfficers
	if officers.add(c.candidates&allOfficers) && q.meet(next+1, moves) {
		return true
	}
	*officers = before
	return false
}

// meetByPawn tries the pawns that need the fewest captures first. A route ends on the pawn's file or to one side of it.
func (q *inquiry) meetByPawn(next int, moves parity) bool {
	c := &q.claims[next]
	for left := c.candidates &^ allOfficers &^ q.rolls[c.side].pawns; left != 0; {
		man := left.first()
		for other := range left.all {
			if c.captures[other] < c.captures[man] {
				man = other
			}
		}
		left &^= 1 << man
		c.metBy = 1 << man
		for _, direction := range [...]int{straight, towardsFileA, towardsFileH} {
			ends := c.pawnTargets & q.sides[c.side].pawnRegion(man) & filesTowards(direction, man-firstPawn)
			if ends != 0 && q.followRoute(next, direction, ends, moves) {
				return true
			}
			// No other route of this pawn asks less than one without a capture.
			if c.captures[man] == 0 && !q.hasTempo {
				break
			}
		}
	}
	return false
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

// vacatedHome returns the square of a claim if a pawn stands there on his seventh rank, and cannot have captured the
// pawn that started there. After such a capture the square would never have been empty, and a neighbour needs it.
func (q *inquiry) vacatedHome(next int, ends uint64) uint64 {
	side := q.claims[next].side
	if next >= q.units || ends != q.claims[next].squares || ends&q.Units[side].Pawns&rank(side, 6) == 0 {
		return 0
	}
	start, king := q.array.Start(), board.Piece{Kind: board.King}
	neighbours := contacts(king, bitboard.First(ends)) & q.Occupied() &^ q.fixed
	for sq := range bitboard.Squares(neighbours) {
		if unit := q.At(sq); unit.Kind != board.King && unit != start.At(sq) && !q.canHaveArrived(sq, q.fixed|ends) {
			return ends
		}
	}
	return 0
}

// followRoute claims a victim on each file that a pawn must enter, and one anywhere on its way for each further capture
// that it needs. Then it meets the remaining claims.
func (q *inquiry) followRoute(next, direction int, ends uint64, moves parity) bool {
	side, man := q.claims[next].side, q.claims[next].metBy.first()
	own, enemy := &q.rolls[side], &q.rolls[side.Other()]
	captures := q.sides[side].capturesTo(man, ends)
	if captures > enemy.spare {
		return false
	}
	if captures > 0 {
		graves, file := q.captureSquares(side, man, ends), man-firstPawn
		spared := q.vacatedHome(next, ends)
		for range captures {
			squares := graves
			if ends&(bitboard.FileA<<file) == 0 {
				file += direction - straight
				squares &= bitboard.FileA << file
			}
			q.addVictim(side.Other(), squares, spared)
		}
	}
	if q.hasTempo {
		moves = moves.plus(pawnParity(side, man, ends))
	}
	own.pawns |= 1 << man
	enemy.spare -= captures
	if q.meet(next+1, moves) {
		return true
	}
	own.pawns &^= 1 << man
	enemy.spare += captures
	q.count -= captures
	return false
}
