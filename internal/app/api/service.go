// Package api answers the app's page, which has from it all that it knows of chess.
// It knows no HTTP, as the requests come from a server or from a worker in the browser.
package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/kelpie-chess/kelpie/internal/crash"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// Service answers one user.
type Service struct {
	// Program is what a test record names.
	Program string
	// Solver is the pattern for those of the jobs, which share its memory.
	Solver solve.Solver
	// Given is the file that the user has named, if any. No other is read.
	Given *File
	// Patience is how long a job goes on while nobody waits for it. That is long enough for a reload.
	Patience time.Duration
	// Helpers is set where a program has only one thread.
	Helpers *Helpers

	// share is the scope of the only job, if the service is a helper.
	share  *task.Scope
	jobs   jobs
	tables tables
}

// File is a collection or a drawing as it is stored.
type File struct {
	Name    string `json:"name"`
	Content []byte `json:"content"`
}

const mostJobs = 4

// With these errors a request is not served. Any other is an answer, about what the user has typed.
var (
	ErrNoRoute    = errors.New("there is no such route")
	ErrUnreadable = errors.New("the request cannot be read")
	ErrBusy       = fmt.Errorf("%d jobs are running; stop one first", mostJobs)
)

// Begin must come before the first call. All jobs stop when ctx ends.
func (s *Service) Begin(ctx context.Context) { s.jobs.begin(ctx, s.Patience) }

// Call serves a request in JSON. Most routes send one answer, and watch sends many.
func (s *Service) Call(ctx context.Context, name string, request io.Reader, send func(answer any) error) error {
	serve, ok := routes[name]
	if !ok {
		return ErrNoRoute
	}
	return errorForPage(crash.Try(func() error { return serve(s, ctx, request, send) }))
}

var routes = map[string]func(*Service, context.Context, io.Reader, func(any) error) error{}

// offer makes a route of a method.
func offer[Request, Answer any](name string, serve func(*Service, context.Context, Request) (Answer, error)) {
	offerStream(name, func(s *Service, ctx context.Context, request Request, send func(any) error) error {
		answer, err := serve(s, ctx, request)
		if err != nil {
			return err
		}
		return send(answer)
	})
}

// offerStream makes a route that may send many answers.
func offerStream[Request any](name string, serve func(*Service, context.Context, Request, func(any) error) error) {
	routes[name] = func(s *Service, ctx context.Context, body io.Reader, send func(any) error) error {
		var request Request
		if err := json.NewDecoder(body).Decode(&request); err != nil {
			return fmt.Errorf("%w: %w", ErrUnreadable, err)
		}
		return serve(s, ctx, request, send)
	}
}
