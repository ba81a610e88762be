package repair

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// Survey tries the twinnings or the conditions of one position, whatever play they then have.
type Survey struct {
	// Search lends its solver, its scope and its threads. Its Pairs tries two changes after the single ones.
	*Search
	// ForConditions says that conditions will be sought, and not twins.
	ForConditions bool
	Demand        theme.Demand
	// Limit is the time for each test, if it is above zero.
	Limit time.Duration
	// Report gets each find in the order of the candidates, and ends the search by false.
	Report func(*Find) bool

	// Results and Plays are those of the problem as it is given. IsSound says that it has the wanted solutions.
	Results []check.Result
	Plays   []Play
	IsSound bool
	Census  Census

	problem *problem.Problem
	// isIllegal is lenient where the given diagram is itself legal only with the other side to move.
	isIllegal func(context.Context, *problem.Problem) bool
}

// UsualLimit is the Limit of a survey, unless the user gives another.
const UsualLimit = 10 * time.Second

// Find is a twinning or a condition, and the problem that it gives.
type Find struct {
	Change  string
	Problem *problem.Problem
	// Plays holds the solution of each twin of the problem, and Themes what they show if any are demanded.
	Plays  []Play
	Themes []theme.Finding
	// Evidence names the engine on whose scores the test rests, or is empty for a proof.
	Evidence string
	// IsUnchanged says that a condition leaves the solution as it was.
	IsUnchanged bool
	// OldMoves is the most moves that a solution of a twin shares with one of the given problem, in help play.
	OldMoves int
	// Alike names the later twinnings that give the same play.
	Alike []string

	// tested is what is new in the problem: all of it, or its last twin alone.
	tested *problem.Problem
	// twinning holds the changes that make that twin.
	twinning []problem.Change
}

// Begin tests the problem as it is given. Of the intent, only the number of solutions and the side to begin count.
func (s *Survey) Begin(ctx context.Context, p *problem.Problem, intent check.Intent) error {
	if p.Game != nil || p.Stipulation.Retraction != nil {
		return errors.New("twins and conditions are not sought for a retractor, or for a problem in a named game")
	}
	parts, err := p.Parts()
	if err != nil {
		return err
	}
	tested, written := s.AsTested(ctx, p, &parts[0], intent)
	p = new(*p)
	p.Options.WhiteToPlay = p.Options.WhiteToPlay || intent.Count == "" && tested.Options.WhiteToPlay
	s.problem, s.isIllegal = p, check.IsIllegalAsStipulated
	if s.isIllegal(ctx, p) && !check.IsIllegal(ctx, p) {
		s.isIllegal = check.IsIllegal
	}
	s.prepare(nil, cmp.Or(intent.Count, writtenCount(tested, written, intent.Several)))
	whole := check.Checker{Solver: s.Solver, NoCodex: s.NoCodex}
	if isStudy(p) { // there is one engine
		s.testers = []*tester{newTester(whole, s.count)}
	}
	given, _ := task.Once(ctx, s.Scope.In("given", s.Limit).Whole(), func() (outcome, bool) {
		return s.test(ctx, whole, &Find{tested: p}), ctx.Err() == nil
	})
	s.Results, s.Plays, s.IsSound = given.Results, given.Plays, given.Promise == sound
	// A condition can give a meaning to a position that is refused without it.
	fault := faultIn(s.Results)
	if fault != nil && (fault.Verdict == check.Unread || fault.Verdict == check.Refused && !s.ForConditions) {
		return errors.New(fault.Detail)
	}
	return nil
}

// writtenCount is the number of solutions that the text gives for a twin, and at least 1.
func writtenCount(p *problem.Problem, written *intention.Intention, severalKeys bool) string {
	count := 0
	if written != nil && (severalKeys || !isBattle(p.Stipulation)) {
		for _, play := range written.Plays {
			if !play.Set && play.Duplex == p.Options.HalfDuplex {
				count += len(play.First)
			}
		}
	}
	return strconv.Itoa(max(count, 1))
}

func isBattle(s *problem.Stipulation) bool { return s.Play.IsBattle() && !s.Play.IsSeries() }

// test checks a problem within the limit. Only one that is sound gets its plays.
func (s *Survey) test(ctx context.Context, c check.Checker, f *Find) outcome {
	if s.Limit > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, s.Limit)
		defer cancel()
	}
	o := outcome{Promise: unclear, Results: c.Check(ctx, f.tested, check.Intent{Count: s.count})}
	fault := faultIn(o.Results)
	if fault == nil {
		o.Plays = s.playsOf(ctx, c, f.tested)
	}
	switch {
	case fault == nil && ctx.Err() == nil && s.repeats(f.twinning, o.Plays):
		o.Promise = repeating
	case (fault == nil || fault.Verdict == check.Refused) && s.isIllegal(ctx, f.tested):
		o.Promise = spoilt
	case fault == nil && (o.Plays == nil || ctx.Err() != nil):
		o.Promise = late
	case fault == nil:
		return outcome{Promise: sound, Results: o.Results, Plays: o.Plays}
	case fault.Verdict == check.NotFinished:
		o.Promise = late
	case fault.Verdict != check.Refused && fault.Verdict != check.Unread:
		o.Promise = cookedAnew
	}
	o.Plays = nil
	return o
}

