package theme

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// The themes of a promoted piece that replaces a captured one.
const (
	Phoenix = "phoenix"
	Pronkin = "pronkin"
)

func init() {
	define(Theme{Name: Phoenix, InTwin: inCareers(phoenix)}, Theme{Name: Pronkin, InTwin: inCareers(pronkin)})
}

func (c *career) isLostOriginal() bool { return c.original && c.captor != nil && c.promotion == nil }

func phoenix(f *Finder, l *Line, gone *career) {
	if !gone.isLostOriginal() || !l.isWilled(gone.Side) {
		return
	}
	for _, c := range l.careers.all {
		if c.promotion != nil && c.Piece == gone.Piece && l.precedes(gone.captor, c.promotion) {
			f.Add(Phoenix, "%s", f.list(gone.captor, c.promotion))
		}
	}
}

// pronkin looks at the end of a proof game.
func pronkin(f *Finder, l *Line, gone *career) {
	if !gone.isLostOriginal() || !slices.Contains(l.Stipulation.Play.Goals(), problem.Goal{Kind: problem.ProofGame}) {
		return
	}
	if c := l.careers.on[gone.squares[0]]; c != nil && c.promotion != nil && c.moves != nil && c.Piece == gone.Piece {
		f.Add(Pronkin, "%s", f.list(gone.captor, c.promotion, c.moves[len(c.moves)-1]))
	}
}
