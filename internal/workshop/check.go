// Package workshop holds what composers and editors do with a solver: testing against an intention, and asking why.
package workshop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kelpie-chess/kelpie/internal/collection"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/intention"
	"github.com/kelpie-chess/kelpie/internal/problem"
	"github.com/kelpie-chess/kelpie/internal/solve"
	"github.com/kelpie-chess/kelpie/internal/task"
	"github.com/kelpie-chess/kelpie/internal/theme"
)

// Verdict is what a test says of one twin.
type Verdict string

// The verdicts. Of several faults the first in this list is named.
const (
	Refused     Verdict = "refused"
	Unsolvable  Verdict = "unsolvable"
	Short       Verdict = "short solution"
	Cooked      Verdict = "cooked"
	Dual        Verdict = "dual"
	NotFinished Verdict = "not finished"
	Sound       Verdict = "sound"
)

// Verdicts lists them in that order.
var Verdicts = []Verdict{Refused, Unsolvable, Short, Cooked, Dual, NotFinished, Sound}

// Intent is what the author says of his problem.
type Intent struct {
	intention.Text
	// Count is the number of solutions or their pattern, such as 2 or 2.1.1.1, or empty.
	Count string
}

// IntentOf reads it from the fields of an entry.
func IntentOf(f collection.Fields) Intent {
	return Intent{intention.Read(f.Text("solution")), f.Text("intended-solutions")}
}

// Intend makes a line, if one is given, the solution of an entry. It need not have numbers.
func Intend(f collection.Fields, line string) {
	if line != "" && len(intention.Read(line).Twins) == 0 {
		line = "1." + line
	}
	f.Set("solution", cmp.Or(line, f.Text("solution")))
}

// counts returns the number of lines in a pattern, and that of their first moves.
func (in Intent) counts() (lines, firsts int) {
	for part := range strings.SplitSeq(in.Count, ".") {
		if n, err := strconv.Atoi(strings.TrimSpace(part)); err == nil && n > 0 && n < 1000 {
			lines, firsts = min(max(lines, 1)*n, 1<<20), cmp.Or(firsts, n)
		}
	}
	return lines, firsts
}

// Result is the test of one twin.
type Result struct {
	Twin, Stipulation string
	Verdict           Verdict
	// Detail gives the moves or the cause.
	Detail string
	// Found counts the solutions, up to where the search stopped.
	Found, Intended int
	// Complete says that every line was examined. A fault can be sure without that.
	Complete bool
	// Evidence names the engine on whose scores the verdict rests, or is empty for a proof.
	Evidence string
	// Rules names the conditions.
	Rules   []string
	Notes   []string
	Themes  []theme.Finding
	Elapsed time.Duration
	// Departs says that some of the written play cannot be played, or does not work.
	Departs bool
	// Cooks holds unwanted play, which a repair can try first.
	Cooks []Cook
}

// AreSound reports whether all twins are.
func AreSound(results []Result) bool {
	return !slices.ContainsFunc(results, func(r Result) bool { return r.Verdict != Sound })
}

// Cook is a line that solves, or in battle play ends in a move that does.
type Cook struct {
	Duplex bool
	Steps  []problem.Step
}

// find notes a fault, unless a graver one is known.
func (r *Result) find(v Verdict, format string, args ...any) {
	if slices.Index(Verdicts, v) < slices.Index(Verdicts, r.Verdict) {
		r.Verdict, r.Detail = v, fmt.Sprintf(format, args...)
	}
}

func (r *Result) depart(format string, args ...any) {
	r.Departs, r.Notes = true, append(r.Notes, fmt.Sprintf(format, args...))
}

// Checker tests one problem after another.
type Checker struct {
	*solve.Solver
	// Themes asks for those of the solution.
	Themes bool
	// Hasty stops at the first fault, whichever that is.
	Hasty bool
	// Scope is that of one problem.
	Scope task.Scope
}

// spareSolutions is how many more than the intended ones are sought, to tell cooks from duals.
const spareSolutions = 20

// Check tests each twin. When ctx ends, those that are left are not finished.
func (c Checker) Check(ctx context.Context, p *problem.Problem, intent Intent) (results []Result) {
	parts, err := p.Parts()
	if err != nil {
		return []Result{{Verdict: Refused, Detail: err.Error()}}
	}
	if p.Options.MaxTime > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, p.Options.MaxTime)
		defer cancel()
	}
	finder := &theme.Finder{Speller: intention.Speller{Notation: popeye.NotationOf(p, problem.English)}}
	for i := range parts {
		start, t := time.Now(), c.newTest(ctx, p, &parts[i], intent)
		t.checker.Scope = c.Scope.In("twin", i)
		if t.run(); c.Themes && t.Verdict != Refused {
			before := len(finder.Found())
			t.findThemes(finder)
			t.Themes = slices.Clone(finder.Found()[before:])
		}
		t.Elapsed = time.Since(start)
		if results = append(results, t.Result); c.Hasty && (t.Verdict != Sound || t.Departs) {
			break
		}
	}
	last := &results[len(results)-1]
	last.Themes = append(last.Themes, finder.Together()...)
	return results
}

