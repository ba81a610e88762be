package repair

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// Search looks for the versions of one problem.
type Search struct {
	check.Checker
	// Pairs tries two changes even if one has given a version.
	Pairs bool
	// Found gets each version as soon as it has passed its test, and ends the search by false.
	Found func(*Version) bool
	Tally

	count    string
	original *Version
	seen     map[identity]bool
	// testers has one for each thread, and whole is the one that has them all.
	testers []*tester
	whole   *tester
	// limit is the time for a first test, and put off holds the versions that need more.
	limit  time.Duration
	putOff []*Version
	ended  bool
}

// identity tells versions apart.
type identity struct {
	units, stipulation string
}

func (v *Version) identity() identity {
	units := make([]byte, 0, 256)
	for sq, unit := range v.Problem.Diagram.Units() {
		units = append(units, byte(sq), byte(unit.Side), byte(unit.Kind))
		units = binary.LittleEndian.AppendUint32(units, uint32(unit.Attributes))
	}
	return identity{string(units), v.Problem.Stipulation.Text}
}

// Begin tests the original, and returns the results.
func (s *Search) Begin(ctx context.Context, p *problem.Problem, intent check.Intent) ([]check.Result, error) {
	if p.Game != nil || p.Stipulation.Retraction != nil {
		return nil, errors.New("the repair of a retractor, or of a problem in a named game, is not supported")
	}
	v := &Version{Problem: p, plays: map[string][]*problem.Node{}, sameBoard: true}
	s.prepare(v, intent.Count)
	s.whole.Hasty = false
	v.Results = s.whole.checkOriginal(ctx, v, intent)
	var took time.Duration
	for _, r := range v.Results {
		took += r.Elapsed
	}
	s.limit, s.whole.Hasty, s.seen[v.identity()] = max(time.Second/4, 2*took), true, true
	parts, _ := p.Parts()
	for i, r := range v.Results {
		if r.Verdict == check.Refused {
			return nil, errors.New(r.Detail)
		}
		in, err := intention.Follow(ctx, s.ByCodex(ctx, p, &parts[i]), &parts[i], intent.Text)
		if err != nil {
			return nil, err
		}
		v.adopt(r.Twin, in)
		v.cooks = append(v.cooks, cooksOf(&r)...)
		if in.Faults != nil && !NeedsNone(v.Results) {
			return nil, fmt.Errorf("the intended play cannot be played; kelpie why says more: %s",
				cmp.Or(append(r.Notes, r.Detail)...))
		}
	}
	if faulty := slices.DeleteFunc(slices.Clone(v.Results), needsNone); len(faulty) > 0 &&
		!slices.ContainsFunc(faulty, func(r check.Result) bool { return r.Verdict != check.Unread }) {
		return nil, fmt.Errorf("no fault is found, but the intention is not clear: %s", faulty[0].Detail)
	}
	return v.Results, nil
}

// NeedsNone reports whether a test has found no fault in the problem itself, so that there is nothing to repair.
func NeedsNone(results []check.Result) bool {
	return !slices.ContainsFunc(results, func(r check.Result) bool { return !needsNone(r) })
}

func needsNone(r check.Result) bool {
	return r.Verdict == check.Sound || r.Verdict == check.Misprint || r.Verdict == check.LikelySound
}

// HasIntention reports whether the text gives play for every twin.
func (s *Search) HasIntention() bool { return len(s.original.plays) == len(s.original.Results) }

// TrySingles tries all single changes, and returns the versions with them, sound or not. It ends with ctx.
func (s *Search) TrySingles(ctx context.Context) (singles []*Version) {
	s.Skipped = s.original.skipped(ctx)
	singles = slices.Collect(s.original.edits(ctx))
	s.AllSingles = s.try(ctx, s.original, singles) && s.catchUp(ctx)
	return singles
}

// Run is TrySingles, and then tries pairs if there was no version.
func (s *Search) Run(ctx context.Context) {
	singles := s.TrySingles(ctx)
	if !s.AllSingles || s.Sound+s.Likely > 0 && !s.Pairs {
		return
	}
	for _, v := range singles { // the screen may have stopped at a cook
		r := s.testers[0].replay(ctx, v)
		if v.promise == stillCooked && !isStudy(v.Problem) && r.lineDefects(0) > 0 {
			v.promise = spoilt
		}
		r.close()
	}
	// A change that keeps the play and ends the known cooks is the likeliest first half of a repair.
	slices.SortStableFunc(singles, func(a, b *Version) int { return cmp.Compare(b.promise, a.promise) })
	for _, first := range singles {
		if first.promise != sound && !s.try(ctx, first, slices.Collect(first.edits(ctx))) {
			return
		}
	}
	s.AllPairs = s.catchUp(ctx)
}

