package theme

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// fork is a position of the play in which the defender is to move, with the variations that begin there. In help play
// the defender is the side that does not make the last move.
type fork struct {
	*fairy.Game
	start Start
	kind  PhaseKind
	// isWritten says that the author gives this try.
	isWritten, isHelp bool
	// lastPly is that of the longest line of the phase.
	lastPly int
	// path holds the moves that lead here, and before is the position before the last of them, if there is one.
	path              []*problem.Node
	before            *fairy.Game
	threats, defences []*problem.Node
}

// branch is a variation: a defence with one of its continuations.
type branch struct{ defence, continuation *problem.Node }

// engine returns the first position in the general engine.
func (s Start) engine() *fairy.Game {
	g := s.Begin()
	if fairy.Within(g) == nil && s.Setup != nil {
		setup := *s.Setup
		setup.ToMove = g.ToMove()
		return fairy.Tune(fairy.New(&setup)).Game
	}
	return engineOf(g)
}

// playedOn returns a copy of a game after a move, or nil if that cannot be played.
func playedOn(g *fairy.Game, m *problem.Node) *fairy.Game {
	if g = fairy.Within(g.Clone()); follow(g, m) {
		return g
	}
	return nil
}

// allForks returns those of the solutions, of the set play and of the tries, in that order.
func (t *Twin) allForks() []*fork {
	if t.forks != nil {
		return t.forks
	}
	t.forks = []*fork{}
	if len(t.Solutions()) == 0 {
		t.addForksOfLines()
		return t.forks
	}
	starts := map[board.Side]*fairy.Game{}
	for _, kind := range []PhaseKind{Solution, SetPlay, Try} {
		for _, p := range t.Phases {
			if p.Kind != kind {
				continue
			}
			if starts[p.Hero] == nil {
				starts[p.Hero] = p.engine()
			}
			k := fork{Game: starts[p.Hero], start: p.Start, kind: kind, isWritten: p.IsWritten}
			if kind == SetPlay {
				t.addSetPlay(k, p.Defences)
			} else {
				t.addForks(k, p.First)
			}
		}
	}
	return t.forks
}

func (t *Twin) addSetPlay(k fork, defences []*problem.Node) {
	if len(defences) == 0 {
		return
	}
	k.Game, k.defences = fairy.Within(k.Clone()), defences
	if k.ToMove() != defences[0].Side {
		k.Idle()
	}
	for _, defence := range defences {
		k.lastPly = max(k.lastPly, lastOf(defence).Ply)
	}
	t.forks = append(t.forks, &k)
}

// addForksOfLines adds those of the lines that end in mate or stalemate, where the solver has given no phases.
func (t *Twin) addForksOfLines() {
	var first *problem.Node
	for _, l := range t.Lines {
		last := l.Moves[len(l.Moves)-1]
		if l.Moves[0] == first || l.Stipulation.Study != problem.NoStudy || l.Stipulation.Retraction != nil ||
			l.end.CanMove() {
			continue
		}
		first = l.Moves[0]
		play := l.Stipulation.Play
		k := &fork{Game: l.engine(), kind: Solution, isHelp: !play.IsBattle() || play.IsSeries()}
		if k.isHelp && first.Side == last.Side || !k.isHelp && first.Side == l.Hero {
			t.addForks(*k, first)
		} else {
			if k.ToMove() != first.Side {
				k.Idle()
			}
			k.defences = l.Moves[:1]
			t.addFork(k)
		}
	}
}

// addForks adds the fork after a move of the attacker, and those below it.
func (t *Twin) addForks(k fork, m *problem.Node) {
	if m.Next == nil {
		return
	}
	if k.path == nil {
		k.lastPly = lastOf(m).Ply
	}
	k.before, k.Game, k.path = k.Game, playedOn(k.Game, m), slices.Concat(k.path, []*problem.Node{m})
	if k.Game != nil {
		p := NewPhase(Start{}, m)
		k.threats, k.defences = p.Threats, p.Defences
		t.addFork(&k)
	}
}

