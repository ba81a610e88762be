package theme

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// mostTrialPlies is how far a trial searches after a continuation. A cause that lies deeper is not claimed.
const mostTrialPlies = 4

// trial tests a continuation in a position that the play does not have, to prove why it works in the one that it has.
type trial struct {
	*fairy.Game
	attacker board.Side
	// The play ends when the winner, who in a selfmate is the defender, gives mate or else stalemate.
	winner      board.Side
	isStalemate bool
	// plies counts the half-moves that may follow the continuation.
	plies int
}

// trialOf is false where no search can tell whether the continuation works.
func (k *fork) trialOf(g *fairy.Game, continuation *problem.Node) (trial, bool) {
	last := lastOf(continuation)
	t := trial{Game: g, attacker: continuation.Side, winner: last.Side}
	t.plies = max(last.Ply, k.lastPly) - continuation.Ply
	t.isStalemate = slices.Contains(last.Goals, problem.Stalemate)
	if k.isHelp {
		t.isStalemate, t.plies = !last.Check, 0
		return t, continuation.Next == nil
	}
	return t, t.plies <= mostTrialPlies && (t.isStalemate || slices.Contains(last.Goals, problem.Mate))
}

// wins reports whether the attacker forces the goal within so many half-moves.
func (t trial) wins(plies int) bool {
	side := t.ToMove()
	mayBeOver := side != t.winner && t.InCheck(side) != t.isStalemate
	if plies <= 0 {
		return mayBeOver && !t.CanMove()
	}
	if !t.CanMove() {
		return mayBeOver
	}
	for _, m := range t.movesFor(plies) {
		if t.winsAfter(m, plies-1) == (side == t.attacker) {
			return side == t.attacker
		}
	}
	return side != t.attacker
}

// movesFor leaves out last moves that cannot mate. None of them would win.
func (t trial) movesFor(plies int) []game.Move {
	if plies == 1 && t.ToMove() == t.attacker && !t.isStalemate && t.IsTuned() {
		return fairy.Tuned{Game: t.Game}.Candidates(problem.Goal{Kind: problem.Mate}, nil)
	}
	return t.Moves(nil)
}

func (t trial) winsAfter(m game.Move, plies int) bool {
	t.Play(m)
	defer t.Undo()
	return t.wins(plies)
}

// refutations returns those of some parries that defeat the attack. Out of check they must be the only ones that do,
// or the attack has failed for another reason.
func (t trial) refutations(suits func(parry) bool) (found []parry) {
	refutes := func(m game.Move) bool { return t.plies == 0 || !t.winsAfter(m, t.plies-1) }
	var others []game.Move
	for _, m := range t.Moves(nil) {
		p := parry{fairy.Move(m).From(), fairy.Move(m).To()}
		if !suits(p) {
			others = append(others, m)
		} else if refutes(m) {
			found = append(found, p)
		}
	}
	if found == nil || !t.InCheck(t.ToMove()) && slices.ContainsFunc(others, refutes) {
		return nil
	}
	return found
}

// backTo takes moves and suppositions back until the game has a depth.
func backTo(g *fairy.Game, depth int) {
	for g.Depth() > depth {
		g.Undo()
	}
}

// outcome tells whether a continuation is proved to work in a position, or proved to fail there.
func (k *fork) outcome(g *fairy.Game, continuation *problem.Node) (works, fails bool) {
	defer backTo(g, g.Depth())
	if !follow(g, continuation) {
		return false, true
	}
	t, isKnown := k.trialOf(g, continuation)
	if !isKnown {
		return false, false
	}
	works = t.wins(t.plies)
	return works, !works
}

// parry is a move by which the defender would spoil the play. A check counts as a move to the king's square.
type parry struct{ from, to board.Square }

// parriesWithout supposes a unit away, and returns those of some parries that would then defeat a continuation or the
// main lines below it, as long as the unit would have stayed.
func (k *fork) parriesWithout(g *fairy.Game, sq board.Square, continuation *problem.Node, suits func(parry) bool,
) []parry {
	if !g.Units().Has(sq) || g.Unit(sq).IsRoyal() {
		return nil
	}
	g.SupposeAway(board.SetOf(sq))
	defer g.Undo()
	return k.parries(g, sq, continuation, suits)
}

func (k *fork) parries(g *fairy.Game, gone board.Square, m *problem.Node, suits func(parry) bool) (found []parry) {
	if m.From == gone || m.To == gone {
		return nil
	}
	defer backTo(g, g.Depth())
	if !follow(g, m) {
		return slices.DeleteFunc(checksAfter(g, m), func(p parry) bool { return !suits(p) })
	}
	if t, isKnown := k.trialOf(g, m); isKnown {
		found = t.refutations(suits)
	}
	depth := g.Depth()
	for _, next := range m.Next {
		switch {
		case found != nil:
			return found
		case next.Side == m.Side && k.isHelp:
			found = k.parries(g, gone, next, suits)
		case next.Side != m.Side && next.From != gone && next.To != gone && next.Next != nil && follow(g, next):
			for _, continuation := range k.mainOf(next.Next) {
				found = append(found, k.parries(g, gone, continuation, suits)...)
			}
		}
		backTo(g, depth)
	}
	return found
}

// checksAfter returns the checks to which an illegal move would expose its king.
func checksAfter(g *fairy.Game, m *problem.Node) (checks []parry) {
	code := game.Among(g, g.PseudoLegalMoves(nil), &m.Move)
	if code == 0 {
		return nil
	}
	g.Play(code)
	defer g.Undo()
	for checker := range checkersOf(g, m.Side).All() {
		checks = append(checks, parry{checker, g.King(m.Side)})
	}
	return checks
}

// cutOff returns the defenders that would defeat a continuation by crossing a square, were it not for the unit on it.
func (k *fork) cutOff(g *fairy.Game, sq board.Square, continuation *problem.Node) (units board.Set) {
	crosses := func(p parry) bool { return between(g.Geometry(), p.from, p.to).Has(sq) }
	for _, p := range k.parriesWithout(g, sq, continuation, crosses) {
		units = units.With(p.from)
	}
	return units
}

// after asks a question in the position after a move, if that can be played.
func (k *fork) after(m *problem.Node, ask func()) {
	defer backTo(k.Game, k.Depth())
	if follow(k.Game, m) {
		ask()
	}
}
