package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"sync/atomic"
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/run/checkpoint"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// withHelpers gives a service three helpers, each of which breaks down after so many answers.
func withHelpers(p page, mostAnswers int) page {
	p.service.Helpers = &Helpers{Count: 3}
	p.service.Helpers.Call = func(ctx context.Context, route string, request []byte, hear func([]byte) error) error {
		helper := &Service{Solver: p.service.Solver, Helpers: new(Helpers)}
		helper.Begin(ctx)
		var answers atomic.Int64
		return helper.Call(ctx, route, bytes.NewReader(request), func(answer any) error {
			if answers.Add(1) > int64(mostAnswers) {
				return errors.New("broken down")
			}
			text, _ := json.Marshal(answer)
			return hear(text)
		})
	}
	return p
}

var sharedProblems = []string{
	"Pieces White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7b7 Stipulation #2 Option SetPlay Try Variation",
	"Pieces White Kc1 Rh1 Bf1 Black Ka4 Pb7 Stipulation h#3 Option SetPlay Twin Move b7 c7",
	"Pieces White Kc3 Rh1 Black Ka3 Pd7 Stipulation ser-h#5 Condition Circe",
	"Forsyth rsbqkb1r/ppp2ppp/3p1s2/4p3/4P3/2SP4/PPP2PPP/R1BQKBSR Stipulation dia4.0",
}

// eventLog is the Writer that keeps all but times.
type eventLog []problem.Event

func (*eventLog) Begin(*problem.Problem) error { return nil }

func (*eventLog) End() error { return nil }

func (all *eventLog) Event(event problem.Event) error {
	if verdict, ok := event.(problem.Verdict); ok {
		verdict.Elapsed = 0
		event = verdict
	}
	*all = append(*all, event)
	return nil
}

func TestSharesAloneGiveTheResultOfOneRun(t *testing.T) {
	for _, text := range sharedProblems {
		p := withHelpers(visit(t, time.Minute), 1000)
		lead := new(checkpoint.Lead)
		p.service.Helpers.join(t.Context(), lead, "solve", typed{Text: text})
		var want, got eventLog
		alone, merging := solve.Solver{Threads: 1, Memory: 1 << 20}, solve.Solver{Threads: 1, Memory: 1 << 20}
		asked := popeye.ReadDraft(text).Problem
		err := errors.Join(
			alone.Solve(t.Context(), asked, &want), merging.SolveIn(t.Context(), lead.Scope(), asked, &got))
		if err != nil || len(want) < 4 || !reflect.DeepEqual(got, want) {
			t.Errorf("%s has %d events alone, and %d by shares: %v", text, len(want), len(got), err)
		}
		if merging.Nodes*4 > alone.Nodes {
			t.Errorf("%s takes %d nodes alone, and still %d with shares", text, alone.Nodes, merging.Nodes)
		}
	}
}

func TestHelpersThatWorkOrBreakDownChangeNoResult(t *testing.T) {
	type test struct{ Verdict, Detail string }
	tests := func(p page) (all [][]test) {
		started := ask[ticket](p, "check", map[string]any{"texts": sharedProblems})
		answers, _ := call[struct{ Items [][]test }](p, "watch", started)
		for _, answer := range answers {
			all = append(all, answer.Items...)
		}
		return all
	}
	found := func(p page) int {
		return ask[news](p, "watch", ask[ticket](p, "solve", typed{Text: sharedProblems[1]})).Found
	}
	alone := visit(t, time.Minute)
	wantTests, wantFound := tests(alone), found(alone)
	for _, mostAnswers := range []int{0, 1, 2, 1000} {
		p := withHelpers(visit(t, time.Minute), mostAnswers)
		if got := tests(p); len(got) != len(sharedProblems) || !reflect.DeepEqual(got, wantTests) {
			t.Errorf("after %d answers the tests are %v, not %v", mostAnswers, got, wantTests)
		}
		if got := found(p); got != wantFound {
			t.Errorf("after %d answers there are %d solutions, not %d", mostAnswers, got, wantFound)
		}
	}
}

func TestOnlyAHelperMakesShares(t *testing.T) {
	if _, err := call[shareAnswer](visit(t, time.Minute), "share", struct{}{}); !errors.Is(err, ErrNoRoute) {
		t.Errorf("the error is %v", err)
	}
}

func TestAStoppedTestGivesNoEntryTheResultOfALaterOne(t *testing.T) {
	p := visit(t, time.Minute)
	p.service.Helpers = &Helpers{Count: 2}
	// One helper says that it has begun and no more. The test is stopped when the other is through.
	through := make(chan struct{})
	p.service.Helpers.Call = func(ctx context.Context, route string, request []byte, hear func([]byte) error) error {
		var r shareRequest
		if err := json.Unmarshal(request, &r); err != nil || r.Share.Number == 1 {
			_ = hear([]byte("{}"))
			<-ctx.Done()
			return err
		}
		defer close(through)
		// Its entries are all short.
		r.After = checkpoint.Mark{}
		r.Request = bytes.ReplaceAll(r.Request, []byte(endless.Text), []byte(sharedProblems[0]))
		return p.service.makeShare(ctx, r, func(answer any) error {
			text, _ := json.Marshal(answer)
			return hear(text)
		})
	}
	texts := []string{endless.Text, endless.Text, sharedProblems[0], sharedProblems[0], sharedProblems[0]}
	started := ask[ticket](p, "check", map[string]any{"texts": texts})
	<-through
	ask[struct{}](p, "stop", started)
	answers, _ := call[news](p, "watch", started)
	if told := answers[len(answers)-1].Done; told > 1 {
		t.Errorf("there are %d results, though one of the first two entries has none", told)
	}
}
