package check

import (
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
)

// judgement is a claim of the text that is false, or that is true and makes the problem unsound.
type judgement struct {
	verdict Verdict
	at      *problem.Node
	text    string
	// random is the first random move on the way to it, if any.
	random *intention.Node
	// meant is as in a Mark.
	meant string
}

// scope is what the moves of a line claim.
type scope uint8

const (
	// working play: each move of the attacker succeeds.
	working scope = iota
	// failing play leads from a try to a refutation that comes later.
	failing
	// shown play claims nothing but its threats and its tries.
	shown
)

// longestHelp is the most half-moves that are searched after a line of help play that stops early.
const longestHelp = 3

func ignoreMove(game.Move) {}

// isWarm reports whether the table has facts of only the one play that the text is about.
func (t *test) isWarm() bool {
	return len(t.findings.Phases) == 1 && !t.problem.Options.Duplex && t.problem.Histories == nil
}

// checkClaims asks the search about each try, refutation, threat, zugzwang, variation and set play.
func (t *test) checkClaims() {
	for i := range t.Phases {
		phase := &t.Phases[i]
		if t.isStudy() || t.isOver() || phase.Purpose == intention.Note && !isTree(phase.Play.Play) {
			continue
		}
		w, release := t.walker(&phase.Play, t.isWarm())
		s := working
		if phase.Purpose == intention.Note {
			s = shown
		}
		for _, f := range (&claims{w, phase}).test(phase.First, s) {
			if t.ctx.Err() != nil {
				break
			}
			if f.verdict == Misprint {
				t.Departs = t.Departs || phase.Purpose == intention.Solution
				t.misprintOf(t.TextOf(f.at), f.text, f.meant)
			} else {
				t.find(f.verdict, "%s", f.text)
			}
		}
		release()
	}
}

// claims tests those of one phase.
type claims struct {
	*walker
	phase *intention.Phase
}

// test returns the judgements on some moves and after them.
// Of those for which a random move stands, one must have none.
func (c *claims) test(moves []*problem.Node, s scope) (all []judgement) {
	var met []*intention.Node
	for _, m := range moves {
		source := c.Source[m]
		if c.ctx.Err() != nil || m.Random && slices.Contains(met, source) {
			continue
		}
		var found []judgement
		c.path = append(c.path, m)
		Enter(c.Follower, &m.Step, ignoreMove, func() { found = c.after(m, s) })
		c.path = c.path[:len(c.path)-1]
		if m.Random {
			all = slices.DeleteFunc(all, func(f judgement) bool { return f.random == source })
			if found == nil {
				met = append(met, source)
			} else {
				found = found[:1]
				found[0].verdict, found[0].random = Misprint, source
			}
		}
		all = append(all, found...)
	}
	return all
}

func wrong(m *problem.Node, text string) []judgement {
	return []judgement{{verdict: Misprint, at: m, text: text}}
}

// after tests the move just played, and the play that follows it.
func (c *claims) after(m *problem.Node, s scope) []judgement {
	isFirst, source := len(c.path) == 1, c.Source[m]
	isTry := isFirst && c.phase.Purpose == intention.Try || !isFirst && m.Mark == problem.Try
	switch {
	case !isTree(c.play.Play):
		return c.afterHelp(m, s, isTry)
	case m.Role == problem.Defend:
		return c.afterDefence(m, s)
	case m.Role != problem.Attack:
		return c.test(m.Next, shown)
	case isTry && c.Holds():
		return c.tryThatWorks(m)
	case isTry:
		s = working
		if !slices.ContainsFunc(m.Next, c.refutes) {
			s = failing
		}
	case m.IsThreat && c.fails():
		return wrong(m, c.Spell(m)+" is no threat: "+c.failure())
	case m.Aside && !m.IsThreat && !source.Good && source.Label == intention.NoLabel && !isFirst &&
		!c.path[len(c.path)-2].Aside:
		s = shown
	case s == working && c.fails():
		return c.attackThatFails(m)
	case s == working && source.Label == intention.Cook && isFirst:
		return []judgement{{verdict: Cooked, at: m, text: "also " + c.Spell(m) + ", as the text says"}}
	case s == working && (source.Label == intention.Cook || source.Label == intention.Dual) && !isFirst:
		return []judgement{{verdict: Dual, at: m, text: "as the text says, in " + c.Spell(c.path...)}}
	}
	return append(c.outlook(m), c.test(m.Next, s)...)
}

// refutes reports whether a defence to a try is given as its refutation.
func (c *claims) refutes(defence *problem.Node) bool {
	source := c.Source[defence]
	return defence.Role == problem.Defend && !source.Bad &&
		(source.Refutes || source.Next == nil && (source.Good || !defence.Listed) && defence.Goals == nil)
}

