// Package estimate says about how long the full test of a problem would take.
//
// It times a random sample of the tasks of each stage, and extrapolates by a power law, since later tasks gain from
// the transposition table.
package estimate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// Estimate is a time in seconds, with its likely range.
type Estimate struct {
	Seconds, Least, Most float64
	// Done counts the tasks that were run, of so many.
	Done, Tasks int
	// Unbounded says that some stage finished no task, so that Most means nothing.
	Unbounded bool
	// Grown says that the samples were of shorter play.
	Grown bool
}

func exactly(seconds float64) Estimate {
	return Estimate{Seconds: seconds, Least: seconds, Most: seconds}
}

func (e Estimate) plus(more Estimate) Estimate {
	return Estimate{
		Seconds: e.Seconds + more.Seconds, Least: e.Least + more.Least, Most: e.Most + more.Most,
		Done: e.Done + more.Done, Tasks: e.Tasks + more.Tasks, Unbounded: e.Unbounded || more.Unbounded,
	}
}

func (e Estimate) times(factor float64) Estimate {
	e.Seconds, e.Least, e.Most = e.Seconds*factor, e.Least*factor, e.Most*factor
	return e
}

func (e Estimate) String() string {
	basis := fmt.Sprintf("%d of %d tasks were run", e.Done, e.Tasks)
	switch {
	case e.Grown:
		basis = "no task was finished, so this is from the growth of shorter play"
	case e.Unbounded:
		return fmt.Sprintf("unknown, with no upper limit (%s, and none of the longest stage ended; "+
			"a longer -sample may tell more)", basis)
	case e.Done == e.Tasks:
		return spell(e.Seconds) + " (it was run in full)"
	}
	return fmt.Sprintf("about %s, likely %s to %s (%s)", spell(e.Seconds), spell(e.Least), spell(e.Most), basis)
}

// spell gives two figures, in the largest unit of which there are two.
func spell(seconds float64) string {
	unit := "s"
	for _, larger := range []struct {
		name  string
		ratio float64
	}{{"min", 60}, {"hours", 60}, {"days", 24}, {"years", 365}} {
		if seconds < 2*larger.ratio {
			break
		}
		seconds, unit = seconds/larger.ratio, larger.name
	}
	if seconds >= 10 && seconds < 1e6 {
		step := math.Pow(10, math.Floor(math.Log10(seconds))-1)
		return fmt.Sprintf("%.0f %s", math.Round(seconds/step)*step, unit)
	}
	return fmt.Sprintf("%.2g %s", max(seconds, 0.001), unit)
}

// Estimator samples with a solver, for whose threads and memory its estimates hold.
type Estimator struct {
	*solve.Solver
	// Sample is the time for each stage that takes longer.
	Sample time.Duration
}

// Twin estimates one, without any limit on its solutions or its time.
func (s Estimator) Twin(ctx context.Context, p *problem.Problem, part *problem.Part) (Estimate, error) {
	if part.Stipulation.Study != problem.NoStudy || part.Stipulation.Shortest {
		return Estimate{}, errors.New("an estimate needs a stipulation with a number of moves")
	}
	full := p.Alone(part)
	o := &full.Options
	o.MaxSolutions, o.MaxTime, o.FindCook, o.StopOnShortSolutions = 0, 0, false, false
	e, err := s.measure(ctx, full)
	if err == nil && e.Unbounded {
		if grown, ok := s.grow(ctx, full); ok {
			grown.Seconds, grown.Least, grown.Most = max(grown.Seconds, e.Least), max(grown.Least,
				e.Least), max(grown.Most, e.Seconds)
			return grown, nil
		}
	}
	return e, err
}

func (s Estimator) measure(ctx context.Context, p *problem.Problem) (Estimate, error) {
	scheduler, start := &sampler{time: s.Sample, groups: map[string]*stageGroup{}}, time.Now()
	var verdict problem.Verdict
	err := s.SolveIn(ctx, task.Scope{Scheduler: scheduler}, p,
		solve.Watch(&popeye.Writer{Out: io.Discard}, func(_ string, v *problem.Verdict) { verdict = *v }))
	if err == nil && verdict.Interrupted {
		err = fmt.Errorf("stopped by %s: a full test takes more than %s", verdict.Cause,
			spell(time.Since(start).Seconds()+scheduler.beyond.Least))
	}
	return scheduler.beyond.plus(exactly(time.Since(start).Seconds())), err
}

// grow lengthens the play a move at a time, as far as it can be sampled, and goes on at the rate of the last move.
func (s Estimator) grow(ctx context.Context, p *problem.Problem) (grown Estimate, ok bool) {
	stipulations := shortened(p.Stipulation)
	var before Estimate
	for i := len(stipulations) - 1; i >= 0; i-- {
		shorter := *p
		shorter.Stipulation = stipulations[i]
		e, err := s.measure(ctx, &shorter)
		if err != nil || e.Unbounded {
			break
		}
		// In the shortest times there is little but the start.
		if before.Seconds > s.Sample.Seconds()/100 {
			moves := float64(i + 1)
			grown, ok = e.times(math.Pow(max(1, e.Seconds/before.Seconds), moves)), true
			grown.Least, grown.Most, grown.Grown = grown.Least/math.Pow(2, moves), grown.Most*math.Pow(2, moves), true
		}
		before = e
	}
	return grown, ok
}

// shortened returns a stipulation with one move less, with two less, and so on.
func shortened(whole *problem.Stipulation) (all []*problem.Stipulation) {
	if whole.Retraction != nil {
		for length := whole.Retraction.Length - 1; length > 0; length-- {
			stipulation, retraction := *whole, *whole.Retraction
			stipulation.Retraction, retraction.Length = &retraction, length
			all = append(all, &stipulation)
		}
		return all
	}
	for play := whole.Play.Shortened(); play != nil; play = play.Shortened() {
		if play.Goals()[0].Kind.IsDiagram() {
			return nil // a shorter game is another problem, and seldom like it
		}
		stipulation := *whole
		stipulation.Play = play
		all = append(all, &stipulation)
	}
	return all
}
