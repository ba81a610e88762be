package fairy

import "github.com/kelpie-chess/kelpie/internal/chess/board"

// Revolve takes whatever stands on some squares to their images, which are the same squares in another
// order. That is no move of the units: it leaves no effect record, and castling rights stay with the home squares.
func (g *Game) Revolve(squares board.Set, images *[board.MaxSquares]board.Square) {
	start, moving := len(g.changes), g.occupied.Common(squares)
	white, black, king := g.men[board.White], g.men[board.Black], g.king
	g.Played.Revolved = true
	g.emptySquares(moving)
	for _, lifted := range g.changes[start:] {
		to := images[lifted.sq&squareMask]
		g.changes, g.cells[to&squareMask], g.occupied = append(g.changes,
			change{Unit{}, lifted.old, to}), lifted.old, g.occupied.With(to)
		if white.Has(lifted.sq) {
			g.men[board.White] = g.men[board.White].With(to)
		}
		if black.Has(lifted.sq) {
			g.men[board.Black] = g.men[board.Black].With(to)
		}
	}
	for side, sq := range king {
		if moving.Has(sq) {
			g.king[side] = images[sq]
		}
	}
	if squares.Has(g.Played.At) {
		g.Played.At = images[g.Played.At]
	}
	if squares.Has(g.stepper) {
		g.stepper = images[g.stepper]
	}
	if g.stepper != board.NoSquare && squares == g.everywhere {
		g.crossed = [2]board.Square{images[g.crossed[0]], images[g.crossed[1]]}
	}
}

// TurnBoard takes all that stands on the board to the image of its square after each move.
func (r Rules) TurnBoard(images *[board.MaxSquares]board.Square) {
	twice := new([board.MaxSquares]board.Square)
	for sq := range r.everywhere.All() {
		twice[sq] = images[images[sq]]
	}
	r.each(func(h *sideHooks) { h.turn, h.turnTwice = images, twice })
	r.OnMove(BoardTurn, func(g *Game) bool {
		g.Revolve(g.everywhere, images)
		return true
	})
}

// A move that does nothing but turn the board leads to the same position as its image does on the
// board that is turned first. So one turn lets the shortcuts for plain moves judge a whole list.

// onlyTurns reports whether check goes by walks, and no effect binds all moves of a side but promotion and the turn.
func (g *Game) onlyTurns(h *sideHooks) bool {
	return h.turn != nil && g.tuned && h.preservesButOnce(NoConstantEffect) && g.bothPreserve(WalkSight|UsualCheck)
}

// isMereTurn reports whether a move only shifts a unit before the board turns.
func (g *Game) isMereTurn(side board.Side, m Move) bool {
	u := g.Unit(m.From())
	return !m.Captures() && m.Manner() == Ordinary && m.Via() == board.NoSquare && u.Side == side &&
		!u.Has(g.sides[side&1].specialAttributes()) && !g.Promotes(side, u.Kind, m.To())
}

// turned is the board as it would be after a turn. The units stay in their cells.
type turned struct {
	images   *[board.MaxSquares]board.Square
	occupied board.Set
}

func (g *Game) turnedBy(images *[board.MaxSquares]board.Square) turned {
	t := turned{images: images}
	for left := g.occupied; !left.IsEmpty(); left = left.Rest() {
		t.occupied = t.occupied.With(images[left.First()&squareMask])
	}
	return t
}

func (t *turned) of(sq board.Square) board.Square { return t.images[sq&squareMask] }

func (t *turned) occupiedAfter(m Move) board.Set {
	return t.occupied.Without(t.of(m.From())).With(t.of(m.To()))
}

// turnedLines returns the lines of a side's units to the image of a king.
func (g *Game) turnedLines(t *turned, by board.Side, king board.Square) (lines kingLines) {
	for men := g.men[by&1]; !men.IsEmpty(); men = men.Rest() {
		from := men.First()
		if lines.note(g.tables[by&1][g.Unit(from).Kind].Attacks(t.of(from), t.of(king)), t.occupied) {
			lines.open = true
		}
	}
	return lines
}