// test is that of one twin under way.
type test struct {
	Result
	checker Checker
	ctx     context.Context
	// problem is the twin by itself, without the options that only show more.
	problem *problem.Problem
	part    *problem.Part
	intent  Intent
	*intention.Intention
	findings solve.Findings
}

// Alone returns a twin as a problem of its own, which shows only its solutions.
func Alone(p *problem.Problem, part *problem.Part) *problem.Problem {
	alone := p.Alone(part)
	o := &alone.Options
	o.SetPlay, o.Variations, o.MoveNumbers, o.CountOnly, o.Analysis, o.FindCook, o.StopOnShortSolutions = false, false, false, false, false, false, false
	o.Refutations, o.NextLengths, o.MaxSolutions, o.MaxTime = 0, 0, 0, 0
	return alone
}

func (c Checker) newTest(ctx context.Context, p *problem.Problem, part *problem.Part, intent Intent) *test {
	t := &test{checker: c, ctx: ctx, problem: Alone(p, part), part: part, intent: intent}
	t.Result = Result{Twin: part.Label, Stipulation: part.Stipulation.Text, Verdict: Sound}
	if t.Rules = popeye.NotationOf(p, problem.English).Conditions(part.Conditions); p.Game != nil {
		t.Rules = append([]string{p.Game.Title}, p.Game.Options...)
	}
	var err error
	if t.Intention, err = intention.Follow(ctx, t.problem, part, intent.Text); err != nil {
		t.Notes = append(t.Notes, "the written solution is not compared: "+err.Error())
	}
	return t
}

func isTree(play *problem.Play) bool { return play.IsBattle() && !play.IsSeries() }

func (t *test) isStudy() bool { return t.part.Stipulation.Study != problem.NoStudy }

func (t *test) isOver() bool {
	return t.Verdict == Refused || t.checker.Hasty && (t.Verdict != Sound || t.Departs)
}

func (t *test) run() {
	for _, step := range []func(){t.checkMoves, t.checkHelpLines, t.checkLength, t.checkSolutions, t.checkVariations} {
		if step(); t.isOver() {
			return
		}
	}
	if t.ctx.Err() != nil && t.Verdict == Sound {
		t.Complete = false
		t.find(NotFinished, "stopped by the time limit or an interrupt, in the search for duals")
	}
}

// checkMoves reports what cannot be played. In a variation of battle play that is only a misprint,
// and a fairy move that is not found may be one that is written in another way.
func (t *test) checkMoves() {
	for i := range t.Faults {
		f := &t.Faults[i]
		text, isSure := t.explain(f)
		switch t.Departs = true; {
		case len(f.Before) > 0 && (f.Over || f.Node.Aside && f.Before[0].Role != problem.Help || isTree(t.part.Stipulation.Play) && !t.isStudy()):
			t.depart("%s", text)
		case isSure:
			t.find(Unsolvable, "%s", text)
		default:
			t.find(NotFinished, "the written solution cannot be followed: %s", text)
		}
	}
}

// solve searches a problem up to so many solutions, and is false if it is refused.
func (t *test) solve(purpose string, p problem.Problem, most int) (solve.Findings, bool) {
	p.Options.MaxSolutions = most
	found, err := t.checker.Find(t.ctx, t.checker.Scope.In(purpose), &p)
	if refusal, ok := errors.AsType[*problem.Refusal](err); ok {
		return solve.Findings{Verdict: problem.Verdict{Status: problem.Refused, Cause: refusal.Cause}}, false
	}
	return found[0], found[0].Verdict.Status != problem.Refused
}

// checkLength looks for a solution that is a move shorter.
func (t *test) checkLength() {
	s := *t.part.Stipulation
	if s.Play = s.Play.Shortened(); s.Play == nil || s.Retraction != nil || s.Shortest || t.isStudy() {
		return
	}
	shorter := *t.problem
	shorter.Stipulation = &s
	if found, ok := t.solve("shorter", shorter, 1); ok && found.Verdict.Solutions > 0 {
		short := solutionsIn(found)
		t.Cooks = append(t.Cooks, short...)
		t.find(Short, "%s", t.spell(short))
	}
}

// solutionsIn lists the keys and the lines that solve.
func solutionsIn(f solve.Findings) (all []Cook) {
	for _, phase := range f.Phases {
		for _, n := range phase.Trees {
			if n.Mark == problem.Key {
				all = append(all, Cook{phase.Duplex, []problem.Step{n.Step}})
			}
		}
		for _, line := range phase.Lines {
			if line.Solution && len(line.Steps) > 0 {
				all = append(all, Cook{phase.Duplex, line.Steps})
			}
		}
	}
	return all
}

