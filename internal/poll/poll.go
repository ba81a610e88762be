// Package poll is how a search asks whether it is to stop.
//
// WebAssembly has one thread and no preemption, so nothing else would run during a search: no time limit, no report of
// progress, and no request to stop. There a search gives way now and then as it asks. Elsewhere the asking costs no
// more than it would without this package.
package poll

import "context"

// Err is ctx.Err for a loop that may run long without asking a Flag.
func Err(ctx context.Context) error {
	giveWay()
	return ctx.Err()
}
