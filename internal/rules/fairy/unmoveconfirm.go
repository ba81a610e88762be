package fairy

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// A candidate unmove is confirmed here, by playing forwards from the position that it restores.

// confirm yields each move like the given one that leads from the position that u restores to the present one.
func (r *retraction) confirm(u *Unmove, like Move) bool {
	r.rivalKind = board.NoKind
	if r.measured != nil && r.isMereShift(u, like) {
		var isOutdone bool
		if r.rivalKind, isOutdone = r.sureRivals(u, like); isOutdone {
			return true
		}
	}
	u.Before = RetroConstraints{rights: r.rightsBefore(u, like)}
	r.Retract(u)
	if r.unwanted != nil && r.unwanted() {
		r.Undo()
		return true
	}
	moves := r.leadingBack(like, r.Borrow())
	if r.mayBeEnPassant(like) {
		for _, step := range r.tellingSteps() {
			if step.to == like.Victim() {
				r.supposeLast(board.NoKind, &step)
				moves = Distinct(r.leadingBack(like, moves), 0)
			}
		}
	}
	if len(moves) == 0 {
		r.Return(moves)
		r.Undo()
		return true
	}
	found := make([]Unmove, 0, 4)
	sureRival := r.rivalKind
	r.mayGiveCheck = r.mayBeChecking()
	for _, m := range moves {
		r.isUnrivalled, r.rivalKind = false, sureRival
		if before, isPossible := r.lastMovesWhere(0, func() bool { return r.isPlayable(m) }); isPossible {
			confirmed := *u
			confirmed.Move, confirmed.Before = m, before
			found = append(found, confirmed)
		}
	}
	r.Return(moves)
	r.Undo()
	for i := range found {
		if !r.yield(found[i]) {
			return false
		}
	}
	return true
}

// rightsBefore returns the rights to castle that the position before a move must have.
func (r *retraction) rightsBefore(u *Unmove, m Move) rights {
	// A right whose unit the move touches can be there only because the move has renewed it.
	needed := r.later.rights
	for _, p := range u.restores {
		if p.Square != board.NoSquare {
			needed &^= r.rightsAt[p.Square]
		}
	}
	if m.Manner() == Castling {
		needed |= kingRight(r.side) | rookRight(r.side, board.Wing(m.Extra()))
	}
	return needed
}

// mayBeEnPassant is false only if a move needs no long step before it. A capture en passant does not end on its victim.
func (r *retraction) mayBeEnPassant(m Move) bool {
	return m.Captures() && (!r.Preserves(r.side, OwnWalks) || m.overruns() || r.past.Strays)
}

// leadingBack appends the outcomes of such moves that give the position which was left.
func (r *retraction) leadingBack(like Move, found []Move) []Move {
	since := r.changesAt
	moves := r.movesFrom(like.From(), like.Victim())
	for _, m := range moves {
		if !isSameKindOfMove(m, like) || !r.admits(r.later, r.Unit(m.From()).Kind, m) || r.isOutdone(m) {
			continue
		}
		r.Try(r.side, m, func() bool {
			if r.isBack(r.changes[since:]) && r.IsSound() {
				found = append(found, r.Played.Move)
			}
			return false
		})
	}
	r.Return(moves)
	return found
}

func isSameKindOfMove(a, b Move) bool {
	return a.Captures() == b.Captures() && a.Victim() == b.Victim() &&
		(a.Manner() == Castling) == (b.Manner() == Castling)
}

// isBack reports whether some changes have given the position which was left, with the rights that later play needs.
func (r *retraction) isBack(changes []change) bool {
	if r.Game.occupied != r.occupied || r.rights&r.later.rights != r.later.rights {
		return false
	}
	return !slices.ContainsFunc(changes, func(c change) bool { return r.Unit(c.sq) != r.cells[c.sq&squareMask] })
}

// movesFrom returns a borrowed list of the generated moves of one unit. It may leave out those that
// neither end nor capture on the target.
func (r *retraction) movesFrom(from, target board.Square) []Move {
	h := &r.sides[r.side&1]
	if r.Preserves(r.side, OwnWalks|UnitMoveLists) && !r.isFrozen(r.side, from) {
		return r.dropForbidden(r.side, r.movesOnto(board.Set{}.With(target), r.side, from, r.Borrow()), 0)
	}
	if h.preserves(UnitMoveLists) {
		return r.UnitMoves(r.side, from, r.Borrow())
	}
	return Keep(r.SideMoves(r.side, r.Borrow()), 0, func(m Move) bool { return m.From() == from })
}

