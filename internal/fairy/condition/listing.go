package condition

import (
	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy/walk"
)

// byListing compares two kinds by their places in a caption.
func byListing(a, b board.Kind) int {
	switch {
	case a == b:
		return 0
	case walk.InPrintingOrder([]board.Kind{a, b})[0] == a:
		return -1
	}
	return 1
}
