package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/compose/repair"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/run/checkpoint"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

const repairUsage = `Usage: kelpie repair [-line MOVES] [flags] [FILE]

Searches for sound versions of a problem, proof game or study that keep the intended play, which is that of -line or
of the file. It shows each as it is found, and at the end ranks them by economy. Ctrl-C ends the search.
The exit status is 0 if you have a problem that is proved sound, be it the original or a version, and otherwise 1.

Examples: kelpie repair -n 3 -o versions.olv column.olv
          kelpie repair -spare examples/twomover.inp

`

func init() {
	offer("repair", "search for sound versions of a cooked problem", repairUsage, repairCommand)
}

// repairer is one run of the repair command.
type repairer struct {
	repair.Search
	Streams
	chosen oneProblem
	output outputFlags
	keep   checkpointFlags
	most   uint
	spare  bool
	// isProved says that the original is sound, whatever misprints its solution has.
	isProved bool
	versions []*repair.Version
}

func repairCommand(flags *flag.FlagSet, std Streams) Action {
	r := &repairer{Streams: std}
	r.Solver = new(solve.Solver)
	r.chosen.flags(flags)
	r.keep.flags(flags)
	r.output.flags(flags, "the versions")
	flags.UintVar(&r.most, "max", 0, "stop after this `number` of versions")
	flags.BoolVar(&r.Pairs, "pairs", false, "try pairs of changes even if a single one will do")
	flags.BoolVar(&r.spare, "spare", false, "list the units that a sound problem does not need")
	ready := solverFlags(flags, r.Solver, "the most `seconds` for the whole search")
	std.collectionFlags(flags)
	return func(ctx context.Context, files []string) error {
		defer ready()()
		defer collectGarbageSeldom()()
		format, err := r.output.check()
		if err != nil && r.output.path+r.output.format != "" {
			return Misuse("%w", err)
		}
		subject := checkpoint.Subject{Command: "repair", Plain: r.Plain,
			Detail: fmt.Sprint(max(r.chosen.number, 1), " ",
				r.spare, " ", r.chosen.line)}
		return r.keep.run(std, subject, orStandardInput(files), func(std Streams) error {
			return r.repair(ctx, files, format, std)
		})
	}
}

func (r *repairer) repair(ctx context.Context, files []string, format *collection.Format, std Streams) error {
	r.Scope = std.scope
	e, err := r.chosen.read(files, std)
	if err == nil {
		err = r.run(ctx, e)
	}
	if err == nil {
		err = r.output.save(ctx, format, r.versions, e, std)
	}
	if err == nil && r.Sound == 0 && !r.isProved {
		return ErrRefused
	}
	return err
}

func (r *repairer) run(ctx context.Context, e *collection.Entry) error {
	ctx, cancel := withLimit(ctx, r.MaxTime)
	defer cancel()
	intent := check.IntentOfEntry(e)
	r.MaxTime = 0
	if r.spare && len(intent.Twins) == 0 {
		text, _ := r.Solution(ctx, e.Problem, 100)
		intent.Text = intention.Read(text)
	}
	results, err := r.Begin(ctx, e.Problem, intent)
	if err != nil {
		return err
	}
	credits, isSound := e.Fields.Credits(), repair.NeedsNone(results)
	r.isProved = isSound && check.EvidenceOf(results) == ""
	if credit := strings.Join(slices.Concat(credits.Authors, credits.Origins), ", "); credit != "" {
		r.Say("%s", check.Printable(credit))
	}
	for _, result := range results {
		r.Say("%s", resultLine(result))
	}
	r.Found = func(v *repair.Version) bool {
		r.versions = append(r.versions, v)
		r.Say("found: %s", v)
		return len(r.versions) != int(r.most)
	}
	switch {
	case r.spare && !isSound:
		return errors.New("-spare needs a sound problem")
	case isSound && !r.spare:
		r.Say("There is nothing to repair; -spare lists the units that it does not need.")
		return nil
	case !r.HasIntention():
		return errors.New("the intended play is not known for every twin; give it with -line")
	case r.spare:
		r.Spare(ctx)
	default:
		r.Run(ctx)
	}
	r.conclude()
	return nil
}

func resultLine(r check.Result) string {
	return fmt.Sprintf("%s%s is %s: %s", strings.TrimPrefix(r.Twin+") ", ") "), r.Stipulation, r.Verdict, r.Detail)
}

func (r *repairer) conclude() {
	slices.SortStableFunc(r.versions, repair.ByEconomy)
	r.rank(r.versions)
	r.Say("%s", r.Summary(r.spare))
}

// rank lists versions that are sorted by economy, if there are several.
func (std Streams) rank(versions []*repair.Version) {
	if len(versions) > 1 {
		std.Say("By economy:")
		for i, v := range versions {
			std.Say("%4d. %s", i+1, v)
		}
	}
}

// save writes the versions of an entry, if there are any and a format is chosen.
func (o *outputFlags) save(
	ctx context.Context, format *collection.Format, versions []*repair.Version, e *collection.Entry, std Streams,
) error {
	if format == nil || versions == nil {
		return nil
	}
	var entries []collection.Fields
	for _, v := range versions {
		entries = append(entries, v.Fields(context.WithoutCancel(ctx), e.Fields))
	}
	return o.writeAll(format, std, entries)
}
