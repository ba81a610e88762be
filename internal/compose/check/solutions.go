package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// spareSolutions is how many more than the intended ones are sought, to tell cooks from duals.
const spareSolutions = 20

// written lists the keys, or the lines up to the first defence.
func (t *test) written() (all []Cook) {
	if t.problem.Options.PostKeyPlay {
		return nil
	}
	for _, play := range t.Plays {
		for line := range problem.Lines(play.First) {
			// Play that begins with a defence has no key.
			if play.Set || line[0].Role == problem.Defend && !t.isStudy() ||
				t.isStudy() && (play.Passes > 0 || line[0].Aside) {
				continue
			}
			if i := slices.IndexFunc(line, func(m *problem.Node) bool { return m.Role == problem.Defend }); i > 0 {
				line = line[:i]
			}
			if isTree(play.Play) || t.isStudy() {
				line = line[:1]
			}
			c := Cook{Duplex: play.Duplex}
			for _, m := range line {
				c.Steps = append(c.Steps, m.Step)
			}
			all = append(all, c)
		}
	}
	return t.distinct(all)
}

// half is the play of one side of a duplex, or all the play of another problem. Each is judged alone,
// and so is each part of a retro analysis.
type half struct {
	duplex         bool
	found, written []Cook
	// count is the number of solutions that the search gives. It has no moves for some, as after a given key.
	count int
	// least and most bound the number that is intended.
	least, most int
}

// hasKeys reports whether a solution is a first move, and not a whole line.
func (t *test) hasKeys() bool {
	play := t.part.Stipulation.Play
	return isTree(play) && t.problem.Game == nil || t.isStudy() ||
		slices.ContainsFunc(t.findings.Phases, func(p problem.PhasePlay) bool { return p.Tree })
}

// search finds the solutions, and a few more than are intended.
func (t *test) search(intended int) (ok bool) {
	spare := spareSolutions
	if t.checker.Hasty && !t.checker.ManyCooks {
		spare = 1
	}
	// One cook is enough where the full test would be long.
	p := *t.problem
	p.Options.EnoughKeys = intended + 1
	// Many lines may count as one solution, and then the search must go further.
	for most := intended + spare; ; most *= 8 {
		if t.findings, ok = t.solve("solutions", p, most); !ok {
			return false
		}
		found := solutionsIn(t.findings)
		v := &t.findings.Verdict
		endedEarly := v.Cause == "MaxSolutions" && p.Options.EnoughKeys > 0
		if v.Status != problem.Partial || v.Interrupted || len(found) < most && !endedEarly ||
			most > mostLines || len(t.distinct(found)) > intended {
			return true
		}
		p.Options.EnoughKeys = 0
	}
}

// checkSolutions compares what the solver finds with the intention.
func (t *test) checkSolutions() {
	written := t.written()
	if !t.search(max(len(written)+t.Unfollowed, t.pattern.lines(), 1)) {
		t.find(Refused, "%s", t.findings.Verdict.Cause)
		return
	}
	v := &t.findings.Verdict
	t.Complete, t.Evidence, t.Notes = v.Status == problem.Complete, v.Evidence, append(t.Notes, v.Notes...)
	settled := t.Complete || v.Status == problem.Restricted && v.Evidence != "" || v.IsCompleteButOpen()
	if !settled {
		t.find(NotFinished, "%s", v.Summary())
	}
	var found []Cook
	halves := t.halves(t.withCountedEndings(written))
	for i, h := range halves {
		if i == 0 || h.duplex != halves[i-1].duplex {
			t.Found, t.Intended = t.Found+h.count, t.Intended+h.least
		}
		if settled {
			t.findMissing(h)
		}
		t.findUnwanted(h, settled)
		found = append(found, h.found...)
	}
	t.Arrays = arraysIn(t.findings)
	switch {
	case t.Verdict == Sound && t.problem.Options.PostKeyPlay:
		t.Detail = "every defence is met"
	case t.Verdict == Sound:
		t.Detail = t.spell(found)
	case t.Verdict == Unread && found != nil:
		t.Notes = append(t.Notes, "the search finds "+t.spell(found))
	}
	if t.Arrays != nil {
		t.Notes = append(t.Notes, "the game starts from "+strings.Join(t.Arrays, " or "))
	}
	if len(t.Arrays) > t.Intended {
		t.find(Cooked, "there are games from %d arrays", len(t.Arrays))
	}
}

