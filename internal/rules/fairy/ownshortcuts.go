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
	// Allows tells whether the rule's hook of Require would allow a position. The rule must have no effects,
	// and take away no moves by other hooks.
	Allows func(g *Game, p *Supposed) bool
	// AllowsStep is true only if nothing but check can forbid the king's step that follows a plain move of
	// the opponent, whose unit arrives as a kind. The rule's effects must change no unit.
	AllowsStep func(g *Game, m Move, kind board.Kind, step Move) bool
	// Partner returns the squares of a second unit that a move in the rule's own manner shifts. Such a move
	// takes the mover from its departure to its arrival, and does nothing else.
	Partner func(g *Game, m Move) (from, to board.Square)
	// Escapes is true only if the side to move has a legal move.
	Escapes SideTest
}

// Shorten gives the shortcuts of a rule.
func (r Rules) Shorten(s Shortcuts) {
	r.each(func(h *sideHooks) { h.shortcuts = s })
}

// IsSingleRule reports whether shortcuts are allowed, and just one rule has added hooks.
func (g *Game) IsSingleRule() bool { return g.tuned && g.SingleRule }

// IsMereShift is for a rule without effects. It is true only if that is the single rule, on a board without holes,
// and a move does no more than shift a side's own unit and remove its victim, which may be a king.
func (g *Game) IsMereShift(side board.Side, m Move) bool {
	u := g.Unit(m.From())
	return g.IsSingleRule() && m.Manner() == Ordinary && u.Side == side && !g.Promotes(side, u.Kind, m.To()) &&
		!g.hasHoles()
}
