package repair

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/search/study"
)

// A test by an engine takes seconds, so the versions of a study are sorted first. Batches keep the more economical
// changes ahead. All of a batch get a look at the key, a shortlist gets one at the main lines, and its favourites are
// tested before the next batch. The rest are screened and tested at the end, so only the order changes.
const versionsPerBatch, shortlist, favourites = 160, 24, 12

// utmostDoubt is that of a version that has lost the intended play.
const utmostDoubt = 1 << 28

// look is a search with some effort, at so many turns of the hero.
type look struct {
	turns  int
	effort study.Effort
}

var atKey, atMainLines = look{1, 250}, look{math.MaxInt, 500}

// briefTime is the engine's in the first test of a version, unless the user has set one.
const briefTime = 160 * time.Millisecond

// briefly runs a test with less time for the engine, and has the results say so.
func (t *tester) briefly(test func() []check.Result) []check.Result {
	t.Studies.Time = briefTime
	results := slices.Clone(test())
	t.Studies.Time = 0
	t.Studies.Forget()
	for i := range results {
		if results[i].Evidence != "" {
			results[i].Evidence += " in a brief test"
		}
	}
	return results
}

func restsOnEngine(r check.Result) bool { return r.Evidence != "" }

// checkOriginal is content with a brief test if that is a proof, or if it raises a doubt and the engine then finds a
// cook in its full time.
func (t *tester) checkOriginal(ctx context.Context, v *Version, intent check.Intent) []check.Result {
	if !isStudy(v.Problem) || t.Studies == nil || t.Studies.Time != 0 || t.Plain || t.hasBegunInFull(v) {
		return t.check(ctx, ctx, v, intent)
	}
	t.isBrief = true
	results := t.check(ctx, ctx, v, intent)
	t.isBrief = false
	if ctx.Err() != nil || !slices.ContainsFunc(results, restsOnEngine) ||
		len(results) == 1 && !needsNone(results[0]) && t.findCook(ctx, v, intent.Text, &results[0]) {
		return results
	}
	return t.check(ctx, ctx, v, intent)
}

// hasBegunInFull reports whether a checkpoint has the full test of a version.
func (t *tester) hasBegunInFull(v *Version) bool { return isBegun(t.scopeOf(v).In("test")) }

// findCook reports whether another first move works in a study without twins, and makes that the result.
func (t *tester) findCook(ctx context.Context, v *Version, text intention.Text, r *check.Result) bool {
	parts, _ := v.Problem.Parts()
	in, err := intention.Follow(ctx, t.ByCodex(ctx, v.Problem, &parts[0]), &parts[0], text)
	if err != nil || in.Faults != nil || len(in.Plays) != 1 || len(in.Plays[0].First) == 0 || r.Intended != 1 ||
		!t.Judges(in.Plays[0].Opening) || in.Plays[0].Passes > 0 {
		return false
	}
	play := in.Plays[0]
	trial, at := beginStudy(t.Studies, &parts[0], play)
	var keys []game.Move
	for _, m := range play.First {
		if !m.Aside {
			keys = append(keys, game.Code(at, &m.Move))
		}
	}
	others, err := trial.Others(ctx, at, keys, nil)
	if err != nil || keys == nil || others == nil || !others[0].Achieves(trial.Aim, trial.Hero) {
		return false
	}
	at.Play(others[0].Move)
	step := problem.Step{Move: at.Last(), Side: trial.Hero, Check: at.InCheck(at.ToMove())}
	r.Cooks = []check.Cook{{Steps: []problem.Step{step}, Duplex: play.Duplex}}
	r.Verdict, r.Detail = check.Cooked, "also 1."+v.notation().Move(&step.Move)+" ("+others[0].Basis+")"
	if others[0].Engine != "" {
		r.Verdict, r.Detail = check.Doubtful, "perhaps cooked: "+r.Detail
	}
	return true
}

func beginStudy(j *study.Judge, part *problem.Part, play intention.Play) (study.Trial, *study.Position) {
	trial := study.Trial{
		Judge: j, Aim: part.Stipulation.Study, Hero: check.HeroOf(play.Opening), Effort: study.Thorough,
	}
	return trial, study.Begin(play.Setup, part.Conditions.Chess960)
}

