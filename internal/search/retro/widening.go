package retro

import (
	"context"
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// A long retractor may never be searched in full. Play that leaves the defender few retractions each time is found
// much sooner, and wins whatever else the attacker could do. So the limit on them is widened step by step, and the full
// search comes last (iterative broadening).

// leastLong is the least length at which that is worth passes of its own.
const leastLong = 5

// Report is that of the last pass.
type Report struct {
	forward.Report
	// Exhausted is the widest limit on the defender's retractions under which every key has been shown, or 0.
	Exhausted int
}

// Run solves the retractor.
func (r Retractor) Run(ctx context.Context) (report Report) {
	r.Emit(problem.Phase{Tree: r.Type != Help})
	first := &worker{Retractor: r, attacker: r.ToMove().Other()}
	choices := first.choices(first.ordered(r.unmoves(new(fairy.RetroConstraints))))
	first.dropDead(choices)
	if r.Type == Help || r.Plain || r.Length < leastLong || r.Options.MaxRetractions > 0 {
		return Report{Report: r.pass(ctx, choices, 0)}
	}
	r.shown = &shownKeys{trees: map[string]string{}}
	limits := first.limits(choices)
	if len(limits) > 1 && r.isBegun(ctx, choices) && !r.within(limits[1]).isBegun(ctx, choices) {
		limits = limits[:1] // a checkpoint of an earlier release
	}
	for _, limit := range limits {
		report.Report = r.within(limit).pass(ctx, choices, report.Solutions)
		if report.Stopped || report.Cut != "" {
			return report
		}
		report.Exhausted = limit
		r.Table.Forget() // what has failed there may yet win
	}
	report.Report = r.pass(ctx, choices, report.Solutions)
	return report
}

// limits doubles from 1 to a share of what a first retraction typically leaves the defender. A wider limit would leave
// out so little that the full search is the better use of time. A limit saves at each move, so the share grows with the
// length, from an eighth to a half.
func (w *worker) limits(choices [][]fairy.Unmove) []int {
	counts := []int{0}
	for _, group := range choices {
		if len(group) == 0 {
			continue
		}
		w.Retract(&group[0])
		counts = append(counts, len(slices.Concat(w.choices(w.unmoves(&group[0].Before))...)))
		w.Undo()
	}
	slices.Sort(counts)
	limits, widest := []int{1}, counts[len(counts)/2]*min(w.Length-leastLong+1, 4)/8
	for limit := 2; limit <= widest; limit *= 2 {
		limits = append(limits, limit)
	}
	return limits
}

// within returns the search under a limit on the defender's retractions.
func (r Retractor) within(limit int) Retractor {
	options := *r.Options
	options.MaxRetractions, options.Refutations = limit, 0
	r.Options, r.Scope = &options, r.Scope.In("at most", limit)
	r.label = fmt.Sprintf("play that leaves Black at most %d retractions", limit)
	if limit == 1 {
		r.Scope = task.Scope{} // it is quick, and checkpoints of the release rely on what it shows
		r.label = "play that leaves Black one retraction"
	}
	return r
}

func (r Retractor) isBegun(ctx context.Context, choices [][]fairy.Unmove) bool {
	return r.Scope.IsBegun(func(scope task.Scope) {
		r.Scope, r.Progress = scope, nil
		r.pass(ctx, choices, 0)
	})
}

// shownKeys lets no key count twice. One that a later pass finds again is shown only with other or quicker play.
type shownKeys struct {
	// trees holds the play that was last shown after each key.
	trees map[string]string
	// tree is that of the key in hand, and isOld says that it is held back.
	tree  []problem.Event
	key   string
	isOld bool
}

// filter returns what is to be shown, now that an event has come.
func (s *shownKeys) filter(event problem.Event) []problem.Event {
	if s == nil {
		return []problem.Event{event}
	}
	if v, ok := event.(problem.Variation); ok && v.Mark == problem.Key {
		s.key, s.tree = fmt.Sprint(v.Step), nil
		_, s.isOld = s.trees[s.key]
		v.Mark = problem.Unmarked
		s.tree = append(s.tree, v)
	} else if s.tree == nil {
		return []problem.Event{event}
	} else {
		s.tree = append(s.tree, event)
	}
	var again []problem.Event
	if _, closes := event.(problem.Close); closes {
		if text := fmt.Sprint(s.tree); text != s.trees[s.key] {
			s.trees[s.key], again = text, s.tree
		}
		s.tree = nil
	}
	if s.isOld {
		return again
	}
	return []problem.Event{event}
}
