package theme

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// The themes of a promoted piece that is captured.
const (
	CerianiFrolkin = "ceriani-frolkin"
	Schnoebelen    = "schnoebelen"
)

func init() {
	define(Theme{Name: CerianiFrolkin, InTwin: inCareers(cerianiFrolkin)},
		Theme{Name: Schnoebelen, InTwin: inCareers(schnoebelen)})
}

func (c *career) isLostPromoted() bool { return c.promotion != nil && c.captor != nil }

// cerianiFrolkin leaves out contested play, where it is commonplace that a new piece is taken.
func cerianiFrolkin(f *Finder, l *Line, c *career) {
	if c.isLostPromoted() && !l.isContested() {
		f.Add(CerianiFrolkin, "%s", f.list(c.promotion, c.captor))
	}
}

func schnoebelen(f *Finder, l *Line, c *career) {
	if !c.isLostPromoted() || c.captor.CapturedOn != c.promotion.To {
		return
	}
	isShown := !slices.ContainsFunc(c.moves, func(m *problem.Node) bool { return l.precedes(c.promotion, m) })
	if l.isContested() {
		// The attacker must choose less than a queen, though the piece moves in no variation.
		isShown = isShown && c.promotion.Side == l.Hero && c.promotedTo != board.Queen &&
			!setsOut(c.Piece, c.promotion.To, c.promotion.Next)
	}
	if isShown {
		f.Add(Schnoebelen, "%s", f.list(c.promotion, c.captor))
	}
}

// setsOut reports whether a unit moves from a square anywhere in a tree.
func setsOut(unit board.Piece, from board.Square, tree []*problem.Node) bool {
	return slices.ContainsFunc(tree, func(m *problem.Node) bool {
		return m.Piece == unit && m.From == from || setsOut(unit, from, m.Next)
	})
}
