package cli

import (
	"context"
	"flag"
	"fmt"

	"github.com/kelpie-chess/kelpie/internal/run/checkpoint"
)

const mergeUsage = `Usage: kelpie merge [flags] SHARE...

Joins the files of -part, in solve, check or compose, and prints what the whole run would have. The verdict is partial
unless every share is there and finished. The files hold the problem, and are not changed.

Example: kelpie merge share1.kcp share2.kcp

`

func init() { offer("merge", "join the shares of a run", mergeUsage, mergeCommand) }

// OutputFlags are those that say how a result is written.
var OutputFlags = []string{"json", "regression", "format", "letters"}

func mergeCommand(flags *flag.FlagSet, std Streams) Action {
	given := PassOn(flags, OutputFlags...)
	return func(ctx context.Context, files []string) error {
		if len(files) == 0 {
			return Misuse("name the files of the shares")
		}
		var m checkpoint.Merger
		for _, name := range expandWildcards(files) {
			std.Fail(m.Add(name))
		}
		var err error
		if m.Subject != nil {
			if missing := m.Missing(); missing != "" {
				std.Fail(fmt.Errorf("missing: %s", missing))
			}
			err = Rerun(ctx, m.Subject, m.Scope(), append(*given, "-threads=1"), std)
		}
		std.Fail(m.Close())
		return err
	}
}
