package theme

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// The themes of single units.
const (
	CaptureInTheAir  = "capture-in-the-air"
	CerianiFrolkin   = "ceriani-frolkin"
	Pronkin          = "pronkin"
	Switchback       = "switchback"
	RoundTrip        = "round-trip"
	ExchangeOfPlaces = "exchange-of-places"
	Allumwandlung    = "allumwandlung"
)

func init() {
	define(Theme{Name: CaptureInTheAir}, Theme{Name: CerianiFrolkin}, Theme{Name: Switchback}, Theme{Name: RoundTrip},
		Theme{Name: ExchangeOfPlaces}, Theme{Name: Pronkin, InLine: pronkins},
		Theme{Name: Allumwandlung, InProblem: allumwandlung})
}

// career is what one unit has done.
type career struct {
	board.Piece
	// squares holds those on which it has stood, and moves the move to each but the first.
	squares   []board.Square
	moves     []*problem.Node
	promotion *problem.Node
	// captor is the move that has taken it.
	captor      *problem.Node
	hasCaptured bool
	// original says that it stands in the first position.
	original bool
}

func (c *career) square() board.Square { return c.squares[len(c.squares)-1] }

type tracker struct {
	*Finder
	on  [board.MaxSquares]*career
	all []*career
}

func newTracker(f *Finder, g game.Game) *tracker {
	t, d := &tracker{Finder: f}, game.DiagramOf(g)
	for sq, unit := range d.Units() {
		t.put(sq, unit).original = true
	}
	return t
}

func (t *tracker) put(sq board.Square, unit board.Piece) *career {
	t.on[sq] = &career{Piece: unit, squares: []board.Square{sq}}
	t.all = append(t.all, t.on[sq])
	return t.on[sq]
}

func isOfficer(kind board.Kind) bool { return !piece.IsPawn(kind) && !piece.IsKing(kind) }

func (t *tracker) play(m *problem.Node) {
	before := t.on
	if m.IsCapture() && t.on[m.CapturedOn] != nil && t.on[m.From] != nil {
		t.capture(m, t.on[m.From], t.on[m.CapturedOn])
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
			t.change(m, t.on[e.To], &e)
		case board.Remarked:
		}
	}
	var moved []*career
	for sq, c := range t.on {
		if c != nil && c.square() != board.Square(sq) {
			c.squares, c.moves, moved = append(c.squares, board.Square(sq)), append(c.moves, m), append(moved, c)
		}
	}
	for _, c := range moved {
		t.arrive(c)
	}
}

func (t *tracker) change(m *problem.Node, c *career, e *board.Effect) {
	if c == nil {
		return
	}
	c.Piece = e.New
	if piece.IsPawn(e.Old.Kind) && isOfficer(e.New.Kind) {
		c.promotion = m
		if e.New.Kind < board.King {
			t.promotions[e.New.Kind] = cmp.Or(t.promotions[e.New.Kind], t.Spell(m))
		}
	}
}

func (t *tracker) capture(m *problem.Node, captor, victim *career) {
	victim.captor, captor.hasCaptured = m, true
	switch {
	case victim.promotion != nil:
		t.Add(CerianiFrolkin, "%s", t.list(victim.promotion, m))
	case !isOfficer(victim.Kind) || victim.moves == nil || victim.hasCaptured || piece.IsPawn(captor.Kind):
	case piece.IsKing(captor.Kind):
		t.Add(CaptureInTheAir, "%s, if the king counts as an officer", t.Spell(m))
	default:
		t.Add(CaptureInTheAir, "%s", t.Spell(m))
	}
}

// arrive looks at a unit that has just come to a square.
func (t *tracker) arrive(c *career) {
	last := len(c.squares) - 1
	for first := last - 2; first >= 0; first-- {
		if trip := c.squares[first:]; trip[0] == c.square() {
			back := slices.Clone(trip)
			slices.Reverse(back)
			if slices.Equal(trip, back) {
				t.Add(Switchback, "%s", t.list(c.moves[first:]...))
			} else if t.encloses(trip) {
				t.Add(RoundTrip, "%s", t.list(c.moves[first:]...))
			}
			break
		}
	}
	if other := t.on[c.squares[0]]; other != nil && other != c && c.original &&
		other.original && other.squares[0] == c.square() {
		t.Add(ExchangeOfPlaces, "%s", t.list(other.moves[len(other.moves)-1], c.moves[last-1]))
	}
}

// encloses reports whether a closed route goes round some area, and passes no square twice.
func (t *tracker) encloses(trip []board.Square) bool {
	area := 0
	for i, sq := range trip[1:] {
		area += t.File(trip[i])*t.Rank(sq) - t.File(sq)*t.Rank(trip[i])
	}
	return area != 0 && board.SetOf(trip...).Count() == len(trip)-1
}

// pronkins looks at the end of a proof game.
func pronkins(_ *Finder, l *Line) {
	if !slices.Contains(l.Stipulation.Play.Goals(), problem.Goal{Kind: problem.ProofGame}) {
		return
	}
	t := l.careers
	for _, gone := range t.all {
		if c := t.on[gone.squares[0]]; gone.original && gone.captor != nil && gone.promotion == nil &&
			c != nil && c.promotion != nil && c.Piece == gone.Piece {
			t.Add(Pronkin, "%s", t.list(gone.captor, c.promotion, c.moves[len(c.moves)-1]))
		}
	}
}

func allumwandlung(f *Finder, _ []*Twin) {
	if kinds := f.promotions[board.Knight:]; !slices.Contains(kinds, "") {
		f.Add(Allumwandlung, "%s", strings.Join(kinds, ", "))
	}
}