func (c *claims) afterDefence(m *problem.Node, s scope) []judgement {
	if len(c.path) < 2 {
		return c.test(m.Next, s)
	}
	before := c.path[len(c.path)-2]
	afterTry := before.Mark == problem.Try || len(c.path) == 2 && c.phase.Purpose == intention.Try
	source := c.Source[m]
	switch {
	case (afterTry || s == failing && source.Good) && c.refutes(m) && c.Holds():
		return wrong(m, c.Spell(m)+" does not refute "+c.Spell(before)+c.answer(", for it is met by ", m.Ply+1))
	case afterTry && (c.refutes(m) || source.Good):
		s = shown
	}
	return c.test(m.Next, s)
}

// answer names a move that wins here, after some words.
func (c *claims) answer(lead string, ply int) string {
	role, more := c.Advance()
	defer c.Undo()
	if more && role == problem.Attack {
		if _, steps := c.winners(); steps != nil {
			return lead + c.Spell(problem.NewNode(steps[0], ply))
		}
	}
	return ""
}

func (c *claims) tryThatWorks(m *problem.Node) []judgement {
	if len(c.path) == 1 && !m.Random && c.Found > 1 {
		return []judgement{{verdict: Cooked, at: m, text: "the try " + c.Spell(m) + " solves"}}
	}
	return wrong(m, c.Spell(c.path...)+" is marked as a try, but it works")
}

// attackThatFails leaves an intended key to the comparison of the solutions.
func (c *claims) attackThatFails(m *problem.Node) []judgement {
	if len(c.path) == 1 && c.phase.Purpose == intention.Solution {
		return nil
	}
	text := c.failure()
	c.Undo()
	_, winners := c.winners()
	s := c.suggest(winners, c.TextOf(m))
	c.Play(c.Find(&m.Move))
	return []judgement{{verdict: Misprint, at: m, text: text + s.clause, meant: s.meant}}
}

// outlook tests the word "zugzwang", or the word "threat" without its move.
func (c *claims) outlook(m *problem.Node) []judgement {
	if m.Outlook == problem.NoOutlook ||
		m.Outlook == problem.Threat && slices.ContainsFunc(c.Source[m].Next, func(n *intention.Node) bool {
			return n.Ply > m.Ply
		}) {
		return nil
	}
	role, more := c.Advance()
	defer c.Undo()
	if !more || role != problem.Defend {
		return nil
	}
	if !c.Idle() {
		return wrong(m, c.Spell(m)+" gives check, and so is neither a threat nor a zugzwang")
	}
	defer c.Undo()
	switch threatens := c.Holds(); {
	case m.Outlook == problem.Threat && !threatens:
		return wrong(m, c.Spell(m)+" has no threat")
	case m.Outlook == problem.Zugzwang && threatens && !c.isShortZugzwang(m):
		return wrong(m, c.Spell(m)+" is no zugzwang"+c.answer(", for it threatens ", m.Ply+2))
	}
	return nil
}

// isShortZugzwang reports whether the written play after a move ends early, and sooner than any threat would.
func (c *claims) isShortZugzwang(m *problem.Node) (is bool) {
	play, end := *c.play, max(m.Ply, lastGoal(m.Next))
	for spare := c.Left() + 1 - (end - m.Ply); spare >= 2 && play.Play != nil; spare -= 2 {
		play.Play = play.Play.Shortened()
	}
	if end == m.Ply || play.Play == nil || play.Play == c.play.Play {
		return false
	}
	// The table has the facts of the longer play, and so is left aside.
	halt := new(poll.Flag)
	defer context.AfterFunc(c.ctx, func() { halt.Store(true) })()
	short := walker{Follower: forward.NewFollower(play.Begin(), play.Play, nil, halt), test: c.walker.test}
	short.along(c.path, func() {
		short.Advance()
		defer short.Undo()
		if short.Idle() {
			is = !short.Holds()
			short.Undo()
		}
	})
	return is
}

// lastGoal gives the last ply at which some play reaches its goal, threats included, or 0.
func lastGoal(moves []*problem.Node) (ply int) {
	for _, m := range moves {
		ply = max(ply, lastGoal(m.Next))
		if m.Goals != nil {
			ply = max(ply, m.Ply)
		}
	}
	return ply
}

// afterHelp tests the end of a line. Those of the solutions themselves have been tested before.
func (c *claims) afterHelp(m *problem.Node, s scope, isTry bool) []judgement {
	if isTry {
		s = failing
	}
	if m.Next != nil || c.Left() > longestHelp || c.Source[m].Next != nil && c.Left() > 0 {
		return c.test(m.Next, s)
	}
	switch purpose := c.phase.Purpose; {
	case s == failing && c.Reached():
		return wrong(m, c.Spell(c.path...)+" is marked as a try, but it works")
	case s != working || purpose == intention.Solution:
	case c.fails():
		return wrong(m, c.failure())
	case purpose == intention.NamedCook:
		return []judgement{{verdict: Cooked, at: m, text: "also " + c.Spell(c.path...) + ", as the text says"}}
	}
	return nil
}
