// Package parallel does many small pieces of work on all cores.
package parallel

import (
	"iter"
	"runtime"

	"github.com/kelpie-chess/kelpie/internal/crash"
)

// Result is what a piece of work has returned, unless it has crashed.
type Result[Out any] struct {
	Value Out
	Crash error
}

// Map yields each input with the result of its work, in order. It reads only a few inputs ahead.
func Map[In, Out any](inputs iter.Seq[In], work func(In) Out) iter.Seq2[In, Result[Out]] {
	type pending struct {
		input  In
		result chan Result[Out]
	}
	return func(yield func(In, Result[Out]) bool) {
		var ahead []pending
		for input := range inputs {
			p := pending{input, make(chan Result[Out], 1)}
			go func() {
				var r Result[Out]
				r.Crash = crash.Catch(func() { r.Value = work(input) })
				p.result <- r
			}()
			ahead = append(ahead, p)
			if len(ahead) > 4*runtime.GOMAXPROCS(0) {
				if !yield(ahead[0].input, <-ahead[0].result) {
					return
				}
				ahead = ahead[1:]
			}
		}
		for _, p := range ahead {
			if !yield(p.input, <-p.result) {
				return
			}
		}
	}
}
