package clicks

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// way is a row of clicks that makes a move.
type way struct {
	spelling string
	steps    []step
}

type step struct {
	Target
	// ask calls for this step, and otherwise is the button for a rival move that has none here.
	ask, otherwise string
	// A detail is asked for only if it tells moves apart.
	isDetail bool
	hop      *hop
}

// hop is a move, or one jump of several. Without a capture the victim is NoSquare.
type hop struct{ from, to, victim board.Square }

// NameOf names a man with its colour, as "white queen".
func NameOf(d *variant.Definition, unit board.Piece) string {
	return strings.ToLower(unit.Side.String()) + " " + d.Man(unit.Kind).Name
}

// described is a legal move, in the position before it.
type described struct {
	board.Move
	match *variant.Match
}

func waysOf(m *variant.Match, move game.Move) []way {
	spelling, last := m.Describe(move)
	d := described{last, m}
	ways := []way{{spelling, append(d.walk(), d.details()...)}}
	if d.isSwap() {
		back := []step{d.on(d.To, ""), d.on(d.From, "Choose a marked square.")}
		ways = append(ways, way{spelling, append(back, d.details()...)})
	}
	return ways
}

func (d described) on(sq board.Square, ask string) step {
	return step{Target: Target{Square: d.match.Geometry().Name(sq)}, ask: ask}
}

func (d described) has(action board.Action) bool {
	return slices.ContainsFunc(d.Effects, func(e board.Effect) bool { return e.Action == action })
}

// isSwap reports whether two men of one side change places, so that either may be clicked first.
func (d described) isSwap() bool {
	other := d.match.At(d.To)
	return d.has(board.Exchanged) && d.From != d.To && !other.IsEmpty() && other.Side == d.Piece.Side
}

// walk returns the clicks that every move of this sort needs.
func (d described) walk() []step {
	m, name := d.match, d.match.Man(d.Piece.Kind).Name
	switch {
	case d.Piece.IsEmpty():
		return []step{{Target: Target{Button: "Pass"}}}
	case m.Fills:
		return []step{d.on(d.To, "")}
	case m.At(d.From).IsEmpty():
		hand := step{Target: Target{Hand: NameOf(m.Definition, d.Piece)}}
		return []step{hand, d.on(d.To, "Drop the "+name+" on a marked square.")}
	}
	steps := []step{d.on(d.From, "")}
	if d.Piece.Side == m.ToMove().Other() {
		steps[0].ask = "Move a " + NameOf(m.Definition, d.Piece) + "."
	}
	switch {
	case d.Castles && m.Conditions.Chess960:
		return append(steps, d.on(d.RookFrom, "Choose a marked square."))
	case d.Castles:
		return append(steps, d.on(d.To, "Choose a marked square."))
	case d.From == d.To && !d.IsCapture() && d.Promotion != board.NoKind:
		steps[0].ask = "Promote the " + name + " on " + steps[0].Square + "."
		return steps
	case d.From == d.To && !d.IsCapture():
		return append(steps, step{Target: Target{Button: "Stay on " + steps[0].Square}, ask: "Choose the move."})
	}
	ask := "Choose a marked square."
	for _, h := range d.hops() {
		next := d.on(h.to, ask)
		next.hop = &h
		steps = append(steps, next)
		ask = "Jump on to a marked square."
	}
	return steps
}

func (d described) hops() (hops []hop) {
	if d.match.Open == nil {
		only := hop{d.From, d.To, board.NoSquare}
		if d.IsCapture() {
			only.victim = d.CapturedOn
		}
		return []hop{only}
	}
	// In checkers the effects have each jump, followed by its victim.
	for _, e := range d.Effects {
		switch e.Action {
		case board.Moved:
			hops = append(hops, hop{e.From, e.To, board.NoSquare})
		case board.Removed:
			hops[len(hops)-1].victim = e.From
		}
	}
	return hops
}

// implies reports whether an effect is just the capture, the promotion or the castling. A move that does no more may
// list no effects, and its details must still match those of its rivals.
func (d described) implies(e board.Effect) bool {
	return e.Action == board.Removed && d.IsCapture() && e.From == d.CapturedOn ||
		e.Action == board.Changed && e.To == d.To && e.New.Kind == d.Promotion ||
		e.Action == board.Moved && d.Castles
}

// details returns all else that the move does, in its order.
func (d described) details() (steps []step) {
	square := func(sq board.Square, ask, otherwise string) {
		if sq != board.NoSquare {
			steps = append(steps, step{Target: d.on(sq, "").Target, ask: ask, otherwise: otherwise, isDetail: true})
		}
	}
	man := func(unit board.Piece, ask, otherwise string) {
		target := Target{Man: NameOf(d.match.Definition, unit)}
		steps = append(steps, step{Target: target, ask: ask, otherwise: otherwise, isDetail: true})
	}
	if d.Detours {
		square(d.Via, "From which square does it set out?", "From where it stands")
	}
	if d.IsCapture() && d.CapturedOn != d.To {
		square(d.CapturedOn, "Which man does it capture?", "None")
	}
	if d.Promotion != board.NoKind {
		man(board.Piece{Side: d.Piece.Side, Kind: d.Promotion}, "What does it become?", "No promotion")
	}
	for _, e := range d.Effects {
		switch name := d.match.Man(e.New.Kind).Name; {
		case d.implies(e):
		case e.Action == board.Added && d.IsCapture() && e.New.Side == d.Captured.Side && e.New.Kind == d.Captured.Kind:
			square(e.To, "Put the "+name+" back on a marked square.", "Take it off the board")
		case e.Action == board.Added && name == "":
			square(e.To, "Choose a marked square.", "None")
		case e.Action == board.Added:
			man(e.New, "Which man enters?", "None")
			square(e.To, "Put the "+name+" on a marked square.", "None")
		case e.Action == board.Transferred, e.Action == board.Moved && e.From != d.From:
			square(e.From, "Which man is moved too?", "None")
			square(e.To, "Where does the "+name+" go?", "Nowhere")
		case e.Action == board.Exchanged:
			swap := Target{Button: "Change places"}
			steps = append(steps, step{Target: swap, ask: "Choose the move.", otherwise: "Capture", isDetail: true})
		case e.Action == board.Removed:
			square(e.From, "Which man is removed?", "None")
		case e.Action == board.Changed && name != "":
			square(e.To, "Which man changes?", "None")
			man(e.New, "What does it become?", "No change")
		}
	}
	if d.Strays {
		square(d.End, "Where does its move end?", "Here")
	}
	return steps
}
