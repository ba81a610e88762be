package api

import (
	"bytes"
	"context"
	"encoding/json"
	"math"
	"sync"
	"time"

	"github.com/kelpie-chess/kelpie/internal/run/checkpoint"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// Helpers are further services, each on a core of its own, which make the shares of a long job.
type Helpers struct {
	// Count is the number of shares, and Delay how long a job runs alone, so that a short one does not pay for them.
	Count int
	Delay time.Duration
	// Call asks a new service, which ends with the call.
	Call func(ctx context.Context, route string, request []byte, hear func(answer []byte) error) error

	// busy is held by the job that has them.
	busy sync.Mutex
}

type shareRequest struct {
	// Route and Request start the same job again.
	Route   string           `json:"route"`
	Request json.RawMessage  `json:"request"`
	Share   checkpoint.Share `json:"share"`
	After   checkpoint.Mark  `json:"after"`
}

// shareAnswer has frames of a checkpoint. The first has none, and says that the work has begun.
type shareAnswer struct {
	Frames []byte `json:"frames"`
}

// divide returns the scope for the tasks of the job that a request has started. The helpers stop when ctx ends.
func (s *Service) divide(ctx context.Context, solver *solve.Solver, route string, request any) task.Scope {
	if s.share != nil {
		solver.Threads, solver.Progress = 1, nil
		return *s.share
	}
	if s.Helpers == nil || s.Helpers.Count < 2 {
		return task.Scope{}
	}
	solver.Threads = 1
	lead := new(checkpoint.Lead)
	go s.Helpers.join(ctx, lead, route, request)
	return lead.Scope()
}

// join has the shares made, after the delay and when no other job has the helpers.
func (h *Helpers) join(ctx context.Context, lead *checkpoint.Lead, route string, request any) {
	select {
	case <-ctx.Done():
		return
	case <-time.After(h.Delay):
	}
	h.busy.Lock()
	defer h.busy.Unlock()
	if ctx.Err() != nil {
		return
	}
	again, _ := json.Marshal(request) // it has come from JSON
	mark := lead.Divide(h.Count)
	var shares sync.WaitGroup
	for number := 1; number <= h.Count; number++ {
		shares.Go(func() {
			defer lead.End(number)
			body, _ := json.Marshal(shareRequest{route, again, checkpoint.Share{Number: number, Of: h.Count}, mark})
			// A helper that fails costs only time, as the lead then does its tasks.
			_ = h.Call(ctx, "share", body, func(text []byte) error {
				var answer shareAnswer
				if err := json.Unmarshal(text, &answer); err != nil {
					return err
				}
				return lead.Add(number, answer.Frames)
			})
		})
	}
	shares.Wait()
}

// makeShare runs a job for its share of the tasks, and sends their results as they come.
func (s *Service) makeShare(ctx context.Context, r shareRequest, send func(any) error) error {
	if s.Helpers == nil {
		return ErrNoRoute
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	recorder := &checkpoint.Recorder{Store: func(frames []byte) error { return send(shareAnswer{frames}) }}
	scope := r.Share.After(r.After, recorder, sync.OnceFunc(func() { _ = send(shareAnswer{}) }))
	helper := &Service{Program: s.Program, Solver: s.Solver, Patience: math.MaxInt64, share: &scope}
	helper.Begin(ctx)
	ended := make(chan error, 1)
	go func() { ended <- helper.runToEnd(ctx, r.Route, r.Request) }()
	for {
		select {
		case err := <-ended:
			if err != nil {
				return err
			}
			return recorder.Flush()
		case <-time.After(50 * time.Millisecond):
		}
		if err := recorder.Flush(); err != nil {
			return err
		}
	}
}

// runToEnd starts a job, and waits for it.
func (s *Service) runToEnd(ctx context.Context, route string, request []byte) error {
	return s.Call(ctx, route, bytes.NewReader(request), func(any) error {
		for _, j := range s.jobs.all {
			<-j.ended
		}
		return nil
	})
}
