package cli

import (
	"context"
	"encoding/json"
	"flag"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/repair"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/run/checkpoint"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

const composeUsage = `Usage: kelpie compose [-line MOVES] [flags] [FILE]

Searches for the sound settings of a scheme that have the fewest units. They keep the intended play, which is that of
-line or of the file, and show the themes of -theme. A missing king is always placed, and the flags say what else may
change. The last line says how far the search got. Ctrl-C ends it. The exit status is 0 if a setting is found.
With -twins it searches for twins instead, and with -conditions for the fairy conditions that make a position sound.

Examples: kelpie compose -add 2 -box "bP wP" -o settings.olv scheme.inp
          kelpie compose -lighter examples/twomover.inp
          kelpie compose -twins -solutions 2 problem.inp

`

func init() { offer("compose", "search for sound settings of a scheme", composeUsage, composeCommand) }

// composeSettings are the flags of the compose command.
type composeSettings struct {
	search    repair.Search
	freedom   repair.Freedom
	survey    surveyFlags
	chosen    oneProblem
	output    outputFlags
	keep      checkpointFlags
	free      string
	solutions string
	most      uint
	json      bool
	// asked holds the flags that decide the results. A checkpoint keeps them, and gives them to a rerun.
	asked []string
}

// askedFlag notes that it is given.
type askedFlag struct {
	flag.Value
	name  string
	asked *[]string
}

func (f askedFlag) Set(text string) error {
	*f.asked = append(*f.asked, "-"+f.name+"="+text)
	return f.Value.Set(text)
}

func (f askedFlag) String() string {
	if f.Value == nil {
		return ""
	}
	return f.Value.String()
}

func (f askedFlag) IsBoolFlag() bool {
	_, is := f.Value.(interface{ IsBoolFlag() bool })
	return is
}

// decidingFlags adds those that decide the results.
func (s *composeSettings) decidingFlags(flags *flag.FlagSet) {
	f := &s.freedom
	s.chosen.flags(flags)
	s.survey.flags(flags)
	flags.IntVar(&f.Add, "add", 0, "add up to this `number` of units; with -lighter the default is 1")
	flags.Func("box", "the `units` that may be added, as \"wS bP G\"", func(text string) (err error) {
		f.Box, err = repair.ParseBox(text)
		return err
	})
	flags.StringVar(&s.free, "free", "", "the `squares` of the units that may be moved, replaced or left out")
	flags.BoolVar(&f.Shift, "shift", false, "the whole position may be shifted")
	flags.BoolVar(&f.Turn, "turn", false, "the whole position may be turned or mirrored")
	flags.BoolVar(&f.Lighter, "lighter", false, "take units off, and find settings that are lighter")
	flags.StringVar(&s.solutions, "solutions", "", "the intended `number` of solutions, in place of that in the file")
	flags.Func("theme", "the `themes` to show: names joined by and, or, not", f.Themes.Add)
}

func composeCommand(flags *flag.FlagSet, std Streams) Action {
	s := new(composeSettings)
	s.search.Solver = new(solve.Solver)
	s.decidingFlags(flags)
	flags.VisitAll(func(f *flag.Flag) {
		if f.Name != "encoding" {
			f.Value = askedFlag{f.Value, f.Name, &s.asked}
		}
		if f.DefValue == "0" || f.DefValue == "false" {
			f.DefValue = ""
		}
	})
	s.keep.shareFlags(flags)
	s.output.flags(flags, "the settings")
	flags.UintVar(&s.most, "max", 0, "stop after this `number` of settings")
	flags.BoolVar(&s.json, "json", false, "write the ranked settings and the summary as JSON")
	ready := solverFlags(flags, s.search.Solver, "the most `seconds` for the whole search")
	std.collectionFlags(flags)
	return func(ctx context.Context, files []string) error {
		defer ready()()
		defer collectGarbageSeldom()()
		format, err := s.output.check()
		if err != nil && s.output.path+s.output.format != "" {
			return Misuse("%w", err)
		}
		if err := s.survey.check(s.asked); err != nil {
			return err
		}
		if s.freedom.Lighter && !slices.ContainsFunc(s.asked, func(f string) bool {
			return strings.HasPrefix(f, "-add=")
		}) {
			s.freedom.Add = 1
		}
		subject := checkpoint.Subject{Command: "compose", Plain: s.search.Plain, Detail: detailOf(s.asked)}
		return s.keep.run(std, subject, orStandardInput(files), func(std Streams) error {
			return s.compose(ctx, files, format, std)
		})
	}
}

func (s *composeSettings) compose(ctx context.Context, files []string, format *collection.Format, std Streams) error {
	e, err := s.chosen.read(files, std)
	if err != nil {
		return err
	}
	if s.freedom.Free, err = repair.ParseSquares(e.Problem.Diagram.Geometry, s.free); err != nil {
		return Misuse("-free: %w", err)
	}
	if strings.Trim(s.solutions, "0123456789.") != "" {
		return Misuse("-solutions: %q is not understood; give a number, or a pattern such as 2.1.1.1", s.solutions)
	} else if s.solutions != "" {
		e.Fields.Set("intended-solutions", s.solutions)
	}
	ctx, cancel := withLimit(ctx, s.search.MaxTime)
	defer cancel()
	s.search.MaxTime, s.search.Scope = 0, std.scope
	if bar := newProgressBar(std.err); bar != nil {
		std.out, std.err, s.search.Progress = bar.above(std.out), bar.above(std.err), bar.update
		go bar.run(ctx)
	}
	if s.survey.isWanted() {
		return s.findTwinsOrConditions(ctx, e, format, std)
	}
	var found []*repair.Version
	s.search.Found = func(v *repair.Version) bool {
		found = append(found, v)
		if !s.json {
			std.Say("found: %s", v)
		}
		return len(found) != int(s.most)
	}
	if err := s.search.Compose(ctx, e.Problem, check.IntentOfEntry(e), s.freedom); err != nil {
		return err
	}
	cancel()
	for _, note := range s.search.Extent.Notes {
		std.Complain("note: %s", note)
	}
	slices.SortStableFunc(found, repair.ByEconomy)
	if s.json {
		err = json.NewEncoder(std.out).Encode(s.search.Report(context.WithoutCancel(ctx), found))
	} else {
		std.rank(found)
		std.Say("%s", s.search.SettingsSummary())
	}
	if err == nil {
		err = s.output.save(ctx, format, found, e, std)
	}
	if err == nil && found == nil {
		return ErrRefused
	}
	return err
}
