package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/kelpie-chess/kelpie"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/judge"
	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/run/checkpoint"
)

const checkUsage = `Usage: kelpie check [flags] [FILE...]

Tests each problem of Olive, Popeye, PGN or EPD files against its author's intention, and gives one verdict for each
twin: sound, likely sound, misprint, unread, not finished, doubtful, dual, cooked, short solution, unsolvable, illegal
or refused. The exit status is 0 only if all are sound.

Examples: kelpie check column.olv
          kelpie check -format csv -theme "mutate and not checking-key" column.olv

`

func init() { offer("check", "test collections against their intentions", checkUsage, checkCommand) }

func program() string { return "kelpie " + kelpie.Version }

// checkSettings are the flags of the check command.
type checkSettings struct {
	check.Column
	report check.Report
	wanted theme.Demand
	judges bool
	keep   checkpointFlags
}

func (s *checkSettings) flags(flags *flag.FlagSet) (ready func() func()) {
	s.Solver.MaxTime, s.report.Form = time.Minute, "table"
	s.keep.shareFlags(flags)
	choiceFlag(flags, "format", "the `form` of the report", check.ReportForms, func(form string) {
		s.report.Form = form
	})
	flags.BoolFunc("json", "the same as -format json", func(string) error { s.report.Form = "json"; return nil })
	flags.BoolVar(&s.report.Records, "records", false, "add the test record to each row of the table")
	flags.BoolVar(&s.judges, "judge", false, "add a judge's report: what is needed, promoted force and legality")
	flags.BoolVar(&s.NoCodex, "nocodex", false, "do not judge castling, en passant and legality by retro analysis")
	flags.BoolVar(&s.Themes, "themes", false, "report the themes of each problem")
	flags.Func("theme", "report only the problems with these `themes`: names joined by and, or, not",
		func(text string) error {
			s.Themes = true
			return s.wanted.Add(text)
		})
	return solverFlags(flags, &s.Solver, "the most `seconds` for each problem (default 60)")
}

func (s *checkSettings) isWanted(t check.Tested) bool {
	return s.wanted.IsMet(check.ThemesOf(t.Results))
}

func checkCommand(flags *flag.FlagSet, std Streams) Action {
	var s checkSettings
	ready := s.flags(flags)
	std.collectionFlags(flags)
	return func(ctx context.Context, files []string) error {
		defer ready()()
		subject := checkpoint.Subject{
			Command: "check", Plain: s.Solver.Plain, Limit: s.Solver.MaxTime, Themes: s.Themes,
		}
		// These flags change the results, so they are stored with them and given again to a rerun.
		if s.judges {
			s.Judge, subject.Detail = judge.Report, "-judge"
		}
		if s.NoCodex {
			subject.Detail += " -nocodex"
		}
		return s.keep.run(std, subject, orStandardInput(files), func(std Streams) error {
			return s.check(ctx, files, std)
		})
	}
}

func (s *checkSettings) check(ctx context.Context, files []string, std Streams) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var tested atomic.Int64
	bar := newProgressBar(std.err)
	if bar != nil {
		std.out, std.err = bar.above(std.out), bar.above(std.err)
		s.Solver.Progress = func(p problem.Progress) {
			p.Stage = fmt.Sprintf("problem %d, %s", tested.Load()+1, p.Stage)
			bar.update(p)
		}
		go bar.run(ctx)
	}
	s.report.Out, s.Scope = std.out, std.scope
	for t := range s.Test(ctx, std.entries(files, std.Fail)) {
		tested.Add(1)
		bar.update(problem.Progress{})
		if !s.isWanted(t) && check.LackThemes(t.Results) {
			std.Fail(fmt.Errorf("%s: entry %d is left out, but not all its themes were looked for", t.File, t.Number))
		}
		for _, row := range t.Rows(program()) {
			if s.isWanted(t) {
				if err := s.report.Write(row); err != nil {
					return err
				}
				if row.Verdict != check.Sound {
					std.Fail(ErrRefused)
				}
			}
		}
	}
	if ctx.Err() != nil {
		std.Fail(errors.New("interrupted; any further problems were not tested"))
	}
	return s.report.Close(program())
}
