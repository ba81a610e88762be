// Package kelpie solves chess problems.
//
// A [Reader] reads problems in Popeye's input language, a [Solver] solves them, and a [Writer]
// writes the solutions as they are found, as Popeye's text or as JSON.
package kelpie

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/format/json"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/search/study"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// Version is the version of kelpie.
const Version = "0.1.0"

// Problem is a diagram with its stipulation, options and twins.
type Problem struct {
	problem *problem.Problem
}

// Notes say which reading was taken where the input had two, and what in it has no effect.
func (p *Problem) Notes() []string { return p.problem.Notes }

// Refusal is the error for a problem that is misspelt, impossible, or beyond what kelpie supports.
type Refusal struct {
	// Line is the line of the input at fault, or where the problem starts.
	Line  int
	Cause string
}

func (r *Refusal) Error() string { return fmt.Sprintf("line %d: %s", r.Line, r.Cause) }

func published(err error) error {
	if refusal, ok := errors.AsType[*problem.Refusal](err); ok {
		return &Refusal{Line: refusal.Line, Cause: refusal.Cause}
	}
	return err
}

// Reader reads problems one at a time.
type Reader struct {
	reader *popeye.Reader
	// guess tells of the code page, until a problem has it as a note.
	guess string
}

// NewReader returns a Reader of Popeye's input language, in UTF-8, UTF-16 or Windows-1252.
// The first problem that is taken for Windows-1252 has a note that says so.
func NewReader(r io.Reader) *Reader {
	text := charset.NewReader(r, nil)
	reader := &Reader{reader: popeye.NewReader(text)}
	text.Guessed = func(message string) { reader.guess = message }
	return reader
}

// Next returns the next problem, or io.EOF after the last. After a [*Refusal] the following
// problems can still be read. Any other error ends the input.
func (r *Reader) Next() (*Problem, error) {
	p, err := r.reader.Next()
	if err != nil {
		return nil, published(err)
	}
	if r.guess != "" {
		p.Notes, r.guess = append(p.Notes, r.guess), ""
	}
	return &Problem{p}, nil
}

// Writer writes solutions.
type Writer struct {
	writer solve.Writer
}

// NewTextWriter returns a Writer of Popeye's output, in the language of each problem.
func NewTextWriter(w io.Writer) *Writer { return &Writer{&popeye.Writer{Out: w}} }

// NewJSONWriter returns a Writer of JSON Lines, one object for each twin.
func NewJSONWriter(w io.Writer) *Writer { return &Writer{&json.Writer{Out: w}} }

// Status says how much of the play a search has examined.
type Status string

// Only a Complete search proves that there are no other solutions.
const (
	Complete   Status = "complete"
	Restricted Status = "restricted" // complete within limits that the problem's options set, or by an engine's scores
	Partial    Status = "partial"    // stopped early
	Refused    Status = "refused"    // this twin cannot be solved, though another can
)

// Verdict is the outcome for one twin.
type Verdict struct {
	// Twin is a, b and so on, and empty in a problem without twins.
	Twin   string
	Status Status
	// Solutions counts the keys or lines of the actual play, without set play and tries.
	Solutions int
	// Summary says all this in one line, with the cause of any status but Complete.
	Summary string
	// Notes name the options that had no meaning in this twin.
	Notes []string
}

// Solver solves problems. The zero Solver uses all cores and up to 1 GB. Its fields must not change
// after the first call of Solve, and calls must not overlap.
type Solver struct {
	// Threads is the number of searching threads, or 0 for one per core.
	Threads int
	// MaxMemory is the most bytes that the table of proved facts may take, or 0 for 1 GB.
	MaxMemory int64
	// MaxTime limits the time for each problem, if it is above zero.
	MaxTime time.Duration
	// Plain asks for the reference search, which prunes nothing and is much slower.
	Plain bool

	// Syzygy lists the directories with Syzygy tables for studies, or is empty for $KELPIE_SYZYGY.
	Syzygy string
	// Tables is the directory that keeps kelpie's own tables for studies, or empty for the user's cache.
	Tables string
	// Engine is the UCI program that judges what cannot be proved in a study. It is empty for stockfish, if that is
	// installed, and "none" for no engine. It runs only during a call of Solve.
	Engine string
	// EngineTime is that of a full search by the engine, or 0 for two seconds.
	EngineTime time.Duration

	solver *solve.Solver
}

// Solve writes the solution of p to w, which may be nil, and returns a verdict for each twin.
// When ctx ends it stops, keeps what it has found, and gives Partial verdicts. The error is a
// [*Refusal] if no twin can be solved, or else that of a failed write.
func (s *Solver) Solve(ctx context.Context, p *Problem, w *Writer) ([]Verdict, error) {
	if s.solver == nil {
		s.solver = &solve.Solver{Threads: s.Threads, Memory: s.MaxMemory, MaxTime: s.MaxTime, Plain: s.Plain}
		if s.MaxMemory == 0 {
			s.solver.Memory = solve.DefaultMemory
		}
		s.solver.Studies = s.newJudge()
	}
	defer s.solver.Studies.Close()
	if w == nil {
		w = NewTextWriter(io.Discard)
	}
	var verdicts []Verdict
	err := s.solver.Solve(ctx, p.problem, solve.Watch(w.writer, func(twin string, v *problem.Verdict) {
		verdicts = append(verdicts, Verdict{twin, Status(v.Status.String()), v.Solutions, v.Summary(), v.Notes})
	}))
	return verdicts, published(err)
}

func (s *Solver) newJudge() *study.Judge {
	j := study.NewJudge()
	j.Syzygy, j.Tables, j.Engine, j.Time = cmp.Or(s.Syzygy, j.Syzygy), s.Tables, s.Engine, s.EngineTime
	j.Memory, j.Threads = s.solver.Memory, s.Threads
	return j
}
