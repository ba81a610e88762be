package cli

import (
	"context"
	"encoding/json"
	"flag"
	"slices"
	"strings"
	"time"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/repair"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
)

// surveyFlags make the compose command search for twins or conditions.
type surveyFlags struct {
	twins, conditions, pairs bool
	among                    string
	each                     time.Duration
}

func (f *surveyFlags) flags(flags *flag.FlagSet) {
	f.each = repair.UsualLimit
	flags.BoolVar(&f.twins, "twins", false, "find twins with new play")
	flags.BoolVar(&f.conditions, "conditions", false, "find the fairy conditions under which the position is sound")
	flags.StringVar(&f.among, "among", "", "try only these `conditions`, as \"Circe, Madrasi RexInclusive\"")
	flags.BoolVar(&f.pairs, "pairs", false, "try pairs of twinnings or conditions too")
	SecondsFlag(flags, "each", "the most `seconds` for each twin or condition (default 10)", &f.each)
}

func (f *surveyFlags) isWanted() bool { return f.twins || f.conditions }

// check refuses the flags, among those that were given, that belong to another search.
func (f *surveyFlags) check(asked []string) error {
	foreign, why := []string{"-among", "-pairs", "-each"}, "needs -twins or -conditions"
	switch {
	case f.twins && f.conditions:
		return Misuse("give -twins or -conditions, not both")
	case f.among != "" && !f.conditions:
		return Misuse("-among needs -conditions")
	case f.isWanted():
		foreign = []string{"-add", "-box", "-free", "-shift", "-turn", "-lighter", "-line"}
		why = "is for settings, and does not go with -twins or -conditions"
	}
	for _, given := range asked {
		if name, _, _ := strings.Cut(given, "="); slices.Contains(foreign, name) {
			return Misuse("%s %s", name, why)
		}
	}
	return nil
}

// findTwinsOrConditions is the work of compose with -twins or -conditions.
func (s *composeSettings) findTwinsOrConditions(
	ctx context.Context, e *collection.Entry, format *collection.Format, std Streams,
) error {
	s.search.Pairs = s.survey.pairs
	survey := &repair.Survey{
		Search: &s.search, ForConditions: s.survey.conditions, Demand: s.freedom.Themes, Limit: s.survey.each,
	}
	say := std.Say
	if s.json {
		say = func(string, ...any) {}
	}
	survey.Report = func(f *repair.Find) bool {
		if !f.IsUnchanged {
			say("found: %s", f)
		}
		return len(survey.Census.Finds) != int(s.most)
	}
	if err := survey.Begin(ctx, e.Problem, check.IntentOfEntry(e)); err != nil {
		return err
	}
	for _, r := range survey.Results {
		say("%s", resultLine(r))
	}
	if s.survey.conditions {
		if err := survey.Conditions(ctx, s.survey.among); err != nil {
			return Misuse("-among: %w", err)
		}
	} else {
		if !survey.IsSound {
			say("As this is not proved sound, each find is a problem of its own.")
		}
		survey.Twins(ctx)
	}
	for _, line := range append(survey.Census.Remarks(), survey.Census.Summary()) {
		say("%s", line)
	}
	if s.json {
		if err := json.NewEncoder(std.out).Encode(survey.Result()); err != nil {
			return err
		}
	}
	switch {
	case survey.Census.Finds == nil:
		return ErrRefused
	case format == nil:
		return nil
	}
	var entries []collection.Fields
	for _, f := range survey.Census.Finds {
		entries = append(entries, survey.Fields(f, e.Fields))
	}
	return s.output.writeAll(format, std, entries)
}