func (t *test) spell(lines []Cook) string {
	const most = 3
	var texts []string
	n := popeye.NotationOf(t.problem, problem.English)
	for _, line := range lines[:min(most, len(lines))] {
		passes := map[bool]int{true: 1}[t.part.Stipulation.Play.Form == problem.Pass && line.Steps[0].Side != t.part.Stipulation.Starter != line.Duplex]
		texts = append(texts, popeye.LineText(n, &problem.Line{Steps: line.Steps, Passes: passes}, map[bool]func(*problem.Step) string{false: n.Step}[line.Steps[0].Retracted]))
	}
	if len(lines) > most {
		texts = append(texts, "and more")
	}
	return strings.Join(texts, "; ")
}

// intended lists the keys, or the lines up to the first defence.
func (t *test) intended() (all []Cook) {
	for _, play := range t.Plays {
		for line := range intention.Lines(play.First) {
			if i := slices.IndexFunc(line, func(m *intention.Move) bool { return m.Role == problem.Defend }); i > 0 {
				line = line[:i]
			}
			if isTree(play.Play) || t.isStudy() {
				line = line[:1]
			}
			c := Cook{Duplex: play.Duplex}
			for _, m := range line {
				c.Steps = append(c.Steps, m.Step)
			}
			if !slices.ContainsFunc(all, c.begins) && !t.problem.Options.PostKeyPlay && (!t.isStudy() || play.Passes == 0 && !line[0].Aside) {
				all = append(all, c)
			}
		}
	}
	return all
}

// begins reports whether one of two lines is the beginning of the other.
func (c Cook) begins(other Cook) bool {
	n := min(len(c.Steps), len(other.Steps))
	return c.Duplex == other.Duplex && slices.EqualFunc(c.Steps[:n], other.Steps[:n], func(a, b problem.Step) bool { return a.Compare(&b.Move) == 0 })
}

func (c Cook) first() Cook { return Cook{c.Duplex, c.Steps[:1]} }

// checkSolutions compares what the solver finds with the intention.
func (t *test) checkSolutions() {
	intended := t.intended()
	lines, firsts := t.intent.counts()
	if s := t.part.Stipulation; isTree(s.Play) {
		lines = firsts
	}
	least := map[bool]int{false: 1, true: 2}[t.problem.Options.Duplex && lines == 0]
	t.Intended = max(len(intended)+t.Unfollowed, lines, least)
	spare := map[bool]int{false: spareSolutions, true: 1}[t.checker.Hasty]
	var ok bool
	if t.findings, ok = t.solve("solutions", *t.problem, t.Intended+spare); !ok {
		t.find(Refused, "%s", t.findings.Verdict.Cause)
		return
	}
	v, found := &t.findings.Verdict, solutionsIn(t.findings)
	t.Found, t.Complete, t.Notes = v.Solutions, v.Status == problem.Complete, append(t.Notes, v.Notes...)
	settled := t.Complete || v.Status == problem.Restricted && v.Evidence != ""
	if t.Evidence = v.Evidence; !settled {
		t.find(NotFinished, "%s", v.Summary())
	}
	for _, line := range intended {
		if settled && !slices.ContainsFunc(found, line.begins) {
			t.find(Unsolvable, "%s", cmp.Or(t.refute(line), "the intended "+t.spell([]Cook{line})+" is no solution"))
		}
	}
	switch {
	case settled && t.Found == 0:
		t.find(Unsolvable, "%s", strings.TrimSuffix("there is no solution: "+v.Cause, ": "))
	case settled && t.Found < t.Intended:
		t.find(Unsolvable, "%d solutions are intended, and there is only %s", t.Intended, t.spell(found))
	case t.Found > t.Intended:
		t.sortOut(found, intended, max(firsts, least))
	case t.Verdict == Sound:
		t.Detail = t.spell(found)
	}
}

// sortOut tells cooks from duals, which begin as an intended solution does.
func (t *test) sortOut(found, intended []Cook, firsts int) {
	var duals, cooks, starts []Cook
	for _, line := range found {
		if !slices.ContainsFunc(starts, line.begins) {
			starts = append(starts, line.first())
		}
		switch {
		case slices.ContainsFunc(intended, func(c Cook) bool { return line.begins(c) && len(line.Steps) >= len(c.Steps) }):
		case slices.ContainsFunc(intended, func(c Cook) bool { return line.begins(c.first()) }):
			duals = append(duals, line)
		default:
			cooks = append(cooks, line)
		}
	}
	if len(intended) == t.Intended {
		t.Cooks = slices.Concat(t.Cooks, cooks, duals)
	}
	switch {
	case len(intended) == t.Intended && cooks != nil:
		t.find(Cooked, "also %s", t.spell(cooks))
	case len(intended) == t.Intended && duals != nil:
		t.find(Dual, "also %s", t.spell(duals))
	case len(starts) > max(firsts, len(intended)) || starts == nil:
		t.find(Cooked, "%s", t.spell(found))
	default:
		t.find(Dual, "%s", t.spell(found))
	}
}
