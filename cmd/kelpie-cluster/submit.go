package main

import (
	"context"
	"flag"
	"path/filepath"
	"strings"
	"time"

	"github.com/kelpie-chess/kelpie/internal/app/cli"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/run/checkpoint"
	"github.com/kelpie-chess/kelpie/internal/run/cluster"
)

const submitUsage = `Usage: kelpie-cluster submit [flags] [FILE...]

Starts a job, and prints its name. Popeye's files are solved. Olive, PGN and EPD files are tested as by kelpie check.

Examples: kelpie-cluster submit examples/helpmate.inp
          kelpie-cluster submit -maxtime 600 examples/column.olv

`

// trialTime is short, as it is lost on a longer problem. To split one costs some hundredths of a second.
const trialTime = 250 * time.Millisecond

func init() { offer("submit", "start a job", submitUsage, submitCommand) }

func submitCommand(flags *flag.FlagSet, std cli.Streams) cli.Action {
	c := newConnection(flags)
	subject, pace := checkpoint.Subject{Command: "solve"}, cluster.Pace{Slice: 30 * time.Second}
	checks := c.Bool("check", false, "test Popeye's files too against their intentions")
	var composeFlags []string
	flags.Func("compose", "search for settings, with this `flag` of kelpie compose, as -compose add=2; give it once "+
		"for each", func(text string) error {
		composeFlags = append(composeFlags, "-"+strings.TrimLeft(text, "-"))
		return nil
	})
	c.BoolVar(&subject.Plain, "plain", false, "use the reference search")
	c.BoolVar(&subject.Themes, "themes", false, "report the themes of each problem of a collection")
	cli.SecondsFlag(flags, "maxtime", "the most `seconds` for each problem of a collection (default 60)",
		&subject.Limit)
	cli.SecondsFlag(flags, "slice", "the `seconds` after which a worker's tasks are shared out anew (default 30)",
		&pace.Slice)
	splits := c.Bool("split", false, "split each problem into tasks at once, without first trying it whole")
	c.IntVar(&pace.Width, "width", 64,
		"the `number` of batches into which the tasks are divided; make it several times the workers")
	std.EncodingFlag(flags)
	return func(ctx context.Context, files []string) error {
		var err error
		if !*splits {
			pace.Trial = trialTime
		}
		if composeFlags != nil {
			if *checks || subject.Limit > 0 || subject.Themes {
				return cli.Misuse("-compose does not go with -check, -maxtime or -themes")
			}
			if subject.Detail, err = cli.ComposeDetail(composeFlags); err != nil {
				return cli.Misuse("-compose: %w", err)
			}
		}
		for _, name := range files {
			format := collection.Called(filepath.Ext(name))
			*checks = *checks || format != nil && format != collection.Popeye
		}
		switch {
		case pace.Width < 1 || pace.Width > cluster.MostWidth:
			return cli.Misuse("the width is from 1 to %d", cluster.MostWidth)
		case composeFlags != nil:
			subject.Command = "compose"
		case *checks && subject.Limit == 0:
			subject.Command, subject.Limit = "check", time.Minute
		case *checks:
			subject.Command = "check"
		case subject.Limit > 0 || subject.Themes:
			return cli.Misuse(
				"-maxtime and -themes are for a collection, or for -check; kelpie-cluster cancel stops a job")
		}
		if subject.Inputs, err = std.Hold(files); err != nil {
			return err
		}
		if !std.Proofread(&subject) && !*checks {
			return cli.ErrRefused
		}
		return c.use(ctx, func(all *cluster.Cluster) error {
			job, err := all.Submit(ctx, subject, pace)
			if err == nil {
				std.Say("%s", job)
			}
			return err
		})
	}
}
