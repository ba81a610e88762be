package poll

import (
	"syscall/js"
	"time"
)

// Flag is set when a search is to stop. It may be asked in every position.
type Flag struct{ isSet bool }

// Store sets or clears the flag.
func (f *Flag) Store(isSet bool) { f.isSet = isSet }

// Load reports whether the flag is set.
func (f *Flag) Load() bool {
	pollsLeft--
	if pollsLeft < 0 {
		waitIfDue()
	}
	return f.isSet
}

const (
	// timeSlice is how long a search runs before all else has its turn.
	timeSlice = 10 * time.Millisecond
	// The clock is dear, so it is read once in up to so many polls. That of a context is rarer, and counts as several.
	mostPolls, pollsPerContext = 256, 16
)

var (
	polls, pollsLeft     int
	sliceBegan, lastRead time.Time
	turn                 = make(chan struct{})
	// port queues an event behind those that wait. A timer would be delayed by the browser.
	port js.Value
)

// TakeTurns lets searches give way from now on. None may then run on the goroutine of a call from JavaScript.
func TakeTurns() {
	channel := js.Global().Get("MessageChannel").New()
	port = channel.Get("port1")
	channel.Get("port2").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		sliceBegan = time.Now()
		turn <- struct{}{}
		return nil
	}))
}

func giveWay() {
	pollsLeft -= pollsPerContext
	if pollsLeft < 0 {
		waitIfDue()
	}
}

// waitIfDue blocks, as the browser gets its turn only when all goroutines do. Searches go on in the order they came.
func waitIfDue() {
	now := time.Now()
	if now.Sub(lastRead) < timeSlice/4 {
		polls = min(2*polls+1, mostPolls)
	} else {
		polls = 0
	}
	lastRead, pollsLeft = now, polls
	if now.Sub(sliceBegan) >= timeSlice && port.Truthy() {
		port.Call("postMessage", nil)
		<-turn
	}
}
