package score

import "github.com/kelpie-chess/kelpie/internal/variant"
import "github.com/kelpie-chess/kelpie/internal/game"

func (w *written) whyNot(m *variant.Match, _ []ply) string {
	return "it is no legal move of " + m.ToMove().String()
}
func (w *written) hint(*variant.Match, []ply) string                  { return "" }
func (w *written) misprintOf(*variant.Match, []ply, game.Move) string { return "" }
