package cli

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/parallel"
)

const convertUsage = `Usage: kelpie convert [-to FORMAT] [-o FILE] [FILE...]

Converts collections between Olive, Popeye, PGN and EPD. A field for which the target has no place of its own is
carried in a remark, tag or operation, and comes back in a later conversion. What the target cannot
hold is named, and an input is never replaced through a link, or if anything would be lost.

Example: kelpie convert -o column.pgn column.olv

`

func init() { offer("convert", "convert a collection to another format", convertUsage, convertCommand) }

func convertCommand(flags *flag.FlagSet, std Streams) Action {
	var output outputFlags
	output.flags(flags, "the result")
	std.collectionFlags(flags)
	return func(ctx context.Context, files []string) error {
		format, err := output.check()
		if err != nil {
			return Misuse("%w", err)
		}
		defer collectGarbageSeldom()()
		same := std.inputsAt(files, output.path)
		if i := slices.IndexFunc(same, func(name string) bool { return isOtherName(name, output.path) }); i >= 0 {
			return fmt.Errorf("%s is left as it is, since a link makes it the same file as the input %s",
				output.path, same[i])
		}
		return output.write(format, std, func(w *collection.Writer) error {
			loses := false
			prepare := func(e check.Tested) (p collection.Prepared) {
				if e.Fields != nil {
					p = w.Prepare(e.Entry)
				}
				return p
			}
			for e, prepared := range parallel.Map(std.entries(files, std.Fail), prepare) {
				std.tellReadings(e)
				if e.Fields == nil {
					std.Fail(fmt.Errorf("%s: %w", e.File, e.Refusal))
					continue
				}
				if prepared.Crash != nil {
					return prepared.Crash
				}
				lost, err := w.Put(prepared.Value)
				if err = cmp.Or(ctx.Err(), err); err != nil {
					return err
				}
				for _, what := range lost {
					std.Complain("%s: line %d: %s", e.File, e.Line, what)
					loses = true
				}
			}
			if loses && same != nil {
				return fmt.Errorf("%s is left as it is, since it is an input and something would be lost", output.path)
			}
			if _, exists := os.Lstat(output.path); std.failed.Load() && exists == nil {
				return fmt.Errorf("%s is left as it is, since not all could be read", output.path)
			}
			return nil
		})
	}
}

// isOtherName reports whether an input was named by another path than the output.
func isOtherName(input, output string) bool {
	a, errA := filepath.Abs(input)
	b, errB := filepath.Abs(output)
	return input != "-" && (errA != nil || errB != nil || a != b)
}