// faultIn returns the first result that has one, or nil.
func faultIn(results []check.Result) *check.Result {
	if i := slices.IndexFunc(results, func(r check.Result) bool { return !needsNone(r) }); i >= 0 {
		return &results[i]
	}
	return nil
}

// testFind tests what is new in a candidate, and then looks for the themes of the whole problem.
func (s *Survey) testFind(ctx context.Context, c check.Checker, f *Find) outcome {
	o := s.test(ctx, c, f)
	switch {
	case o.Promise == cookedAnew:
		o.Results = nil // they would only fill a checkpoint
	case o.Promise == sound && s.Demand != nil:
		c.Themes = true
		o.Themes = check.ThemesOf(c.Check(ctx, f.Problem, check.Intent{Count: s.count}))
	}
	return o
}

// candidates are the changes that a survey tries.
type candidates struct {
	// noun is what they are called.
	noun           string
	total, perTask int
	at             func(index int) *Find
	// accept gets those that are sound and show the themes, in order, and says whether they count.
	accept func(*Find) bool
}

func (s *Survey) run(ctx context.Context, all candidates) {
	s.Census.Total, s.Census.noun = all.total, all.noun
	s.inParallel(ctx, stage{
		scope: s.Scope.In(all.noun, all.total, s.Limit), label: all.noun,
		tasks: (all.total + all.perTask - 1) / all.perTask,
		run: func(ctx context.Context, t *tester, task int, emit func(outcome)) {
			for i := task * all.perTask; i < min(all.total, (task+1)*all.perTask) && poll.Err(ctx) == nil; i++ {
				o := s.testFind(ctx, t.Checker, all.at(i))
				o.Index = i
				emit(o)
			}
		},
		deliver: func(o outcome) {
			s.Census.Tried++
			if o.Promise != cookedAnew {
				s.take(all.at(o.Index), o, all.accept)
			}
		},
	})
	s.Census.Gap = s.Scope.Gap()
}

// take counts a candidate that has no proved fault in its play, and reports it if it is a find.
func (s *Survey) take(f *Find, o outcome, accept func(*Find) bool) {
	c := &s.Census
	f.Plays, f.Themes, f.Evidence = o.Plays, o.Themes, check.EvidenceOf(o.Results)
	switch {
	case o.Promise == repeating:
		c.Repeating++
	case o.Promise == spoilt:
		c.Illegal++
	case o.Promise == late:
		c.Unfinished = append(c.Unfinished, f.Change)
	case o.Promise == unclear:
		c.Refused = append(c.Refused, Refusal{f.Change, faultIn(o.Results).Detail})
	case !s.Demand.IsMet(f.Themes):
		c.Unthematic++
	case accept(f):
		c.Finds = append(c.Finds, f)
		s.ended = s.Report != nil && !s.Report(f)
	}
}

// Play gives the solution of what is new in a find, on one line.
func (f *Find) Play() string {
	if f.twinning != nil {
		return oneLine(f.Plays[len(f.Plays)-1].Text)
	}
	return oneLine(f.solution())
}

func oneLine(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return strings.ReplaceAll(strings.Join(lines, "; "), "); ", ") ")
}

func (f *Find) solution() string {
	var lines []string
	for i, play := range f.Plays {
		if f.Problem.Twins != nil {
			lines = append(lines, problem.TwinLabel(i)+")")
		}
		lines = append(lines, play.Text)
	}
	return strings.Join(lines, "\n")
}

// String gives the change and the play.
func (f *Find) String() string {
	text := fmt.Sprintf("%s: %s", f.Change, f.Play())
	if f.OldMoves > 0 {
		text += fmt.Sprintf(" (%d old)", f.OldMoves)
	}
	if f.Evidence != "" {
		text += ", on the evidence of " + f.Evidence
	}
	return text
}

// Fields describes a find as an entry, with the credit of the original.
func (s *Survey) Fields(f *Find, original collection.Fields) collection.Fields {
	fields := describe(f.Problem, original, f.solution(), f.Change)
	fields.Set("intended-solutions", s.count)
	if f.Alike != nil {
		fields.Set("comments", append(fields.List("comments"), "The same play comes with "+strings.Join(f.Alike, ", ")))
	}
	return fields
}
