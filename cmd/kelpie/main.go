// Kelpie solves chess problems. See docs/command-line.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// The exit statuses.
const (
	solved  = 0
	refused = 1
	misused = 2
)

// streams are what a command reads and writes.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

// grace is how long a signal leaves for writing what was found, should nobody be reading it.
const grace = 900 * time.Millisecond

func main() {
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		time.Sleep(grace)
		os.Exit(refused)
	})
	os.Exit(run(ctx, os.Args[1:], streams{os.Stdin, os.Stdout, os.Stderr}))
}

func run(ctx context.Context, args []string, std streams) int {
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:min(2, len(args))], "-help")
	}
	if len(args) > 0 && commands[args[0]].run != nil {
		return commands[args[0]].run(ctx, args[1:], std)
	}
	return solveCommand(ctx, args, std)
}

// complain writes a line to standard error. There is nowhere to report it if that fails.
func (std streams) complain(format string, args ...any) {
	_, _ = fmt.Fprintf(std.err, "kelpie: "+format+"\n", args...)
}

// parse reads flags wherever they stand, and returns the other arguments. If it is not ok, the
// command ends with the given status.
func parse(flags *flag.FlagSet, usage string, args []string, std streams) (rest []string, status int, ok bool) {
	flags.SetOutput(io.Discard)
	for {
		err := flags.Parse(args)
		switch taken := len(args) - flags.NArg(); {
		case errors.Is(err, flag.ErrHelp):
			_, _ = io.WriteString(std.out, usage)
			flags.SetOutput(std.out)
			flags.PrintDefaults()
			return nil, solved, false
		case err != nil:
			std.complain("%v; see %s -help", err, flags.Name())
			return nil, misused, false
		case flags.NArg() == 0 || taken > 0 && args[taken-1] == "--":
			return append(rest, flags.Args()...), solved, true
		}
		rest, args = append(rest, flags.Arg(0)), flags.Args()[1:]
	}
}
