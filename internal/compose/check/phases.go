package check

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/compose/theme"
)

// threeMoves is the most half-moves of play whose variations are all worked out. Longer play has too many, and is
// taken as it is written.
const threeMoves = 6

// battlePhases gives the set play, the tries and the intended solutions of each half of a duplex. No option that only
// shows or hides play has a bearing on them.
func (t *test) battlePhases(plays []intention.Play) (phases []*theme.Phase) {
	if t.isStudy() || t.part.Stipulation.Retraction != nil {
		return nil
	}
	for _, duplex := range []bool{false, true} {
		half := slices.DeleteFunc(slices.Clone(plays), func(p intention.Play) bool {
			return p.Duplex != duplex || !isTree(p.Play) || p.First[0].Role != problem.Attack
		})
		if len(half) == 0 {
			continue
		}
		w, release := t.walker(&half[0], false)
		phases = slices.Concat(phases, w.setPlay(), w.tries(half))
		release()
		for i := range half {
			w, release := t.walker(&half[i], t.problem.Histories == nil)
			phases = append(phases, w.phases(theme.Solution, half[i].First)...)
			release()
		}
	}
	if t.ctx.Err() != nil {
		return nil // a search that was stopped gives wrong answers
	}
	return phases
}

func (w *walker) isLong() bool { return w.play.Play.Depth() > threeMoves }

// writtenAs returns the first moves that the text gives for a purpose, in this half of a duplex.
func (w *walker) writtenAs(purpose intention.Purpose) (first []*problem.Node) {
	for _, p := range w.Phases {
		if p.Purpose == purpose && p.Duplex == w.play.Duplex {
			first = append(first, p.First...)
		}
	}
	return first
}

// setPlay returns none if the attacker is in check.
func (w *walker) setPlay() []*theme.Phase {
	w.Advance()
	defer w.Undo()
	if !w.Idle() {
		return nil
	}
	defer w.Undo()
	set := &theme.Phase{Start: startOf(w.play.Opening), Kind: theme.SetPlay, Defences: w.writtenAs(intention.SetPlay)}
	set.WrittenPlay, set.IsBlock = set.Defences, w.Game().CanMove() && w.Holds()
	if !w.isLong() {
		set.Defences, set.Refutations = w.defences(2, nil)
	}
	return []*theme.Phase{set}
}

// tries returns the author's. If he gives none, a two-mover has those with a single refutation.
func (w *walker) tries(solutions []intention.Play) []*theme.Phase {
	first := w.writtenAs(intention.Try)
	isWritten := first != nil
	if !isWritten && theme.IsTwoMover(solutions[0].Play) {
		first = w.nearSolutions()
	}
	tries := w.phases(theme.Try, first)
	for _, try := range tries {
		try.IsWritten = isWritten
	}
	return slices.DeleteFunc(tries, func(p *theme.Phase) bool { return p.Refutations == nil })
}

// nearSolutions returns the first moves that just one defence refutes.
func (w *walker) nearSolutions() (first []*problem.Node) {
	w.Advance()
	defer w.Undo()
	for _, code := range w.Moves() {
		w.Play(code)
		if !w.IsBarred() && w.hasOneRefutation() {
			first = append(first, w.node(1, problem.Attack))
		}
		w.Undo()
	}
	return first
}

func (w *walker) hasOneRefutation() bool {
	_, more := w.Advance()
	defer w.Undo()
	if !more {
		return false
	}
	count := 0
	for _, code := range w.Moves() {
		w.Play(code)
		if !w.Holds() {
			count++
		}
		w.Undo()
		if count > 1 {
			return false
		}
	}
	return count == 1
}

// phases works out the play after some first moves.
func (w *walker) phases(kind theme.PhaseKind, first []*problem.Node) (phases []*theme.Phase) {
	for _, written := range first {
		Enter(w.Follower, &written.Step, func(game.Move) {}, func() {
			m := w.node(written.Ply, problem.Attack)
			if w.isLong() {
				m.Next, m.Outlook = w.markRefutations(written.Next), w.outlook()
			} else {
				w.unfold(m)
			}
			p := theme.NewPhase(startOf(w.play.Opening), m)
			p.Kind, p.WrittenPlay = kind, written.Next
			phases = append(phases, p)
		})
	}
	return phases
}

// markRefutations marks the written defences that the author gives as such.
func (w *walker) markRefutations(written []*problem.Node) (moves []*problem.Node) {
	for _, m := range written {
		if source := w.Source[m]; source != nil && m.Role == problem.Defend && m.Next == nil &&
			(source.Good || source.Refutes) {
			m = new(*m)
			m.Mark = problem.Refutation
		}
		moves = append(moves, m)
	}
	return moves
}

// node describes the move just played.
func (w *walker) node(ply int, role problem.Role) *problem.Node {
	m := problem.NewNode(w.Step(), ply)
	m.Role = role
	return m
}

// outlook says whether the attack just played threatens or waits. A check does neither.
func (w *walker) outlook() problem.Outlook {
	_, more := w.Advance()
	defer w.Undo()
	if !more || !w.Idle() {
		return problem.NoOutlook
	}
	defer w.Undo()
	if w.Holds() {
		return problem.Threat
	}
	return problem.Zugzwang
}

// unfold hangs the threats, the variations and the refutations on the attack just played.
func (w *walker) unfold(attack *problem.Node) {
	attack.Outlook = w.outlook()
	var threats []*problem.Node
	if attack.Outlook == problem.Threat {
		w.Advance()
		w.Idle()
		threats, _ = w.continuations(attack.Ply + 2)
		w.Undo()
		w.Undo()
	}
	for _, threat := range threats {
		threat.IsThreat = true
	}
	defences, refutations := w.defences(attack.Ply+1, threats)
	attack.Next = slices.Concat(threats, defences, refutations)
}

// defences returns the moves that parry all threats and are met in no fewer moves than are left, and those that are
// not met at all.
func (w *walker) defences(ply int, threats []*problem.Node) (met, unmet []*problem.Node) {
	_, more := w.Advance()
	defer w.Undo()
	if !more || w.ctx.Err() != nil {
		return nil, nil
	}
	for _, code := range w.Moves() {
		w.Play(code)
		m := w.node(ply, problem.Defend)
		switch {
		case !w.Holds():
			m.Mark, unmet = problem.Refutation, append(unmet, m)
		case !slices.ContainsFunc(threats, w.succeeds):
			if next, isFullLength := w.continuations(ply + 1); isFullLength {
				m.Next, met = next, append(met, m)
			}
		}
		w.Undo()
	}
	return met, unmet
}

// succeeds reports whether a threat still works. One that reached the goal must do so again.
func (w *walker) succeeds(threat *problem.Node) (works bool) {
	Enter(w.Follower, &threat.Step, func(game.Move) {}, func() {
		works = w.Reached() || threat.Goals == nil && w.Holds()
	})
	return works
}

// continuations returns the attacks that work, or those that reach the goal at once if there are any.
func (w *walker) continuations(ply int) (attacks []*problem.Node, isFullLength bool) {
	_, more := w.Advance()
	defer w.Undo()
	if !more {
		return nil, w.Left() == 0
	}
	isFullLength = w.IsFullLength()
	codes, steps := w.winners()
	endsAtOnce := slices.ContainsFunc(steps, func(s problem.Step) bool { return s.Goals != nil })
	for _, code := range codes {
		w.Play(code)
		if m := w.node(ply, problem.Attack); m.Goals != nil || !endsAtOnce {
			w.unfold(m)
			attacks = append(attacks, m)
		}
		w.Undo()
	}
	return attacks, isFullLength
}