// isPlayable reports whether the position can have arisen with the supposed last move, and a move that is sound
// in itself is then legal.
func (r *retraction) isPlayable(m Move) bool {
	if r.rivalKind != board.NoKind && r.rivalKind != r.Played.Unit.Kind {
		return false
	}
	if (r.mayGiveCheck || r.stepper != board.NoSquare) && r.InCheck(r.side.Other()) {
		return false
	}
	if !r.Preserves(r.side, NoSelection|UnitMoveLists) {
		moves := r.LegalMoves(r.Borrow())
		defer r.Return(moves)
		return slices.Contains(moves, m)
	}
	// A last move that is no long step can only take moves away, by paralysis.
	isPlain := r.stepper == board.NoSquare && r.tuned && r.sides[r.side&1].hasSteadyRivals()
	if !r.isGenerated(m, isPlain) {
		return false
	}
	if r.sides[r.side&1].measure == nil || isPlain && r.isUnrivalled {
		return true
	}
	rival := r.rivalOf(m)
	if rival == board.NoKind {
		r.isUnrivalled = r.isUnrivalled || isPlain && r.Played.Unit.Kind == board.NoKind
	} else if isPlain && r.measured != nil && r.rights == 0 {
		r.rivalKind = rival
	}
	return rival == board.NoKind
}

// isGenerated reports whether a move that leadingBack has found is there after the supposed last move too.
func (r *retraction) isGenerated(m Move, isPlain bool) bool {
	if isPlain && m.Manner() <= LongStep {
		return !r.isFrozen(r.side, m.From())
	}
	moves := r.movesFrom(m.From(), m.Victim())
	defer r.Return(moves)
	return slices.Contains(moves, m.generated())
}

// rivalOf returns the kind of a unit with a legal move that measures more than m, or NoKind. It begins with the unit
// that has had one last.
func (r *retraction) rivalOf(m Move) board.Kind {
	h, men, moves := &r.sides[r.side&1], r.men[r.side&1], r.Borrow()
	length, found := h.measure(r.Game, r.side, m), board.NoKind
	for from := r.rivals[0].From(); found == board.NoKind && !men.IsEmpty(); men = men.Without(from) {
		if !men.Has(from) {
			from = men.First()
		}
		if !r.mayHaveRival(from, length) {
			continue
		}
		moves = Keep(r.UnitMoves(r.side, from, moves[:0]), 0, func(rival Move) bool {
			return h.measure(r.Game, r.side, rival) > length
		})
		if r.anyLegal(r.side, moves) {
			found = r.Unit(from).Kind
		}
	}
	r.Return(moves)
	return found
}

// mayBeChecking is false only if the side that retracts gives no check, whichever kind has moved last.
func (r *retraction) mayBeChecking() bool {
	other := r.side&1 ^ 1
	return !r.isGeometric(other) || r.king[other] == board.NoSquare ||
		r.Reaches(r.side, r.men[r.side&1], r.king[other], r.Game.occupied)
}

// isOutdone is true only if a legal move measures more than m after any last move. That can paralyse one kind,
// so where it matters there must be such rivals of two. The rivals of one candidate mostly serve for the next.
func (r *retraction) isOutdone(m Move) bool {
	h := &r.sides[r.side&1]
	if h.measure == nil || r.measured != nil || !r.tuned || !h.hasSteadyRivals() {
		return false
	}
	length := h.measure(r.Game, r.side, m)
	needed, found := 1, 0
	counted := board.NoKind // the kind of the last rival found
	if r.mindsLastKind(r.side) {
		needed = 2
	}
	isRival := func(rival Move) bool {
		return rival.Manner() <= LongStep && h.measure(r.Game, r.side, rival) > length &&
			r.anyLegal(r.side, []Move{rival})
	}
	for _, rival := range r.rivals[:needed] {
		if from := rival.From(); rival != 0 && r.men[r.side&1].Has(from) && r.Unit(from).Kind != counted {
			moves := r.movesFrom(from, rival.Victim())
			if slices.Contains(moves, rival) && isRival(rival) {
				r.rivals[found], counted = rival, r.Unit(from).Kind
				found++
			}
			r.Return(moves)
		}
	}
	moves := r.Borrow()
	for men := r.men[r.side&1]; found < needed && !men.IsEmpty(); men = men.Rest() {
		if from := men.First(); r.Unit(from).Kind != counted {
			moves = r.UnitMoves(r.side, from, moves[:0])
			// Quiet moves come last, and need not be played.
			for _, rival := range slices.Backward(moves) {
				if isRival(rival) {
					r.rivals[found], counted = rival, r.Unit(from).Kind
					found++
					break
				}
			}
		}
	}
	r.Return(moves)
	return found == needed
}
