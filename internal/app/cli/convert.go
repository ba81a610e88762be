package cli

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/crash"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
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
			for e := range prepared(w, std.entries(files, std.Fail)) {
				std.tellReadings(e.Tested)
				if e.Fields == nil {
					std.Fail(fmt.Errorf("%s: %w", e.File, e.Refusal))
					continue
				}
				if err := <-e.done; err != nil {
					return err
				}
				lost, err := w.Put(e.result)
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

// conversion is an entry that is being prepared. Its result is there once done has spoken.
type conversion struct {
	check.Tested
	result collection.Prepared
	done   chan error
}

// prepared yields the entries in their order, and works some entries ahead so that all cores are used.
func prepared(w *collection.Writer, entries iter.Seq[check.Tested]) iter.Seq[*conversion] {
	return func(yield func(*conversion) bool) {
		var ahead []*conversion
		for e := range entries {
			c := &conversion{Tested: e, done: make(chan error, 1)}
			if e.Fields != nil {
				go func() { c.done <- crash.Catch(func() { c.result = w.Prepare(e.Entry) }) }()
			}
			ahead = append(ahead, c)
			if len(ahead) > 4*runtime.GOMAXPROCS(0) {
				if !yield(ahead[0]) {
					return
				}
				ahead = ahead[1:]
			}
		}
		slices.Values(ahead)(yield)
	}
}

// collectGarbageSeldom suits work that keeps little and allocates much. It returns what undoes that.
func collectGarbageSeldom() (restore func()) {
	const percent = 800
	before := debug.SetGCPercent(percent)
	return func() { debug.SetGCPercent(before) }
}

// isOtherName reports whether an input was named by another path than the output.
func isOtherName(input, output string) bool {
	a, errA := filepath.Abs(input)
	b, errB := filepath.Abs(output)
	return input != "-" && (errA != nil || errB != nil || a != b)
}
