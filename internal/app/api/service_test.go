package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/app/solution"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// page talks to a service of its own.
type page struct {
	*testing.T
	service *Service
}

func visit(t *testing.T, patience time.Duration) page {
	s := &Service{Patience: patience, Solver: solve.Solver{Threads: 1, Memory: 16 << 20}}
	s.Begin(t.Context())
	return page{t, s}
}

// call returns the answers of a route, as they come through JSON.
func call[Answer any](p page, route string, request any) (answers []Answer, err error) {
	body, _ := json.Marshal(request)
	err = p.service.Call(p.Context(), route, bytes.NewReader(body), func(sent any) error {
		var answer Answer
		text, _ := json.Marshal(sent)
		err := json.Unmarshal(text, &answer)
		answers = append(answers, answer)
		return err
	})
	return answers, err
}

// ask returns the last answer of a route, which must not fail.
func ask[Answer any](p page, route string, request any) Answer {
	p.Helper()
	answers, err := call[Answer](p, route, request)
	if err != nil {
		p.Fatalf("%s %+v: %v", route, request, err)
	}
	return answers[len(answers)-1]
}

// itemsOf waits for a job.
func itemsOf[Item any](p page, started ticket) (items []Item, failure string) {
	answers, _ := call[struct {
		Items []Item
		Error string
	}](p, "watch", started)
	for _, answer := range answers {
		items, failure = append(items, answer.Items...), answer.Error
	}
	return items, failure
}

// itemsTold runs a job that must not fail, and returns all its items.
func itemsTold[Item any](p page, route string, request any) []Item {
	p.Helper()
	items, failure := itemsOf[Item](p, ask[ticket](p, route, request))
	if failure != "" {
		p.Fatalf("%s %+v: %s", route, request, failure)
	}
	return items
}

const morphy = "Pieces White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7b7\nStipulation #2\n"

var endless = typed{Text: "InitialGameArray Stipulation #20"}

func TestJobsAreLimited(t *testing.T) {
	p := visit(t, time.Minute)
	var last ticket
	for range mostJobs {
		last = ask[ticket](p, "solve", endless)
	}
	if _, err := call[ticket](p, "solve", endless); !errors.Is(err, ErrBusy) {
		t.Fatalf("one job too many gives %v", err)
	}
	ask[struct{}](p, "stop", last)
	j, _ := p.service.jobs.find(last)
	<-j.ended
	ask[ticket](p, "solve", endless)
}

func TestAJobThatNobodyWatchesIsStopped(t *testing.T) {
	p := visit(t, 10*time.Millisecond)
	started := ask[ticket](p, "solve", endless)
	j, _ := p.service.jobs.find(started)
	<-j.ended
	if v := ask[solution.Rows](p, "rows", started).Verdict; v == nil || v.Kind != "partial" {
		t.Errorf("the verdict is %+v", v)
	}
}

func TestAShortSolutionComesWithTheAnswer(t *testing.T) {
	p := visit(t, time.Minute)
	if answer := ask[solveAnswer](p, "solve", solveRequest{typed: endless, Wait: 0.001}); answer.Result != nil {
		t.Errorf("an endless job has the result %+v", answer.Result)
	}
	mate := typed{Text: "Pieces White Kb6 Rh1 Black Ka8 Stipulation #1"}
	if answer := ask[solveAnswer](p, "solve", solveRequest{typed: mate, Wait: 1}); answer.Result.Verdict == nil {
		t.Errorf("the result is %+v", answer.Result)
	}
}
