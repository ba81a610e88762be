package task

import "context"

// Trier is a Scheduler under which a small problem is solved whole, as its tasks would cost more to keep than to do.
type Trier interface {
	// Try reports whether the problem of a scope is dealt with, so that it is not split into tasks. It returns the
	// results that are to be shown, if any. It may call solve, which returns nil if it has nothing to keep.
	Try(ctx context.Context, scope string, solve func(context.Context) []any) (results []any, isDealtWith bool)
}
