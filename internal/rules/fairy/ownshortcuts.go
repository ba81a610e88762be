package fairy

import "github.com/kelpie-chess/kelpie/internal/chess/board"

// Shortcuts are those that a rule brings for its own hook of Check, or its limit. Any may be nil.
type Shortcuts struct {
	// InCheckAfter saves playing a plain move to test it for self-check. It must itself ask what other rules preserve.
	InCheckAfter Foresight

	// The others are used only where the rule is the only one.

	// Checks drops from a list moves that cannot check.
	Checks Lister
	// Ties returns squares that keep a side's unit from giving check as long as none of them changes, or none.
	Ties func(g *Game, side board.Side, from board.Square) board.Set
	// Leap returns the one square beyond its walk to which a unit may have an ordinary move, or NoSquare.
	// Such a move that would capture the king must be check.
	Leap func(u Unit, side board.Side, from board.Square) board.Square
	// IsSafe is true only of a generated move that has one outcome, and that legal.
	IsSafe MoveTest
	// Escapes is true only if the side to move has a legal move.
	Escapes SideTest
}

// Shorten gives the shortcuts of a rule.
func (r Rules) Shorten(s Shortcuts) {
	r.each(func(h *sideHooks) { h.shortcuts = s })
}

// IsSingleRule reports whether shortcuts are allowed, and just one rule has added hooks.
func (g *Game) IsSingleRule() bool { return g.tuned && g.SingleRule }
