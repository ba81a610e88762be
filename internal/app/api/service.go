// Package api answers the app's page, which has from it all that it knows of chess.
// It knows no HTTP, as the requests come from a server or from a worker in the browser.
//
// routes.go lists every route. The name of each other file begins with the part of the page that it serves:
//
//	job         work that outlasts a request, and its shares on other cores
//	editor      the diagram and the text
//	form        the fields of a problem, by the package form
//	solve       the search and its result, by the package solution
//	moves       a solution that is entered on the board, by the package played
//	workbench   a game from which a proof game is made
//	report      the test, the themes, and the retro analysis by the package past
//	search      repairs, settings, twins and conditions
//	collection  files of problems, their cards, tests and columns
//	play        games and their endgame tables, by the package play
//
// The package screen draws the boards, and wording rewords the messages of the command line.
package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"time"

	"github.com/kelpie-chess/kelpie/internal/app/play"
	"github.com/kelpie-chess/kelpie/internal/app/wording"
	"github.com/kelpie-chess/kelpie/internal/crash"
	"github.com/kelpie-chess/kelpie/internal/format/manual"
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
	routes map[string]route
	jobs   jobs
	tables play.Tables
}

// File is a collection or a drawing as it is stored.
type File struct {
	Name    string `json:"name"`
	Content []byte `json:"content"`
}

// With these errors a request is not served. Any other is an answer, about what the user has typed.
var (
	ErrNoRoute    = errors.New("there is no such route")
	ErrUnreadable = errors.New("the request cannot be read")
	ErrBusy       = fmt.Errorf("%d jobs are running; stop one first", mostJobs)
)

// Begin must come before the first call. All jobs stop when ctx ends.
func (s *Service) Begin(ctx context.Context) {
	s.routes = s.allRoutes()
	s.jobs.begin(ctx, s.Patience)
	s.tables.Memory = s.Solver.Memory / mostJobs
	s.tables.Threads = cmp.Or(s.Solver.Threads, runtime.GOMAXPROCS(0))
	if s.Solver.Studies != nil {
		s.tables.Directory = s.Solver.Studies.Tables
	}
}

// Call serves a request in JSON. Most routes send one answer, and watch sends many.
func (s *Service) Call(ctx context.Context, name string, request io.Reader, send func(answer any) error) error {
	serve, ok := s.routes[name]
	if !ok {
		return ErrNoRoute
	}
	return wording.ErrorForPage(crash.Try(func() error { return serve(ctx, request, send) }))
}

type aboutAnswer struct {
	Program string        `json:"program"`
	Rules   []manual.Rule `json:"rules"`
	Given   *File         `json:"given,omitempty"`
	// Installed is false in the static build, which has no engine and no files.
	Installed bool `json:"installed"`
}

func (s *Service) about(struct{}) (aboutAnswer, error) {
	return aboutAnswer{s.Program, manual.Rules(), s.Given, runtime.GOOS != "js"}, nil
}
