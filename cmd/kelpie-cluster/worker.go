package main

import (
	"context"
	"io"
	"slices"

	"go.temporal.io/sdk/worker"

	"github.com/kelpie-chess/kelpie/internal/checkpoint"
	"github.com/kelpie-chess/kelpie/internal/cluster"
	"github.com/kelpie-chess/kelpie/internal/command"
	"github.com/kelpie-chess/kelpie/internal/task"
)

const workerUsage = `Usage: kelpie-cluster worker [flags]

Works on the jobs of this version of kelpie, until it is stopped. Run one on each machine. They may come and go at any time.

Example: kelpie-cluster worker -maxmem 8G

`

func init() { offer("worker", "work on jobs", workerCommand) }

func workerCommand(ctx context.Context, args []string, std command.Streams) int {
	c := newConnection("worker")
	given := command.PassOn(c.FlagSet, "threads", "maxmem", "syzygy", "tables", "engine", "enginetime")
	if rest, status, ok := command.Parse(c.FlagSet, workerUsage, args, std); !ok {
		return status
	} else if len(rest) > 0 {
		std.Complain("a worker takes no files; see kelpie-cluster worker -help")
		return command.Misused
	}
	worker.SetStickyWorkflowCacheSize(64) // drawers would fill it with results
	return c.use(ctx, std, func(all *cluster.Cluster) int {
		w := &cluster.Worker{Cluster: all, Perform: func(ctx context.Context, subject *checkpoint.Subject, scope task.Scope) {
			flags := slices.Clip(*given)
			if scope.Idle {
				flags = append(flags, "-threads=1")
			}
			command.Rerun(ctx, subject, scope, flags, command.NewStreams(nil, io.Discard, io.Discard))
		}}
		return std.Status(w.Run(ctx))
	})
}
