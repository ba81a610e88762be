package api

import (
	"fmt"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
)

// intentionOf sums up all that the remarks of a text tell a test: the written solution, their number, and keywords.
func intentionOf(text string) string {
	fields := entryOf(text).Fields
	intent := check.IntentOf(fields)
	return fmt.Sprintf("%q %q %q %t", fields.Text("solution"), intent.Count, intent.Flaw, intent.Retro)
}