// touches reports whether one of the lines may be open after a quiet move and the turn.
func (t *turned) touches(lines *kingLines, m Move) bool {
	return lines.open || lines.screens.Has(t.of(m.From())) || lines.hurdles.Has(t.of(m.To()))
}

// reachesTurned reports whether, after a quiet move and the turn, a way of a side's units leads to a square.
// The square and the occupied ones are those of the turned board.
func (g *Game) reachesTurned(t *turned, by board.Side, m Move, target board.Square, occupied board.Set) bool {
	for men := g.men[by&1]; !men.IsEmpty(); men = men.Rest() {
		from := men.First()
		table := g.tables[by&1][g.Unit(from).Kind]
		if from == m.From() {
			from = m.To()
		}
		if table.Attackers[target].Has(t.of(from)) && table.Reaches(t.of(from), target, occupied) {
			return true
		}
	}
	return false
}

// turnedChecks drops moves after which no walk leads to the opponent's king, or he has a flight if mates are wanted.
func (g *Game) turnedChecks(side board.Side, mates bool, moves []Move) []Move {
	king := g.king[side^1]
	if king == board.NoSquare {
		return moves
	}
	t := g.turnedBy(g.sides[side].turn)
	lines, image := g.turnedLines(&t, side, king), t.of(king)
	return Keep(moves, 0, func(m Move) bool {
		if !t.touches(&lines, m) && !g.tables[side][g.Unit(m.From()).Kind].Attackers[image].Has(t.of(m.To())) {
			return !g.isMereTurn(side, m)
		}
		return !g.isMereTurn(side, m) || g.reachesTurned(&t, side, m, image, t.occupiedAfter(m)) &&
			(!mates || !g.leavesTurnedFlight(&t, side, m))
	})
}

// leavesTurnedFlight is true only if, after a mere turn, the opponent's king has a step after whose own turn no way
// leads to him.
func (g *Game) leavesTurnedFlight(once *turned, side board.Side, m Move) bool {
	h, king := &g.sides[side^1], g.Unit(g.king[side^1])
	if !g.onlyTurns(h) || h.turn != once.images || !h.preservesButOnce(KingSteps) ||
		!h.preserves(checksDoNotMatter|UsualMobility) ||
		king.Kind != board.King || king.Side != side^1 || king.Has(h.specialAttributes()) {
		return false
	}
	from, twice := once.of(g.king[side^1]), g.turnedBy(h.turnTwice)
	steps := g.tables[side^1][board.King].Fans[from].QuietLeaps().Minus(h.barred[from&squareMask])
	vacated := twice.occupiedAfter(m).Without(once.of(from))
	for steps = steps.Minus(once.occupiedAfter(m)); !steps.IsEmpty(); steps = steps.Rest() {
		if to := once.of(steps.First()); !g.reachesTurned(&twice, side, m, to, vacated.With(to)) {
			return true
		}
	}
	return false
}

// appendSafeTurned takes from a list, as legal, moves after which no walk leads to the mover's king.
func (g *Game) appendSafeTurned(side board.Side, legal, moves []Move) (_, rest []Move) {
	king := g.king[side&1]
	if king == board.NoSquare {
		return legal, moves
	}
	t := g.turnedBy(g.sides[side&1].turn)
	lines := g.turnedLines(&t, side.Other(), king)
	rest = Keep(moves, 0, func(m Move) bool {
		target := king
		if king == m.From() {
			target = m.To()
		}
		if !g.isMereTurn(side, m) || (target != king || t.touches(&lines, m)) &&
			g.reachesTurned(&t, side.Other(), m, t.of(target), t.occupiedAfter(m)) {
			return true
		}
		legal = append(legal, m)
		return false
	})
	return legal, rest
}
