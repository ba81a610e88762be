package retro

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/retro/legality"
)

// The limits of a closure by the general unmoves. They keep it cheap where play is free.
const (
	closureNodes = 2000
	closureDepth = 24
)

// Reason tries to prove the position illegal by every means that holds under the rules, at any depth.
func (e *Examiner) Reason(later *fairy.RetroConstraints) Fault {
	if fault := e.census(); fault != (Fault{}) {
		return fault
	}
	if e.usual {
		if fault := e.reasonAsOrthodox(later); fault != (Fault{}) {
			return fault
		}
	}
	if e.isOrthodox || e.escapes(later, map[game.Key]bool{}, closureDepth) {
		return Fault{}
	}
	if !e.goesBack(later, 1) {
		return legality.NoLastMove(e.ToMove(), e.InCheck)
	}
	return legality.Closed
}

// Consult makes the examiner share a reasoner for its array, so that no position is examined twice.
func (e *Examiner) Consult(r *legality.Reasoner) { e.reasoner = r }

// ReasonFrom draws, for games from another array, those conclusions of orthodox chess that the rules preserve.
// The rights that later play demands must fit both arrays.
func (e *Examiner) ReasonFrom(array unmove.Array, later *fairy.RetroConstraints) Fault {
	other := *e
	other.arrayCensus, other.reasoner = legality.CensusOf(&array), legality.New(unmove.Arrays{array})
	if fault := other.census(); fault != (Fault{}) || !e.usual {
		return fault
	}
	return other.reasonAsOrthodox(later)
}

// reasonAsOrthodox draws those conclusions of orthodox chess that the rules preserve.
func (e *Examiner) reasonAsOrthodox(later *fairy.RetroConstraints) Fault {
	p, _ := e.material()
	if !e.HasOrthodoxUnits() || e.King(board.White) == board.NoSquare || e.King(board.Black) == board.NoSquare {
		return Fault{}
	}
	if e.reasoner == nil {
		e.reasoner = legality.New(unmove.Arrays{officersOf(e.array)})
	}
	if !e.ChecksAsUsual() {
		return e.reasoner.ExamineWithoutCheck(&p)
	}
	for sq := range bitboard.Squares(p.Occupied()) {
		if e.HasUnmoved(later, sq) {
			p.Unmoved |= bitboard.Of(sq)
		}
	}
	if to, isDemanded := e.DemandedStep(later); isDemanded {
		p.Stepped = bitboard.Of(to)
	}
	return e.reasoner.Examine(e.ctx, &p)
}

// escapes is false only if all lines of retractions end, or lead to positions that have been seen. Then none of those
// can be reached from the array. A limit counts as an escape.
func (e *Examiner) escapes(later *fairy.RetroConstraints, seen map[game.Key]bool, depth int) (found bool) {
	key := e.Key().With(later.Key())
	if seen[key] || e.census() != (Fault{}) {
		return false
	}
	seen[key] = true
	if depth == 0 || len(seen) > closureNodes || e.isArray() || e.Halt.Load() {
		return true
	}
	e.Unmoves(e.past, later, func(u fairy.Unmove) bool {
		e.Retract(&u)
		defer e.Undo()
		found = e.escapes(&u.Before, seen, depth-1)
		return !found
	})
	return found || e.Skipped() != ""
}