// tryByPromise tries the versions of a study that an engine judges, the most promising first.
// Each thread has an engine of its own.
func (s *Search) tryByPromise(ctx context.Context, versions []*Version, enter func(*Version, outcome)) {
	for _, t := range s.testers {
		t.Studies, t.isBrief = s.Studies.Another(), s.Studies.Time == 0
		t.Studies.Memory, t.Studies.Threads = t.Memory, 1
		defer t.Studies.Close()
	}
	var rest []*Version
	for batch := range slices.Chunk(versions, versionsPerBatch) {
		s.sortByDoubt(ctx, batch, atKey)
		best := batch[:min(shortlist, len(batch))]
		s.sortByDoubt(ctx, best, atMainLines)
		count := 0
		for count < min(favourites, len(best)) && best[count].doubt < utmostDoubt {
			count++
		}
		s.testStudies(ctx, batch[:count], (*tester).test, enter)
		if !s.goesOn(ctx) {
			return
		}
		rest = append(rest, batch[count:]...)
	}
	s.testStudies(ctx, rest, (*tester).try, enter)
}

// testStudies makes a task of each version. One that a brief test leaves unclear is put off.
func (s *Search) testStudies(
	ctx context.Context, versions []*Version, test func(*tester, context.Context, *Version, time.Duration) outcome,
	enter func(*Version, outcome),
) {
	// The engine's nodes end each test, so the clock is only a safeguard.
	limit := max(s.limit, time.Minute)
	s.inParallel(ctx, stage{
		scope: s.Scope.In("studies", len(versions), s.checksum(versions)),
		label: "versions of the study",
		tasks: len(versions),
		run: func(ctx context.Context, t *tester, task int, emit func(outcome)) {
			o := test(t, ctx, versions[task], limit)
			if o.Promise == unclear && t.isBrief {
				o.Promise = late
			}
			emit(o)
		},
		deliver: func(o outcome) { enter(versions[o.Task], o) },
	})
}

// sortByDoubt adds to the doubt of each version what a look shows.
func (s *Search) sortByDoubt(ctx context.Context, versions []*Version, l look) {
	var group sync.WaitGroup
	for thread, t := range s.testers {
		group.Go(func() {
			for i := thread; i < len(versions) && ctx.Err() == nil; i += len(s.testers) {
				versions[i].doubt += t.doubtOf(ctx, versions[i], l)
			}
		})
	}
	group.Wait()
	slices.SortStableFunc(versions, func(a, b *Version) int { return cmp.Compare(a.doubt, b.doubt) })
}

// doubtOf adds up the doubts of the hero's moves in the main lines.
func (t *tester) doubtOf(ctx context.Context, v *Version, l look) (sum int) {
	intended, isKept := t.keptPlay(ctx, v)
	if !isKept {
		return utmostDoubt
	}
	t.Studies.Forget()
	for _, twin := range intended {
		for _, play := range twin.plays {
			if twin.part.Stipulation.Study != problem.NoStudy && t.Judges(play.Opening) {
				trial, at := beginStudy(t.Studies, twin.part, play)
				trial.Effort = l.effort
				sum += doubtAlong(ctx, trial, at, play.First, l.turns)
			}
		}
	}
	return sum
}

// doubtAlong goes from the end of a line backwards, so that the engine knows the end when it looks at the start.
func doubtAlong(ctx context.Context, trial study.Trial, at *study.Position, moves []*problem.Node, turns int) int {
	sum := 0
	isHero := at.ToMove() == trial.Hero
	if isHero {
		turns--
	}
	var given []game.Move
	for _, m := range moves {
		if code := game.Code(at, &m.Move); code != 0 && !m.Aside {
			given = append(given, code)
			if turns > 0 {
				at.Play(code)
				sum += doubtAlong(ctx, trial, at, m.Next, turns)
				at.Undo()
			}
		}
	}
	if isHero && given != nil {
		doubt, _ := trial.Doubt(ctx, at, given) // the test will tell of an engine that fails
		sum += doubt
	}
	return sum
}