// halves sorts what is found and what is written.
func (t *test) halves(written []Cook) (all []half) {
	for _, phase := range t.findings.Phases {
		found := t.distinct(solutionsOf(phase))
		// Where either side may have moved last, the retractions of both answer one question.
		if t.part.Stipulation.Retraction != nil && all != nil {
			all[0].found, all[0].count = append(all[0].found, found...), all[0].count+len(found)
			continue
		}
		all = append(all, half{duplex: phase.Duplex, found: found, count: len(found)})
	}
	// A half in which play cannot begin has no phase.
	o := &t.problem.Options
	for _, duplex := range []bool{false, true} {
		if (o.Duplex || duplex == o.HalfDuplex) &&
			!slices.ContainsFunc(all, func(h half) bool { return h.duplex == duplex }) {
			all = append(all, half{duplex: duplex})
		}
	}
	found := solutionsIn(t.findings)
	for i := range all {
		h := &all[i]
		if found == nil {
			h.count = t.findings.Verdict.Solutions / len(all)
		}
		for _, line := range written {
			solves := func(c Cook) bool { return t.covers(line, c) }
			// A line that solves another part of a retro analysis belongs to that.
			isElsewhere := !slices.ContainsFunc(h.found, solves) && slices.ContainsFunc(found, solves)
			if line.Duplex == h.duplex && !isElsewhere {
				h.written = append(h.written, line)
			}
		}
		h.least, h.most = t.intendedIn(h, len(written))
	}
	return all
}

// intendedIn bounds the number of solutions that the author intends. Several keys are intended only if he says so.
func (t *test) intendedIn(h *half, allWritten int) (least, most int) {
	stated := t.pattern.lines()
	if t.hasKeys() {
		stated = t.pattern.firsts()
	}
	switch {
	case t.problem.Options.Duplex && t.pattern.isNumber && stated == allWritten && stated == 2*len(h.written):
		// The written lines show that the number is for both halves together.
		return stated / 2, stated / 2
	case stated > 0:
		return stated, stated
	case t.intent.Count != "", t.intent.Unread != nil && allWritten == 0 && !t.hasKeys():
		// The number is not understood, which is no fault of the problem.
		return 1, max(len(partedAt(h.found, 0)), len(h.written), 1)
	case t.hasKeys() && !t.intent.Several || t.intent.Flaw != "" && len(h.written) == h.count:
		return 1, 1
	}
	return max(len(h.written), 1), max(len(h.written)+t.Unfollowed, 1)
}

// withCountedEndings puts a solution in the place of each line that the search lists as one more ending of it.
func (t *test) withCountedEndings(written []Cook) []Cook {
	var lines []Cook
	for _, line := range written {
		lines = append(lines, t.countedAs(line))
	}
	return t.distinct(lines)
}

func (t *test) countedAs(line Cook) Cook {
	allButLast := Cook{line.Duplex, line.Steps[:len(line.Steps)-1]}
	for _, phase := range t.findings.Phases {
		isOtherEnding := slices.ContainsFunc(phase.Lines, func(listed problem.ArrayLine) bool {
			return !listed.Solution && len(listed.Steps) == len(line.Steps) &&
				line.begins(Cook{phase.Duplex, listed.Steps})
		})
		if !isOtherEnding {
			continue
		}
		solutions := solutionsOf(phase)
		if i := slices.IndexFunc(solutions, allButLast.begins); i >= 0 {
			return solutions[i]
		}
	}
	return line
}