// Spare finds the versions with one unit less.
func (s *Search) Spare(ctx context.Context) {
	s.AllSingles = s.try(ctx, s.original, slices.Collect(s.original.removals())) && s.catchUp(ctx)
}

func (s *Search) goesOn(ctx context.Context) bool { return !s.ended && poll.Err(ctx) == nil }

// versionsPerTask is enough to outweigh the cost of a task.
const versionsPerTask = 16

// try tests the versions that have one change more than their parent, and reports whether the search goes on.
func (s *Search) try(ctx context.Context, parent *Version, versions []*Version) bool {
	versions = slices.DeleteFunc(slices.Clone(versions), func(v *Version) bool {
		id := v.identity()
		isSeen := s.seen[id]
		// Pairs are too many to remember, and each is met only twice.
		if parent == s.original {
			s.seen[id] = true
		}
		return isSeen
	})
	enter := func(v *Version, o outcome) {
		s.Tried++
		if parent == s.original {
			s.Singles++
		}
		s.enter(v, o)
	}
	if !s.Plain && slices.ContainsFunc(s.original.Results, restsOnEngine) && !s.hasStagePerVersion() {
		s.tryByPromise(ctx, versions, enter)
		return s.goesOn(ctx)
	}
	if s.goesOneByOne() {
		for i := 0; i < len(versions) && s.goesOn(ctx); i++ {
			enter(versions[i], s.whole.try(ctx, versions[i], s.limit))
		}
		return s.goesOn(ctx)
	}
	// Which pairs are left out depends on the versions found so far, so the name of the stage has them all.
	s.inParallel(ctx, stage{
		scope: s.Scope.In("versions", parent.Changes, len(versions), s.checksum(versions)),
		label: fmt.Sprintf("versions with %d changes", len(parent.Changes)+1),
		tasks: (len(versions) + versionsPerTask - 1) / versionsPerTask,
		run: func(ctx context.Context, t *tester, task int, emit func(outcome)) {
			for i := task * versionsPerTask; i < min(len(versions), (task+1)*versionsPerTask) && ctx.Err() == nil; i++ {
				o := t.try(ctx, versions[i], s.limit)
				o.Index = i
				emit(o)
			}
		},
		deliver: func(o outcome) { enter(versions[o.Index], o) },
	})
	return s.goesOn(ctx)
}

// checksum stands for a list of versions in the name of a stage.
func (s *Search) checksum(versions []*Version) uint32 {
	name := crc32.NewIEEE()
	for i := 0; i < len(versions) && s.Scope.Scheduler != nil; i++ {
		_, _ = fmt.Fprintln(name, versions[i].Changes)
	}
	return name.Sum32()
}

// goesOneByOne reports whether each version gets all threads in turn. A study needs the one set of tables.
func (s *Search) goesOneByOne() bool { return isStudy(s.original.Problem) || s.hasStagePerVersion() }

// hasStagePerVersion reports whether a checkpoint has begun so, and must go on in that way.
func (s *Search) hasStagePerVersion() bool {
	for first := range s.original.removals() {
		return isBegun(s.whole.scopeOf(first).In("screen"))
	}
	return false
}

// isBegun reports whether a checkpoint has the stage of a trial.
func isBegun(stage task.Scope) bool {
	return stage.IsBegun(func(scope task.Scope) {
		task.Once(context.Background(), scope, func() (trial, bool) { return trial{}, false })
	})
}

// enter takes the outcome of a version.
func (s *Search) enter(v *Version, o outcome) {
	v.promise, v.Results = o.Promise, o.Results
	switch o.Promise {
	case late:
		v.promise, s.putOff = cookedAnew, append(s.putOff, v)
		s.Open++
	case unclear:
		v.promise = cookedAnew
		s.Open++
	case sound:
		s.seen[v.identity()] = true
		if check.AreSound(v.Results) {
			s.Sound++
		} else {
			s.Likely++
		}
		s.ended = !s.Found(v)
	}
}

// catchUp gives the versions that were put off ever more time, and all threads.
func (s *Search) catchUp(ctx context.Context) bool {
	for limit := 4 * s.limit; len(s.putOff) > 0 && s.goesOn(ctx); limit *= 4 {
		waiting := s.putOff
		s.putOff = nil
		for i := 0; i < len(waiting) && s.goesOn(ctx); i++ {
			s.Open--
			if !s.seen[waiting[i].identity()] || len(waiting[i].Changes) == 1 {
				s.enter(waiting[i], s.whole.test(ctx, waiting[i], limit))
			}
		}
	}
	return s.goesOn(ctx)
}
