package command

import (
	"bufio"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/kelpie-chess/kelpie/internal/collection"
	"github.com/kelpie-chess/kelpie/internal/disk"
	"github.com/kelpie-chess/kelpie/internal/solve"
	"github.com/kelpie-chess/kelpie/internal/study"
	"github.com/kelpie-chess/kelpie/internal/workshop"
)

// entries yields those of files, or of standard input if there are none. It tells fail of a file that cannot be read to its end.
func (std Streams) entries(files []string, fail func(error)) iter.Seq[workshop.Tested] {
	return func(yield func(workshop.Tested) bool) {
		for in := range std.inputs(files, fail) {
			label := in.label()
			for e, err := range collection.Read(in, in.name) {
				if err != nil {
					fail(fmt.Errorf("%s: %w", label, err))
				} else if !yield(workshop.Tested{File: label, Entry: e}) {
					return
				}
			}
		}
	}
}

// oneProblem is the flags by which a command picks a problem and its intended play.
type oneProblem struct {
	number int
	line   string
}

func (o *oneProblem) flags(flags *flag.FlagSet) {
	flags.IntVar(&o.number, "n", 0, "the `number` of the problem, if the file has several")
	flags.StringVar(&o.line, "line", "", "the intended `moves`, in place of the solution in the file")
}

// read returns the problem, whose fields have the line as their solution.
func (o *oneProblem) read(files []string, std Streams) (found *collection.Entry, err error) {
	if len(files) > 1 {
		return nil, errors.New("give one file; the intended play goes after -line, in quotes")
	}
	count := 0
	for e := range std.entries(files, func(failure error) { err = failure }) {
		if count++; count == max(o.number, 1) {
			found = e.Entry
		}
	}
	switch {
	case err != nil:
		return nil, err
	case found == nil || o.number == 0 && count > 1:
		return nil, fmt.Errorf("the file has %d problems; choose one with -n", count)
	case found.Problem == nil:
		return nil, found.Refusal
	}
	workshop.Intend(found.Fields, o.line)
	return found, nil
}

// studyFlags give a solver its judge of studies, which the caller must close.
func studyFlags(flags *flag.FlagSet, s *solve.Solver) {
	j := new(study.Judge)
	s.Studies = j
	flags.StringVar(&j.Syzygy, "syzygy", os.Getenv("KELPIE_SYZYGY"), "the `directories` with Syzygy tables, for studies (default: $KELPIE_SYZYGY)")
	flags.StringVar(&j.Tables, "tables", "", "the `directory` in which to keep kelpie's own tables for studies")
	flags.StringVar(&j.Engine, "engine", "", "the UCI `program` for studies (default: stockfish on the PATH)")
	SecondsFlag(flags, "enginetime", "the most `seconds` that the engine gets for one position (default 2)", &j.Time)
}

// solverFlags are those of the commands that test problems. Ready must follow the parsing.
func solverFlags(flags *flag.FlagSet, s *solve.Solver, timeUsage string) (ready func() (release func())) {
	s.Memory = solve.DefaultMemory
	memoryFlag(flags, &s.Memory)
	timeFlag(flags, timeUsage, &s.MaxTime)
	engineFlags(flags, &s.Threads, &s.Plain)
	studyFlags(flags, s)
	return func() func() {
		debug.SetMemoryLimit(s.Memory + headroom)
		s.Studies.Memory, s.Studies.Threads = s.Memory, s.Threads
		return s.Studies.Close
	}
}

// outputFlags let a command write a collection.
type outputFlags struct {
	path, format string
	force        bool
}

func (o *outputFlags) flags(flags *flag.FlagSet, what string) {
	flags.StringVar(&o.path, "o", "", "the `file` for "+what+"; its extension gives the format")
	flags.StringVar(&o.format, "to", "", "the `format`: olive, popeye, pgn or epd")
	flags.BoolVar(&o.force, "force", false, "replace the file if it exists")
}

func (o *outputFlags) check() (*collection.Format, error) {
	format := collection.Called(cmp.Or(o.format, filepath.Ext(o.path)))
	if format == nil {
		return nil, errors.New("name a format with -to: olive, popeye, pgn or epd")
	}
	return format, checkFree(o.path, o.force)
}

func checkFree(path string, force bool) error {
	if _, err := os.Lstat(path); err == nil && !force {
		return fmt.Errorf("%s exists, and is left as it is; -force replaces it", path)
	}
	return nil
}

// write leaves any old file whole if fill fails.
func (o *outputFlags) write(format *collection.Format, out io.Writer, fill func(*collection.Writer) error) error {
	write := func(out io.Writer) error {
		buffered := bufio.NewWriter(out)
		w := &collection.Writer{Out: buffered, Format: format}
		err := fill(w)
		return cmp.Or(err, w.Close(), buffered.Flush())
	}
	if o.path == "" {
		return write(out)
	}
	return disk.Replace(o.path, write)
}