// findMissing reports intended solutions that are not there.
func (t *test) findMissing(h half) {
	found := solutionsIn(t.findings)
	for _, line := range h.written {
		if slices.ContainsFunc(found, line.begins) || t.isStudy() && t.refuteInStudy(line) {
			continue
		}
		why := cmp.Or(t.refute(line), "the intended "+t.spell([]Cook{line})+" is no solution")
		t.findOn(t.Evidence, Unsolvable, "%s", why)
	}
	where := ""
	if t.problem.Options.Duplex {
		starter := t.part.Stipulation.Starter
		if h.duplex {
			starter = starter.Other()
		}
		where = " in the half that " + starter.String() + " begins"
	}
	switch {
	case h.count == 0:
		why := strings.TrimSuffix("there is no solution"+where+": "+t.findings.Verdict.Cause, ": ")
		t.findOn(t.Evidence, Unsolvable, "%s", why)
	case h.count < h.least:
		t.findOn(t.Evidence, Unsolvable, "%d solutions are intended%s, and there is only %s", h.least, where,
			cmp.Or(t.spell(h.found), "one"))
	}
}

// findUnwanted reports cooks, and duals, which begin as an intended solution does and never count as another one.
func (t *test) findUnwanted(h half, settled bool) {
	intended := h.written[:min(len(h.written), h.most)]
	var cooks, duals []Cook
	unclaimed := slices.Clone(intended)
	for _, line := range h.found {
		i := slices.IndexFunc(unclaimed, func(c Cook) bool { return t.covers(c, line) })
		switch {
		case i >= 0:
			unclaimed = slices.Delete(unclaimed, i, i+1)
		case slices.ContainsFunc(intended, line.first().begins):
			duals = append(duals, line)
		default:
			cooks = append(cooks, line)
		}
	}
	firsts, mostFirsts := len(partedAt(h.found, 0)), h.most
	hasShape := !t.pattern.isNumber && t.pattern.terms != nil && !t.hasKeys()
	if hasShape {
		mostFirsts = t.pattern.firsts()
	}
	if len(intended) == h.most {
		t.Cooks = slices.Concat(t.Cooks, cooks, duals)
	}
	switch {
	case len(intended) == h.most && h.count > h.most && cooks != nil:
		t.findOn(t.evidenceFor(cooks), Cooked, "also %s", t.spell(cooks))
	case len(intended) == h.most && h.count > h.most && duals != nil:
		t.find(Dual, "also %s", t.spell(duals))
	case firsts > mostFirsts || h.found == nil && h.count > h.most:
		t.findOn(t.evidenceFor(h.found), Cooked, "%s", t.spell(h.found))
	case h.count > h.most:
		t.find(Dual, "%s", t.spell(h.found))
	case hasShape && settled && !t.pattern.describes(h.found):
		t.find(Dual, "the play does not branch as %s: %s", t.intent.Count, t.spell(h.found))
	case !hasShape:
		t.findDualsAmong(h)
	}
}

// findDualsAmong looks at lines that are not too many. Two solutions of a helpmate begin differently,
// unless the author writes them as variations.
func (t *test) findDualsAmong(h half) {
	play := t.part.Stipulation.Play
	isLong := play.IsSeries() || play.IsGame()
	isWritten := func(line Cook) bool {
		return slices.ContainsFunc(h.written, func(c Cook) bool { return len(c.Steps) > 1 && t.covers(c, line) })
	}
	for i, a := range h.found {
		for _, b := range h.found[:i] {
			areVariations := isWritten(a) && isWritten(b)
			if a.isDualOf(b, isLong) || !isLong && a.first().begins(b) && !areVariations {
				t.find(Dual, "%s", t.spell([]Cook{b, a}))
				return
			}
		}
	}
}

// evidenceFor names the engine on whose scores some keys of a study rest, and is empty if all are proved.
func (t *test) evidenceFor(keys []Cook) string {
	for _, phase := range t.findings.Phases {
		for _, n := range phase.Trees {
			key := Cook{phase.Duplex, []problem.Step{n.Step}}
			if slices.ContainsFunc(keys, key.begins) && !strings.HasPrefix(n.Basis, "proof") {
				return t.Evidence
			}
		}
	}
	return ""
}
