//go:build !js

package poll

import "sync/atomic"

// Flag is set when a search is to stop. It may be asked in every position.
type Flag = atomic.Bool

func giveWay() {}
