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

// A test by an engine takes seconds, so the versions of a study are sorted first, by successive halving. That changes
// only their order.
const (
	// versionsPerBatch keeps the more economical changes ahead, and favourites are tested before the next batch.
	versionsPerBatch, favourites = 160, 3
	// utmostDoubt is the doubt of a version that has lost the intended play.
	utmostDoubt = math.MaxInt
)

// round is a look at so many versions, with so many nodes for each search, at so many turns of the hero.
type round struct {
	versions int
	nodes    int64
	turns    int
}

var rounds = []round{{versionsPerBatch, 8_000, 1}, {24, 4_000, math.MaxInt}, {6, 16_000, math.MaxInt}}

// briefTime is the engine's in the first test of a version, unless the user has set one.
const briefTime = study.DefaultTime / 8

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

// checkOriginal is content with a brief test if that is a proof, or finds a cook that stands the engine's full time.
func (t *tester) checkOriginal(ctx context.Context, v *Version, intent check.Intent) []check.Result {
	if !isStudy(v.Problem) || t.Studies == nil || t.Studies.Time != 0 || t.Plain {
		return t.check(ctx, ctx, v, intent)
	}
	t.isBrief = true
	results := t.check(ctx, ctx, v, intent)
	t.isBrief = false
	if !slices.ContainsFunc(results, restsOnEngine) || t.confirmsCook(ctx, v, intent.Text, results) {
		return results
	}
	return t.check(ctx, ctx, v, intent)
}

func (t *tester) confirmsCook(ctx context.Context, v *Version, text intention.Text, results []check.Result) bool {
	parts, _ := v.Problem.Parts()
	for i, r := range results {
		in, err := intention.Follow(ctx, t.ByCodex(ctx, v.Problem, &parts[i]), &parts[i], text)
		if err != nil || len(r.Cooks) == 0 || len(in.Plays) != 1 || !t.Judges(in.Plays[0].Opening) {
			continue
		}
		trial, at := beginStudy(t.Studies, &parts[i], in.Plays[0])
		trial.Expect(at, trial.Aim, trial.Hero)
		if game.Follow(at, &r.Cooks[0].Steps[0].Move) {
			c, err := trial.Decide(ctx, at)
			return err == nil && c.Achieves(trial.Aim, trial.Hero)
		}
	}
	return false
}

func beginStudy(j *study.Judge, part *problem.Part, play intention.Play) (study.Trial, *study.Position) {
	trial := study.Trial{Judge: j, Aim: part.Stipulation.Study, Hero: check.HeroOf(play.Opening), Effort: study.Thorough}
	return trial, study.Begin(play.Setup, part.Conditions.Chess960)
}

// tryByPromise tries the versions of a study that an engine judges, the most promising first.
func (s *Search) tryByPromise(ctx context.Context, versions []*Version, enter func(*Version, outcome)) {
	// The engine's nodes end each test, so the clock is only a safeguard.
	limit := max(s.limit, time.Minute)
	s.whole.isBrief = s.Studies.Time == 0
	defer func() { s.whole.isBrief = false }()
	try := func(v *Version, test func(context.Context, *Version, time.Duration) outcome) {
		if !s.goesOn(ctx) {
			return
		}
		o := test(ctx, v, limit)
		if o.Promise == unclear && s.whole.isBrief {
			o.Promise = late
		}
		enter(v, o)
	}
	var rest []*Version
	for batch := range slices.Chunk(versions, versionsPerBatch) {
		if !s.goesOn(ctx) {
			return
		}
		s.sortByDoubt(ctx, batch)
		for i, v := range batch {
			if i < favourites && v.doubt != utmostDoubt {
				try(v, s.whole.test)
			} else {
				rest = append(rest, v)
			}
		}
	}
	slices.SortStableFunc(rest, func(a, b *Version) int { return cmp.Compare(a.place, b.place) })
	for _, v := range rest {
		try(v, s.whole.try)
	}
}

// sortByDoubt gives each thread an engine of its own.
func (s *Search) sortByDoubt(ctx context.Context, versions []*Version) {
	judges := make([]*study.Judge, len(s.testers))
	for i := range judges {
		judges[i] = s.Studies.Another()
		judges[i].Memory = 0 // a small hash table is soon cleared
		defer judges[i].Close()
	}
	for _, r := range rounds {
		best := versions[:min(r.versions, len(versions))]
		var group sync.WaitGroup
		for thread, t := range s.testers {
			group.Go(func() {
				for i := thread; i < len(best) && ctx.Err() == nil; i += len(judges) {
					best[i].doubt = t.doubtOf(ctx, judges[thread], best[i], r)
				}
			})
		}
		group.Wait()
		slices.SortStableFunc(best, func(a, b *Version) int { return cmp.Compare(a.doubt, b.doubt) })
	}
	for i, v := range versions {
		v.place = i
	}
}

// doubtOf adds up the doubts of the hero's moves in the main lines.
func (t *tester) doubtOf(ctx context.Context, j *study.Judge, v *Version, r round) (sum int) {
	intended, isKept := t.keptPlay(ctx, v)
	if !isKept {
		return utmostDoubt
	}
	j.Forget()
	for _, twin := range intended {
		for _, play := range twin.plays {
			if twin.part.Stipulation.Study != problem.NoStudy && play.Orthodox && study.CanJudge(play.Setup) {
				trial, at := beginStudy(j, twin.part, play)
				sum += doubtAlong(ctx, trial, at, play.First, r)
			}
		}
	}
	return sum
}

// doubtAlong goes from the end of a line backwards, so that the engine knows the end when it looks at the start.
func doubtAlong(ctx context.Context, trial study.Trial, at *study.Position, moves []*problem.Node, r round) (sum int) {
	isHero := at.ToMove() == trial.Hero
	if isHero {
		r.turns--
	}
	var given []game.Move
	for _, m := range moves {
		if code := game.Code(at, &m.Move); code != 0 && !m.Aside {
			given = append(given, code)
			if r.turns > 0 {
				at.Play(code)
				sum += doubtAlong(ctx, trial, at, m.Next, r)
				at.Undo()
			}
		}
	}
	if isHero && given != nil {
		doubt, _ := trial.Doubt(ctx, at, given, r.nodes) // the test will tell of an engine that fails
		sum += doubt
	}
	return sum
}
