package condition

import (
	"fmt"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy"
)

// binds reports whether the problem has a condition, or its one-sided form for that side.
func (c Stated) binds(name string, side board.Side) bool {
	return c.With(name) || c.With(side.String()+name)
}

// excludes returns an error if the problem has one of the conditions, in any form.
func (c Stated) excludes(names ...string) error {
	for _, name := range names {
		if c.binds(name, board.White) || c.binds(name, board.Black) {
			return fmt.Errorf("it has no meaning together with %s", name)
		}
	}
	return nil
}

// withoutNeutrals returns an error if the diagram has a neutral unit.
func withoutNeutrals(b *fairy.Book) error {
	for sq, unit := range b.Start.Units() {
		if unit.Side == board.Neutral {
			return fmt.Errorf("it has no meaning for the neutral unit on %s", b.Name(sq))
		}
	}
	return nil
}
