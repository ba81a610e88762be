package check

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
)

// checkRetractions compares the text of a retractor with the play that the search has found.
func (t *test) checkRetractions() {
	v := &t.findings.Verdict
	if t.part.Stipulation.Retraction == nil || v.Status != problem.Complete && !v.IsCompleteButOpen() {
		return
	}
	var found []*problem.Node
	for _, phase := range t.findings.Phases {
		found = append(found, phase.Trees...)
		for _, line := range phase.Lines {
			found = append(found, chain(line.Steps)...)
		}
	}
	for _, n := range t.intent.Firsts(t.part.Label) {
		switch missed := t.firstMissed(n, found); {
		case n.Bad && missed != n:
			t.misprint(n, n.String()+" is marked as a try, but it works")
		case missed == nil:
		case n.Bad:
			t.report(Unread, placed(n, "the try "+n.String()+" fails, but its moves cannot be followed"))
		case missed == n && n.Retracted && !n.Unsure:
			t.report(Unsolvable, "the intended "+n.String()+" is no solution")
		default:
			t.report(Unread, placed(missed, missed.String()+" is not in the play that the search finds"))
		}
	}
}

// weighOpen keeps a verdict from resting in silence on retractions or rights that are neither proved nor disproved.
func (t *test) weighOpen() {
	v := &t.findings.Verdict
	switch {
	case v.Open == nil:
	case t.Verdict == Cooked || t.Verdict == Dual:
		t.Notes = append(t.Notes, "if all that is possible: "+t.summary())
		t.Verdict, t.Detail, t.Cooks = NotFinished, v.OpenText(), nil
	default:
		t.Notes = append(t.Notes, v.OpenText())
		if t.Verdict == Sound {
			t.Verdict = LikelySound
		}
	}
}

// chain makes a tree of a line.
func chain(steps []problem.Step) []*problem.Node {
	if len(steps) == 0 {
		return nil
	}
	m := problem.NewNode(steps[0], 1)
	m.Next = chain(steps[1:])
	return []*problem.Node{m}
}

// firstMissed returns the first move of a text that is not among those found, or nil.
func (t *test) firstMissed(n *intention.Node, found []*problem.Node) *intention.Node {
	for i, text := range n.Texts {
		var next []*problem.Node
		isFound := false
		for _, m := range found {
			if t.names(text, n.Signs[i], m) {
				isFound, next = true, slices.Concat(next, m.Next, chain(m.Forward))
			}
		}
		if !isFound {
			return n
		}
		for _, after := range n.Next {
			if missed := t.firstMissed(after, next); missed != nil {
				return missed
			}
		}
	}
	return nil
}

// names reports whether a text is true of a move, with its victim and its signs.
func (t *test) names(text string, signs notation.Signs, m *problem.Node) bool {
	meanings, written := t.Listed([]board.Move{m.Move}).Meanings(text)
	return meanings != nil && (!written.Takes || m.IsCapture()) && (!signs.Check && !signs.Mate || m.Check) &&
		(written.Victim == "" || t.Kind(written.Victim) == m.Captured.Kind)
}
