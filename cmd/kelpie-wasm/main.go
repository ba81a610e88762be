//go:build js

// Command kelpie-wasm is the app's API for a worker in a browser. web/src/static/worker.ts runs it.
package main

import (
	"context"
	"encoding/json"
	"runtime/debug"
	"strings"
	"syscall/js"
	"time"

	"github.com/kelpie-chess/kelpie"
	"github.com/kelpie-chess/kelpie/internal/app/api"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// host is the Host of worker.ts.
var host = js.Global().Get("host")

// headroom is the memory for all but the tables of searches.
const headroom = 96 << 20

func main() {
	poll.TakeTurns()
	memory := int64(host.Get("megabytes").Int()) << 20
	// A worker never gives memory back, so garbage may not grow as far as in the installed program.
	debug.SetGCPercent(200)
	debug.SetMemoryLimit(memory + headroom)
	service := &api.Service{
		Program:  "kelpie " + kelpie.Version,
		Solver:   solve.Solver{Threads: 1, Memory: memory},
		Patience: 10 * time.Second,
		Helpers:  &api.Helpers{Count: host.Get("helpers").Int(), Delay: 700 * time.Millisecond, Call: callHelper},
	}
	service.Begin(context.Background())
	serve(service)
	select {}
}

// serve gives the host the functions that begin and cancel a call.
func serve(service *api.Service) {
	cancels := map[int]context.CancelFunc{}
	call := js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		id, route, request := arguments[0].Int(), arguments[1].String(), arguments[2].String()
		ctx, cancel := context.WithCancel(context.Background())
		cancels[id] = cancel
		go func() {
			defer delete(cancels, id)
			defer cancel()
			answer(ctx, service, id, route, request)
		}()
		return nil
	})
	cancel := js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		if cancel, ok := cancels[arguments[0].Int()]; ok {
			cancel()
		}
		return nil
	})
	host.Call("serve", call, cancel)
}

func answer(ctx context.Context, service *api.Service, id int, route, request string) {
	err := service.Call(ctx, route, strings.NewReader(request), func(answer any) error {
		text, err := json.Marshal(answer)
		if err == nil {
			host.Call("answer", id, string(text))
		}
		return err
	})
	if err != nil {
		host.Call("end", id, err.Error())
	} else {
		host.Call("end", id)
	}
}