// addFork goes on below the main lines of a solution. Duals and short variations are by-play.
func (t *Twin) addFork(k *fork) {
	t.forks = append(t.forks, k)
	if k.kind != Solution {
		return
	}
	for _, threat := range k.mainOf(k.threats) {
		t.addForks(*k, threat)
	}
	for _, v := range k.variations() {
		if v.continuation.Next == nil {
			continue
		}
		below := *k
		below.Game, below.path = playedOn(k.Game, v.defence), slices.Concat(k.path, []*problem.Node{v.defence})
		if below.Game != nil {
			t.addForks(below, v.continuation)
		}
	}
}

// mainOf returns the attacker's moves in one position unless they are duals. A choice of promotion is none.
func (k *fork) mainOf(moves []*problem.Node) []*problem.Node {
	if k.isHelp || len(moves) == 0 {
		return moves
	}
	if len(distinctWays(moves)) > 1 {
		return nil
	}
	return moves[:1]
}

// isShort reports whether a continuation ends battle play sooner than the longest line does.
func (k *fork) isShort(m *problem.Node) bool { return !k.isHelp && lastOf(m).Ply < k.lastPly }

// variations returns those of full length and without duals.
func (k *fork) variations() (all []branch) {
	for _, defence := range k.defences {
		for _, continuation := range k.mainOf(defence.Next) {
			if !k.isShort(continuation) {
				all = append(all, branch{defence, continuation})
			}
		}
	}
	return all
}

// replies returns the legal moves of the defender that pass a test, with their continuations. A move that does not
// parry all threats continues with those that still work, and a refutation with nothing.
func (k *fork) replies(suits func(fairy.Move) bool) (all []*problem.Node) {
	if len(k.threats) == 0 || k.isHelp {
		return slices.DeleteFunc(slices.Clone(k.defences), func(m *problem.Node) bool {
			return !suits(fairy.Quiet(m.From, m.To))
		})
	}
	side := k.ToMove()
	for _, code := range k.Moves(nil) {
		if !suits(fairy.Move(code)) {
			continue
		}
		k.Play(code)
		step := problem.Step{Move: k.Last(), Side: side, Check: k.InCheck(side.Other())}
		reply := problem.NewNode(step, k.threats[0].Ply-1)
		if i := slices.IndexFunc(k.defences, func(m *problem.Node) bool { return m.Compare(&step.Move) == 0 }); i >= 0 {
			reply = k.defences[i]
		} else {
			reply.Next = k.workingThreats()
		}
		k.Undo()
		all = append(all, reply)
	}
	return all
}

// workingThreats returns those that are proved to work in the present position, with what they now capture.
func (k *fork) workingThreats() (working []*problem.Node) {
	for _, threat := range k.threats {
		if works, _ := k.outcome(k.Game, threat); works {
			k.after(threat, func() {
				played := *threat
				played.Move = k.Last()
				working = append(working, &played)
			})
		}
	}
	return working
}

// mainLines returns the lines of the solutions without by-play.
func (t *Twin) mainLines() (lines []*Line) {
	if len(t.Solutions()) == 0 {
		return t.Lines
	}
	add := func(k *fork, moves ...*problem.Node) {
		last := moves[len(moves)-1]
		if last.Next == nil && last.Ply == k.lastPly {
			line := &Line{Start: k.start, Stipulation: t.Stipulation, Moves: slices.Concat(k.path, moves)}
			lines = append(lines, line)
		}
	}
	for _, k := range t.allForks() {
		if k.kind != Solution {
			break
		}
		for _, threat := range k.mainOf(k.threats) {
			add(k, threat)
		}
		for _, defence := range k.defences {
			add(k, defence)
		}
		for _, v := range k.variations() {
			add(k, v.defence, v.continuation)
		}
	}
	return lines
}

// lastOf returns the last move of the longest line that begins with a move.
func lastOf(m *problem.Node) *problem.Node {
	last := m
	for _, next := range m.Next {
		if end := lastOf(next); end.Ply > last.Ply {
			last = end
		}
	}
	return last
}

func isSameWay(a, b *problem.Node) bool { return a.From == b.From && a.To == b.To && a.Side == b.Side }

// distinctWays keeps the first of the moves that go between the same squares.
func distinctWays(moves []*problem.Node) (kept []*problem.Node) {
	for _, m := range moves {
		if !slices.ContainsFunc(kept, func(other *problem.Node) bool { return isSameWay(m, other) }) {
			kept = append(kept, m)
		}
	}
	return kept
}
