package api

import (
	"context"
	"time"
)

// attend counts a watcher in or out.
func (j *job) attend(change int, patience time.Duration) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.watchers += change
	if j.watchers == 0 {
		j.unwatched.Reset(patience)
	} else {
		j.unwatched.Stop()
	}
}

// watch sends news now and then, until the job ends or the watcher leaves.
func (s *Service) watch(ctx context.Context, t ticket, send func(any) error) error {
	j, err := s.jobs.find(t)
	if err != nil {
		return err
	}
	j.attend(1, s.Patience)
	defer j.attend(-1, s.Patience)
	for heard := 0; ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-j.ended:
		case <-time.After(200 * time.Millisecond):
		}
		n := j.hear(heard)
		heard += len(n.Items)
		if err := send(n); err != nil || n.Over {
			return err
		}
	}
}

type stopRequest struct {
	ticket
	// Forget frees the result, so that it does not crowd out one that is still wanted.
	Forget bool `json:"forget"`
}

func (s *Service) stop(r stopRequest) (struct{}, error) {
	if j, err := s.jobs.find(r.ticket); err == nil {
		j.cancel()
	}
	if r.Forget {
		s.jobs.forget(r.ticket)
	}
	return struct{}{}, nil
}
