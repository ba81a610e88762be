package cli

import (
	"context"
	"errors"
	"flag"
	"maps"
	"math"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/format/typeset"
	"github.com/kelpie-chess/kelpie/internal/search/study"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

const solveUsage = `Usage: kelpie [solve] [flags] [FILE...]
       kelpie COMMAND [flags] ...

Solves the problems in the files, or in standard input, typed in Popeye's language.

Example: kelpie -maxtime 60 examples/helpmate.inp

Commands, each of which has -help:
` + CommandList + `
Flags:
`

// settings are the flags of the solve command.
type settings struct {
	solver                    solve.Solver
	json, regression, version bool
	// trust lets a problem's Protocol and LaTeX name any file but an input.
	trust     bool
	heartbeat time.Duration
	// form and letters are nil unless they are given.
	form    *typeset.Form
	letters *notation.LetterSet
	ready   func() (release func())
	keep    checkpointFlags
}

const (
	maxThreads = 4096
	// Popeye's default rate of 50000 gives a heartbeat about every second here.
	defaultHeartbeat = "50000"
	heartbeatUnit    = 20 * time.Microsecond
)

func (s *settings) flags(flags *flag.FlagSet) {
	s.ready = solverFlags(flags, &s.solver, "the most `seconds` for each problem")
	s.keep.shareFlags(flags)
	choiceFlag(flags, "format", "write solutions fit to print, in this `form`",
		slices.Sorted(maps.Keys(typeset.FormNames)), func(name string) {
			s.form = new(typeset.FormNames[name])
		})
	choiceFlag(flags, "letters", "the `letters` of the pieces there", notation.LetterNames(),
		func(name string) {
			s.letters = notation.LettersCalled(name)
		})
	flags.Func("heartbeat", "write a line to standard error now and then, and exit when that fails; "+
		"the `rate` may be left out", func(text string) error {
		rate, err := strconv.ParseUint(text, 10, 32)
		s.heartbeat = max(time.Duration(rate)*heartbeatUnit, 10*time.Millisecond)
		return err
	})
	flags.BoolVar(&s.json, "json", false, "write JSON Lines, one object for each twin")
	flags.BoolVar(&s.regression, "regression", false, "leave out the banner and the solving times")
	flags.BoolVar(&s.trust, "trust", false,
		"let Protocol and LaTeX write to any file but an input; only for your own files")
	flags.BoolVar(&s.version, "version", false, "print the version")
}

func memoryFlag(flags *flag.FlagSet, memory *int64) {
	flags.Func("maxmem", "the most `memory` to use: 512M, 2G, or kilobytes (default 1G)",
		func(text string) (err error) {
			*memory, err = parseMemory(text)
			return err
		})
}

// choiceFlag takes one of some words.
func choiceFlag(flags *flag.FlagSet, name, usage string, words []string, set func(string)) {
	list := strings.Join(words, ", ")
	flags.Func(name, usage+": "+list, func(text string) error {
		if text = strings.ToLower(text); !slices.Contains(words, text) {
			return errors.New("expected one of " + list)
		}
		set(text)
		return nil
	})
}

func timeFlag(flags *flag.FlagSet, usage string, limit *time.Duration) {
	SecondsFlag(flags, "maxtime", usage, limit)
}

// SecondsFlag takes a time above zero.
func SecondsFlag(flags *flag.FlagSet, name, usage string, limit *time.Duration) {
	flags.Func(name, usage, func(text string) error {
		seconds, err := strconv.ParseFloat(text, 64)
		if err != nil || !(seconds >= 0.001 && seconds <= 1e9) {
			return errors.New("expected a number of seconds above 0")
		}
		*limit = time.Duration(seconds * float64(time.Second))
		return nil
	})
}

// withLimit ends a context after the time of timeFlag, if one was given.
func withLimit(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, limit)
}

func engineFlags(flags *flag.FlagSet, threads *int, plain *bool) {
	flags.Func("threads", "the `number` of searching threads (default: one per core)", func(text string) (err error) {
		if *threads, err = strconv.Atoi(text); err != nil || *threads < 1 || *threads > maxThreads {
			return errors.New("expected a number from 1 to " + strconv.Itoa(maxThreads))
		}
		return nil
	})
	flags.BoolVar(plain, "plain", false, "use the reference search: no pruning and no tuned kernel")
}

// parseMemory reads a size as Popeye does: a bare number counts kilobytes.
func parseMemory(text string) (int64, error) {
	digits, shift := strings.TrimSuffix(strings.ToUpper(text), "B"), 10
	for i, unit := range []string{"K", "M", "G", "T"} {
		if before, found := strings.CutSuffix(digits, unit); found {
			digits, shift = before, 10*(i+1)
			break
		}
	}
	size, err := strconv.ParseInt(digits, 10, 64)
	if err != nil || size < 0 || size > math.MaxInt64>>(shift+1) {
		return 0, errors.New("expected a size such as 512M or 2G")
	}
	return size << shift, nil
}

// withHeartbeatRate supplies the value that -heartbeat may lack, which package flag cannot express.
func withHeartbeatRate(args []string) []string {
	i := slices.IndexFunc(args, func(arg string) bool { return arg == "-heartbeat" || arg == "--heartbeat" })
	if i < 0 || i+1 < len(args) && strings.Trim(args[i+1], "0123456789") == "" {
		return args
	}
	return slices.Insert(slices.Clone(args), i+1, defaultHeartbeat)
}

// studyFlags give a solver its judge of studies, which the caller must close.
func studyFlags(flags *flag.FlagSet, s *solve.Solver) {
	j := study.NewJudge()
	s.Studies = j
	flags.StringVar(&j.Syzygy, "syzygy", j.Syzygy,
		"the `directories` with Syzygy tables, for studies (default: $KELPIE_SYZYGY)")
	flags.StringVar(&j.Tables, "tables", "",
		"the `directory` in which to keep kelpie's own tables for studies (default: the cache, $KELPIE_CACHE)")
	flags.StringVar(&j.Engine, "engine", "", "the UCI `program` for studies, or none (default: stockfish on the PATH)")
	SecondsFlag(flags, "enginetime", "the `seconds` of a full search by the engine (default 2)", &j.Time)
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

// collectGarbageSeldom suits work that keeps little and allocates much. It returns what undoes that.
func collectGarbageSeldom() (restore func()) {
	const percent = 800
	before := debug.SetGCPercent(percent)
	return func() { debug.SetGCPercent(before) }
}
