//go:build js

package main

import (
	"context"
	"errors"
	"syscall/js"
)

// callHelper is the Call of api.Helpers.
func callHelper(ctx context.Context, route string, request []byte, hear func([]byte) error) error {
	// A call from JavaScript must not block, so what comes is queued.
	var answers []string
	var isOver bool
	var failure error
	changed := make(chan struct{}, 1)
	wake := func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	}
	onAnswer := js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		answers = append(answers, arguments[0].String())
		wake()
		return nil
	})
	defer onAnswer.Release()
	onEnd := js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		isOver = true
		if arguments[0].Truthy() {
			failure = errors.New(arguments[0].String())
		}
		wake()
		return nil
	})
	defer onEnd.Release()
	dismiss := host.Call("callHelper", route, string(request), onAnswer, onEnd)
	defer dismiss.Invoke()
	for !isOver || len(answers) > 0 {
		if len(answers) == 0 {
			select {
			case <-changed:
				continue
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		next := answers[0]
		answers = answers[1:]
		if err := hear([]byte(next)); err != nil {
			return err
		}
	}
	return failure
}
