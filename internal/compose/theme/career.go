package theme

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// career is what one unit has done in a line.
type career struct {
	// Piece is what the unit is at the end.
	board.Piece
	identity identity
	// squares holds those on which it has stood, and moves the move to each but the first.
	squares []board.Square
	moves   []*problem.Node
	// promotion is the move that has made it an officer, of the kind promotedTo.
	promotion  *problem.Node
	promotedTo board.Kind
	// captor is the move that has taken it.
	captor      *problem.Node
	hasCaptured bool
	// original says that it stands in the first position.
	original bool
}

// identity tells a unit from the others in all lines of a problem. The only one of its sort has no square, so that it
// stays the same unit where a twin moves it.
type identity struct {
	board.Piece
	square board.Square
}

func (c *career) square() board.Square { return c.squares[len(c.squares)-1] }

// tracker follows the careers of all units through a line.
type tracker struct {
	on  [board.MaxSquares]*career
	all []*career
	// movers holds the unit that has made each move, or nil.
	movers []*career
}

func newTracker(g game.Game) *tracker {
	t, d := &tracker{}, game.DiagramOf(g)
	count := map[board.Piece]int{}
	for sq, unit := range d.Units() {
		t.put(sq, unit).original = true
		count[unit]++
	}
	for _, c := range t.all {
		if count[c.Piece] == 1 {
			c.identity.square = board.NoSquare
		}
	}
	return t
}

func (t *tracker) put(sq board.Square, unit board.Piece) *career {
	t.on[sq] = &career{Piece: unit, identity: identity{unit, sq}, squares: []board.Square{sq}}
	t.all = append(t.all, t.on[sq])
	return t.on[sq]
}

func isOfficer(kind board.Kind) bool { return !piece.IsPawn(kind) && !piece.IsKing(kind) }

func (t *tracker) mover(m *problem.Node) *career {
	if m.Piece.IsEmpty() || m.From == board.NoSquare {
		return nil
	}
	return t.on[m.From]
}

func (t *tracker) play(m *problem.Node) {
	before := t.on
	mover := t.mover(m)
	t.movers = append(t.movers, mover)
	if m.IsCapture() && t.on[m.CapturedOn] != nil && mover != nil {
		t.on[m.CapturedOn].captor, mover.hasCaptured = m, true
	}
	for _, e := range m.AllEffects() {
		switch e.Action {
		case board.Moved, board.Transferred:
			c := t.on[e.From]
			// In Chess960 the king may have landed where the rook stood.
			if m.Castles && e.Action == board.Moved {
				c = before[e.From]
			}
			if t.on[e.From] == c {
				t.on[e.From] = nil
			}
			t.on[e.To] = c
		case board.Exchanged:
			t.on[e.From], t.on[e.To] = t.on[e.To], t.on[e.From]
		case board.Added:
			t.put(e.To, e.New)
		case board.Removed:
			t.on[e.From] = nil
		case board.Changed:
			t.on[e.To].change(m, &e)
		case board.Remarked:
		}
	}
	if m.Revolved != nil {
		t.revolve(m.Revolved)
	}
	for sq, c := range t.on {
		if c != nil && c.square() != board.Square(sq) {
			c.squares, c.moves = append(c.squares, board.Square(sq)), append(c.moves, m)
		}
	}
}

// revolve begins new careers where a turn of the board has changed what stands on a square, since no effect tells
// which unit went where.
func (t *tracker) revolve(d *board.Diagram) {
	for sq, c := range t.on {
		if c != nil && c.Piece != d.At(board.Square(sq)) {
			t.on[sq] = nil
		}
	}
	for sq, unit := range d.Units() {
		if t.on[sq] == nil {
			t.put(sq, unit)
		}
	}
}

func (c *career) change(m *problem.Node, e *board.Effect) {
	if c == nil {
		return
	}
	c.Piece = e.New
	if piece.IsPawn(e.Old.Kind) && isOfficer(e.New.Kind) {
		c.promotion, c.promotedTo = m, e.New.Kind
	}
}

// victim returns the unit that a move has captured, or nil.
func (t *tracker) victim(m *problem.Node) *career {
	for _, c := range t.all {
		if c.captor == m {
			return c
		}
	}
	return nil
}
