// Package check holds what composers and editors do with a solver: testing against an intention, and asking why.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/crash"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// Checker tests one problem after another.
type Checker struct {
	*solve.Solver
	// Themes asks for those of the solution.
	Themes bool
	// Hasty stops at the first fault, whichever that is.
	Hasty bool
	// ManyCooks lets a hasty test list as many cooks as another would.
	ManyCooks bool
	// NoCodex takes the rights to castle and capture en passant as the solver does, and does not judge legality.
	NoCodex bool
	// Scope is that of one problem.
	Scope task.Scope

	// thorough asks for the dearest retro analysis.
	thorough bool
}

// Check tests each twin. When ctx ends, those that are left are not finished.
func (c Checker) Check(ctx context.Context, p *problem.Problem, intent Intent) (results []Result) {
	if fault := crash.Catch(func() { results = c.checkTwins(ctx, p, intent) }); fault != nil {
		return []Result{{Verdict: Refused, Stipulation: p.Stipulation.Text, Detail: fault.Error()}}
	}
	intent.noteFlaw(results)
	results[0].Notes = slices.Concat(p.Notes, results[0].Notes)
	return results
}

func (c Checker) checkTwins(ctx context.Context, p *problem.Problem, intent Intent) (results []Result) {
	parts, err := p.Parts()
	if err = cmp.Or(err, intent.Err); err != nil {
		return []Result{{Verdict: Refused, Detail: err.Error()}}
	}
	if p.Options.MaxTime > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, p.Options.MaxTime)
		defer cancel()
	}
	if intent.addition != nil {
		return []Result{c.checkAddition(ctx, p, &parts[0], intent)}
	}
	var tests []*test
	intent.Text = intent.ByTwin(parts)
	unplaced := slices.Clone(intent.Twins[""])
	for i := range parts {
		twin := c
		twin.Scope = c.Scope.In("twin", i)
		start := time.Now()
		t := twin.testTwin(ctx, p, &parts[i], intent, func(t *test) {
			isPlaced := func(n *intention.Node) bool { return !slices.Contains(t.Foreign, n) }
			unplaced = slices.DeleteFunc(unplaced, isPlaced)
			if i == len(parts)-1 {
				t.unplaced = unplaced
			}
			if i == 0 {
				t.strays = intent.Strays(parts)
			}
		})
		t.Elapsed = time.Since(start)
		tests, results = append(tests, t), append(results, t.Result)
		if c.Hasty && !t.Passes() {
			break
		}
	}
	if c.Themes {
		addThemes(p, tests, results)
	}
	return results
}

// testTwin runs a test, after prepare if that is set. A retro that fails is tested again with a thorough analysis.
func (c Checker) testTwin(
	ctx context.Context, p *problem.Problem, part *problem.Part, intent Intent, prepare func(*test),
) *test {
	t := c.newTest(ctx, p, part, intent)
	if prepare != nil {
		prepare(t)
	}
	t.runByCodex(p, part)
	if !t.needsThoroughAnalysis(p) {
		return t
	}
	c.thorough, c.Scope = true, c.Scope.In("thorough")
	again := c.newTest(ctx, p, part, intent)
	again.unplaced, again.strays = t.unplaced, t.strays
	again.runByCodex(p, part)
	if ctx.Err() != nil {
		t.Notes = append(t.Notes, "there was no time for a thorough retro analysis")
		return t
	}
	return again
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
	pattern  pattern
	findings problem.Findings
	rights   solve.Rights
	// followError says why the text is not followed, and strays holds its labels that are those of no twin.
	followError error
	strays      []string
	// unplaced holds the lines without a label that fit no twin.
	unplaced []*intention.Node
}

// Alone returns a twin as a problem of its own, which shows only its solutions.
func Alone(p *problem.Problem, part *problem.Part) *problem.Problem {
	alone := p.Alone(part)
	o := &alone.Options
	o.SetPlay, o.Variations, o.MoveNumbers, o.CountOnly, o.Analysis, o.FindCook, o.StopOnShortSolutions = false, false,
		false, false, false, false, false
	o.Refutations, o.NextLengths, o.MaxSolutions, o.MaxTime = 0, 0, 0, 0
	return alone
}

func (c Checker) newTest(ctx context.Context, p *problem.Problem, part *problem.Part, intent Intent) *test {
	t := &test{checker: c, ctx: ctx, problem: Alone(p, part), part: part, intent: intent}
	t.Result = Result{Twin: part.Label, Stipulation: part.Stipulation.Text, Verdict: Sound}
	t.Rules = rulesOf(p, part)
	t.readCount(p)
	t.chooseStarter(p)
	t.applyCodex()
	var err error
	if t.Intention, err = intention.Follow(ctx, t.problem, t.part, intent.Text); err != nil {
		t.followError = err
	}
	return t
}

// rulesOf names all that makes a twin other than orthodox.
func rulesOf(p *problem.Problem, part *problem.Part) []string {
	if p.Game != nil {
		return append([]string{p.Game.Title}, p.Game.Options...)
	}
	notation, d := popeye.NotationOf(p, problem.English), &part.Diagram
	rules := notation.Conditions(part.Conditions)
	if d.Geometry != board.Orthodox {
		rules = append(rules, fmt.Sprintf("board %dx%d", d.Files, d.Ranks))
	}
	var units []string
	for _, unit := range d.Units() {
		units = append(units, popeye.AttributeNames(unit)...)
		if unit.Side == board.Neutral {
			units = append(units, "neutral units")
		}
		if unit.Kind.IsFairy() && unit.Kind != board.Hole {
			units = append(units, notation.KindName(unit.Kind))
		}
	}
	slices.Sort(units)
	return append(rules, slices.Compact(units)...)
}

func isTree(play *problem.Play) bool { return play.IsBattle() && !play.IsSeries() }

func (t *test) isStudy() bool { return t.part.Stipulation.Study != problem.NoStudy }

func (t *test) isOver() bool {
	return t.Verdict == Refused || t.checker.Hasty && !t.Passes()
}

func (t *test) run() {
	if t.intent.asksCount {
		t.countSolutions()
		return
	}
	t.excuseCastlings()
	t.assignParts()
	for _, step := range []func(){
		t.checkMoves, t.checkLength, t.checkHelpLines, t.learnMainLines, t.checkSolutions, t.checkSetPlay,
		t.checkVariations, t.checkText,
	} {
		step()
		if t.isOver() {
			return
		}
	}
	if t.ctx.Err() != nil && t.Verdict == Sound {
		t.Complete = false
		t.find(NotFinished, "stopped by the time limit or an interrupt, in the search for duals")
	}
	t.weighOpen()
}

// solve searches a problem up to so many solutions, and is false if it is refused.
func (t *test) solve(purpose string, p problem.Problem, most int) (problem.Findings, bool) {
	p.Options.MaxSolutions = most
	found, err := t.checker.Find(t.ctx, t.checker.Scope.In(purpose), &p)
	if refusal, ok := errors.AsType[*problem.Refusal](err); ok {
		return problem.Findings{Verdict: problem.Verdict{Status: problem.Refused, Cause: refusal.Cause}}, false
	}
	return found[0], found[0].Verdict.Status != problem.Refused
}
