package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/json"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/format/typeset"
	"github.com/kelpie-chess/kelpie/internal/run/checkpoint"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// headroom is the memory that all but the table may take before the collector works harder.
// Left alone it would let garbage grow as large as the table.
const headroom = 32 << 20

// session is one run of the solve command.
type session struct {
	settings
	Streams
	ctx      context.Context
	progress *progressBar // nil unless standard error is a terminal
	protocol *protocol
	writer   solve.Writer
	latex    latexFiles
	// count is that of the problems so far. It includes those refused, which a later version may solve.
	count int
}

func init() { offer("solve", "solve problems; the word may be left out", solveUsage, solveCommand) }

func solveCommand(flags *flag.FlagSet, std Streams) Action {
	s := &session{Streams: std}
	s.flags(flags)
	std.EncodingFlag(flags)
	return func(ctx context.Context, files []string) error {
		if s.letters != nil && s.form == nil {
			s.form = new(typeset.Short)
		}
		if s.json && s.form != nil {
			return Misuse("-json excludes -format and -letters")
		}
		if s.version {
			return s.writeBanner()
		}
		return s.keep.run(std, checkpoint.Subject{Command: "solve", Plain: s.solver.Plain}, orStandardInput(files),
			func(std Streams) error {
				s.Streams = std
				return s.solveFiles(ctx, files)
			})
	}
}

func (s *session) solveFiles(ctx context.Context, files []string) error {
	std := s.Streams
	if !s.json && !s.regression && s.form == nil {
		if err := s.writeBanner(); err != nil {
			return err
		}
	}
	defer s.ready()()
	var stop func()
	s.ctx, stop = context.WithCancel(ctx)
	defer stop()
	if s.progress = newProgressBar(std.err); s.progress != nil {
		s.out, s.err, s.solver.Progress = s.progress.above(std.out), s.progress.above(std.err), s.progress.update
		go s.progress.run(s.ctx)
	}
	buffer := newBuffer(s.out)
	s.out, s.err = buffer, after{buffer, s.err}
	if s.heartbeat > 0 {
		go s.beat(stop)
	}
	permit := &writePermit{trust: s.trust, inputs: files, std: std}
	s.protocol = &protocol{out: s.out, permit: permit}
	if s.form != nil || !s.json && !s.regression {
		s.protocol.banner = s.banner()
	}
	s.writer = (&popeye.Writer{Out: s.protocol, NoTimes: s.regression})
	if s.json {
		s.writer = &json.Writer{Out: s.protocol, NoTimes: s.regression}
	}
	printer := &typeset.Writer{Out: s.protocol, Letters: s.letters}
	if s.form != nil {
		s.writer, printer.Form = printer, *s.form
	}
	s.latex = latexFiles{Writer: s.writer, letters: s.letters, permit: permit, documents: map[string]*latexDocument{}}
	var err error
	for in := range std.inputs(files, func(err error) { s.Fail(err) }) {
		if err = s.solveFile(in); err != nil {
			break
		}
	}
	s.Fail(cmp.Or(err, printer.Close(), buffer.flush()))
	s.Fail(s.latex.save())
	return s.protocol.close()
}

func (s *session) banner() string { return fmt.Sprintf("%s (%d MB)\n", program(), s.solver.Memory>>20) }

func (s *session) writeBanner() error {
	_, err := io.WriteString(s.out, s.banner())
	return err
}

// beat lets a front end see that kelpie lives, and kelpie that the front end does.
func (s *session) beat(stop func()) {
	for count := 1; ; count++ {
		select {
		case <-s.ctx.Done():
			return
		case <-time.After(s.heartbeat):
		}
		if _, err := fmt.Fprintf(s.err, "heartbeat: %d\n", count); err != nil {
			stop()
		}
	}
}

// solveFile solves each problem of a file. It returns an error only when output fails.
func (s *session) solveFile(in input) error {
	place := in.place()
	for reader := popeye.NewReader(in); ; {
		p, err := s.next(reader)
		if !errors.Is(err, io.EOF) {
			s.count++
		}
		if err == nil {
			err = s.solveProblem(p, in)
		}
		refusal, isRefusal := errors.AsType[*problem.Refusal](err)
		switch {
		case err == nil:
		case isRefusal:
			s.Fail(fmt.Errorf("%s%w", place, err))
			if w, ok := s.writer.(*json.Writer); ok {
				if err := w.Refuse(refusal.Line, refusal.Cause); err != nil {
					return err
				}
			}
		case p != nil:
			return err
		case errors.Is(err, context.Canceled):
			s.Complain("%sinterrupted; any further problems were not read", place)
			return nil
		case errors.Is(err, io.EOF):
			return nil
		default:
			s.Fail(fmt.Errorf("%s%w", place, err))
			return nil
		}
	}
}

// next reads a problem, but gives up at a signal: a pipe may stay open and silent.
func (s *session) next(reader *popeye.Reader) (*problem.Problem, error) {
	if err := s.ctx.Err(); err != nil {
		return nil, err
	}
	var p *problem.Problem
	read := make(chan error, 1)
	go func() {
		var err error
		p, err = reader.Next()
		read <- err
	}()
	select {
	case err := <-read:
		return p, err
	case <-s.ctx.Done():
		return nil, s.ctx.Err()
	}
}

func (s *session) solveProblem(p *problem.Problem, in input) error {
	place := fmt.Sprintf("%sline %d: ", in.place(), p.Line)
	if s.isRerun {
		p.Protocol, p.LaTeX, p.Options.MaxTime = "", "", 0
	}
	for _, note := range p.Notes {
		s.Complain("%snote: %s", place, note)
	}
	if err := s.protocol.use(p.Protocol); err != nil {
		s.Fail(fmt.Errorf("%sthe protocol is not written: %w", place, err))
	}
	if err := s.latex.use(p.LaTeX); err != nil {
		s.Fail(fmt.Errorf("%sthe LaTeX file is not written: %w", place, err))
	}
	writer := solve.WatchKeys(&s.latex, func(key *problem.EarlyKey) {
		if s.progress != nil {
			text := key.Number() + popeye.NotationOf(p, p.Language).Step(&key.Step)
			s.Complain("%s%s is proved to be a key; the search goes on", place, text)
		}
	})
	err := s.solver.TryWholeFirst(s.ctx, s.scope.In("problem", s.count), p,
		solve.Watch(writer, func(twin string, v *problem.Verdict) {
			s.progress.update(problem.Progress{})
			place := place
			if twin != "" {
				place += twin + ") "
			}
			for _, note := range v.Notes {
				s.Complain("%snote: %s", place, note)
			}
			if v.Status != problem.Complete || v.RetroDepth > 0 || s.progress != nil {
				s.Complain("%s%s", place, v.Summary())
			}
			if v.Status == problem.Refused {
				s.Fail(ErrRefused)
			}
		}))
	if err == nil && s.latex.isDue() {
		s.Fail(s.latex.save())
	}
	return err
}
